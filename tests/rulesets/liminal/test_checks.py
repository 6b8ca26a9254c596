from fractions import Fraction
from itertools import product

import pytest

from tests.scripts import Table


def table(dice="", *lines):
    cast = ("add player Ivy with Grace 4, Acumen 7, Knowledge 3", "add player Moss with Grace 8")
    return Table("liminal", dice, *cast, "add npc Smuggler with Grace 6, Acumen 5, Observation 2", *lines)


def effort(t):
    return tuple(t.state["values"][name] for name in ("successes", "failures", "complex result", "race target"))


@pytest.mark.parametrize(
    ("check", "total", "outcome"),
    [
        ("Ivy rolls Grace", 5, "success"),
        ("Ivy rolls Grace five", 5, "failure"),
        ("Ivy rolls Grace minus one", 4, "failure"),
        ("Ivy rolls Grace versus five", 5, "failure"),
        ("Ivy rolls Knowledge", 8, "success"),
        ("Ivy rolls Knowledge two", 7, "failure"),
        ("Ivy rolls Charm with Knowledge with a plus three bonus", 11, "success"),
        ("Ivy rolls Knowledge with Charm", 8, "failure"),
        ("roll Acumen eight with Knowledge four", 9, "success"),
    ],
)
def test_a_check_on_a_five(check, total, outcome):
    assert table("d12:5").rolls(check) == [(total, outcome)]


def test_no_face_is_special():
    t = table("d12:12,1")
    assert t.rolls("roll Grace twelve") + t.rolls("roll Grace zero") == [(12, "failure"), (1, "success")]


def test_a_pair_is_one_core_stat_and_one_supporting():
    t = table()
    t.refuses("Ivy rolls Grace with Charm")
    t.refuses("Ivy rolls Skill with Knowledge")


def test_a_stat_that_nobody_brings_is_asked_for():
    t = table("d12:5")
    t.asks("roll Grace plus one")
    assert t.rolls("six") == [(6, "failure")]


def test_effects_and_second_thoughts_change_the_total():
    t = table("d12:5", "Moss has plus three to Grace")
    assert t.rolls("Moss rolls Grace") == [(8, "failure")]
    assert t.rolls("add one") == [(9, "success")]
    assert t["Moss"]["grace"] == 8


@pytest.mark.parametrize(("stat", "bonus"), list(product((0, 3, 10, 13), (-2, 0, 3))))
def test_odds_match_brute_force(stat, bonus):
    odds = dict(Table("liminal")(f"odds of roll Charm {stat} {bonus:+}").reply.odds)
    assert odds["success"] == Fraction(sum(face + bonus > stat for face in range(1, 13)), 12)


def test_contest_odds_match_brute_force():
    outcome = table()("odds of Ivy rolls Grace against the smuggler's Observation")
    wins = sum(mine - 4 > theirs + 2 - 5 for mine, theirs in product(range(1, 13), repeat=2))
    assert dict(outcome.reply.odds)["success"] == Fraction(wins, 144) and outcome.say == ""


@pytest.mark.parametrize(("dice", "winner"), [("d12:6,7", "Smuggler"), ("d12:7,7", "Ivy"), ("d12:2,1", "Ivy")])
def test_the_larger_margin_wins_a_contest_and_the_defender_a_tie(dice, winner):
    assert f"{winner} wins" in table(dice)("Ivy rolls Grace against the smuggler's Acumen").say


def test_a_supporting_stat_belongs_to_the_side_that_it_follows():
    t = table("d12:1,1")
    rolls = t.rolls("Ivy rolls Grace with Knowledge against the smuggler's Grace with Observation")
    assert [total for total, _ in rolls] == [4, 3]


def test_a_group_counts_one_by_one_until_the_action_closes():
    t = table("d12:1,12,12", "start a complex action two successes one failure", "everyone rolls Grace")
    assert effort(t) == (0, 0, -1, 0)


def test_an_action_with_no_failures_named_cannot_fail():
    t = table("", "start a complex action one success", *["Ivy rolls Grace rolled one"] * 4)
    assert effort(t) == (0, 4, 0, 0)
    t("add four")
    assert effort(t) == (0, 0, 1, 0)


def test_attacks_contests_and_odds_do_not_count():
    t = table(
        "", "start a complex action one success one failure", "Ivy attacks the smuggler", "odds of Ivy rolls Grace"
    )
    t("Ivy rolls Grace against the smuggler's Grace")
    assert effort(t) == (0, 0, 0, 0)


def test_one_effort_replaces_another():
    t = table("", "start a complex action three successes", "Ivy rolls Grace got nine")
    t("start a race to two between Ivy and the smuggler", "Ivy rolls Grace got nine", "Moss rolls Grace got nine")
    assert (effort(t), t["Ivy"]["race"], t["Moss"]["race"]) == ((0, 0, 0, 2), 1, 0)
    t.refuses("end the complex action")
    t("start a complex action three successes", "Ivy rolls Grace got nine")
    assert (effort(t), t["Ivy"]["race"]) == ((1, 0, 0, 0), 1)
    t("end the complex action", "start a race to one between the party", "end the race", "Ivy rolls Grace got nine")
    assert (effort(t), t["Ivy"]["race"]) == ((0, 0, 0, 0), 0)


def test_the_first_in_a_group_wins_a_race():
    t = table("d12:12,12", "start a race to one between the party")
    assert "Ivy wins" in t("the party rolls Grace").say
    assert (t["Ivy"]["race"], t["Moss"]["race"]) == (1, 0)


@pytest.mark.parametrize(
    "line", ["start a race to two between Ivy", "start a complex action zero successes", "end the race"]
)
def test_an_empty_effort_is_refused(line):
    table().refuses(line)


def test_nobody_races_against_themselves():
    table().refuses("start a race to two Ivy versus Ivy")
