import pytest

from gmassist.rulesets.alternity.weapons import claw_bonus
from tests.scripts import Table


def table(*lines):
    return Table("alternity", "", "add player Ada with STR 9, CON 13, WIL 7", *lines)


def test_pools_follow_their_ability_and_keep_the_points_lost():
    t = table("Ada takes three stun", "Ada takes one mortal", "set Ada Constitution to 16")
    assert [t["Ada"][name] for name in ("stun", "max stun", "wound", "mortal", "max mortal")] == [13, 16, 16, 7, 8]
    t("set Ada Constitution to 2")
    assert (t["Ada"]["stun"], t["Ada"]["mortal"]) == (0, 0) and t.conditions("Ada")["dead"]


def test_a_listed_pool_does_not_follow():
    t = Table("alternity", "", "add npc Hulk with wound 30, FX points 0", "set Hulk Constitution to 6")
    assert [t["Hulk"][name] for name in ("stun", "wound", "mortal", "fx points")] == [6, 30, 3, 0]


def test_unlisted_skills_use_their_usual_ability():
    values = Table("alternity", "", "add npc Scout with Strength 15, Dexterity 12, Personality 5")["Scout"]
    assert [values[name] for name in ("pistol", "rifle", "stealth", "first aid", "melee", "awareness")] == [
        *[6] * 4,
        8,
        3,
    ]


def test_set_gives_the_score_of_a_skill_or_its_ranks():
    t = table("set Ada Melee to 9")
    assert t["Ada"]["melee"] == 9
    t("set Ada Strength to 11")
    assert t["Ada"]["melee"] == 10
    t("set Ada Melee ranks to 1")
    assert t["Ada"]["melee"] == 7


def test_a_skill_and_a_weapon_may_share_a_name():
    t = table("give Ada skill Pistol with Will, ranks 3", "give Ada weapon pistol with Pistol, damage d4s, ammo 2")
    t("remove weapon pistol from Ada")
    assert t["Ada"]["pistol"] == 7 and "pistol ammo" not in t["Ada"]


@pytest.mark.parametrize(
    "line",
    [
        "add npc Wisp with Constitution 0",
        "give Ada skill Strength with Will",
        "give Ada weapon stick with Melee",
        "give Ada weapon sling with Dexterity, damage d4s, range steps 4",
        "give Ada mutation wings",
    ],
)
def test_what_is_outside_the_limits_is_refused(line):
    table().refuses(line)


@pytest.mark.parametrize(
    ("mutation", "cost", "changes"),
    [
        ("enhanced strength", 2, {"strength": 2, "melee": 1}),
        ("natural armor", 3, {"armor": 2}),
        ("fangs", 2, {}),
        ("enhanced senses", 2, {"awareness": 2}),
        ("regeneration", 4, {}),
        ("chameleon skin", 3, {"stealth": 2}),
        ("psi talent", 4, {"fx": 1}),
        ("enlarged form", 2, {"strength": 1}),
        ("reduced constitution", -2, {"constitution": -2, "stun": -2, "wound": -2, "mortal": -1}),
        ("conspicuous", -1, {}),
    ],
)
def test_each_mutation_comes_and_goes(mutation, cost, changes):
    t = table()
    before = t["Ada"]
    t(f"give Ada mutation {mutation}")
    moved = {k: v - before[k] for k, v in t["Ada"].items() if v != before[k] and not k.startswith("max ")}
    assert moved == {**changes, "mutation points": cost}
    t.refuses(f"give Ada mutation {mutation}")
    t(f"remove mutation {mutation} from Ada")
    assert t["Ada"] == before


def test_psi_talent_is_a_floor_and_no_bonus():
    assert table("give Ada skill FX with Will, ranks 2", "give Ada mutation psi talent")["Ada"]["fx"] == 6


def test_the_conspicuous_are_pointed_out_to_the_gm_alone():
    t = table("give Ada mutation conspicuous")
    outcome = t("Ada rolls Personality")
    assert "social penalty" in outcome.show and "social" not in outcome.say
    assert "social" not in t("Ada rolls Will").show


def test_claw_bonus():
    assert [claw_bonus(strength) for strength in (6, 7, 10, 11, 12, 13, 15)] == [-1, 0, 0, 1, 1, 2, 3]


def test_the_space_pirate():
    t = Table("alternity", "d20:7 d6:4", "add two space pirates")
    assert t.rolls("pirate one attacks pirate two") == [(7, "ordinary")]
    assert (t["Space Pirate 1"]["pistol"], t["Space Pirate 2"]["wound"]) == (7, 6)
