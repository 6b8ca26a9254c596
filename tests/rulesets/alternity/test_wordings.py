import pytest

from tests.scripts import Table


def table():
    return Table(
        "alternity",
        "",
        "add player Ada",
        "give Ada weapon carbine with Rifle, damage d8w",
        "add npc Warden",
    )


@pytest.mark.parametrize(
    ("plain", "other"),
    [
        ("Ada attacks the warden with carbine burst fire", "Ada fires a burst from her carbine at the warden"),
        ("Ada attacks the warden called shot head", "Ada goes for a headshot on the warden"),
        ("Ada attacks the warden called shot head", "Ada shoots the warden, headshot"),
        ("Ada attacks the warden concealed", "Ada shoots at the concealed warden"),
        ("Ada attacks the warden with fists", "Ada attacks the warden bare handed"),
        ("Ada dodges", "dodge for Ada"),
        ("Ada sprints", "Ada breaks into a sprint"),
        ("Ada rolls Will plus two steps", "Ada rolls Will and add two steps"),
        ("Ada rolls Will hard rolled six and three", "Ada got six and three on the dice for a hard Will check"),
        ("Ada gives the warden first aid", "Ada patches the warden up with first aid"),
    ],
)
def test_it_means_the_plain_sentence(plain, other):
    assert table()(other).command == table()(plain).command


@pytest.mark.parametrize("talk", ["Ada is dodging the question", "Ada breaks into a song"])
def test_near_talk_is_ignored(talk):
    assert table().game.hear(talk).status == "ignored"


def test_being_dodging_is_the_act_and_marking_it_is_free():
    t = table()
    t("initiative Ada 1, Warden 9", "start combat")
    marked = t("mark Ada as dodging")
    assert (t["Ada"]["actions"], t.conditions("Ada")) == (1, {"dodging": True})
    assert t(marked.command).command == marked.command
    t("Ada is dodging")
    assert t["Ada"]["actions"] == 0
    t("Ada is no longer dodging")
    assert t.conditions("Ada") == {}
    t("Ada is prone and dodging")
    assert t.conditions("Ada") == {"prone": True, "dodging": True}
