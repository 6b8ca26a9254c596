"""The commands that need the campaign's history, or are about the app itself."""

from dataclasses import replace

from gmassist.campaign import Campaign
from gmassist.campaign.recap import recap
from gmassist.game.moment import Moment, NothingToDo
from gmassist.table.fields import redone, undone
from gmassist.table.history import REACH
from gmassist.table.reply import Action, Reply

# The attribute of `Game` that each sets, its value, and the reply.
SWITCHES = {
    "stop listening": ("listening", False, Reply("Not listening.", "Not listening.")),
    "start listening": ("listening", True, Reply("Listening.", "Listening.")),
    "be quiet": ("speaking", False, Reply("", "Outcomes are no longer read aloud.")),
    "speak up": ("speaking", True, Reply("Reading aloud.", "Outcomes are read aloud.")),
}


def serve(request: str, start: Moment, campaign: Campaign, last: Reply | None) -> tuple[Moment, Reply]:
    """`last` is the reply that `say that again` repeats."""
    match request:
        case "undo":
            return undo(start, campaign, start.head - 1)
        case "redo":
            return _redo(start, campaign)
        case "cancel" if start.waiting:
            return Moment(start.context), Reply("Cancelled.", f"Cancelled: {start.waiting.attempt.text}")
        case "cancel":
            raise NothingToDo("No question is waiting. To take a command back, say “undo”.")
        case "say that again" if start.waiting:
            return start, Reply(start.waiting.question.say, start.waiting.question.show)
        case "say that again" if last:
            return start, replace(last, rolls=(), warnings=(), story=())
        case "say that again":
            raise NothingToDo("Nothing has been said yet.")
        case "take a note":
            return start, Reply("Go ahead.", "Speak the note now, or type “note” and its text.")
        case "recap":
            return Moment(start.context), recap(campaign)
        case _:
            return start, SWITCHES[request][2]


def undo(start: Moment, campaign: Campaign, head: int) -> tuple[Moment, Reply]:
    """Take back every step after `head`."""
    if not 0 <= head < start.head or (entry := campaign.entry(start.head)) is None:
        raise NothingToDo("There is nothing to undo.")
    table, count = start.context.table, start.head - head
    for step in campaign.steps(start.head, count):
        table = undone(table, step.changes)
    kept = start.context.recent[count:]
    recent = kept + campaign.steps(head - len(kept), REACH - len(kept))
    what = entry.command if count == 1 else f"{count} steps"
    reply = Reply("Undone.", f"Undone: {what}", offers=(Action("Redo", "redo"),))
    return Moment(replace(start.context, table=table, recent=recent)), reply


def _redo(start: Moment, campaign: Campaign) -> tuple[Moment, Reply]:
    if (entry := campaign.entry(start.head + 1)) is None:
        raise NothingToDo("There is nothing to redo.")
    (step,) = campaign.steps(entry.id, 1)
    recent = (step, *start.context.recent[: REACH - 1])
    context = replace(start.context, table=redone(start.context.table, step.changes), recent=recent)
    return Moment(context), Reply(entry.say, f"Redone: {entry.show}", tone=entry.tone)
