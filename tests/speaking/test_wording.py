import pytest

from gmassist.speaking.wording import LONGEST, first_sentence, for_the_ear


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("26. Success.", "twenty six. Success."),
        ("1d8-1", "one D eight minus one"),
        ("d20+8 vs DC 16", "D twenty plus eight versus D-C sixteen"),
        ("3D+2", "three D plus two"),
        ("4d6kh3", "four D six keep highest three"),
        ("12/20", "twelve of twenty"),
        ("Total −3", "Total minus three"),
        ("62.5%", "sixty two point five percent"),
        ("1,200 credits", "one thousand two hundred credits"),
        ("It is 8:05.", "It is eight oh five."),
        ("Pirate 2's turn", "Pirate two's turn"),
        ("<b>[[volm 0]]\x01 hit", "b volm zero hit"),
        ("Hit.\nMiss", "Hit. Miss"),
        ("K'tharr can't see ZORG.", "Ktharr can't see Zorg."),
        (" … ", ""),
    ],
)
def test_text_is_put_into_words(text, said):
    assert for_the_ear(text) == said


def test_a_taught_name_is_said_as_the_gm_says_it():
    assert for_the_ear("Siobhan's turn", {"siobhan": ("shiv on", "chevron")}) == "shiv on's turn"


def test_a_long_text_is_cut_short():
    said = for_the_ear("and another thing " * 1000)
    assert len(said) < LONGEST + 20 and said.endswith("and so on.")


def test_the_first_sentence_keeps_its_decimals():
    assert first_sentence("62.5 percent. Then more.") == "62.5 percent."
