"""The game's own rules and slots for templates."""

from gmassist.commands import attempts
from gmassist.commands.plain_rolls import IGNORING_ARMOR
from gmassist.language.name_slots import Choice
from gmassist.language.slot import Slot
from gmassist.language.slots import Number
from gmassist.language.template import SlotMaker
from gmassist.rulesets.d6.checks import DIFFICULTIES
from gmassist.rulesets.d6.sheet import SKILLS

DAMAGE_TYPES = (
    *("energy", "physical", "stun", "ion", "fire", "cold", "acid", "electricity", "sonic", "poison", "mental"),
    *("bludgeoning", "piercing", "slashing", "explosive", "falling"),
)

PHRASES = {
    "pool": "{dice:pool_size} (dice|die|d) [<modifier>]",
    # Aloud, FOR is far more often the little word.
    "checked": attempts.RULES["checked"] + " | for {stat=force} [<modifier>] {!typed} {!rare}",
    "own_difficulty": "[<versus> | at | on] a {dc:difficulty} [difficulty|DC|task|target]",
    "own_entry": """initiative {value:integer} {stat=initiative} | (max|maximum) {stat} {value:integer}
        | {stat} {value:integer} (d|dice|die) | major {stat=major} {value=1} {!rare}""",
    "free": "((as|with|using|for) a free action | for free) {free=true}",
    "pool_clauses": """[(with|using|spending|for|and spends|and uses|burning|plus) a knowledge point {knowledge=true}];
        [(with|using|adding|plus|taking|at|) {bonus_dice:count} (bonus|extra|additional|more) <dice>
            | [with|at] plus {bonus_dice:small} <dice>];
        [(with|taking|at|minus|) {penalty_dice:count} (penalty|less|fewer) <dice>
            | [with|at] minus {penalty_dice:small} <dice>];
        [<free>]""",
    "dice": "dice | die",
    "check_clauses": "<pool_clauses>",
    "attack_clauses": f"<pool_clauses>; [(with|using) {{skill}}]; [{IGNORING_ARMOR}]",
    "damage_clauses": f"[{IGNORING_ARMOR}]",
    "health": "resolve | points of resolve | resolve points | hit points | HP | health",
    "rerolls": "(reroll[s] | re roll[s] | roll[s] [that|it] again) [that|it|that roll|the (roll|check|attack)]",
    "recovers": "recover[s] [resolve] | regain[s] resolve | heal[s] | catch[es] their breath",
    "defends": """defend[s] | <going_to> defend | (take[s]|use[s]) the defend action | go[es] on the defensive
        | take[s] a defensive stance""",
    "helps": """help[s] [out] | assist[s] | aid[s] | is (helping|assisting) | <going_to> (help|assist)
        | (take[s]|use[s]) the help action (on|for) | (give[s]|lend[s]) a hand to""",
    "moves": """move[s] | go[es] | run[s] | dash[es] | advance[s] | retreat[s] | fall[s] | step[s] | head[s] | walk[s]
        | moved | is moving | <going_to> move""",
}

SLOTS: dict[str, Slot | SlotMaker] = {
    "pool_size": Number(range(1, 9)),
    "face": Number(range(1, 37)),
    "difficulty": Choice(DIFFICULTIES),
    "skill": Choice(
        {skill.title(): skill for skills in SKILLS.values() for skill in skills}
        | {"Melee (Light)": "light melee", "Melee (Heavy)": "heavy melee"}
    ),
}
