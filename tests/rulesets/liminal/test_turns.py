import pytest

from tests.scripts import Table

CAST = (
    "add player Ivy with Grace 4",
    "give Ivy weapon blaster with damage 1d4",
    "give Ivy weapon axe with melee, damage 1d4",
    "add player Moss with Grace 8",
    "add npc Smuggler with Grace 6, health 90",
)
SHOT, SWING = (f"attacks the smuggler with {weapon}" for weapon in ("blaster", "axe"))


def fight(*lines):
    return Table("liminal", "", *CAST, "initiative Ivy 15, Moss 10, Smuggler 5", "start combat", *lines)


def budget(t, name="Ivy"):
    return tuple(t[name][what] for what in ("moves", "actions", "instants"))


def turn(t):
    return t.state["round"], t.state["active"]


def test_ties_go_to_the_lower_grace():
    t = Table("liminal", "d12:2,6,4", *CAST)
    assert t.rolls("start combat") == []
    assert (t.state["order"], t["Moss"]["initiative"]) == (["Ivy", "Smuggler", "Moss"], 10)


@pytest.mark.parametrize(
    ("earlier", "last", "warned"),
    [
        ([], "moves thirteen spaces", False),
        ([], "moves fourteen spaces", True),
        ([SHOT, "rolls Grace"], "moves", False),
        ([SHOT], "interacts", True),
        ([SHOT], SWING, True),
        ([SWING], SWING, False),
        ([SWING], SHOT, True),
        ([f"{SWING} twice"], SWING, True),
        ([], f"{SHOT} twice", True),
        (["speaks", "draws axe"], "uses an instant action", False),
        (["speaks"] * 3, "uses a module for one energy", False),
        (["uses a module for one energy"], "equips axe", False),
        (["speaks"], "equips axe", True),
    ],
)
def test_the_budget(earlier, last, warned):
    t = fight()
    for deed in earlier:
        assert not t(f"Ivy {deed}").warnings
    assert bool(t(f"Ivy {last}").warnings) == warned


def test_budgets_refill_as_the_turn_starts():
    t = fight("Ivy moves", f"Ivy {SWING} twice", "Ivy speaks", "next turn", "next turn")
    assert budget(t) == (0, 0, 2)
    t("next turn")
    assert budget(t) == (1, 1, 3) and not t(f"Ivy {SWING} twice").warnings


def test_outside_a_fight_nothing_is_counted():
    t = Table("liminal", "", *CAST, "Ivy moves", f"Ivy {SHOT} twice")
    assert not t("Ivy moves thirty spaces").warnings and budget(t) == (1, 1, 3)
    t.refuses("Ivy readies a reaction")


@pytest.mark.parametrize("deed", ["equips axe", "talks with the smuggler", "readies a reaction"])
def test_what_passes_the_turn_does_not_when_out_of_turn(deed):
    t = fight()
    assert not t(f"Ivy {deed}").warnings and turn(t) == (1, "Moss")
    assert t(f"Ivy {deed}").warnings and turn(t) == (1, "Moss")


def test_talk_between_players_is_an_instant():
    t = fight("Ivy talks with Moss")
    assert (turn(t), budget(t)) == ((1, "Ivy"), (1, 1, 2))


def test_modules():
    t = fight("give Ivy module dash with energy 4", "turn on option instant modules", "Ivy uses dash", "Ivy uses dash")
    assert (t["Ivy"]["energy"], budget(t)) == (2, (1, 1, 1))
    t.refuses("Ivy uses dash")
    t.refuses("Moss uses dash")
    assert t("Moss uses a module for ten energy").warnings


def test_a_reaction_has_what_was_left_and_shows_its_trigger():
    t = fight("Ivy moves", "Ivy readies a reaction when the hatch opens")
    outcome = t("Ivy reacts")
    assert "the hatch opens" in outcome.show and "hatch" not in outcome.say
    assert budget(t) == (0, 1, 3)
    t.refuses("Ivy reacts")


def test_reactions_nest_and_start_no_turn():
    t = fight("Ivy readies a reaction", "Moss readies a reaction", "Ivy is prone until the end of Ivy's next turn")
    t("Smuggler speaks", "Ivy reacts", "Moss reacts")
    assert "Ivy is next" in t("who is next").say
    t("next turn")
    assert turn(t) == (1, "Ivy")
    t("next turn")
    assert (turn(t), budget(t, "Smuggler"), t.conditions("Ivy")) == ((1, "Smuggler"), (1, 1, 2), {"prone": True})


@pytest.mark.parametrize("line", ["Moss is down", "Moss is dead", "remove Moss"])
def test_play_goes_on_from_an_interrupted_creature_that_has_fallen(line):
    assert turn(fight("Ivy readies a reaction", "Ivy reacts", line, "next turn")) == (1, "Smuggler")


def test_youre_up_leaves_a_reaction():
    assert turn(fight("Ivy readies a reaction", "Ivy reacts", "Smuggler you're up", "next turn")) == (2, "Ivy")


def test_readied_ends_with_the_fight():
    assert fight("Ivy readies a reaction", "end combat").conditions("Ivy") == {}


def test_the_down_may_only_roll_checks():
    t = fight("set Ivy health to 0", "Ivy rolls Physique")
    assert t.conditions("Ivy") == {"down": True}
    for deed in ("moves", SHOT, "speaks", "uses a module for one energy", "equips axe", "readies a reaction"):
        t.refuses(f"Ivy {deed}")


def test_a_missing_actor_is_the_active_creature():
    t = fight("move four spaces", "use a module for three energy", "ready a reaction")
    assert (budget(t), t["Ivy"]["energy"], t.conditions("Ivy")) == ((0, 1, 3), 7, {"readied": True})


def test_a_group_moves_without_the_down():
    t = fight("Moss is down", "the party moves")
    assert (t["Ivy"]["moves"], t["Moss"]["moves"]) == (0, 1)
    t.refuses("Moss moves")
