import pytest

from tests.scripts import Table

ROUND = ("next turn",) * 3


def combat(dice="", *lines):
    return Table(
        "newera",
        dice,
        "add player Ines with HP 10, LP 12, armor 2",
        "add player Jun",
        "add npc Brute with HP 20",
        "initiative Ines 20, Jun 15, the brute 10",
        "start combat",
        *lines,
    )


def life(t):
    return t["Ines"]["hp"], t["Ines"]["lp"]


@pytest.mark.parametrize(
    ("act", "left"),
    [
        ("moves", 2),
        ("stands", 2),
        ("assists Jun", 2),
        ("rolls Logic", 3),
        ("attacks the brute got two", 2),
        ("uses 3 frames", 0),
    ],
)
def test_what_an_act_costs(act, left):
    t = combat()
    assert not t(f"Ines {act}").warnings and t["Ines"]["frames"] == left


def test_frames_follow_the_turn_length_and_overspending_leaves_no_debt():
    t = combat("", "Ines uses nine frames", "Ines is hastened two")
    assert (t["Ines"]["turn length"], t["Ines"]["frames"]) == (5, 2)
    t("Ines is slowed nine")
    assert (t["Ines"]["turn length"], t["Ines"]["frames"]) == (1, 0)
    t("Ines is slowed one", "next turn")
    assert t["Ines"]["frames"] == 4


def test_only_the_first_move_of_a_turn_is_free():
    t = combat("", "turn on option free move", "Ines moves", "Ines moves")
    assert t["Ines"]["frames"] == 2
    t(*ROUND, "Ines moves")
    assert t["Ines"]["frames"] == 3


def test_a_long_action_is_paid_turn_by_turn():
    t = combat("", "Ines moves", "Ines starts an eight frame action")
    assert t["Ines"]["frames owed"] == 6
    assert "finished" not in t(*ROUND).say
    assert "finished" in t(*ROUND).say
    assert (t["Ines"]["frames"], t.conditions("Ines")) == (0, {})


def test_a_long_action_out_of_turn_is_all_owed_and_a_new_one_replaces_it():
    t = combat()
    assert t("Jun starts a five frame action").warnings and t["Jun"]["frames owed"] == 5
    t("Jun starts a two frame action", "next turn")
    assert (t["Jun"]["frames"], t["Jun"]["frames owed"]) == (1, 0)


def test_an_interruption_gives_nothing_back():
    t = combat("", "Ines starts a four frame action", "interrupt Ines")
    assert (t["Ines"]["frames"], t["Ines"]["frames owed"]) == (0, 0)


def test_the_reaction_comes_back_with_the_turn_and_the_preoccupied_are_warned():
    t = combat()
    assert [bool(t("Jun uses a reaction").warnings) for _ in range(2)] == [False, True]
    t("next turn", "Jun starts a four frame action")
    assert t["Jun"]["reactions"] == 1
    assert t("Jun uses a reaction").warnings


@pytest.mark.parametrize(
    ("damage", "hp"),
    [
        *(
            (f"five {type}", 7)
            for type in ("damage", "bludgeoning", "piercing", "slashing", "burning", "freezing", "shock")
        ),
        *((f"five {type}", 5) for type in ("psychic", "necrotic", "poison", "suffocation", "damage ignoring armor")),
        ("one burning and four poison", 6),
        ("three slashing and three shock", 6),
    ],
)
def test_what_armor_stops(damage, hp):
    assert life(combat("", f"Ines takes {damage}")) == (hp, 12)


@pytest.mark.parametrize(
    ("line", "pools", "state"),
    [
        ("Ines takes 9 poison", (1, 12), set()),
        ("Ines takes 10 poison", (0, 12), {"dying", "unconscious", "incapacitated"}),
        ("Ines takes 22 poison", (0, 0), {"dead"}),
        ("set Ines HP to zero", (0, 12), {"dying", "unconscious", "incapacitated"}),
        ("Ines loses twenty life points", (10, 0), set()),
    ],
)
def test_the_edges_of_dying(line, pools, state):
    t = combat("", line)
    assert (life(t), set(t.conditions("Ines"))) == (pools, state)


def test_bleeding_comes_before_the_next_death_save():
    t = combat("d6:3,4 d20:1", "Ines is bleeding two", "Jun takes eleven damage")
    assert t.rolls("next turn") == [(1, "critical failure")]
    assert (life(t), t["Jun"]["lp"]) == ((3, 12), 4)


def test_a_fatal_death_save_passes_the_turn():
    t = combat("d20:2", "Jun takes fifteen damage", "next turn")
    assert (t.conditions("Jun"), t.state["active"]) == ({"dead": True}, "Brute")
    t.refuses("heal Jun for five")


def test_no_turn_starts_after_the_last_hostile_bleeds_out():
    t = combat("d6:6", "the brute is up", "Ines takes 12 damage", "the brute takes 15 damage", "the brute is bleeding")
    assert t.rolls("next turn") == []
    assert (t.state["mode"], t.state["seconds"]) == ("adventure", 0)


def test_outside_combat_a_death_save_is_said():
    t = combat("", "end combat")
    t.refuses("Ines rolls a death save")
    t("Ines takes twelve damage", "Ines rolls a death save rolled fourteen")
    assert life(t) == (0, 7)
    t("add one")
    assert (life(t), t.conditions("Ines")) == ((1, 12), {})


def test_a_player_who_rolls_their_own_dice_is_asked_for_the_death_save():
    t = combat("", "players roll their own dice", "Jun takes ten damage")
    t.asks("next turn")
    assert t.rolls("twenty") == [(20, "critical success")]
    assert (t["Jun"]["hp"], t["Jun"]["frames"]) == (1, 3)


def test_healing_ends_only_the_unconsciousness_of_dying():
    t = combat("", "Ines is unconscious", "Ines takes 15 poison", "heal Ines for twelve")
    assert life(t) == (10, 9) and "unconscious" in t.conditions("Ines") and "dying" not in t.conditions("Ines")


def test_a_rest_gives_eight_a_level_and_at_least_eight():
    t = combat("", "end combat", "set Ines level to zero", "Ines takes 15 poison", "the party rests")
    assert (life(t), t.conditions("Ines"), t.state["seconds"]) == ((8, 12), {}, 8 * 3600)


def test_a_duration_goes_on_by_the_clock_after_combat():
    t = combat("", "Ines is slowed one for three rounds", *ROUND, "end combat", "one round passes")
    assert "slowed" in t.conditions("Ines")
    t("one round passes")
    assert not t.conditions("Ines")
