import pytest

from tests.scripts import Table


def table():
    return Table(
        "liminal",
        "",
        "add player Ivy",
        "give Ivy weapon axe with melee, damage 1d8",
        "add npc Smuggler",
    )


@pytest.mark.parametrize(
    ("plain", "other"),
    [
        ("roll Charm six", "make a Charm roll at six"),
        ("roll Charm six plus one", "Charm roll at six plus one"),
        ("roll Charm six plus one", "roll Charm six and add one"),
        ("Ivy attacks the smuggler twice", "Ivy has two swings at the smuggler"),
        ("Ivy attacks the smuggler twice", "Ivy double attacks the smuggler"),
        ("Ivy attacks the smuggler with unarmed", "Ivy attacks the smuggler unarmed"),
        ("start a race to three between Ivy and the smuggler", "race to three, Ivy versus the smuggler"),
        ("start a complex action four successes two failures", "skill challenge, four successes before two failures"),
    ],
)
def test_it_means_the_plain_sentence(plain, other):
    assert table()(other).command == table()(plain).command


@pytest.mark.parametrize("talk", ["make a Charm roll", "Ivy has two sisters"])
def test_near_talk_is_ignored(talk):
    assert table().game.hear(talk).status == "ignored"


def test_using_the_reaction_that_was_readied_does_not_ready_another():
    t = table()
    t("initiative Ivy 20, Smuggler 3", "start combat", "Ivy readies a reaction", "Ivy uses the reaction she readied")
    assert (t.state["active"], t.conditions("Ivy")) == ("Ivy", {})
