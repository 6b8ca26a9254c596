"""`Game`: runs a sentence, saves the step, and tells whoever is watching."""

import logging
import time
from collections import ChainMap
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from gmassist import rulesets
from gmassist.campaign import Campaign, LogEntry
from gmassist.campaign.recap import recap
from gmassist.commands.importing import bring_in
from gmassist.dice import DiceSource, Draw, Hand
from gmassist.errors import Refusal, Unavailable
from gmassist.game import rivals, suggest
from gmassist.game.answers import read_answer
from gmassist.game.interpreter import LONGEST_LINE, Interpreter
from gmassist.game.outcome import Outcome
from gmassist.table.fields import diff, patch, redone, undone
from gmassist.table.history import REACH, Context
from gmassist.table.mending import record
from gmassist.table.perform import NotUnderstood, perform
from gmassist.table.play import Play
from gmassist.table.reply import Action, Asking, Question, Reply
from gmassist.table.state import Creature, Table
from gmassist.table.words import unless_secret

QUESTION_LAPSES = 10  # seconds
FRAGMENT_LAPSES = 45

_SWITCHES = {
    "stop listening": ("listening", False, "Not listening."),
    "start listening": ("listening", True, "Listening."),
    "be quiet": ("speaking", False, "Outcomes are no longer read aloud."),
    "speak up": ("speaking", True, "Outcomes are read aloud."),
}
_log = logging.getLogger(__name__)


class _NothingToDo(Refusal):
    """Heard, such a command is likelier to have been talk, and gets no reply."""


@dataclass(frozen=True)
class _Attempt:
    """A sentence to run, with what earlier runs of it have gathered."""

    text: str
    heard: bool
    dice: tuple[Draw, ...] = ()
    answers: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class _Waiting:
    attempt: _Attempt
    question: Question
    since: float
    sentences: Mapping[str, str] = field(default_factory=dict)  # where an answer stands for a whole sentence


@dataclass(frozen=True)
class _Moment:
    """Where play stands. Working out a sentence turns one moment into the next, and only then is it saved."""

    context: Context
    waiting: _Waiting | None = None

    @property
    def head(self) -> int:
        return self.context.recent[0].id if self.context.recent else 0


@dataclass(frozen=True)
class _Result:
    outcome: Outcome
    moment: _Moment
    is_new_step: bool = False
    dice: tuple[Draw, ...] = ()
    request: str = ""


class Game:
    """An open campaign. Use it from one thread; `interpreter()` gives other threads a snapshot."""

    def __init__(
        self,
        path: Path | str | None = None,
        *,
        ruleset: str = rulesets.DEFAULT,
        dice: DiceSource | None = None,
        dry_run: bool = False,
    ) -> None:
        """Open or create a campaign; without a path nothing is saved. Raises `Unavailable` if that fails.

        With `dry_run`, every sentence is judged against the campaign as it was opened.
        """
        self.campaign = Campaign(Path(path) if path else None, ruleset, rulesets.load, scratch=dry_run)
        self.rules = rulesets.load(self.campaign.ruleset)
        self.listening = self.speaking = True
        self.live = False  # whether a game's clock may run in real time
        self.clock: Callable[[], float] = time.monotonic
        self._dice, self._dry_run = dice or DiceSource(), dry_run
        self._spoken: Mapping[str, Creature] | None = None
        self._watchers: list[Callable[[Outcome], None]] = []
        try:
            table = patch(self.rules.new_table(), self.campaign.fields())
            self._now = _Moment(Context(table, self.campaign.steps(self.campaign.head, REACH), self.rules.library))
            last = self.campaign.entry(self.campaign.head)
        except (Unavailable, KeyError, TypeError, AttributeError) as error:
            self.close()
            raise Unavailable(f"{path} is damaged. Open a backup of it instead.") from error
        self._last_reply = Reply(last.say, last.show, tone=last.tone) if last else None
        self._last_command_at = self._last_step_at = float("-inf")
        self._before_utterance: tuple[_Moment, tuple[Draw, ...]] | None = None

    def close(self) -> None:
        self.campaign.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def table(self) -> Table:
        return self._now.context.table

    @property
    def context(self) -> Context:
        return self._now.context

    @property
    def question(self) -> Question | None:
        return self._now.waiting.question if self._now.waiting else None

    @property
    def seconds(self) -> int:
        """The game time, with the real time that has run since the last step where the game counts that."""
        return self.table.seconds + self._elapsed(self.table)

    def subscribe(self, watcher: Callable[[Outcome], None]) -> None:
        self._watchers.append(watcher)

    def use_library(self, library: Mapping[str, Creature], spoken: Collection[str] | None = None) -> None:
        """Offer these creatures too, ahead of the game's own.

        spoken: the few of a large library that can be named by voice. Every name costs the recogniser accuracy.
        """
        self._now = replace(self._now, context=replace(self.context, library=_both(library, self.rules.library)))
        self._spoken = None if spoken is None else _both({name: library[name] for name in spoken}, self.rules.library)

    def interpreter(self) -> Interpreter:
        return self._interpreter(self._now)

    def do(self, text: str) -> Outcome:
        """Carry out a typed or clicked sentence. The step is saved before this returns."""
        self._before_utterance = None
        return self._finish(self._work_out(self._now, _Attempt(text, heard=False)))

    def hear(self, text: str, amends: bool = False, rival: str | None = None) -> Outcome:
        """Carry out a heard sentence, unless it is table talk.

        amends: the speaker went on after a pause. This sentence replaces the last one, and keeps its dice.
        rival: another sentence that sounded nearly as likely, so that the GM is asked which it was.
        """
        start, dice = self._before_utterance if amends and self._before_utterance else (self._now, ())
        attempt = _Attempt(text, heard=True, dice=dice)
        reading = self._interpreter(start).read(text)
        if reading is None:
            result = self._ignored(start, attempt)
        elif rival:
            result = self._asking(start, attempt, *rivals.between(text, rival))
        else:
            result = self._work_out(start, attempt)
            if result.outcome.status == "refused" and reading.fragment:
                result = self._ignored(start, attempt)
        # `roll again` overwrites the step that the earlier moment ends with, so there is no way back to that.
        overwrites = result.is_new_step and result.moment.head <= start.head
        self._before_utterance = None if overwrites else (start, result.dice or dice)
        return self._finish(result)

    def overhear(self, text: str) -> Outcome:
        """Report talk that is known not to be meant for the app."""
        self._before_utterance = None
        return self._finish(self._ignored(self._now, _Attempt(text, heard=True)))

    def preview(self, text: str) -> Outcome:
        """What a sentence such as `odds of ...` would give. Nothing changes, and no watcher is told."""
        dice, self._dice = self._dice, DiceSource()
        try:
            return self._work_out(_Moment(self.context), _Attempt(text, heard=False)).outcome
        finally:
            self._dice = dice

    def bring_in(self, creatures: Sequence[Creature], source: str) -> Outcome:
        """Add creatures that were made elsewhere, as one step. `source` names where they came from."""
        self._before_utterance = None
        attempt = _Attempt(f"import {source}", heard=False)

        def work() -> _Result:
            # Nobody is there to answer for a file, so the app rolls any initiative and settles any tie.
            answers: dict[str, str] = {}
            while True:
                play = Play(self.context, Hand(self._dice), answers)
                rolling = play.table.marks.get("players roll")
                play.table = play.table.with_mark("players roll", None)
                try:
                    bring_in(play, creatures, source)
                except Asking as asking:
                    answers[asking.question.key] = asking.question.choices[0]
                    continue
                play.table = play.table.with_mark("players roll", rolling)
                after = _with_step(play)
                return _Result(Outcome(attempt.text, "done", None, play.reply(), after.table), _Moment(after), True)

        return self._finish(self._guarded(self._now, attempt, work))

    def undo_to(self, head: int) -> Outcome:
        """Take back every step after this one, as that many `undo`s would."""
        self._before_utterance = None
        attempt = _Attempt("undo", heard=False)
        return self._finish(self._guarded(self._now, attempt, lambda: self._undo(self._now, attempt, head)))

    # Working out, which changes nothing

    def _work_out(self, start: _Moment, attempt: _Attempt) -> _Result:
        if len(attempt.text) > LONGEST_LINE:
            too_long = Refusal(f"That line is too long. The limit is {LONGEST_LINE} characters.")
            return self._refused(start, attempt, too_long)
        attempt = replace(attempt, text=attempt.text.encode(errors="replace").decode())  # a lone surrogate
        return self._guarded(start, attempt, lambda: self._answer(start, attempt) or self._command(start, attempt))

    def _guarded(self, start: _Moment, attempt: _Attempt, work: Callable[[], _Result]) -> _Result:
        try:
            return work()
        except _NothingToDo as refusal:
            return self._ignored(start, attempt) if attempt.heard else self._refused(start, attempt, refusal)
        except Refusal as refusal:
            return self._refused(start, attempt, refusal)
        except Unavailable as error:
            return self._refused(start, attempt, Refusal("The campaign cannot be read.", str(error)))
        except Exception:  # a fault in a rule must not end the evening
            _log.exception("%r failed", attempt.text)
            fault = "That failed, through a fault in gmassist. Nothing has changed. Use “set” to get round it."
            return self._refused(start, attempt, Refusal(fault))

    def _answer(self, start: _Moment, attempt: _Attempt) -> _Result | None:
        waiting = start.waiting
        if waiting is None or (attempt.heard and self._lapsed(waiting)):
            return None
        answer = read_answer(start.context, waiting.question, attempt.text, heard=attempt.heard)
        if answer is None:
            return None
        if waiting.sentences.get(answer) == "cancel":
            result = self._request(start, attempt, "cancel")
        else:
            answers = {**waiting.attempt.answers, waiting.question.key: answer}
            resumed = replace(
                waiting.attempt, text=waiting.sentences.get(answer, waiting.attempt.text), answers=answers
            )
            result = self._run(_Moment(start.context), resumed)
        return replace(result, outcome=replace(result.outcome, input=attempt.text, heard=attempt.heard))

    def _command(self, start: _Moment, attempt: _Attempt) -> _Result:
        result = self._run(start, attempt)
        dropped = start.waiting
        if (
            dropped
            and result.moment.waiting is not dropped
            and not self._lapsed(dropped)
            and result.request != "cancel"
        ):
            warnings = (
                f"“{dropped.attempt.text}” was waiting for an answer, and is dropped.",
                *result.outcome.warnings,
            )
            return replace(
                result, outcome=replace(result.outcome, reply=replace(result.outcome.reply, warnings=warnings))
            )
        return result

    def _run(self, start: _Moment, attempt: _Attempt) -> _Result:
        hand = Hand(self._dice, attempt.dice, any_roller=not attempt.answers)
        elapsed = self._elapsed(start.context.table)
        play = Play(start.context, hand, attempt.answers, {"elapsed/": elapsed} if elapsed else {})
        try:
            perform(play, attempt.text, heard=attempt.heard)
        except Asking as asking:
            return self._asking(start, replace(attempt, dice=hand.draws), asking.question)
        except Refusal as refusal:
            self._dice.put_back(hand.fresh)
            if isinstance(refusal, NotUnderstood):
                return self._not_understood(play, start, attempt, refusal.text)
            say = play.safe(refusal.say) or "That cannot be done. The cause is on the screen."
            return self._refused(start, attempt, Refusal(say, refusal.show), self._wording(start, attempt))
        if play.request:
            return self._request(start, attempt, play.request)
        after = _Moment(_with_step(play) if play.is_step else start.context)
        outcome = Outcome(attempt.text, "done", " then ".join(play.wordings), play.reply(), after.context.table)
        return _Result(replace(outcome, heard=attempt.heard), after, play.is_step, hand.draws)

    def _request(self, start: _Moment, attempt: _Attempt, request: str) -> _Result:
        moment = start
        if request == "undo":
            return self._undo(start, attempt, start.head - 1)
        if request == "redo":
            moment, reply = self._redo(start)
        elif request == "cancel":
            if start.waiting is None:
                raise _NothingToDo("No question is waiting. To take a command back, say “undo”.")
            moment, reply = _Moment(start.context), Reply("Cancelled.", f"Cancelled: {start.waiting.attempt.text}")
        elif request == "say that again":
            last = start.waiting.question if start.waiting else self._last_reply
            if last is None:
                raise _NothingToDo("Nothing has been said yet.")
            reply = Reply(last.say, last.show) if isinstance(last, Question) else replace(last, rolls=(), warnings=())
        elif request == "take a note":
            reply = Reply("Go ahead.", "Speak the note now, or type “note” and its text.")
        elif request == "recap":
            moment, reply = _Moment(start.context), recap(self.campaign)
        else:
            text = _SWITCHES[request][2]
            reply = Reply("" if request == "be quiet" else text, text)
        # These replies come from the past, and a creature in them may have been hidden since.
        reply = replace(reply, say=unless_secret(reply.say, moment.context.table.creatures))
        outcome = Outcome(attempt.text, "done", request, reply, moment.context.table, heard=attempt.heard)
        return _Result(outcome, moment, request=request)

    def _undo(self, start: _Moment, attempt: _Attempt, head: int) -> _Result:
        if not 0 <= head < start.head or (entry := self.campaign.entry(start.head)) is None:
            raise _NothingToDo("There is nothing to undo.")
        table, count = start.context.table, start.head - head
        for step in self.campaign.steps(start.head, count):
            table = undone(table, step.changes)
        context = replace(start.context, table=table, recent=self.campaign.steps(head, REACH))
        what = entry.command if count == 1 else f"{count} steps"
        reply = Reply("Undone.", f"Undone: {what}", offers=(Action("Redo", "redo"),))
        return _Result(
            Outcome(attempt.text, "done", "undo", reply, table, heard=attempt.heard), _Moment(context), request="undo"
        )

    def _redo(self, start: _Moment) -> tuple[_Moment, Reply]:
        if (entry := self.campaign.entry(start.head + 1)) is None:
            raise _NothingToDo("There is nothing to redo.")
        recent = self.campaign.steps(entry.id, REACH)
        context = replace(start.context, table=redone(start.context.table, recent[0].changes), recent=recent)
        return _Moment(context), Reply(entry.say, f"Redone: {entry.show}", tone=entry.tone)

    def _not_understood(self, play: Play, start: _Moment, attempt: _Attempt, part: str) -> _Result:
        if attempt.heard:
            return self._ignored(start, attempt)
        if mended := suggest.without_slips(play.context, part):
            whole = attempt.text.replace(part, mended)
            wording = self._wording(start, replace(attempt, text=whole)) or whole
            return self._asking(start, attempt, *rivals.did_you_mean(whole, wording))
        examples = suggest.nearest(play.context, part)
        cause = suggest.cause(play.context, part)
        say = cause or f"That is not a command. The nearest is “{examples[0]}”."
        lines = [cause or "That is not a command.", f"The nearest: {' · '.join(examples)}"]
        lines += [f"Still waiting: {start.waiting.question.show}"] if start.waiting else []
        return self._refused(start, attempt, Refusal(play.safe(say) or "That is not a command.", "\n".join(lines)))

    def _asking(
        self, start: _Moment, attempt: _Attempt, question: Question, sentences: Mapping[str, str] | None = None
    ) -> _Result:
        reply = Reply(question.say, question.show, offers=tuple(Action(c, c) for c in question.choices))
        wording = None if sentences else self._wording(start, attempt)
        outcome = Outcome(attempt.text, "question", wording, reply, start.context.table, question, attempt.heard)
        waiting = _Waiting(attempt, question, self.clock(), sentences or {})
        return _Result(outcome, _Moment(start.context, waiting), dice=attempt.dice)

    def _refused(self, start: _Moment, attempt: _Attempt, refusal: Refusal, wording: str | None = None) -> _Result:
        reply = Reply(refusal.say, refusal.show, tone="bad")
        outcome = Outcome(attempt.text, "refused", wording, reply, start.context.table, heard=attempt.heard)
        return _Result(outcome, start)

    def _ignored(self, start: _Moment, attempt: _Attempt) -> _Result:
        return _Result(Outcome(attempt.text, "ignored", None, Reply(), start.context.table, heard=True), start)

    def _wording(self, start: _Moment, attempt: _Attempt) -> str | None:
        reading = Interpreter(start.context, fresh=True).read(attempt.text, attempt.heard)
        return reading.wording if reading and reading.clear else None

    def _interpreter(self, moment: _Moment) -> Interpreter:
        question = moment.waiting.question if moment.waiting and not self._lapsed(moment.waiting) else None
        fresh = 0 <= self.clock() - self._last_command_at <= FRAGMENT_LAPSES
        context = moment.context if self._spoken is None else replace(moment.context, library=self._spoken)
        return Interpreter(context, question, self.listening, fresh)

    def _lapsed(self, waiting: _Waiting) -> bool:
        return waiting.question.lapses and self.clock() - waiting.since > QUESTION_LAPSES

    def _elapsed(self, table: Table) -> int:
        running = self.live and self.rules.clock_runs(table) and self._last_step_at > float("-inf")
        return int(self.clock() - self._last_step_at) if running else 0

    # Making it so

    def _finish(self, result: _Result) -> Outcome:
        outcome = result.outcome
        if not self._dry_run:
            try:
                self._commit(result)
            except Unavailable as error:
                reply = Reply("That could not be saved, so it was not done.", f"Not done.\n{error}", tone="awful")
                outcome = replace(outcome, status="refused", reply=reply, table=self.table)
                self._before_utterance = None
        for watcher in self._watchers:
            watcher(outcome)
        return outcome

    def _commit(self, result: _Result) -> None:
        outcome, moment = result.outcome, result.moment
        changes = diff(self.table, moment.context.table)
        if result.is_new_step:
            step, reply = moment.context.recent[0], outcome.reply
            said = (outcome.command or outcome.input, reply.say, "\n".join((reply.show, *reply.warnings)))
            entry = LogEntry(
                step.id, step.kinds[-1], *said, reply.tone, outcome.table.seconds, time.time(), reply.story
            )
            self.campaign.add(step, entry, changes)
        elif moment.head != self._now.head:
            self.campaign.move_to(moment.head, changes)
        if moment.context is not self.context:
            self._last_step_at = self.clock()
        self._now = moment
        if result.request in _SWITCHES:
            setattr(self, *_SWITCHES[result.request][:2])
        elif outcome.status == "done":
            self._last_reply, self._last_command_at = outcome.reply, self.clock()


def _both(first: Mapping[str, Creature], second: Mapping[str, Creature]) -> Mapping[str, Creature]:
    return ChainMap(first, second)  # type: ignore[arg-type]  # it is only read


def _with_step(play: Play) -> Context:
    """The context after a play that is a step."""
    before, recent = play.start.table, play.start.recent
    step = play.mended or record(play)
    if play.replaces_last:
        before, step = undone(before, recent[0].changes), replace(step, origin=recent[0].origin)
        step, recent = step if step.origin else replace(step, effect=()), recent[1:]
    step = replace(step, id=recent[0].id + 1 if recent else 1, changes=diff(before, play.table))
    return replace(play.start, table=play.table, recent=(step, *recent[: REACH - 1]))
