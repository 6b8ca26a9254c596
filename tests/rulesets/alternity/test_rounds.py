import pytest

from tests.scripts import Table

CAST = ("add player Ada", "add player Bram with Dexterity 12", "add npc Warden")


def fight(dice="", *lines):
    return Table("alternity", dice, *CAST, "initiative Ada 2, Bram 5, Warden 9", "start combat", *lines)


def moment(t):
    return t.state["round"], t.state["values"]["phase"], t.state["active"]


def test_ties_go_to_dexterity_and_then_to_the_first_added():
    assert Table("alternity", "d20:7,7,7", *CAST, "start combat").state["order"] == ["Bram", "Ada", "Warden"]


def test_high_initiative():
    t = Table("alternity", "d20:3,7,9", *CAST, "turn on option high initiative", "start combat")
    assert t.state["order"] == ["Warden", "Bram", "Ada"]


def test_shared_initiative_is_one_die_each_round():
    t = Table("alternity", "d20:9,4,1,20", *CAST, "Ada and Warden share initiative", "start combat", *["next turn"] * 3)
    assert [t[name]["initiative"] for name in ("Ada", "Bram", "Warden")] == [1, 20, 1]


def test_acting_does_not_pass_the_turn_and_ends_waiting():
    t = fight("", "Ada dodges")
    assert moment(t) == (1, 1, "Ada")
    t.refuses("Ada holds")
    t("next phase")
    assert moment(t) == (1, 2, "Bram")


def test_holding_twice_and_reacting_in_the_last_phase():
    t = fight("", "Ada holds", "Bram holds", "next turn", "Ada holds")
    assert moment(t) == (1, 2, "Bram")
    t("Bram holds")
    assert moment(t) == (1, 3, "Ada")
    t.refuses("Ada holds")
    assert not t("Bram dodges").warnings
    assert t("Warden dodges").warnings
    t("next turn")
    assert moment(t)[:2] == (2, 1)


def test_whoever_acts_out_of_turn_is_warned_and_gets_no_turn():
    t = fight()
    assert t("Bram takes cover").warnings
    t("next turn")
    assert moment(t) == (1, 1, "Warden")


@pytest.mark.parametrize(
    ("first", "second", "warned"),
    [
        ("moves", "dodges", False),
        ("dodges", "rolls Will", False),
        ("dodges", "uses a medpatch", False),
        ("moves", "moves", True),
        ("moves", "sprints", True),
        ("sprints", "moves", True),
        ("sprints", "draws a weapon", True),
        ("activates FX for one point", "gives Bram first aid", True),
    ],
)
def test_one_action_and_one_move(first, second, warned):
    assert bool(fight("", f"Ada {first}")(f"Ada {second}").warnings) == warned


def test_outside_a_fight_everything_is_free():
    t = Table("alternity", "", *CAST, "Ada sprints")
    assert not t("Ada sprints").warnings
    t.refuses("next phase")
    t.refuses("Ada holds")


def test_a_spoken_score_changes_who_is_first_until_someone_acts():
    t = fight("", "Warden initiative one")
    assert moment(t) == (1, 1, "Warden")
    t("Warden dodges", "Bram initiative zero")
    assert (moment(t), t.state["order"][0]) == ((1, 1, "Warden"), "Bram")
    t("next turn", "next turn")
    assert moment(t) == (1, 2, "Bram")


def test_a_dodge_outlasts_a_first_turn_that_was_overruled():
    t = fight("d20:1,2,3", "Ada dodges", *["next turn"] * 3)
    assert "dodging" not in t.conditions("Ada")
    t("initiative Ada 9, Bram 8, Warden 7")
    assert t.state["active"] == "Warden" and "dodging" in t.conditions("Ada")
    t("next turn", "next turn")
    assert "dodging" not in t.conditions("Ada")


def test_dodging_and_cover_end_with_the_fight():
    t = fight("", "Ada dodges", "next turn", "Bram takes cover", "end combat")
    assert t.conditions("Ada") == t.conditions("Bram") == {}


def test_the_unconscious_roll_initiative_and_are_skipped_and_the_dead_do_neither():
    t = fight("d20:8,3", "Bram takes ten stun", "Warden is dead", "next turn")
    assert (moment(t), t.state["order"]) == ((2, 1, "Ada"), ["Bram", "Ada"])
    t("Bram rolls Will")
    t.refuses("Bram attacks Ada")


def test_a_round_closes_even_if_nobody_can_act():
    assert moment(fight("", "everyone takes ten stun", "next turn")) == (2, 1, None)


def test_a_duration_counts_only_the_first_turn_of_a_round():
    t = fight("d20:5,1,9", "Warden is prone for one round", "Ada holds", "next turn", "next turn")
    assert moment(t) == (1, 2, "Ada") and "prone" in t.conditions("Warden")
    t("next turn")
    assert "prone" in t.conditions("Warden")
    t("next turn")
    assert moment(t) == (2, 1, "Ada") and t.conditions("Warden") == {}


def test_a_duration_ends_although_its_creature_is_gone():
    t = fight("", "Warden is prone for one round", "remove Ada", *["next turn"] * 4)
    assert t.state["round"] == 3 and t.conditions("Warden") == {}


def test_going_back_over_a_round_runs_nothing_twice():
    t = fight("d20:9,5,2", "give Ada mutation regeneration", "Ada takes five stun", *["next turn"] * 3, "back one turn")
    assert moment(t) == (1, 1, "Warden")
    t("next turn")
    assert (moment(t), t.state["seconds"], t["Ada"]["stun"]) == ((2, 1, "Warden"), 12, 6)


def test_youre_up_goes_forward_to_the_next_chance():
    t = fight("d20:9,5,2", "Warden you're up", "Bram you're up")
    assert moment(t) == (1, 2, "Bram")
    assert "Nobody else" in t("who is next").say
    t("Ada you're up")
    assert moment(t) == (2, 1, "Ada")


def test_a_missing_actor_is_the_active_creature():
    t = fight()
    assert [t(line).command for line in ("move", "hold", "dodge")] == ["Ada moves", "Ada holds", "Bram dodges"]


def test_a_group_acts_without_those_who_cannot():
    t = Table("alternity", "", *CAST, "Ada takes ten stun", "the party takes cover")
    assert ["in cover" in t.conditions(name) for name in ("Ada", "Bram")] == [False, True]
    t.refuses("Ada takes cover")
