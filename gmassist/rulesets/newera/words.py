"""The game's own rules and slots for templates."""

from gmassist.commands.plain_rolls import IGNORING_ARMOR
from gmassist.language.name_slots import Choice
from gmassist.language.phrase import Phrase
from gmassist.language.slot import Slot
from gmassist.language.template import SlotMaker
from gmassist.rulesets.newera.checks import DIFFICULTIES
from gmassist.rulesets.newera.sheet import PASSIVES, SKILLS, label
from gmassist.rulesets.newera.ties import Precedence

PHRASES = {
    "own_difficulty": """[<versus> | at | on] a {dc:difficulty} [difficulty|DC|task]
        | (against|versus) {watcher:creature}'s {passive}""",
    "rolling_twice": "(roll|rolling|rolls) twice [and] (take[s]|taking|keep[s]|keeping) the",
    "edges": """[(with|at|using|has|) advantage {advantage=true}
            | <rolling_twice> (higher|better|best) {advantage=true}];
        [(with|at|using|has|) a disadvantage {disadvantage=true}
            | <rolling_twice> (lower|worse|worst) {disadvantage=true}]""",
    "reaction": """((against|versus|into|opposed by) a {reaction} | (who|and he|and she|and it) {reaction:reacts}
            | (who is|while) {reaction:reacting} | who tries to {reaction})
        [(of|at|for|with) a {reaction_total:total}]""",
    "check_clauses": "<edges>",
    "attack_clauses": f"[<reaction>]; <edges>; [{IGNORING_ARMOR}]",
    "damage_clauses": f"[{IGNORING_ARMOR}]",
    "death_save": "death (save | saving throw | check)",
    "save_details": "[<real>]; [<bonus>]*; <edges>; [<secret>]",
    "begins": "start[s] | begin[s] | take[s] | is starting | <going_to> (start|begin|take) | started | began",
}

SLOTS: dict[str, Slot | SlotMaker] = {
    "difficulty": Choice(DIFFICULTIES),
    "passive": Choice(list(PASSIVES)),
    "skill": Choice([label(skill) for skills in SKILLS.values() for skill in skills]),
    "reaction": Choice(["dodge", "block"]),
    "reacts": Choice({"dodges": "dodge", "blocks": "block"}),
    "reacting": Choice({"dodging": "dodge", "blocking": "block"}),
    "precedence": Phrase(
        "{first:creature} [goes first | first | does]",
        "{first:creature} [goes|acts] (before | ahead of) {second:creature}",
        "{second:creature} [goes|acts] after {first:creature}",
        into=Precedence,
    ),
}
