"""Liminal Stars."""

from gmassist.rulesets.liminal.ruleset import Liminal

RULESET = Liminal()
