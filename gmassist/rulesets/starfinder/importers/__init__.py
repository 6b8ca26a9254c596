"""Reads the creatures that a GM already has. `docs/preparing.md` lists what is taken from each format."""

from gmassist.rulesets.starfinder.importers.foundry import Foundry
from gmassist.rulesets.starfinder.importers.pasted import Pasted
from gmassist.rulesets.starfinder.importers.pathbuilder import Pathbuilder

IMPORTERS = (Pathbuilder(), Foundry(), Pasted())
