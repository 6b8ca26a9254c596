"""Finds things by their names, or by a part of one."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from gmassist.language.numbers import numbers_at, spell
from gmassist.language.tokens import SOFT, Token, is_hyphen, tokenize

Entries = tuple[tuple[str, Hashable], ...]

_NO_NAME_ALONE = SOFT | {"of", "and", "in", "on", "to", "for", "with", "at", "is"}


class Found(NamedTuple):
    end: int
    values: tuple[Any, ...]
    whole: bool


@dataclass
class _Branch:
    next: dict[str, "_Branch"] = field(default_factory=dict)
    whole: dict[Hashable, None] = field(default_factory=dict)
    part: dict[Hashable, None] = field(default_factory=dict)


@lru_cache(maxsize=4096)
def key_of(name: str) -> tuple[str, ...]:
    """The words by which a name is compared. Two names with one key are the same name."""
    tokens = tokenize(name)
    key, position = [], 0
    while position < len(tokens):
        word, end = tokens[position].word, position + 1
        if numbers := numbers_at(tokens, position):
            word, end = str(numbers[-1][0]), numbers[-1][1]
        if word not in ("(", ")") and not is_hyphen(tokens, position):
            key.append(word)
        position = end
    return tuple(key)


@lru_cache(maxsize=4096)
def spoken(name: str) -> str:
    """A name as it is said: lower-case words, with numbers spelled out."""
    words = re.findall(r"[^\W\d_]+(?:'[^\W\d_]+)*|\d{1,9}", name.lower().replace("’", "'"))
    return " ".join(spell(int(word)) if word.isdecimal() else word for word in words)


class Names:
    """Texts and what each stands for. A value's first text is its label; later ones are other names."""

    def __init__(self, entries: Entries, *, parts: bool = False) -> None:
        self.entries = entries
        self.labels: dict[Any, str] = {}
        self._root = _Branch()
        for text, value in entries:
            self.labels.setdefault(value, text)
            key = key_of(text)
            self._branch(key).whole[value] = None
            for part in _parts(key) if parts else ():
                self._branch(part).part[value] = None

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(token.word for text, _ in self.entries for token in tokenize(text))

    @cached_property
    def texts(self) -> list[list[str]]:
        """All the names of each value."""
        texts: dict[Hashable, list[str]] = {value: [] for value in self.labels}
        for text, value in self.entries:
            texts[value].append(text)
        return list(texts.values())

    def at(self, tokens: list[Token], position: int) -> list[Found]:
        """Every name that starts here. A whole name hides the parts that read the same."""
        found: list[Found] = []
        reached = [(self._root, position)]
        while reached:
            branch, at = reached.pop()
            if at > position and (branch.whole or branch.part):
                found.append(Found(at, tuple(branch.whole or branch.part), bool(branch.whole)))
            if at >= len(tokens) or not branch.next:
                continue
            if at > position:
                skipped = is_hyphen(tokens, at) or tokens[at].word in ("(", "number")
                at += skipped and tokens[at].word not in branch.next and at + 1 < len(tokens)
            steps = {(tokens[at].word, at + 1), *((str(n), end) for n, end in numbers_at(tokens, at))}
            reached += [(branch.next[word], end) for word, end in sorted(steps) if word in branch.next]
        return found

    def meaning(self, text: str) -> tuple[Any, ...]:
        """What this whole text may stand for."""
        tokens = tokenize(text)
        return next((found.values for found in self.at(tokens, 0) if found.end == len(tokens)), ())

    def _branch(self, key: tuple[str, ...]) -> _Branch:
        branch = self._root
        for word in key:
            branch = branch.next.setdefault(word, _Branch())
        return branch


@lru_cache(maxsize=256)
def names(entries: Entries, *, parts: bool = False) -> Names:
    """A cached `Names`: a table's names outlast most of its steps."""
    return Names(entries, parts=parts)


def _parts(key: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """Runs of a name's words; a numbered copy also goes by any of them and its number."""
    number = key[-1:] if key and key[-1].isdecimal() else ()
    for start in range(len(key)):
        for end in range(start + 1, len(key) + 1):
            part = key[start:end]
            if any(word not in _NO_NAME_ALONE and not word.isdecimal() and len(word) > 1 for word in part):
                yield part
                if end < len(key):
                    yield part + number
