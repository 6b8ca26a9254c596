import pytest

from tests.scripts import Table


def seated(*lines):
    cast = (*(f"add player {name}" for name in ("Ines", "Jun", "Kip")), "add npc Brute", "seat Kip, Ines and Jun")
    return Table("newera", "d20:19,17,15,13,11,9", *cast, *lines)


def test_without_seats_there_are_no_turns_and_no_warnings():
    t = Table("newera", "", "add player Ines")
    t.refuses("next turn")
    t.refuses("seat Ines and Ines")
    assert not t("Ines rolls Logic", "Ines rolls Logic").warnings
    assert (t.state["order"], t.state["active"]) == ([], None)


def test_the_seats_go_round_past_the_dead_and_the_removed():
    t = seated("Ines is dead", "next turn")
    assert t.state["active"] == "Jun"
    t("remove Jun")
    assert (t.state["active"], t.state["round"], t.state["seconds"]) == ("Kip", 0, 0)


def test_the_marker_can_be_moved_by_hand():
    t = seated("Jun you're up", "back one turn")
    assert t.state["active"] == "Ines"
    t.refuses("the brute is up")


def test_seats_given_in_another_phase_wait_for_the_adventure():
    t = seated("start interaction", "seat Jun and Kip")
    assert t.state["order"] == []
    t("start adventure")
    assert (t.state["order"], t.state["active"]) == (["Jun", "Kip"], "Jun")


@pytest.mark.parametrize(
    "act", ["rolls Diplomacy", "attacks the brute got two", "uses one frame", "starts a six frame action"]
)
def test_what_is_the_action_of_an_adventure(act):
    t = seated()
    assert [bool(t(f"{who} {act}").warnings) for who in ("Jun", "Kip", "Kip")] == [True, False, True]
    assert not t.conditions("Kip")


@pytest.mark.parametrize(
    "line",
    [
        "{} moves",
        "{} assists Ines",
        "{} rolls Determination",
        "secret Logic for {}",
        "{} and Ines roll Logic",
        "the brute rolls Stealth against {}'s Perception",
        "odds of {} rolls Logic versus ten",
    ],
)
def test_what_is_not(line):
    t = seated()
    assert not any(t(text).warnings for text in (line.format("Jun"), line.format("Kip"), "Kip rolls Logic"))


def test_called_for_checks_are_prompted():
    t = seated("call for Perception versus hard")
    assert not any(t(line).warnings for line in ("Jun got five", "Kip rolled nine", "Kip rolls Logic"))


def test_a_check_for_nobody_is_not_the_active_seats():
    t = seated()
    assert t("roll Athletics plus three versus ten").command == "roll Athletics +3 versus 10"


@pytest.mark.parametrize(
    ("line", "warns", "freezes"),
    [
        *(
            (f"Jun rolls {skill}", False, 1)
            for skill in ("Deception", "Intimidation", "Performance", "Insight", "Charisma")
        ),
        ("Jun rolls Logic", True, 1),
        ("Jun rolls Reflex", False, 1),
        ("the party rolls Perception", False, 1),
        ("secret Logic for Jun", False, 0),
        ("Jun attacks the brute got two", True, 1),
        ("Jun moves", True, 0),
        ("Jun uses one frame", True, 0),
        ("Jun assists Kip", False, 0),
        ("roll a d twenty", False, 0),
    ],
)
def test_in_an_interaction(line, warns, freezes):
    t = seated("start interaction")
    assert bool(t(line).warnings) is warns
    assert (t.state["mode"], t.state["values"]["frozen"]) == ("interaction", freezes)


def test_the_clock_follows_real_time_only_while_talk_runs():
    t, now = seated(), [0]
    t.game.live, t.game.clock = True, lambda: now[0]
    for line in ("start interaction", "freeze", "resume", "start adventure", "next turn"):
        now[0] += 30
        t(line)
    assert t.state["seconds"] == 60


def test_combat_thaws_an_interaction_and_ends_into_whatever_is_started():
    t = seated("start interaction", "freeze", "the brute is hostile")
    assert t.state["values"]["frozen"] == 0
    t.refuses("resume")
    t("start interaction")
    assert (t.state["mode"], t.state["order"], t.conditions("Brute")) == ("interaction", [], {})


def test_a_group_turns_hostile_together():
    t = Table("newera", "d20:3,5,18", "add player Ines", "add two space pirates", "all pirates are hostile")
    assert t.state["active"] == "Space Pirate 2"


def test_who_start_combat_leaves_alone():
    others = ("Clerk", "Friend", "Idler")
    t = seated(*(f"add npc {name}" for name in others), "Clerk surrenders", "Friend is an ally", "Idler sits out")
    t("start combat")
    assert t.state["order"] == ["Ines", "Jun", "Kip", "Brute", "Friend"]
    assert not any("hostile" in t.conditions(name) for name in others)
    t("Idler joins the fight")
    assert "hostile" in t.conditions("Idler")


def test_combat_needs_a_hostile_npc():
    t = seated("the brute flees")
    t.refuses("start combat")
    t.refuses("Ines is hostile")


def test_bystanders_join_by_hostility_or_a_score_and_newcomers_at_once():
    t = seated("add npc Clerk", "the brute is hostile", "add npc Hound", "Clerk initiative one")
    assert t.state["order"] == ["Ines", "Jun", "Kip", "Brute", "Hound", "Clerk"]
    assert ("hostile" in t.conditions("Hound"), "hostile" in t.conditions("Clerk")) == (True, False)
    t("the brute is no longer hostile", "Hound is out of reach")
    assert t.state["mode"] == "adventure"


def test_hostility_gives_back_the_place_of_one_who_surrendered():
    t = seated("add npc Hound", "start combat", "the brute surrenders", "the brute is hostile")
    assert t.state["order"][3] == "Brute" and t.conditions("Brute") == {"hostile": True}


@pytest.mark.parametrize(
    "ending", ["is dead", "is unconscious", "is incapacitated", "is no longer hostile", "flees", "is an ally"]
)
def test_combat_ends_by_itself_and_forgets(ending):
    t = seated("start combat", "Ines starts a nine frame action", f"the brute {ending}")
    assert (t.state["mode"], t.state["active"], t["Ines"]["frames owed"]) == ("adventure", "Kip", 0)
    assert not t.conditions("Ines") and "hostile" not in t.conditions("Brute")
    assert all(creature.score is None for creature in t.game.table.creatures)
