import pytest

from tests.scripts import Table


def table():
    return Table(
        "d6",
        "",
        "add player Rhea with Agility 1",
        "give Rhea weapon gun with Blasters, damage 2d6",
        "add npc Watchman",
    )


@pytest.mark.parametrize(
    ("plain", "other"),
    [
        ("Rhea rolls Hide versus 9 with two penalty dice", "Rhea rolls Hide against nine with a two dice penalty"),
        ("Rhea rolls Hide versus 9 with one penalty die", "Rhea rolls Hide against nine, one die down"),
        ("Rhea rolls Hide versus 9 with two bonus dice", "Rhea rolls Hide against nine with a bonus of two dice"),
        ("Rhea attacks the watchman with fists", "Rhea attacks the watchman unarmed"),
        ("Rhea aims", "Rhea is taking aim"),
        ("Rhea defends with Agility", "Rhea dodges with Agility"),
        ("Rhea reaches a milestone in Hide", "Rhea has earned a milestone in her Hide skill"),
        ("Rhea spends a knowledge point for a hint", "Rhea trades a knowledge point for a hint"),
    ],
)
def test_it_means_the_plain_sentence(plain, other):
    assert table()(other).command == table()(plain).command


@pytest.mark.parametrize("talk", ["Rhea is aiming too high", "Rhea dodges the question"])
def test_near_talk_is_ignored(talk):
    assert table().game.hear(talk).status == "ignored"


def test_being_aiming_is_the_act_and_marking_it_is_free():
    t = table()
    t("initiative Rhea 20, Watchman 3", "start combat")
    marked = t("mark Rhea as aiming")
    assert (t["Rhea"]["actions"], t.conditions("Rhea")) == (1, {"aiming": True})
    assert t(marked.command).command == marked.command
    t("Rhea is aiming")
    assert t["Rhea"]["actions"] == 0
    t("Rhea is no longer aiming")
    assert t.conditions("Rhea") == {}
    t("Rhea is prone and aiming")
    assert t.conditions("Rhea") == {"prone": True, "aiming": True}
