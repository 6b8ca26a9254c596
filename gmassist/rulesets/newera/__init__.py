"""New Era."""

from gmassist.rulesets.newera.ruleset import NewEra

RULESET = NewEra()
