import pytest

from tests.scripts import Table

CORE = ("physique", "grace", "acumen", "charm")


def test_an_empty_sheet():
    values = Table("liminal", "", "add npc Nobody")["Nobody"]
    assert {name: value for name, value in values.items() if value} == {
        **dict.fromkeys((*CORE, "energy", "max energy"), 10),
        "health": 13,
        "max health": 13,
        "movement": 7,
        "moves": 1,
        "actions": 1,
        "instants": 3,
    }


@pytest.mark.parametrize(
    ("species", "core"),
    [("Valivar", [7, 5, 5, 3]), ("a valivar", [7, 5, 5, 3]), ("Bouldrok", [8, 6, 4, 2]), ("", [8, 6, 4, 2])],
)
def test_generate(species, core):
    t = Table("liminal", "d4:1,1,2,2,3,3,4,4,4,3,2,1 d6:6,5")
    assert t.rolls(f"generate {species} named Ivy") == []
    assert [t["Ivy"][name] for name in CORE] == core
    assert [t["Ivy"][name] for name in ("skill", "accuracy", "observation", "knowledge", "health")] == [4, 3, 2, 1, 17]
    assert t.game.table.party


def test_a_species_gets_its_numbers_and_no_stat_goes_below_zero():
    t = Table("liminal", "d4:4,4,1,1,1,1,1,1", "add species bouldrok with Physique -3, Grace +1")
    t("generate npc Bouldrok named Slab")
    assert [t["Slab"][name] for name in CORE] == [0, 9, 8, 8] and not t.game.table.party


def test_the_space_pirate():
    t = Table("liminal", "d12:4 d6:6", "add two space pirates", "pirate one attacks pirate two at twelve spaces")
    values = t["Space Pirate 2"]
    assert [values[name] for name in (*CORE, "shield durability", "health")] == [3, 5, 8, 6, 0, 12]


def test_a_rest_fills_energy_alone_unless_shields_rest_too():
    t = Table("liminal", "", "add player Ivy with SD 4", "Ivy takes six damage", "Ivy spends ten energy", "Ivy rests")
    assert [t["Ivy"][name] for name in ("health", "shield durability", "energy")] == [11, 0, 10]
    t("Ivy gains three shield durability")
    assert t["Ivy"]["shield durability"] == 3
    t("turn on option resting shields", "the party rests", "Ivy gains five energy")
    assert [t["Ivy"][name] for name in ("health", "shield durability", "energy")] == [11, 4, 10]
    assert t.state["seconds"] == 12


def test_each_milestone_counts_once_and_only_for_a_gain():
    t = Table("liminal", "", "add player Ivy with fame 10, infamy 9")
    for line, perks in (
        ("Ivy gains nine fame", 0),
        ("Ivy gains one infamy", 1),
        ("Ivy gains eleven fame", 3),
        ("Ivy loses fifteen fame then Ivy gains fifteen fame", 3),
        ("set Ivy fame to forty", 3),
        ("set Ivy fame to nine then Ivy gains one fame", 4),
    ):
        t(line)
        assert t["Ivy"]["perks"] == perks, line


def test_a_perk_is_one_die_with_a_side_for_each_entry():
    t = Table("liminal", "d2:2 d3:3", "add player Ivy")
    assert "a devoted fan" in t("Ivy gains ten fame").say
    t("add perk a rival <b>with</b> a grudge")
    t.refuses("add perk A devoted fan")
    assert "a rival <b>with</b> a grudge" in t("Ivy gains ten infamy").say
    assert t.last.rolls == ()


@pytest.mark.parametrize("line", ["Ivy spends one palix", "Ivy gains 5000 fame", "add npc Wisp with Grace -1"])
def test_limits(line):
    Table("liminal", "", "add player Ivy").refuses(line)
