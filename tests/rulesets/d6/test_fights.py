import pytest

from tests.scripts import Table

SHOOT = "Rhea attacks the watchman got two"


def fight(sheet="zone 1", dice="", *lines, skill="Blasters"):
    return Table(
        "d6",
        dice,
        f"add player Rhea with {sheet}",
        f"give Rhea weapon gun with {skill}, damage 2d6",
        "add npc Watchman",
        "add player Tam",
        "initiative Rhea 20, the watchman 15, Tam 10",
        "start combat",
        *lines,
    )


def budget(t):
    return tuple(t["Rhea"][name] for name in ("moves", "actions", "free actions"))


@pytest.mark.parametrize(
    ("attribute", "dice", "skill", "act"),
    [
        *(("Dexterity", 4, skill, SHOOT) for skill in ("Light Melee", "Blasters", "Throw")),
        *(("Strength", 4, skill, SHOOT) for skill in ("Brawl", "Heavy Melee")),
        *(("Mechanical", 4, skill, SHOOT) for skill in ("Drive", "Gunnery", "Pilot")),
        ("Perception", 4, "Brawl", "Rhea aims"),
        ("Knowledge", 4, "Brawl", "Rhea helps Tam"),
        ("Technical", 4, "Brawl", "Rhea uses an item"),
        ("Dexterity", 6, "Brawl", "Rhea defends with Agility"),
        ("Strength", 6, "Brawl", "Rhea defends with Athletics"),
        ("Perception", 6, "Brawl", "Rhea defends with Hide"),
        ("Mechanical", 6, "Brawl", "Rhea defends with Pilot"),
        ("Knowledge", 6, "Brawl", "Rhea rolls Search"),
        ("Technical", 6, "Brawl", "Rhea takes a vehicle action"),
    ],
)
def test_each_free_action_is_earned_at_its_number(attribute, dice, skill, act):
    assert budget(fight(f"{attribute} {dice}", "", act, skill=skill))[1:] == (1, 0)
    assert budget(fight(f"{attribute} {dice - 1}", "", act, skill=skill))[1:] == (0, 1)


def test_two_acts_at_most_unless_every_free_action_counts():
    acts = ("Rhea aims", SHOOT, SHOOT, "Rhea aims")
    t = fight("Dexterity 4, Perception 4")
    assert [bool(t(act).warnings) for act in acts] == [False, False, True, True]
    t = fight("Dexterity 4, Perception 4", "", "turn on option every free action")
    assert budget(t) == (1, 1, 2)
    assert [bool(t(act).warnings) for act in acts] == [False, False, False, True]


def test_an_unearned_free_action_and_an_act_out_of_turn_spend_nothing():
    t = fight()
    assert t("Rhea aims as a free action").warnings and "aiming" in t.conditions("Rhea")
    assert t("Tam helps Rhea").warnings and t("Tam moves to zone two").warnings
    assert budget(t) == (1, 1, 1)
    t("end combat")
    assert not t("Rhea aims as a free action").warnings


@pytest.mark.parametrize(
    "line",
    [
        "Rhea rolls Stamina",
        "Rhea rolls Willpower",
        "Tam rolls Search",
        "the party rolls Search",
        "the watchman rolls Hide against Rhea's Search",
        "Rhea spends a knowledge point for a hint",
    ],
)
def test_what_costs_nothing(line):
    t = fight()
    assert not t(line).warnings and budget(t) == (1, 1, 1)


def test_steps_take_the_move_then_the_action():
    t = fight("zone 3")
    assert not t("Rhea moves to zone one").warnings and budget(t) == (0, 0, 1)
    assert fight()("Rhea moves to zone four").warnings


def test_defending_picks_the_best_skill_and_gives_one_move_a_turn():
    t = fight("Strength 6, Agility 1, Athletics 3, Pilot 5")
    t("Rhea defends", "Rhea defends")
    assert (t["Rhea"]["defense"], budget(t)) == (15, (2, 0, 0))
    t.refuses("Rhea defends with Blasters")


@pytest.mark.parametrize(
    ("total", "outcome", "lasts"), [(8, "failure", True), (9, "failure", False), (11, "success", True)]
)
def test_defending_ends_only_on_a_hit_that_it_turned(total, outcome, lasts):
    t = fight("Agility 1", "", "Rhea defends", "next turn")
    assert t.rolls(f"the watchman attacks Rhea got {total} for one") == [(total, outcome)]
    assert ("defending" in t.conditions("Rhea")) is lasts


def test_a_check_uses_help_but_keeps_the_aim_and_the_end_of_the_fight_ends_both():
    t = fight("zone 1", "d6:1,1,1", "Rhea aims", "Tam helps Rhea", "Tam helps Rhea", "Tam defends")
    assert t.rolls("Rhea rolls Search") == [(3, None)]
    assert list(t.conditions("Rhea")) == ["aiming"]
    t("end combat")
    assert not t.conditions("Rhea") and not t.conditions("Tam")
    t.refuses("Rhea helps Rhea")


def test_bare_hands_are_brawl_for_one_die_and_several_weapons_ask():
    t = fight("zone 1", "d6:4,4,5", "Tam attacks the watchman")
    assert t["Watchman"]["resolve"] == 11
    t("give Rhea weapon knife with Light Melee, damage 1d6")
    t.asks("Rhea attacks the watchman")
    assert t("Rhea attacks the watchman with Light Melee").command == "Rhea attacks Watchman with knife"


def test_effects_and_extra_damage_reach_an_attack():
    t = fight("zone 1", "d6:1,1,3", "Rhea has plus two to damage", "the watchman has plus one to armor and defense")
    assert t.rolls("Rhea attacks the watchman got eight") == [(8, "failure")]
    t("Rhea attacks the watchman got nine with an extra one d six")
    assert t["Watchman"]["resolve"] == 10


def test_damage_that_armor_stops_does_not_fell_the_wounded():
    t = fight("armor 2", "", "Rhea takes eighteen damage", "Rhea takes two fire damage")
    assert list(t.conditions("Rhea")) == ["wounded"]
    t("Rhea takes three damage")
    assert (t.state["active"], t.state["order"]) == ("Watchman", ["Watchman", "Tam"])
    t("set Rhea resolve to one")
    assert list(t.conditions("Rhea")) == ["wounded"] and t.state["order"][0] == "Rhea"


def test_a_fight_goes_on_without_foes_and_a_round_is_six_seconds():
    t = fight("zone 1", "", "the watchman is dead", "next turn", "next turn")
    assert (t.state["mode"], t.state["round"], t.state["seconds"]) == ("encounter", 2, 6)


def test_a_rest_refills_the_living():
    t = fight("zone 1", "", "end combat", "Rhea spends a force point", "Tam takes five damage", "Tam is dead")
    t("the party rests")
    assert (t["Rhea"]["force points"], t["Tam"]["resolve"], t.state["seconds"]) == (1, 11, 8 * 3600)


def test_a_late_player_wins_a_tie_against_an_npc():
    t = fight("zone 1", "d6:6", "add player Uma with Perception 3")
    assert t.state["order"] == ["Rhea", "Uma", "Watchman", "Tam"]


def destined(dice):
    return fight("zone 1", dice, "turn on option destiny die")


@pytest.mark.parametrize(("face", "resolve"), [(20, 5), (19, 10), (2, 10), (1, 15)])
def test_destiny_on_damage(face, resolve):
    t = destined(f"d6:6,6,3,3 d20:10,{face}")
    t("Rhea attacks the watchman")
    assert t["Watchman"]["resolve"] == resolve


def test_destiny_gives_an_action_and_then_rests_until_the_next_turn():
    t = destined("d6:6,6,3,3 d20:20,1")
    t("Rhea attacks the watchman")
    assert (t["Rhea"]["actions"], t["Watchman"]["resolve"]) == (1, 10)
    assert "Destiny" not in t("Rhea rolls Search").say
    t("next turn", "next turn", "next turn")
    assert "complication" in t("Rhea rolls Search").say


def test_destiny_lets_one_enemy_act_at_once():
    t = destined("d6:1,1 d20:1")
    t("Rhea attacks the watchman")
    assert t("Tam aims").warnings
    assert [bool(t("the watchman aims").warnings) for _ in range(2)] == [False, True]


def test_called_dice_and_bare_pools_draw_no_destiny():
    t = destined("d20:7")
    t("Rhea attacks the watchman rolled ten for three", "roll three dice")
    assert t.rolls("roll a d twenty") == [(7, None)]
