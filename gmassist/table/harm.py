"""Damage on its way from the dice to a ruleset's `harm`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from gmassist.dice import Dice
from gmassist.table.play import Play
from gmassist.table.real_dice import roll_amount
from gmassist.table.state import Creature, CreatureId
from gmassist.table.words import listed


@dataclass(frozen=True)
class Hurt:
    """An amount of one type, not yet rolled: `2d6 fire`."""

    amount: Dice
    type: str = ""


@dataclass(frozen=True)
class Damage:
    """`seven slashing and four fire`."""

    hurts: tuple[Hurt, ...]

    def typed(self, type: str) -> Self:
        """With this type wherever none was said."""
        return replace(self, hurts=tuple(replace(hurt, type=hurt.type or type) for hurt in self.hurts))


class Part(NamedTuple):
    amount: int
    type: str = ""


@dataclass(frozen=True)
class Blow:
    """Damage as dealt, before any defence."""

    parts: tuple[Part, ...] = ()
    working: str = ""
    how: Mapping[str, Any] = field(default_factory=dict)  # the ruleset's own clauses, such as `critical`

    @property
    def total(self) -> int:
        return sum(part.amount for part in self.parts)

    def __add__(self, other: "Blow") -> "Blow":
        amounts: dict[str, int] = {}
        for amount, type in (*self.parts, *other.parts):
            amounts[type] = amounts.get(type, 0) + amount
        parts = tuple(Part(amount, type) for type, amount in amounts.items())
        return Blow(parts, " + ".join(filter(None, (self.working, other.working))), {**self.how, **other.how})

    def doubled(self) -> Self:
        parts = tuple(Part(2 * amount, type) for amount, type in self.parts)
        return replace(self, parts=parts, working=f"({self.working or self}) doubled")

    def halved(self) -> Self:
        """Rounded down as a whole, so that two odd parts lose only one point."""
        parts, carried = [], 0
        for amount, type in self.parts:
            half, carried = divmod(amount + carried, 2)
            parts.append(Part(half, type))
        return replace(self, parts=tuple(parts), working=f"({self.working or self}) halved")

    def at_least(self, least: int) -> Self:
        if self.total >= least or not self.parts:
            return self
        return replace(self, parts=(Part(least, self.parts[0].type),))

    def __str__(self) -> str:
        return listed(f"{amount} {type or 'damage'}" for amount, type in self.parts)


def roll_damage(play: Play, hurts: Iterable[Hurt], roller: Creature | None = None, purpose: str = "damage") -> Blow:
    blow = Blow()
    for hurt in hurts:
        rolled = roll_amount(play, roller, hurt.amount, purpose, "damage")
        blow += Blow((Part(max(0, rolled.total), hurt.type),), f"{rolled.working} {hurt.type}".strip())
    return blow


def deal(play: Play, id: CreatureId, blow: Blow) -> None:
    """The one way for damage to reach a creature, so that `half that` and the like can mend any of it."""
    if play.twist("spared", id):
        play.tell(f"{play[id].name} takes no damage after all.")
        return
    for _ in range(play.twist("halved")):
        blow = blow.halved()
    for _ in range(play.twist("doubled")):
        blow = blow.doubled()
    play.record("harmed", id)
    play.say(f"{play[id].name} takes {blow}.")
    play.show(f"{play[id].name} takes {blow}")
    if blow.working and not all(word.isalnum() for word in blow.working.replace(" + ", " ").split()):
        play.show(blow.working)
    play.rules.harm(play, id, blow)
