"""A second, looser reading of the same templates, for a sentence that none fits word for word.

Nothing here is particular to a command, so every game's templates stretch in the same ways.
Every word of the sentence must still be accounted for, which is what keeps table talk out.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from random import Random

from gmassist.language.branches import AnyOrder, Either, Maybe, Row
from gmassist.language.english import english, senses, stems
from gmassist.language.nodes import Args, Blank, Node, Soft, Tag, Word, Written
from gmassist.language.numbers import ORDINALS
from gmassist.language.phrase import PhraseSlot
from gmassist.language.sentence import EXACT, Fit, Scope, Sentence
from gmassist.language.slot import Slot
from gmassist.language.tokens import SOFT, Token, tokenize

LONGEST = 24  # words; a longer sentence is read only plainly

TELLING = "!telling"  # marks a reading in which some word with a meaning of its own was matched

_OTHER_FORM, _SYNONYM = 0.03, 0.12
_SKIPPED = {"glue": 0.08, "light": 0.2, "unknown": 0.5}
_OMITTED, _OMITTED_VERB = 0.1, 0.35
_OUT_OF_ORDER = 0.04

# Small words that may bring in a creature's role, wherever in the sentence it stands.
_MARKERS = {"who": ("by", "from"), "target": ("on", "at", "against", "to"), "targets": ("on", "at", "to", "for")}


class Freedom(IntEnum):
    POLITE = 1  # other forms of a word, synonyms, idioms, and small words passed over
    TERSE = 2  # also small words left out, and any order
    GUESSING = 3  # also a strange word or two passed over


@dataclass
class LooseSentence(Sentence):
    freedom: Freedom = Freedom.POLITE
    names: frozenset[str] = frozenset()  # the table's own words: its `knife` is no verb
    strange: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        super().__post_init__()
        self.stems = [stems(word) for word in self.words]
        self.senses = [frozenset() if self.heard or word in self.names else senses(word) for word in self.words]
        self.present = self.present.union(*self.stems, *self.senses)
        self.has_light_verb = not self.present.isdisjoint(english().light_verbs)

    def split(self) -> list[Token]:
        return list(_numbers_after_names(english().plainer(tokenize(self.text)), self.scope.names("creature").words))

    def skipping(self, word: str) -> float | None:
        if word in SOFT or word in english().glue:
            return super().skipping(word) or _SKIPPED["glue"]
        if self.freedom >= Freedom.TERSE and not english().light_verbs.isdisjoint(stems(word) | senses(word)):
            return _SKIPPED["light"]
        return _SKIPPED["unknown"] if word in self.strange else None

    def ending(self, position: int) -> float | None:
        if self.heard:  # speech that trails off into small words was going somewhere else
            return super().ending(position)
        return self.skipped(position, len(self.words)) if self.starts(position)[-1] == len(self.words) else None


class _LooseWord(Node):
    def __init__(self, word: Word, *, terse: bool) -> None:
        self._forms = word.forms
        self._stems = frozenset[str]().union(*map(stems, word.forms - {"'s"}))
        self._reports = word.forms == {"rolled"}
        self._omitted = None
        if terse and not word.forms.isdisjoint(english().omissible):
            self._omitted = _OMITTED
        elif terse and not self._stems.isdisjoint(english().omissible_verbs):
            self._omitted = _OMITTED_VERB
        small = english().glue | english().light_verbs | english().prepositions
        self._marks = ((TELLING, True),) if self._stems.isdisjoint(small) else ()
        self.anchors = (self._stems | self._forms,) if self._omitted is None else ()

    def fits(self, sentence: Sentence, position: int) -> list[Fit]:
        assert isinstance(sentence, LooseSentence)
        fits = []
        if self._omitted is not None:
            # To leave one verb out while passing over another would turn `uses` into `gets`.
            swapped = self._omitted == _OMITTED_VERB and sentence.has_light_verb
            fits.append(Fit(position, (), self._omitted * (1 + swapped)))
        for start in sentence.starts(position):
            if start < len(sentence.words) and (cost := self._likeness(sentence, start)) is not None:
                return [Fit(start + 1, self._marks, cost + sentence.skipped(position, start)), *fits]
        return fits

    remembered = fits

    def _likeness(self, sentence: LooseSentence, position: int) -> float | None:
        if sentence.words[position] in self._forms:
            return 0
        if self._reports and sentence.words[position] in self._stems:
            return None  # `rolled` reports a die, and a bare `roll` does not
        if not self._stems.isdisjoint(sentence.stems[position]):
            return _OTHER_FORM
        return None if self._stems.isdisjoint(sentence.senses[position]) else _SYNONYM

    def write(self, args: Args, scope: Scope) -> Written | None:
        return None

    def sample(self, random: Random, scope: Scope) -> list[str] | None:
        return None


class Loosener:
    """Makes the loose twin of each template."""

    def __init__(self, *, terse: bool) -> None:
        self._terse = terse
        self._nodes: dict[Node, Node] = {}
        self._slots: dict[Slot, Slot] = {}

    def command(self, node: Node) -> Node:
        """`node` is the choice between a command's templates."""
        return Either([self._shuffled(child) if self._terse else self._twin(child) for child in node.children])

    def _twin(self, node: Node) -> Node:
        if node not in self._nodes:
            self._nodes[node] = self._made(node)
        return self._nodes[node]

    def _made(self, node: Node) -> Node:
        match node:
            case Word():
                return _LooseWord(node, terse=self._terse)
            case Blank() | Tag() if node.typed_only:
                return Either(())  # new words, and what could as well be talk, need a plain sentence
            case Tag(binding=(name, _)) if name == EXACT and self._terse:
                return Either(())
            case Blank(slot=PhraseSlot() as slot):
                if slot not in self._slots:
                    self._slots[slot] = slot.of(self._twin(slot.node))
                return node.of(self._slots[slot])
            case Maybe():
                return Maybe(self._twin(node.child), repeats=node.repeats)
            case Row() | Either() | AnyOrder():
                return type(node)([self._twin(child) for child in node.children])
        return node

    def _shuffled(self, template: Node) -> Node:
        """The template with its parts in any order. A preposition stays with what follows it."""
        parts = list(_parts(template))
        tags = [self._twin(part) for part in parts if isinstance(part, Tag)]
        clauses: list[Node] = []
        waiting: list[Node] = []
        for part in (part for part in parts if not isinstance(part, Tag | Soft)):
            if _is_preposition(part):
                waiting.append(self._twin(part))
                continue
            inner = self._twin(part.child if isinstance(part, Maybe) else part)
            if isinstance(part, Blank) and not waiting and part.name in _MARKERS:
                waiting = [Maybe(Either([_LooseWord(Word(word), terse=False) for word in _MARKERS[part.name]]))]
            clause = Row([*waiting, inner]) if waiting else inner
            clauses.append(Maybe(clause, repeats=part.repeats) if isinstance(part, Maybe) else clause)
            waiting = []
        clauses += [Row(waiting)] if waiting else []
        return Row([AnyOrder(clauses, disorder=_OUT_OF_ORDER), *tags])


def _numbers_after_names(tokens: list[Token], names: frozenset[str]) -> Iterator[Token]:
    """`the second pirate` is `pirate 2`, and `pirates one and two` are `pirate 1 and pirate 2`."""
    ordinal = kind = None
    for token, following in zip(tokens, [*(token.word for token in tokens[1:]), ""], strict=False):
        if token.word in ORDINALS and following in names:
            ordinal = token._replace(word=str(ORDINALS.index(token.word) + 1))
        elif token.word not in names and token.word[:-1] in names and following in names and following.isdecimal():
            kind = token._replace(word=token.word[:-1])
        else:
            kind = kind if token.word == "and" or (token.word.isdecimal() and token.word in names) else None
            yield from (kind, token) if kind and token.word != "and" else (token,)
            if ordinal and (following not in names or following.isdecimal()):
                yield ordinal
                ordinal = None


def _parts(node: Node) -> Iterator[Node]:
    if isinstance(node, Row | AnyOrder):
        for child in node.children:
            yield from _parts(child)
    else:
        yield node


def _is_preposition(node: Node) -> bool:
    if isinstance(node, Word):
        return not node.forms.isdisjoint(english().prepositions)
    return (
        isinstance(node, Either | Maybe)
        and not node.names
        and bool(node.children)
        and _is_preposition(node.children[0])
    )
