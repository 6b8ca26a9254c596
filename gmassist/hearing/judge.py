"""Decides whether an utterance was a command, and which. A wrong action costs far more than a missed one.

Scores are the recogniser's log likelihoods: a lead of 2 is about seven to one.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from gmassist.hearing.lexicon import lexicon
from gmassist.hearing.recogniser import Alternative, Word
from gmassist.hearing.sounds import distance
from gmassist.language.numbers import NUMBER_WORDS

if TYPE_CHECKING:
    from gmassist.game import Reading

Read = Callable[[str], "Reading | None"]

_REACH = 8.0  # how far below the likeliest alternative a command is still looked for
_PLAIN = 2.0  # within this of the likeliest, a command was heard plainly
_CLOSE = 1.0  # a rival within this gets a question
# What a reading pays for a loose fit, an unusual number, a missing piece, and each word that may be the room's.
_LOOSE_FIT, _ODD_NUMBER, _INCOMPLETE, _FAR_WORD = 4.0, 4.0, 4.0, 1.0
# By how much ordinary English may fit better than a command, for each thing in it that talk seldom has.
_PER_NUMBER, _PER_NAME, _PER_NAME_IN_NOISE, _FOR_INVITATION = 4.0, 1.5, 4.5, 10.0
_FOR_ECHO = 4.5  # and where it has the same sounds in commoner words: "and do that" for "undo that"
_SAME_SOUND = 0.2  # of the sounds may differ
_NUMBERS = NUMBER_WORDS - {"a", "and"}


@dataclass(frozen=True)
class Evidence:
    alternatives: Sequence[Alternative]
    second_opinion: Callable[[], Alternative]  # from a decoder that expects no command; costly
    is_near: Callable[[Word], bool]  # whether a word was said by the near voice, and not by the room
    names: frozenset[str] = frozenset()  # the words of the table's own names
    invited: bool = False  # by the wake word or the push-to-talk key
    in_mid_talk: bool = False  # the same voice was talking a moment before
    in_noise: bool = False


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


def judge(evidence: Evidence, read: Read) -> Verdict:
    likeliest = _text(_trimmings(evidence.alternatives[0].words, evidence.is_near)[-1])
    candidates = sorted(_candidates(evidence, read), key=lambda candidate: -candidate.merit)
    if not candidates:
        return Verdict(likeliest)
    best = candidates[0]
    if not _is_convincing(best, evidence, read):
        return Verdict(likeliest, nearest=best.text if best.reading.complete else None)
    rivals = (
        other.text
        for other in candidates
        if other.reading.wording != best.reading.wording and best.merit - other.merit < _CLOSE
    )
    return Verdict(best.text, best.reading, next(rivals, None))


def is_unlike_talk(text: str, names: frozenset[str]) -> bool:
    """Whether a command is so full of numbers and names that talk does not turn into it by chance."""
    words = text.split()
    named, numbers = (sum(word in kind for word in words) for kind in (names, _NUMBERS | {"plus", "minus"}))
    return named + numbers >= 2 and len(words) >= (3 if named >= 2 else 4)


def _candidates(evidence: Evidence, read: Read) -> Iterator[_Candidate]:
    seen = {""}
    floor = evidence.alternatives[0].score - _REACH
    for heard in evidence.alternatives:
        if heard.score < floor:
            return
        trimmings = _trimmings(heard.words, evidence.is_near)
        for words in trimmings:
            if (text := _text(words)) in seen:
                continue
            seen.add(text)
            if reading := read(text):
                doubt = _LOOSE_FIT * reading.cost + _ODD_NUMBER * reading.oddness
                doubt += _INCOMPLETE * (not reading.complete) + _FAR_WORD * (len(words) - len(trimmings[-1]))
                floor = max(floor, heard.score - doubt - _CLOSE)  # nothing lower could win or rival
                yield _Candidate(text, reading, heard, heard.score - doubt)
                break


def _is_convincing(best: _Candidate, evidence: Evidence, read: Read) -> bool:
    plain = evidence.alternatives[0].score - best.heard.score < _PLAIN
    if plain and is_unlike_talk(best.text, evidence.names):
        return True
    per_name = _PER_NAME_IN_NOISE if evidence.in_noise else _PER_NAME
    allowance = _FOR_INVITATION * evidence.invited + sum(
        _PER_NUMBER * (word in _NUMBERS) + per_name * (word in evidence.names) for word in best.text.split()
    )
    if (evidence.in_mid_talk and not evidence.invited) or not (plain or allowance):
        return False
    english = evidence.second_opinion()
    english_text = _text(_trimmings(english.words, evidence.is_near)[-1])
    agreed = read(english_text)
    if agreed and agreed.wording == best.reading.wording:
        return True
    return english.score - best.heard.score < allowance + _FOR_ECHO * _sound_the_same(english_text, best.text)


def _sound_the_same(english: str, command: str) -> bool:
    sounds = lexicon().sounds_of(command)
    return distance(lexicon().sounds_of(english), sounds) <= _SAME_SOUND * len(sounds)


def _trimmings(words: Sequence[Word], is_near: Callable[[Word], bool]) -> list[Sequence[Word]]:
    """The words with and without what the room may have said at either end, the longest first."""
    near = [index for index, word in enumerate(words) if is_near(word)]
    if not near:
        return [()]
    starts, ends = range(near[0] + 1), range(near[-1] + 1, len(words) + 1)
    return sorted((words[start:end] for start in starts for end in ends), key=len, reverse=True)


def _text(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words)
