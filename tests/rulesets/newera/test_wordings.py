import pytest

from tests.scripts import Table


def table():
    return Table(
        "newera",
        "",
        "add player Ines",
        "add player Olaf",
        "give Ines weapon bow with Marksmanship, damage 1d6",
        "add npc Brute",
    )


@pytest.mark.parametrize(
    ("plain", "other"),
    [
        ("Ines starts a six frame action", "Ines starts an action lasting six frames"),
        ("Ines starts a six frame action", "six frame action for Ines"),
        ("Ines starts a six frame action", "Ines embarks on a six frame action"),
        ("seat Olaf and Ines", "seat Olaf then Ines"),
        ("seat Olaf and Ines", "from my left it's Olaf and Ines"),
        ("Ines attacks the brute with fists", "Ines attacks the brute unarmed"),
    ],
)
def test_it_means_the_plain_sentence(plain, other):
    assert table()(other).command == table()(plain).command


@pytest.mark.parametrize("talk", ["from my left it's dark", "Ines winds up the clock"])
def test_near_talk_is_ignored(talk):
    assert table().game.hear(talk).status == "ignored"
