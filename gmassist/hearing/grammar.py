"""What the command decoder is told to expect, and the way back from its words to the table's.

Vosk turns the phrases into odds for pairs of words. Any order can still come out.
"""

import random
import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from gmassist.hearing.lexicon import lexicon
from gmassist.hearing.recogniser import Word

UNKNOWN = "[unk]"

_TALK_WORDS = 1000
_COMMON_WORDS = 5000  # the dictionary is trusted for these; a rarer word in a name may be said otherwise
_UNKNOWN_SHARE = 0.05


class Grammar:
    def __init__(
        self,
        sentences: Sequence[str],
        vocabulary: frozenset[str],
        names: Iterable[str],
        taught: Mapping[str, Sequence[str]],
        lacking: Callable[[Iterable[str]], set[str]],
    ) -> None:
        """`names` are spoken names; `lacking` says which words the model does not have."""
        self.vocabulary = vocabulary.union(word for sentence in sentences for word in sentence.split())
        self._spellings = self._respell(set(names), taught, lacking)
        self._meanings: dict[tuple[str, ...], str] = {}
        # Where two names share a spelling, it goes to the one that it fits better.
        ranked = (
            (rank, name, way) for name, ways in self._spellings.items() for rank, way in enumerate(ways)
        )
        for _, name, way in sorted(ranked):
            self._meanings.setdefault(tuple(way.split()), name)
        self._longest = max(map(len, self._meanings), default=0)
        self._pieces = frozenset(piece for way in self._meanings for piece in way)
        self.phrases = [*self._spell(sentences), *self._talk(len(sentences))]

    def restore(self, words: Sequence[Word]) -> list[Word]:
        """Put each name back in place of its respelling."""
        restored, index = [], 0
        while index < len(words):
            for length in range(min(self._longest, len(words) - index), 0, -1):
                run = words[index : index + length]
                if name := self._meanings.get(tuple(word.text for word in run)):
                    restored.append(Word(name, run[0].start, run[-1].end))
                    index += length
                    break
            else:
                restored.append(words[index])
                index += 1
        return restored

    def restore_text(self, text: str) -> str:
        return " ".join(word.text for word in self.restore([Word(word, 0, 0) for word in text.split()]))

    def has_talk(self, text: str) -> bool:
        """Whether a restored text has a word that belongs to no command."""
        return not self.vocabulary.issuperset(text.split())

    def count_talk(self, text: str) -> int:
        """How many of the decoder's words belong to no command."""
        return sum(word not in self.vocabulary and word not in self._pieces for word in text.split())

    def _respell(
        self,
        names: set[str],
        taught: Mapping[str, Sequence[str]],
        lacking: Callable[[Iterable[str]], set[str]],
    ) -> dict[str, list[str]]:
        missing = lacking(self.vocabulary)
        common = set(lexicon().commonest(_COMMON_WORDS))
        unusual = {word for name in names for word in name.split() if word not in common} & self.vocabulary
        spellings = {
            word: [word] * (word not in missing) + lexicon().respellings(word, self.vocabulary)
            for word in sorted(missing | unusual)
        }
        for name, ways in taught.items():
            if name in names or name in self.vocabulary:
                # A taught way must not turn a command's own words into a name.
                usable = [way for way in ways if not self.vocabulary.issuperset(way.split())]
                spellings[name] = [*usable, *usable, *spellings.get(name, [name])]
        missing = lacking({piece for ways in spellings.values() for way in ways for piece in way.split()})
        return {
            name: [way for way in ways if way == name or missing.isdisjoint(way.split())] or [UNKNOWN]
            for name, ways in spellings.items()
        }

    def _spell(self, sentences: Sequence[str]) -> list[str]:
        choose = random.Random(0).choice
        text = "\n".join([*sentences, *sorted(self.vocabulary)])
        # Whole names go first, since one that is left as it is may hold a word to respell.
        for group in ([n for n in self._spellings if " " in n], [n for n in self._spellings if " " not in n]):
            if group:
                pattern = rf"(?<!\S)(?:{'|'.join(map(re.escape, group))})(?!\S)"
                text = re.sub(pattern, lambda found: choose(self._spellings[found[0]]), text)
        return [*text.splitlines(), *(way for ways in self._spellings.values() for way in ways)]

    def _talk(self, sentence_count: int) -> list[str]:
        """Somewhere for table talk to go, so that it is not forced into the words of a command."""
        words = lexicon()
        claimed = {way for word in self.vocabulary | self._pieces for way in words.listed(word)}
        talk = [word for word in words.commonest(_TALK_WORDS) if claimed.isdisjoint(words.listed(word))]
        runs = [" ".join(talk[start : start + 6]) for start in range(0, len(talk), 6)]
        return runs + [f"{UNKNOWN} {UNKNOWN}", UNKNOWN] * round(_UNKNOWN_SHARE * sentence_count / 2)
