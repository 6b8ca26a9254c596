from itertools import permutations

import pytest

from tests.scripts import Table

NAMES = ("Brute", "Ines", "Jun")


def tied(*lines, dice="d20:9,9,9"):
    return Table("newera", dice, "add npc Brute", "add player Ines", "add player Jun", *lines)


@pytest.mark.parametrize("order", list(permutations(NAMES)))
def test_names_settle_a_tie_of_three(order):
    t = tied()
    assert t.asks("start combat").question.choices == NAMES
    t.asks(order[0])
    t(order[1])
    assert t.state["order"] == list(order)
    t("next turn")


def test_goes_before_settles_only_its_pair():
    t = tied()
    t.asks("start combat")
    assert t.asks("Ines goes before the brute").question.choices == ("Ines", "Jun")
    t("Jun goes before Ines")
    assert t.state["order"] == ["Jun", "Ines", "Brute"]


def test_the_highest_tie_is_asked_first_and_a_stranger_is_no_answer():
    t = tied("add player Kip", dice="d20:4,4,12,12")
    assert t.asks("the brute is hostile").question.choices == ("Jun", "Kip")
    assert t.asks("Ines").question.choices == ("Jun", "Kip")
    t.asks("Kip")
    t("Ines")
    assert t.state["order"] == ["Kip", "Jun", "Ines", "Brute"]


def test_a_tie_made_during_combat_is_asked_and_can_be_changed():
    t = tied("start combat", dice="d20:15,10,5,10")
    t.asks("add npc Hound")
    t("the hound")
    t.asks("Jun initiative fifteen")
    t("the brute", "Ines goes before the hound", "next turn")
    assert t.state["order"] == ["Brute", "Jun", "Ines", "Hound"]


def test_scores_that_swap_in_one_command_are_no_tie():
    t = tied("start combat", "initiative Jun fifteen, the brute five", dice="d20:15,10,5")
    assert t.state["order"] == ["Jun", "Ines", "Brute"]


def test_those_who_share_initiative_count_as_one():
    t = tied("add npc Hound", "the brute and the hound share initiative", dice="d20:9,9,2")
    assert t.asks("start combat").question.choices == ("Brute", "Ines")
    t("the hound")
    assert t.state["order"] == ["Brute", "Hound", "Ines", "Jun"]


def test_rulings_that_form_a_ring_are_asked_again():
    t = tied("the brute goes before Ines", "Ines goes before Jun", "Jun goes before the brute")
    t.asks("start combat")
    t("Ines")
    assert t.state["order"] == ["Ines", "Jun", "Brute"]


def test_automatic_ties_yield_to_a_ruling():
    assert tied("turn on option automatic ties", "start combat").state["order"] == ["Ines", "Jun", "Brute"]
    t = tied("turn on option automatic ties", "Jun goes before Ines", "start combat")
    assert t.state["order"] == ["Jun", "Ines", "Brute"]


def test_rulings_end_with_the_combat():
    t = tied("Jun goes before Ines", "start combat", "end combat", dice="d20:1,9,9,1,9,9")
    t.asks("start combat")


def test_a_hidden_creature_is_not_named_aloud():
    assert "Brute" not in tied("hide the brute").asks("start combat").say
