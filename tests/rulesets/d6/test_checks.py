from fractions import Fraction
from itertools import product

import pytest

from gmassist.rulesets.d6.pools import pool_size
from tests.scripts import Table

RHEA = "add player Rhea with Dexterity 3, Knowledge 2, Force 1, Blasters 2, Galaxy 1, Hide 1"
WATCH = "add npc Watchman with Search 2"


def table(dice="", *lines):
    return Table("d6", dice, RHEA, WATCH, *lines)


def dice_drawn(t):
    return len(t.game.context.recent[0].dice)


@pytest.mark.parametrize(
    ("attribute", "extra", "dice"),
    [(3, 0, 3), (3, 2, 5), (3, 3, 5), (4, -3, 2), (2, -2, 1), (6, 1, 7), (6, 2, 7), (9, 0, 7), (0, 0, 1)],
)
def test_extra_dice_are_held_before_the_pool_is(attribute, extra, dice):
    assert pool_size(attribute, extra) == dice


@pytest.mark.parametrize(
    ("line", "dice"),
    [
        ("Rhea rolls Blasters", 3),
        ("Rhea rolls Pilot", 2),
        ("Rhea rolls Blasters with a knowledge point", 4),
        ("Rhea rolls Galaxy with a knowledge point", 4),
        ("Rhea rolls Knowledge with a knowledge point with one bonus die", 4),
        ("Rhea rolls Blasters with three bonus dice with two penalty dice", 4),
        ("Rhea rolls Blasters at minus one die", 2),
        ("roll 12D+1", 12),
        ("roll two dice with two penalty dice", 1),
        ("Rhea rolls Blasters rolled nine", 0),
    ],
)
def test_how_many_dice_are_drawn(line, dice):
    assert dice_drawn(table("", line)) == dice


@pytest.mark.parametrize(("word", "number"), [("easy", 5), ("moderate", 10), ("difficult", 15), ("improbable", 20)])
def test_a_difficulty_is_met_by_its_own_number(word, number):
    t = table()
    assert t.rolls(f"Rhea rolls Blasters got {number} versus {word}") == [(number, "success")]
    assert t.rolls(f"Rhea rolls Blasters got {number - 1} versus {word}") == [(number - 1, "failure")]


@pytest.mark.parametrize(
    ("said", "total"),
    [("rolled 3", 5), ("rolled 18", 20), ("rolled 2", 2), ("rolled 19", 19), ("rolled 19 with one bonus die", 21)],
)
def test_a_sum_that_the_pool_cannot_show_is_a_total(said, total):
    assert table().rolls(f"Rhea rolls Blasters {said}") == [(total, None)]


def test_flat_bonuses_and_effects_add_to_dice_but_not_to_a_total():
    t = table("", "Rhea has plus one to skills", "Rhea has plus three to attacks")
    assert t.rolls("Rhea rolls Blasters rolled ten with a plus two bonus") == [(15, None)]
    assert t.rolls("Rhea rolls Blasters plus five rolled ten") == [(16, None)]
    assert t.rolls("Rhea rolls Dexterity rolled ten") == [(10, None)]
    assert t.rolls("Rhea rolls Blasters got ten with a plus two bonus") == [(10, None)]
    assert t["Rhea"]["blasters"] == 2


def test_a_bare_pool_is_nobodys_even_in_a_fight():
    t = table("d6:6,1,1", "start combat", "Rhea is helped")
    assert t.rolls("roll two dice plus one versus easy") == [(3, "failure")]
    assert t["Rhea"]["actions"] == 1 and "helped" in t.conditions("Rhea")
    for line in ("roll zero dice", "roll 101 dice", "roll two dice with a knowledge point"):
        t.refuses(line)


def test_a_spoken_rank_still_needs_a_roller():
    t = table("d6:1,2,3")
    t.asks("roll Blasters plus four versus ten")
    assert t.rolls("Rhea") == [(10, "success")]


def test_a_group_meets_one_roll_of_the_opponent():
    t = table("d6:3,3,2,2,2,3", "add player Tam")
    rolls = t.rolls("the party rolls Hide against the watchman's Search")
    assert rolls == [(7, "success"), (4, "failure"), (7, "failure")]
    t.refuses("Rhea rolls Hide against Rhea's Search")


def test_a_group_rolls_without_its_fallen():
    t = table("", "add player Tam", "Tam is fallen")
    assert len(t.rolls("the party rolls Search versus ten")) == 1


def test_force_checks_need_the_force():
    t = table()
    for line in (
        "the watchman rolls Force",
        "the watchman rolls Sense",
        "Rhea rolls Alter against the watchman's Sense",
    ):
        t.refuses(line)
    assert t("Rhea rolls FOR versus five").command == "Rhea rolls Force versus 5"


def test_a_player_is_told_how_many_dice_to_roll():
    t = table("", "players roll their own dice")
    assert "4 dice" in t.asks("Rhea rolls Blasters versus ten with a knowledge point").say
    assert t.rolls("eight") == [(10, "success")]
    assert t["Rhea"]["knowledge points"] == 2


@pytest.mark.parametrize("target", [4, 5, 13, 20, 21])
def test_odds_match_every_way_the_dice_can_fall(target):
    ways = [sum(faces) + 2 >= target for faces in product(range(1, 7), repeat=3)]
    odds = dict(table()(f"odds of Rhea rolls Blasters versus {target}").reply.odds)
    assert odds["success"] == Fraction(sum(ways), len(ways))


def test_odds_of_a_contest_count_the_tie_and_are_not_said():
    ways = [a + b + c + 1 >= d + e + 2 for a, b, c, d, e in product(range(1, 7), repeat=5)]
    t = table()
    outcome = t("odds of Rhea rolls Hide against the watchman's Search with a knowledge point")
    assert dict(outcome.reply.odds)["success"] == Fraction(sum(ways), len(ways))
    assert outcome.say == "" and t["Rhea"]["knowledge points"] == 3


@pytest.mark.parametrize(
    ("plain", "other"),
    [
        ("roll 3D+2 versus ten", "roll a pool of three dice and add two at moderate difficulty"),
        ("roll 3D+2 versus ten", "roll 3d6+2 vs 10"),
        ("Rhea rolls Light Melee versus 15", "Rhea makes a difficult Melee (Light) check"),
        ("Rhea rolls Hide versus 9 with a knowledge point", "Rhea spends a knowledge point to roll hide against 9"),
        ("Rhea rolls Hide against the watchman's Search", "Rhea rolls hide and the watchman rolls search"),
        ("Rhea moves to zone two", "Rhea falls back to the second zone"),
        ("Rhea spends a force point to recover", "Rhea uses one of her force points to regain resolve"),
        ("Rhea takes 3d6+1 damage", "Rhea takes 3D+1 damage"),
        ("heal Rhea for five", "Rhea regains five resolve"),
    ],
)
def test_other_wordings(plain, other):
    t = table()
    assert t(plain).command == t(other).command


@pytest.mark.parametrize(
    "talk",
    ["Rhea aims too high", "Rhea helps herself to a drink", "corruption is everywhere", "Rhea rolls for", "two dice"],
)
def test_table_talk_is_ignored(talk):
    assert table().game.hear(talk).status == "ignored"
