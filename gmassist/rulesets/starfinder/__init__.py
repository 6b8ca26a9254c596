"""Starfinder Second Edition."""

from gmassist.rulesets.starfinder.ruleset import Starfinder

RULESET = Starfinder()
