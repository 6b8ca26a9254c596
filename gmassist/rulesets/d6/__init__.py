"""D6 space opera."""

from gmassist.rulesets.d6.ruleset import D6

RULESET = D6()
