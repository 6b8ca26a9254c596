"""Putting creatures on the table that were made elsewhere."""

from collections.abc import Sequence
from dataclasses import replace

from gmassist.commands.creatures import admit, numbered
from gmassist.language.names import key_of
from gmassist.table.importing import ABOUT, NOTES
from gmassist.table.play import Play
from gmassist.table.sheet import Kind
from gmassist.table.state import PLAYERS_ROLL, Creature
from gmassist.table.words import named

_KEPT_FROM_THE_FILE = (ABOUT, NOTES)


def bring_in(play: Play, creatures: Sequence[Creature], source: str) -> None:
    """A player who is already here is brought up to date. An NPC whose name is taken gets a number."""
    added, updated = [], []
    for creature in creatures:
        namesake = next((c for c in play.table.creatures if key_of(c.name) == key_of(creature.name)), None)
        if namesake and namesake.player and creature.player:
            updated.append(play.put(_updated(play, namesake, creature)))
        else:
            added.append(admit(play, replace(creature, name=numbered(play, creature.name)) if namesake else creature))
    for verb, group in (("Added", added), ("Updated", updated)):
        if group:
            play.show(f"{verb} {named(group)}, from {source}.")
    play.wordings.append(f"import {source}")
    play.kinds.append("import")
    play.is_step = True
    # Nobody is there to call a die for a file, so the app rolls any initiative.
    own_dice = play.table.marks.get(PLAYERS_ROLL)
    play.table = play.table.with_mark(PLAYERS_ROLL, None)
    play.rules.settle(play)
    play.table = play.table.with_mark(PLAYERS_ROLL, own_dice)


def _updated(play: Play, old: Creature, new: Creature) -> Creature:
    """The new sheet and gear, with the old wounds, conditions, belongings and counters."""
    rules = play.rules
    counters = {name: value for name, value in old.sheet.items() if rules.stats_of(old)[name].kind is Kind.COUNTER}
    marks = {**old.marks, **{key: new.marks[key] for key in _KEPT_FROM_THE_FILE if key in new.marks}}
    creature = replace(old, sheet={**old.sheet, **new.sheet, **counters}, marks=marks)
    for gear in new.gear:
        creature = creature.with_gear(gear)
    for pool in {**old.pools, **new.pools}:
        left, size = old.pools.get(pool), rules.maximum(creature, pool)
        lost = 0 if left is None else rules.maximum(old, pool) - left
        # Whoever is down stays down, and whoever is up stays up.
        least = 0 if pool not in rules.health else min(1, size)
        creature = creature.with_pool(pool, 0 if left == 0 and lost and least else max(least, size - lost))
    return creature
