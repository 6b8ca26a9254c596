import pytest

from tests.scripts import Table

FIGHT = ("initiative Ada 1, Medic 2", "start combat")


def table(dice="", *lines):
    return Table(
        "alternity", dice, "add player Ada with Will 9, Intelligence 5", "add player Medic with DEX 16", *lines
    )


def tracks(t):
    return tuple(t["Ada"][track] for track in ("stun", "wound", "mortal"))


def test_plain_healing_mends_the_gravest_first():
    t = table("", "Ada takes four stun", "Ada takes twelve wound", "heal Ada for five")
    assert tracks(t) == (6, 3, 5)
    t("heal Ada for nine wound")
    assert tracks(t) == (6, 10, 5)


@pytest.mark.parametrize(("total", "stun"), [(2, 5), (4, 4), (8, 3), (12, 2), (13, 1)])
def test_first_aid(total, stun):
    t = table("", "Ada takes nine stun", "Ada takes one wound", f"Medic gives Ada first aid got {total}")
    assert tracks(t) == (stun, 9, 5)


def test_a_medpatch_is_free_and_comes_from_whoever_uses_it():
    t = table("d4:2,3", "Medic picks up a medpatch", "Ada takes ten stun", *FIGHT)
    assert not t("Ada uses a medpatch").warnings
    assert t.conditions("Ada") == {"stunned": True}
    t("Medic uses a medpatch on Ada")
    assert (tracks(t)[0], t["Medic"]["actions"], t.game.table.party[1].items) == (5, 1, {})


@pytest.mark.parametrize("line", ["Ada takes one mortal", "heal Ada for two"])
def test_stabilized_ends_when_mortal_drops_or_is_full(line):
    t = table("", "Ada takes two mortal", "Ada uses a medpatch", "heal Ada for 1 stun", "Ada takes one wound")
    assert "stabilized" in t.conditions("Ada")
    t(line)
    assert "stabilized" not in t.conditions("Ada")


def test_collapse_checks_take_no_steps_and_come_in_turn_order():
    t = table("d20:8,9", "Ada takes one mortal", "Medic takes one mortal", "initiative Ada 7, Medic 2")
    assert t.rolls("start combat") == [(8, "marginal"), (9, "failure")]
    assert "incapacitated" in t.conditions("Ada") and "incapacitated" not in t.conditions("Medic")
    t.refuses("Ada moves")
    t("Medic uses a medpatch")
    assert t.rolls("next phase") == []
    t("heal Ada for one")
    assert t.conditions("Ada") == {}


def test_initiative_is_drawn_before_the_collapse_checks_of_a_new_round():
    t = table("d20:14,6,3", *FIGHT, "next phase", "next phase", "Ada takes one mortal")
    assert t.rolls("next phase") == [(3, "good")]
    assert (t["Ada"]["initiative"], t["Medic"]["initiative"]) == (14, 6)


def test_the_dead_recover_nothing():
    t = table("", "give Ada mutation regeneration", "Ada takes three stun", "Ada is dead", "one hour passes")
    for line in ("heal Ada for two", "Medic uses a medpatch on Ada", "Medic gives Ada first aid", "Ada rests"):
        t.refuses(line)
    t("set Ada Constitution to 14")
    assert t["Ada"]["mortal"] == 0 and t["Ada"]["stun"] == t["Ada"]["max stun"] - 3
    t("set Ada mortal to 1")
    assert "dead" not in t.conditions("Ada")


def test_rests():
    t = table("", "Ada spends nine FX points", "Ada takes ten stun", "Ada takes one wound", "Ada takes a short rest")
    assert (tracks(t), t["Ada"]["fx points"], t.state["seconds"]) == ((10, 9, 5), 5, 3600)
    t(*FIGHT)
    t.refuses("Ada takes a short rest")
    t.refuses("the party rests")


def test_regeneration_outside_a_fight_keeps_its_odd_seconds():
    t = table("", "give Ada mutation regeneration", "the party takes six stun", "twenty seconds pass")
    assert tracks(t)[0] == 5
    t("four seconds pass")
    assert (tracks(t)[0], t["Medic"]["stun"]) == (6, 4)


def test_only_the_conscious_catch_their_breath():
    t = table("", "turn on option catch breath", "Ada takes ten stun", "Medic takes two stun", *FIGHT, "next turn")
    assert (t.state["round"], tracks(t)[0], t["Medic"]["stun"]) == (2, 0, 9)
