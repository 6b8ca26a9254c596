"""All the commands of one game: reading a sentence, and writing the standard one."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from gmassist.language.declaration import Command, Declaration
from gmassist.language.nodes import Node, join
from gmassist.language.phrase import vocabulary
from gmassist.language.sentence import DOUBT, FRAGMENT, ODD, PROBLEM, Binding, Doubt, Scope, Sentence
from gmassist.language.slot import Slot
from gmassist.language.template import SlotMaker, TemplateError, Templates, fold
from gmassist.language.tokens import LEADING, TRAILING

_FILLER = 0.02
_MISSING = 0.4
_FAULTY = 0.6


@dataclass(frozen=True)
class Parse:
    """One way to read a whole sentence."""

    command: Command
    cost: float
    marks: tuple[Binding, ...] = ()

    @property
    def problem(self) -> str | None:
        return next((value for mark, value in self.marks if mark == PROBLEM), None)

    @property
    def doubt(self) -> Doubt | None:
        return next((value for mark, value in self.marks if mark == DOUBT), None)

    @property
    def fragment(self) -> bool:
        """Whether it leans on what was said just before."""
        return self.command.declaration.fragment or any(mark == FRAGMENT for mark, _ in self.marks)

    @property
    def oddness(self) -> float:
        return sum((value for mark, value in self.marks if mark == ODD), 0.0)


class Grammar:
    def __init__(
        self, declarations: Sequence[Declaration], rules: Mapping[str, str], slots: Mapping[str, Slot | SlotMaker]
    ) -> None:
        """Of two declarations with one name, the later stands."""
        self.templates = Templates(rules, slots)
        self.declarations = {declaration.name: declaration for declaration in declarations}
        self.nodes = {d: self.templates.either(d.templates) for d in self.declarations.values()}

    def command(self, name: str, /, **args: Any) -> Command:
        return Command(self.declarations[name], {}).changed(**args)

    def parses(self, sentence: Sentence) -> list[Parse]:
        """Every different reading of the whole sentence, the best first."""
        parses: list[Parse] = []
        for declaration, node in self.nodes.items():
            for args, marks, cost in whole_fits(node, sentence):
                command = Command(declaration, args)
                missing = sum(name != declaration.actor for name in command.missing)
                cost += _MISSING * missing + _FAULTY * any(mark == PROBLEM for mark, _ in marks)
                parses.append(Parse(command, cost, marks))
        different: list[Parse] = []
        for parse in sorted(parses, key=lambda parse: (parse.cost, parse.fragment))[:50]:
            if all(parse.command != other.command for other in different):
                different.append(parse)
        return different

    def wording(self, command: Command, scope: Scope) -> str:
        written = self.nodes[command.declaration].write(command.args, scope)
        if written is None or written.left:
            raise TemplateError(f"no template of {command.name!r} holds {dict(command.args)}")
        return join(written.pieces[written.pieces[0] in ("a", "an") :])

    def value(self, slot: str, text: str, scope: Scope) -> Any:
        """Read text that is exactly one value of a slot; None if it is not."""
        fits = whole_fits(self.templates.compile(f"{{value:{slot}}}"), Sentence(text, scope))
        sound = [fit for fit in fits if not any(mark in (PROBLEM, DOUBT) for mark, _ in fit[1])]
        return min(sound, key=lambda fit: fit[2])[0]["value"] if sound else None

    def continuations(self, text: str, scope: Scope, *, heard: bool = False) -> list[str]:
        """The words and names that could come next."""
        sentence = Sentence(text, scope, heard=heard, expected=[])
        for node in self.nodes.values():
            for start in _starts(sentence):
                node.remembered(sentence, start)
        return list(dict.fromkeys(sentence.expected or ()))

    def sentences(self, count: int, random: Random, scope: Scope) -> list[str]:
        """Spoken sentences: each command a few times, and the rest by how often it is said."""
        spoken = [declaration for declaration, node in self.nodes.items() if not node.typed_only]
        chosen = (spoken * 3)[: count // 2]
        chosen += random.choices(spoken, [declaration.weight for declaration in spoken], k=count - len(chosen))
        sampled = (self.nodes[declaration].sample(random, scope) for declaration in chosen)
        return [join(words).lower().replace("the the ", "the ") for words in sampled if words]

    def vocabulary(self, scope: Scope) -> set[str]:
        return vocabulary(self.nodes.values(), scope) | {"then", "okay", "so", "alright", "um", "uh", "please"}


def whole_fits(node: Node, sentence: Sentence) -> Iterator[tuple[dict[str, Any], tuple[Binding, ...], float]]:
    """The arguments, marks and cost of each fit that leaves nothing but fillers at either end."""
    for start in _starts(sentence):
        for end, bound, cost in node.remembered(sentence, start):
            if end > start and TRAILING.issuperset(sentence.words[end:]) and (folded := fold(bound)):
                yield *folded, cost + _FILLER * (start + len(sentence.words) - end)


def _starts(sentence: Sentence) -> Iterator[int]:
    position = 0
    yield position
    while position < 6:
        step = 2 if sentence.words[position : position + 2] == ["all", "right"] else 1
        if step == 1 and sentence.word(position) not in LEADING:
            return
        position += step
        yield position
