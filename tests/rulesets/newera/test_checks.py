from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from gmassist.rulesets.newera.sheet import ability_modifier
from tests.scripts import Table

CAST = (
    "add player Ines with Strength 15, Dexterity 12, Wisdom 7, Athletics 2, Reflex 4, Marksmanship 1",
    "give Ines weapon bow with Marksmanship, damage 1d6+1 piercing",
    "add npc Brute with HP 50, Strength 13, Wisdom 14, Defense 1, Agility 3",
)
FACES = range(1, 21)


def table(dice="", *lines):
    return Table("newera", dice, *CAST, *lines)


def test_every_score_has_its_modifier():
    widths = {-4: 4, -3: 2, -2: 2, -1: 1, 0: 2, 1: 1, 2: 2, 3: 2, 4: 2, 5: 2, 6: 3, 7: 3, 8: 3, 9: 1}
    assert [ability_modifier(score) for score in range(1, 31)] == list(Counter(widths).elements())
    assert (ability_modifier(0), ability_modifier(40)) == (-4, 9)


@pytest.mark.parametrize("entry", ["Strength 0", "Strength 31", "Stealth 11", "Reflex -1"])
def test_add_refuses_what_set_allows(entry):
    t = table()
    t.refuses(f"add player Jun with {entry}")
    t(f"set Ines {entry}")


def test_only_a_player_has_life_points_unasked():
    t = table()
    assert (t["Ines"]["lp"], t["Brute"]["lp"]) == (10, 0)
    t("set the brute max LP to six")
    assert t["Brute"]["lp"] == 6


@pytest.mark.parametrize(
    ("stat", "total"), [("Athletics", 15), ("Strength", 13), ("Reflex", 13), ("Insight", 8), ("Athletics plus one", 11)]
)
def test_what_a_check_adds(stat, total):
    assert table().rolls(f"Ines rolls {stat} rolled ten") == [(total, None)]


@pytest.mark.parametrize(
    ("word", "number"),
    [("very easy", 5), ("easy", 10), ("medium", 15), ("moderate", 15), ("hard", 20), ("very hard", 25)],
)
def test_a_difficulty_is_met_by_its_own_number(word, number):
    t = table()
    assert t.rolls(f"Ines rolls Logic got {number} versus {word}") == [(number, "success")]
    assert t.rolls(f"Ines rolls Logic got {number - 1} versus {word}") == [(number - 1, "failure")]


def test_many_advantages_and_one_disadvantage_cancel():
    t = table("d20:4,18", "the brute assists Ines")
    assert t.rolls("Ines rolls Logic with advantage with disadvantage") == [(4, None)]
    assert not t.conditions("Ines")
    t.refuses("Ines assists Ines")


def test_a_flat_assist_is_two():
    t = table("d20:4,18", "turn on option flat assist", "the brute assists Ines")
    assert t.rolls("Ines rolls Logic") == [(6, None)]


def test_a_contest_has_no_criticals():
    t = table("d20:20,19,1,1")
    assert t.rolls("Ines rolls Logic against the brute's Agility") == [(20, "failure"), (22, "success")]
    assert t.rolls("Ines rolls Athletics against the brute's Logic") == [(6, "success"), (1, "failure")]


def test_a_passive_value_is_a_difficulty_that_is_not_said():
    outcome = table()("Ines rolls Stealth rolled twelve against the brute's passive perception")
    assert outcome.rolls[0].outcome == "failure" and "14" not in outcome.say


def test_effects_reach_only_their_kind_of_roll():
    t = table("", "Ines has plus two to saves", "Ines has plus one to skills", "Ines has plus four to attacks")
    lines = ("rolls Reflex", "rolls Athletics", "attacks the brute")
    assert [t.rolls(f"Ines {line} rolled ten")[0][0] for line in lines] == [15, 16, 16]


def test_the_incapacitated_only_save():
    t = table("", "Ines is incapacitated")
    for act in ("rolls Logic", "attacks the brute", "moves", "stands", "uses a reaction", "starts a two frame action"):
        t.refuses(f"Ines {act}")
    t.refuses("the brute attacks Ines against a block")
    t("Ines rolls Endurance versus ten")
    assert (t["Ines"]["turn length"], t["Ines"]["passive agility"]) == (0, 12)
    t("Ines is unconscious")
    assert (t["Ines"]["passive agility"], t["Ines"]["passive perception"]) == (0, 0)


@pytest.mark.parametrize(("prone", "total"), [("the brute", 17), ("Ines", 7), ("Ines and the brute", 17)])
def test_prone(prone, total):
    assert table("d20:5,15", f"{prone} is prone").rolls("Ines attacks the brute")[0][0] == total


@pytest.mark.parametrize(("condition", "total"), [("slowed", 7), ("hastened", 18), ("prone", 7)])
def test_conditions_on_a_block(condition, total):
    t = table("d20:4,15", f"the brute is {condition}")
    assert t.rolls("Ines attacks the brute got ten for one against a block")[1][0] == total


def test_a_natural_twenty_beats_any_dodge_and_a_tie_hits():
    t = table("d6:2,2")
    assert t.rolls("Ines attacks the brute rolled twenty against a dodge of 30") == [
        (22, "critical success"),
        (30, "failure"),
    ]
    assert t.rolls("Ines attacks the brute got nine against a dodge of nine") == [(9, "success"), (9, "failure")]
    assert t["Brute"]["hp"] == 50 - 6 - 3


def test_bare_hands_are_athletics_for_a_d4():
    t = table("d20:10 d4:3")
    assert t.rolls("the brute attacks Ines") == [(12, "success")]
    assert t["Ines"]["hp"] == 7


def judged(face, total, difficulty):
    return {20: "critical success", 1: "critical failure"}.get(face, "success" if total >= difficulty else "failure")


def shares(outcomes):
    return {outcome: Fraction(count, len(outcomes)) for outcome, count in Counter(outcomes).items()}


def odds(line):
    return {outcome: share for outcome, share in table()(f"odds of {line}").reply.odds if share}


@pytest.mark.parametrize(
    ("clause", "keep"), [("", lambda a, _: a), ("with advantage", max), ("with disadvantage", min)]
)
@pytest.mark.parametrize("difficulty", [3, 16, 30])
def test_odds_match_every_pair_of_faces(clause, keep, difficulty):
    faces = [keep(a, b) for a, b in product(FACES, FACES)]
    expected = shares([judged(face, face + 5, difficulty) for face in faces])
    assert odds(f"Ines rolls Athletics versus {difficulty} {clause}") == expected


def test_odds_against_another_roll():
    triples = list(product(FACES, repeat=3))
    dodged = [judged(max(a, b), max(a, b) + 2, c + 3) for a, b, c in triples]
    assert odds("Ines attacks the brute against a dodge with advantage") == shares(dodged)
    contested = ["success" if a + 5 >= c + 3 else "failure" for a, _, c in triples]
    assert odds("Ines rolls Athletics against the brute's Agility") == shares(contested)


@pytest.mark.parametrize(
    ("plain", "other"),
    [
        ("Ines rolls Diplomacy versus 25", "Ines makes a very hard diplomacy check"),
        ("Ines attacks the brute against a dodge", "Ines shoots the brute and the brute tries to dodge"),
        ("Ines uses two frames", "that costs Ines two action frames"),
        ("Ines starts a five frame action", "Ines begins a long action of five frames"),
        ("the brute is hostile", "the brute turns hostile"),
        ("start interaction", "start a conversation"),
    ],
)
def test_other_wordings(plain, other):
    assert table()(plain).command == table()(other).command


@pytest.mark.parametrize("talk", ["pause", "freeze or I shoot", "the brute interrupts Ines", "Ines stands her ground"])
def test_table_talk_is_ignored(talk):
    assert table().game.hear(talk).status == "ignored"
