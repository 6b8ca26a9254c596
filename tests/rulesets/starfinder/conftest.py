import pytest

from tests.scripts import Table

CAST = (
    "add player Ilsa with level 3, HP 30, AC 18, Perception +7, Fortitude +6, Reflex +9, Will +5, Piloting +10, "
    "Athletics +8, Acrobatics +4, Intimidation +6, Stealth +9, Medicine +5, class DC 18, hero points 0",
    "add player Brogan with level 3, HP 44, AC 20, Constitution +3, Reflex +4, Piloting master, hero points 2",
    "add npc Brute with level 2, HP 100, AC 15, Perception +3, Fortitude +8, Reflex +4, Will +2, Athletics +9",
    "give Ilsa weapon rifle with attack +10, damage 1d8+2 fire, range 50, magazine 6, expend 2",
    "give Brute weapon maul with attack +9, damage 1d10+3 bludgeoning, melee",
)


@pytest.fixture
def table():
    """`table(dice, *lines)`: the cast, outside a fight."""
    return lambda dice="", *lines: Table("starfinder", dice, *CAST, *lines)


@pytest.fixture
def fight(table):
    """The same, in round 1 on Ilsa's turn. Brute is next, and then Brogan."""
    return lambda dice="", *lines: table(dice, "initiative Ilsa 20, Brute 15, Brogan 10", "start combat", *lines)
