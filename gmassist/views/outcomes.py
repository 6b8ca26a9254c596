"""An outcome or a line of the log, arranged to be read at a glance."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gmassist.campaign import LogEntry
from gmassist.game import Outcome
from gmassist.table.reply import Action, Question, Roll, Tone
from gmassist.table.state import Table

_UNDO = Action("Undo", "undo")
_CANCEL = Action("Cancel", "cancel")


class Share(NamedTuple):
    """One part of a chart of odds."""

    outcome: str
    chance: float
    tone: Tone


class Paragraph(NamedTuple):
    text: str
    working: str = ""
    tone: Tone = "plain"


@dataclass(frozen=True)
class OutcomeView:
    tone: Tone
    heading: str  # small, above the verdict
    words: str  # what was said, or would have done it
    verdict: str
    number: str = ""
    working: str = ""
    odds: tuple[Share, ...] = ()
    paragraphs: tuple[Paragraph, ...] = ()
    warnings: tuple[str, ...] = ()
    buttons: tuple[Action, ...] = ()
    wants_answer: bool = False  # a question whose answer is typed


def outcome_view(outcome: Outcome, *, is_step: bool) -> OutcomeView:
    table, reply = outcome.table, outcome.reply
    first, *lines = reply.show.splitlines() or [""]
    words = outcome.input if outcome.heard or outcome.status != "done" else outcome.command or outcome.input
    if outcome.question:
        answers = (*(reply.offers or _answers(table, outcome.question)), _CANCEL)
        return OutcomeView(
            "fair", "Question", words, first, "", "", (), _paragraphs(lines), reply.warnings, answers, len(answers) == 1
        )
    heading = "Not done" if outcome.status == "refused" else "Secret" if reply.secret else ""
    number = working = ""
    odds = reply.odds
    if reply.rolls and first == _headline(roll := reply.rolls[0]) and len(reply.rolls) == 1:
        heading = " · ".join(filter(None, (heading, roll.label)))
        number, first, working, odds = str(roll.total), (roll.outcome or "").capitalize(), roll.working, roll.odds
        lines = lines[1:] if working and lines[:1] == [working] else lines
    elif len(reply.rolls) > 1 and first == _headline(reply.rolls[0]):
        first, lines = _tally(reply.rolls), [first, *lines]
    elif lines and _is_working(lines[0]):
        working = "  ·  ".join(lines.pop(0) for _ in range(_leading_working(lines)))
    tones = {_headline(roll): table.rules.outcomes.get(roll.outcome or "", "plain") for roll in reply.rolls}
    return OutcomeView(
        tone="plain" if len(set(tones.values())) > 1 and not reply.secret else reply.tone,
        heading=heading,
        words=words,
        verdict=first,
        number=number,
        working=working,
        odds=tuple(Share(name, float(chance), table.rules.outcomes.get(name, "plain")) for name, chance in odds),
        paragraphs=tuple(p._replace(tone=tones.get(p.text, "plain")) for p in _paragraphs(lines)),
        warnings=reply.warnings,
        buttons=_buttons(reply.offers, bool(reply.rolls)) if is_step else reply.offers,
    )


def entry_view(entry: LogEntry, heading: str) -> OutcomeView:
    first, *lines = entry.show.splitlines() or [""]
    return OutcomeView(entry.tone, heading, entry.command, first, paragraphs=_paragraphs(lines))


def _buttons(offers: tuple[Action, ...], rolled: bool) -> tuple[Action, ...]:
    mendings = (Action("Roll again", "roll again"), Action("+1", "plus 1 on that"), Action("−1", "minus 1 on that"))
    own = {word for offer in offers for word in offer}
    return (*offers, *(action for action in (*(mendings if rolled else ()), _UNDO) if own.isdisjoint(action)))


def _answers(table: Table, question: Question) -> tuple[Action, ...]:
    names = [creature.name for creature in table.creatures if not creature.dead]
    return tuple(Action(name, name) for name in names) if question.slot in ("creature", "creatures") else ()


def _headline(roll: Roll) -> str:
    return f"{roll.label}: {roll.total}" + (f", {roll.outcome}" if roll.outcome else "")


def _tally(rolls: Sequence[Roll]) -> str:
    outcomes = [roll.outcome for roll in rolls if roll.outcome]
    counts = [f"{outcomes.count(outcome)} × {outcome}" for outcome in dict.fromkeys(outcomes)]
    return ", ".join(counts) or f"{len(rolls)} rolls"


def _is_working(line: str) -> bool:
    return line[:1].isdecimal() or line[:1].islower() or line.startswith(("(", "+", "-"))


def _leading_working(lines: Sequence[str]) -> int:
    return next((count for count, line in enumerate(lines[:2]) if not _is_working(line)), min(2, len(lines)))


def _paragraphs(lines: Sequence[str]) -> tuple[Paragraph, ...]:
    """Each statement with the arithmetic that follows it."""
    paragraphs: list[Paragraph] = []
    for line in lines:
        if paragraphs and _is_working(line) and paragraphs[-1].text[:1].isupper():
            last = paragraphs.pop()
            paragraphs.append(last._replace(working="  ·  ".join(filter(None, (last.working, line)))))
        else:
            paragraphs.append(Paragraph(line))
    return tuple(paragraphs)
