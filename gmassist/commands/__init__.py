"""The commands that every game shares, and the words that they are made of."""

from gmassist.commands import (
    belongings,
    conditions,
    control,
    creatures,
    dice,
    fights,
    follow_ups,
    harm,
    mendings,
    order,
    prepared,
    questions,
    sheets,
    time,
)
from gmassist.table.declare import commands_in

SHARED = commands_in(
    dice,
    harm,
    conditions,
    fights,
    order,
    follow_ups,
    control,
    mendings,
    creatures,
    sheets,
    belongings,
    prepared,
    time,
    questions,
)
