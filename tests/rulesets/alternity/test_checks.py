from collections import Counter
from fractions import Fraction
from itertools import product
from math import ceil

import pytest

from gmassist.rulesets.alternity import ladder
from tests.scripts import Table

DICE = {-5: [-20], -4: [-12], -3: [-8], -2: [-6], -1: [-4], 0: [], 1: [4], 2: [6], 3: [8], 4: [12], 5: [20]}
DICE |= {6: [20, 20], 7: [20, 20, 20]}


def table(dice="", *lines):
    cast = ("add player Ada with Dexterity 13, Personality 8, Pistol 3 ranks", "add npc Warden with Personality 14")
    return Table("alternity", dice, *cast, *lines)


def judged(total, score):
    shares = (("amazing", 0.25), ("good", 0.5), ("ordinary", 1), ("marginal", 1.5))
    return next((name for name, share in shares if total <= ceil(score * share)), "failure")


def throws(steps):
    sizes = DICE[steps]
    for face, *others in product(range(1, 21), *(range(1, abs(size) + 1) for size in sizes)):
        yield face, face + sum(others) * (-1 if steps < 0 else 1)


@pytest.mark.parametrize(("score", "edges"), [(1, (1, 1, 1, 2)), (7, (2, 4, 7, 11)), (13, (4, 7, 13, 20))])
def test_thresholds_round_up(score, edges):
    assert tuple(ladder.thresholds(score).values()) == edges


@pytest.mark.parametrize("steps", DICE)
def test_odds_match_brute_force(steps):
    counts = Counter(judged(total, 11) for _, total in throws(steps))
    odds = dict(Table("alternity")(f"odds of action score 11 {steps:+} steps").reply.odds)
    assert odds == {level: Fraction(counts[level], counts.total()) for level in ladder.LEVELS}


def test_contest_odds_match_brute_force():
    def standing(face, total, score):
        return ladder.LEVELS.index(judged(total, score)), -face

    wins = [standing(*mine, 7) > standing(*theirs, 7) for mine in throws(1) for theirs in throws(0)]
    odds = dict(table()("odds of Ada rolls Stealth hard against the warden's Awareness").reply.odds)
    assert odds["success"] == Fraction(sum(wins), len(wins))


def test_no_face_is_special():
    t = Table("alternity", "d20:20,1 d12:12")
    assert t.rolls("roll score twenty") == [(20, "ordinary")]
    assert t.rolls("roll score six formidable") == [(13, "failure")]


@pytest.mark.parametrize(
    ("clauses", "total"),
    [
        ("with a one step penalty", 14),
        ("with a minus one step penalty", 14),
        ("with a plus one step bonus", 6),
        ("minus one step", 6),
        ("tough minus two steps", 10),
        ("easy plus one step plus one step", 14),
        ("minus eleven steps", 5),
    ],
)
def test_steps_add_up(clauses, total):
    assert Table("alternity", "d20:10,5 d4:4").rolls(f"roll score ten {clauses}")[0][0] == total


@pytest.mark.parametrize(
    ("clauses", "score"),
    [
        ("", 10),
        ("plus one", 8),
        ("with a minus two penalty", 8),
        ("versus fifteen", 15),
        ("versus 4 with a +1 bonus", 5),
    ],
)
def test_what_changes_the_score(clauses, score):
    t = table()
    assert t.rolls(f"Ada rolls Pistol {clauses} got {score}")[0][1] == "ordinary"
    assert t.rolls(f"Ada rolls Pistol {clauses} got {score + 1}")[0][1] == "marginal"


def test_effects_change_the_score_or_the_steps():
    t = table("d20:5 d6:6", "Ada has plus two to skills", "Ada has a minus two step penalty to Pistol")
    assert (t["Ada"]["pistol"], t["Ada"]["dexterity"]) == (12, 13)
    assert t.rolls("Ada rolls Pistol") == [(11, "ordinary")]


def test_a_forgotten_bonus_moves_the_score():
    t = table("d20:11", "Ada rolls Pistol")
    assert t.rolls("add one") == [(11, "ordinary")]


def test_a_spoken_score_takes_the_injuries_of_the_active_creature():
    t = table("d20:5,5 d6:3", "Ada takes two wound")
    assert t.rolls("roll score ten") == [(5, "good")]
    t("initiative Ada 1, Warden 2", "start combat")
    assert t.rolls("roll score ten") == [(8, "ordinary")]


@pytest.mark.parametrize("skill", ["Piloting", "Xeno Botany"])
def test_an_unknown_skill_is_asked_about_once(skill):
    t = table("d20:4,4")
    t.asks(f"Ada rolls {skill}")
    assert t.rolls("PER") == t.rolls(f"Ada rolls {skill}") == [(4, "ordinary")]
    assert t["Ada"][skill.lower()] == 4


@pytest.mark.parametrize(
    ("dice", "winner"),
    [("d20:2,3", "Ada"), ("d20:8,7", "Warden"), ("d20:5,6", "Ada"), ("d20:6,6", "Warden"), ("d20:19,20", "Ada")],
)
def test_a_contest_goes_by_level_then_face_then_defender(dice, winner):
    assert f"{winner} wins" in table(dice)("Ada rolls Stealth against the warden's Awareness").say


def test_a_contest_rolls_one_whole_check_after_the_other():
    t = table("d20:9,2,4")
    rolls = t.rolls("Ada rolls Stealth plus five steps against the warden's Awareness")
    assert [total for total, _ in rolls] == [11, 4]


def test_real_dice():
    t = table()
    assert t.rolls("Ada rolls Pistol plus six steps rolled two and thirty one")[0][0] == 33
    assert t.rolls("Ada rolls Pistol hard rolled twenty three")[0][0] == 23
    assert "cannot show 5" in t.refuses("Ada rolls Pistol hard rolled two and five").show
    outcome = t("Ada rolls Pistol rolled two and five")
    assert outcome.rolls[0].total == 2 and outcome.warnings
    t("turn on option rolled totals")
    assert t.rolls("Ada rolls Pistol hard rolled six")[0][0] == 6
    assert t.rolls("Ada rolls Pistol hard rolled six and one")[0][0] == 7


def test_players_call_out_both_dice_together_or_in_turn():
    t = table("", "players roll their own dice")
    t.asks("Ada rolls Pistol easy")
    assert t.rolls("nine and two") == [(7, "ordinary")]
    t.asks("Ada rolls Pistol easy")
    t.asks("nine")
    assert t.rolls("four") == [(5, "good")]


def test_a_call_keeps_its_difficulty_and_again_drops_the_dice():
    t = table("d20:1 d6:1", "call for Pistol tough")
    assert t.rolls("Ada rolled eight and three") == [(11, "marginal")]
    assert t.rolls("again") == [(2, "amazing")]


def test_fx_follows_the_governing_ability_and_its_cost_has_limits():
    t = table("", "add player Seer with Intelligence 14, Will 8")
    assert (t["Seer"]["fx points"], t["Seer"]["fx"]) == (14, 7)
    t("give Seer skill FX with Will, ranks 2")
    assert (t["Seer"]["max fx points"], t["Seer"]["fx"]) == (8, 6)
    t.refuses("give Seer skill FX with Strength")
    t.refuses("Seer activates FX for zero points")
    t.refuses("Seer activates FX for four points with overload five")
    assert t.rolls("Seer activates FX for four points with overload three got nine") == [(9, "ordinary")]
    assert t["Seer"]["fx points"] == 1 and "overload" in t.game.table.options


def test_the_numbers_of_an_npc_are_not_said():
    t = table("d20:6")
    assert t("Warden rolls Awareness").say == "Warden, ordinary."
    assert t("odds of Warden rolls Awareness").say == ""
