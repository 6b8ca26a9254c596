from collections import Counter
from fractions import Fraction

import pytest

from tests.scripts import Table


def table(dice="", *lines):
    return Table(
        "liminal",
        dice,
        "add player Ivy with Accuracy 1, Skill 3",
        "give Ivy weapon blaster with damage 2d4+1, power 2, range 10, radiation",
        "give Ivy weapon axe with melee, damage 1d8",
        "add npc Smuggler with health 30, SR 2, SD 5",
        *lines,
    )


def left(t):
    return t["Smuggler"]["shield durability"], t["Smuggler"]["health"]


def equipped(t):
    return {name.removesuffix(" equipped") for name, value in t["Ivy"].items() if name.endswith(" equipped") and value}


@pytest.mark.parametrize(
    ("clauses", "total", "outcome"),
    [
        ("rolled five", 6, "success"),
        ("rolled five half cover", 5, "failure"),
        ("with axe rolled five full cover", 6, "success"),
        ("rolled five versus seven", 6, "failure"),
        ("rolled one with a plus four bonus", 6, "success"),
        ("rolled ten versus twenty", 11, "critical success"),
        ("rolled eight critical on eight", 9, "critical success"),
        ("got nine full cover", 9, "critical success"),
        ("got ten", 10, "success"),
        ("with Accuracy four rolled two", 6, "success"),
    ],
)
def test_to_hit(clauses, total, outcome):
    assert table().rolls(f"Ivy attacks the smuggler {clauses}") == [(total, outcome)]


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("penalty", [0, -4, -9])
def test_odds_match_every_face(exact, penalty):
    t = table("", f"turn {'on' if exact else 'off'} option exact critical")
    attack = f"attack with Accuracy one {penalty:+} critical on nine"
    outcomes = [t.rolls(f"{attack} rolled {face}")[0][1] for face in range(1, 13)]
    assert [face for face, o in enumerate(outcomes, 1) if o == "critical success"] == [9, 10, 11, 12][
        : 2 if exact else 4
    ]
    odds = dict(t(f"odds of {attack}").reply.odds)
    assert odds == {outcome: Fraction(Counter(outcomes)[outcome], 12) for outcome in odds}


def test_a_critical_deals_the_maximum_and_rolls_only_extra_dice():
    t = table("d4:2", "Ivy has plus one to damage")
    assert "12 radiation" in t("Ivy attacks the smuggler rolled eleven for three with an extra d4").say
    assert left(t) == (0, 23)


def test_twice_finishes_one_attack_before_the_next_even_if_the_target_is_down():
    t = table("d12:3,4 d8:8,2", "set Smuggler health to 8")
    assert t.rolls("Ivy attacks the smuggler twice with axe") == [(6, "success"), (7, "success")]
    assert left(t) == (5, 0) and "takes 2" in t.last.say


def test_twice_with_real_dice():
    t = table()
    assert t.rolls("Ivy attacks the smuggler twice with axe rolled two and ten") == [
        (5, "failure"),
        (13, "critical success"),
    ]
    t.asks("Ivy attacks the smuggler twice got seven for one")
    assert t.rolls("four") == [(7, "success"), (4, "failure")]
    assert left(t) == (5, 21)
    t.refuses("Ivy rolls Grace rolled two and ten")


def test_with_no_target_an_attack_only_rolls_to_hit():
    t = table("d12:9", "initiative Ivy 9, Smuggler 1", "start combat")
    assert t("attack with Skill one").say == "Ivy, 10, hit."


@pytest.mark.parametrize(
    ("attack", "status"),
    [("at ten spaces", "done"), ("at eleven spaces", "refused"), ("with axe at two spaces", "refused")],
)
def test_range(attack, status):
    assert table().game.do(f"Ivy attacks the smuggler {attack}").status == status


@pytest.mark.parametrize(
    ("damage", "after"),
    [
        ("five damage", (0, 30)),
        ("six damage power two", (0, 29)),
        ("six energy damage AP three", (5, 24)),
        ("six melee damage", (5, 24)),
        ("fifty damage", (0, 0)),
    ],
)
def test_where_damage_goes(damage, after):
    assert left(table("", f"Smuggler takes {damage}")) == after


def test_the_shield_of_an_npc_is_not_said():
    assert table()("Smuggler takes seven damage").say == "Smuggler takes 7 damage."


def test_the_weapon_equipped_longest_makes_room():
    t = table("", "give Ivy weapon dart with damage 1d4")
    assert equipped(t) == {"axe", "dart"}
    t.refuses("Ivy attacks the smuggler with blaster")
    t("Ivy equips blaster instead of dart")
    assert equipped(t) == {"axe", "blaster"}
    t("Ivy equips axe", "Ivy equips dart")
    assert equipped(t) == {"blaster", "dart"}
    t("give Ivy weapon cannon with damage 3d6, two handed")
    assert equipped(t) == {"cannon"}
    t.refuses("Ivy equips axe instead of dart")
    t("Ivy equips axe")
    assert equipped(t) == {"axe"}


def test_the_usual_weapon_is_the_equipped_one_last_used():
    t = table()

    def usual():
        return t.game.preview("Ivy attacks the smuggler").command.rpartition("with ")[2]

    assert usual() == "blaster"
    t("Ivy attacks the smuggler with axe got one", "Ivy attacks the smuggler with fists got one")
    assert usual() == "axe"
    t("remove axe from Ivy")
    assert usual() == "blaster"
    t("remove blaster from Ivy")
    assert usual() == "unarmed"


@pytest.mark.parametrize("words", ["melee, range 4", "melee, ranged", "critical 11"])
def test_a_weapon_outside_the_limits_is_refused(words):
    table().refuses(f"give Ivy weapon oddity with damage 1d4, {words}")
