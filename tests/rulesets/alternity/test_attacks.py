import pytest

from tests.scripts import Table


def table(dice="", *lines):
    return Table(
        "alternity",
        dice,
        "add player Ada with Dexterity 16, Strength 6",
        "give Ada weapon carbine with Rifle, damage d8w, ammo 4, range steps 3",
        "give Ada weapon stunner with Pistol, damage d4+1s",
        "add npc Warden with Constitution 12, armor 2",
        *lines,
    )


def tracks(t, name="Warden"):
    return tuple(t[name][track] for track in ("stun", "wound", "mortal"))


def odds_at(steps):
    return Table("alternity")(f"odds of score eight {steps:+} steps").reply.odds


@pytest.mark.parametrize(
    ("clauses", "steps"),
    [
        ("point blank", -1),
        ("burst fire", -1),
        ("light cover", 1),
        ("concealed", 1),
        ("called shot torso", 1),
        ("heavy cover", 2),
        ("off hand", 2),
        ("called shot limb", 2),
        ("called shot head", 3),
        ("long range", 3),
        ("with stunner long range", 1),
        ("point blank burst fire heavy cover tough", 2),
    ],
)
def test_the_steps_of_each_clause(clauses, steps):
    assert table()(f"odds of Ada attacks the warden {clauses}").reply.odds == odds_at(steps)


@pytest.mark.parametrize(
    ("line", "clauses", "steps"),
    [
        ("Warden dodges", "", 1),
        ("Warden takes cover", "", 1),
        ("Warden takes cover", "heavy cover", 2),
        ("Warden takes cover", "light cover", 1),
        ("Warden takes cover then Warden moves", "", 0),
        ("Warden dodges then Warden takes cover", "no cover", 0),
        ("give Warden mutation enlarged form", "", -1),
        ("Warden is prone", "", 0),
    ],
)
def test_the_steps_that_a_target_brings(line, clauses, steps):
    assert table("", line)(f"odds of Ada attacks the warden {clauses}").reply.odds == odds_at(steps)


@pytest.mark.parametrize(("total", "wound"), [(8, 7), (9, 11), (12, 11), (13, 12)])
def test_a_marginal_hit_is_halved_before_armor(total, wound):
    assert tracks(table("", f"Ada attacks the warden got {total} for seven")) == (12, wound, 6)


def test_a_miss_rolls_no_damage():
    t = table("d20:9,1 d8:8,3", "turn on option marginal misses", "Ada attacks the warden", "again")
    assert tracks(t) == (12, 6, 6)


def test_spoken_damage_goes_to_the_track_of_the_weapon():
    t = table("", "Ada attacks the warden with stunner got two for five")
    assert tracks(t) == (9, 12, 6)
    t("Ada attacks the warden got two for one mortal ignoring armor")
    assert tracks(t) == (9, 12, 5)


def test_the_usual_weapon_is_the_last_used_then_the_first_then_fists():
    t = table("d4:4")
    assert "with carbine" in t("Ada attacks the warden got twenty").command
    t("Ada attacks the warden with stunner got twenty")
    assert "with stunner" in t("Ada attacks the warden got twenty").command
    t("Warden attacks Ada got five")
    assert tracks(t, "Ada") == (6, 10, 5)


def test_weak_claws_deal_at_least_one():
    t = table("d4:1", "give Ada mutation claws", "set Warden armor to 0", "Ada attacks the warden with claws got one")
    assert tracks(t) == (12, 11, 6)


def test_only_an_amazing_called_shot_maims():
    t = table("", "Ada attacks the warden called shot head got three for one")
    assert tracks(t) == (12, 12, 6)
    t("Ada attacks the warden called shot torso got two for one")
    assert t.conditions("Warden") == {}
    t("Ada attacks the warden called shot head got two for one")
    assert tracks(t) == (0, 12, 6)


def test_ammunition():
    t = table("", "Ada attacks the warden burst fire got twenty", "Ada attacks the warden got twenty")
    assert t["Ada"]["carbine ammo"] == 0
    t.refuses("Ada attacks the warden")
    t("Ada attacks the warden with stunner burst fire got twenty", "initiative Ada 1, Warden 2", "start combat")
    t("Ada reloads")
    assert (t["Ada"]["carbine ammo"], t["Ada"]["actions"]) == (4, 0)
    t("set Ada carbine ammo to one")
    assert t["Ada"]["carbine ammo"] == 1


@pytest.mark.parametrize(
    ("damage", "left", "conditions"),
    [
        ("two wound", (12, 12, 6), set()),
        ("three", (12, 11, 6), {"wounded"}),
        ("thirty stun", (0, 12, 6), {"stunned", "unconscious"}),
        ("fourteen wound", (12, 0, 6), {"wounded", "unconscious"}),
        ("fifteen wound", (12, 0, 5), {"wounded", "critical", "unconscious"}),
        ("7m", (12, 12, 1), {"critical"}),
        ("six mortal ignoring armor", (12, 12, 0), {"critical", "dead"}),
    ],
)
def test_damage_and_what_follows(damage, left, conditions):
    t = table("", f"Warden takes {damage}")
    assert (tracks(t), set(t.conditions("Warden"))) == (left, conditions)


def test_the_stun_code_is_no_plural():
    assert tracks(table("d6:5", "Warden takes d6s")) == (9, 12, 6)


def test_losing_points_is_damage():
    assert tracks(table("", "Ada loses two stun"), "Ada") == (8, 10, 5)


def test_the_tracks_of_an_npc_are_not_said():
    assert table()("Warden takes five wound").say == "Warden takes 5 wound."


def test_injuries_stack_only_by_option():
    t = table("", "Ada takes one stun", "Ada takes one mortal")
    assert t["Ada"]["injury steps"] == 3
    t("turn on option stacked injuries")
    assert t["Ada"]["injury steps"] == 4
