"""What games share where modifiers simply add up, and armor simply comes off damage."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from gmassist.commands.attempts import Attack, Attempt, ask_weapon
from gmassist.commands.names import gear_called, the_gear
from gmassist.table.harm import Blow, Damage, Part, deal, roll_damage
from gmassist.table.play import Play
from gmassist.table.state import Creature, Gear

IGNORING_ARMOR = """(ignoring | ignore[s] | bypassing | past | through | without | no | that ignores)
    armor {ignoring_armor=true}"""
UNARMED = "(unarmed | bare handed | barehanded) {weapon=bare hands}"


class Term(NamedTuple):
    """One part of a sum, with its cause."""

    label: str
    value: int


def total_of(terms: Iterable[Term]) -> int:
    return sum(term.value for term in terms)


def terms_text(terms: Iterable[Term]) -> str:
    return ", ".join(f"{term.value:+} {term.label}" for term in terms if term.value)


def effect_terms(creature: Creature | None, *what: str) -> list[Term]:
    """The boosts of a creature's effects. One without a name of its own is called after its numbers."""
    boosts = creature.boosts_on(*what) if creature else ()
    return [Term("effect" if name[0] in "+-" else name, boost.value) for name, boost in boosts]


def spoken_terms(cmd: Attempt) -> list[Term]:
    return [Term("bonus" if boost.value > 0 else "penalty", boost.value) for boost in cmd.bonuses]


def margin_text(total: int, target: int) -> str:
    margin = total - target
    return f"{'beats' if margin > 0 else 'misses'} {target} by {abs(margin)}" if margin else f"meets {target}"


def weapon_for(play: Play, cmd: Attack, bare_hands: Gear) -> Gear:
    """The weapon that was named. Without any it is bare hands, and with several the GM is asked."""
    who = play[cmd.who]
    if cmd.weapon == bare_hands.name and not gear_called(who, cmd.weapon, "weapon"):
        return bare_hands
    if cmd.weapon:
        return the_gear(who, cmd.weapon, "weapon")
    weapons = who.gear_of("weapon")
    return ask_weapon(play, who, weapons) if len(weapons) > 1 else (weapons or [bare_hands])[0]


def weapon_blow(play: Play, cmd: Attack, weapon: Gear | None, purpose: str = "damage") -> Blow:
    """The damage of a hit: what was called out, or else the weapon's with the attacker's effects. Then any extra."""
    who = play.table.find(cmd.who)
    own: Damage | None = play.rules.trait(play.context, weapon, "damage") if weapon else None
    said = cmd.damage or (None if own or not cmd.target else play.ask("damage", "How much damage?", "damage"))
    if not (damage := said or own):
        return Blow()
    damage = damage.typed(own.hurts[0].type if own else "")
    type = damage.hurts[0].type
    blow = roll_damage(play, damage.hurts, who, purpose)
    for term in () if said else effect_terms(who, "damage"):
        blow = adjusted(blow, term)
    extra = [hurt for more in cmd.extra for hurt in more.typed(type).hurts]
    return blow + roll_damage(play, extra, who, f"extra {purpose}")


def adjusted(blow: Blow, term: Term) -> Blow:
    """With this much added to its first part, which stays at 0 or more."""
    (amount, type), *others = blow.parts
    parts = (Part(max(0, amount + term.value), type), *others)
    return replace(blow, parts=parts, working=f"{blow.working}, {terms_text([term])}")


def land(play: Play, cmd: Attack, blow: Blow) -> None:
    """Deal an attack's damage. Without a target it is only told."""
    if cmd.target:
        deal(play, cmd.target, blow)
    elif blow.parts:
        play.say(f"{blow}.")
        play.show(f"{blow}: {blow.working}")


def past_armor(play: Play, creature: Creature, blow: Blow, unstopped: tuple[str, ...] = ()) -> int:
    """How much of a blow gets through. Armor counts once, and not against the `unstopped` types."""
    stoppable = 0 if blow.how.get("ignoring_armor") else sum(n for n, type in blow.parts if type not in unstopped)
    stopped = min(stoppable, max(0, play.rules.value(play.table, creature, "armor")))
    if stopped:
        play.show(f"Armor stops {stopped}.")
    return blow.total - stopped
