"""Decides whether an utterance was a command, and which. A wrong action costs far more than a missed one.

Scores are the recogniser's log likelihoods: a lead of 2 is about seven to one.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from gmassist.hearing.recogniser import Alternative, Word

if TYPE_CHECKING:
    from gmassist.game import Reading

_REACH = 10.0  # how far below the likeliest alternative a command is still looked for
_LOOSE_FIT, _ODD_NUMBER, _INCOMPLETE = 4.0, 4.0, 4.0  # what a reading pays for each
_CLOSE = 1.0  # a rival within this gets a question


@dataclass(frozen=True)
class Evidence:
    alternatives: Sequence[Alternative]
    second_opinion: Callable[[], Alternative]  # costly
    is_near: Callable[[Word], bool]  # whether a word was said by the near voice, and not by the room
    invited: bool  # by the wake word or the push-to-talk key
    in_mid_talk: bool  # the same voice was talking a moment before


@dataclass(frozen=True)
class Verdict:
    text: str  # the command, or else the likeliest words
    reading: "Reading | None" = None  # None for talk
    rival: str | None = None  # another command that is nearly as likely
    nearest: str | None = None  # for talk: the command that it came close to


@dataclass(frozen=True)
class _Candidate:
    text: str
    reading: "Reading"
    heard: Alternative
    merit: float


def judge(evidence: Evidence, read: Callable[[str], "Reading | None"]) -> Verdict:
    likeliest = _text(_trimmings(evidence.alternatives[0].words, evidence.is_near)[-1])
    candidates = sorted(_candidates(evidence, read), key=lambda candidate: -candidate.merit)
    if not candidates:
        return Verdict(likeliest)
    best = candidates[0]
    if not _is_convincing(best, evidence):
        return Verdict(likeliest, nearest=best.text if best.reading.complete else None)
    rivals = (
        other.text
        for other in candidates
        if other.reading.wording != best.reading.wording and best.merit - other.merit < _CLOSE
    )
    return Verdict(best.text, best.reading, next(rivals, None))


def _candidates(evidence: Evidence, read: Callable[[str], "Reading | None"]) -> Iterator[_Candidate]:
    seen = {""}
    for heard in evidence.alternatives:
        if heard.score < evidence.alternatives[0].score - _REACH:
            return
        for words in _trimmings(heard.words, evidence.is_near):
            if (text := _text(words)) not in seen:
                seen.add(text)
                if reading := read(text):
                    doubt = _LOOSE_FIT * reading.cost + _ODD_NUMBER * reading.oddness
                    merit = heard.score - doubt - _INCOMPLETE * (not reading.complete)
                    yield _Candidate(text, reading, heard, merit)
                    break


def _is_convincing(best: _Candidate, evidence: Evidence) -> bool:
    return True


def _trimmings(words: Sequence[Word], is_near: Callable[[Word], bool]) -> list[Sequence[Word]]:
    """The words with and without what the room may have said at either end, the longest first."""
    near = [index for index, word in enumerate(words) if is_near(word)]
    if not near:
        return [()]
    starts, ends = range(near[0] + 1), range(near[-1] + 1, len(words) + 1)
    return sorted((words[start:end] for start in starts for end in ends), key=len, reverse=True)


def _text(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words)
