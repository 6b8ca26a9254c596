"""Alternity, as its GM screen simplifies it."""

from gmassist.rulesets.alternity.ruleset import Alternity

RULESET = Alternity()
