import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmassist.hearing.lexicon import lexicon, sound_alikes
from gmassist.hearing.sounds import distance


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("tavira", "T AH V IY R AH"),
        ("thrask", "TH R AE S K"),
        ("quillon", "K W IH L AH N"),
        ("xandry", "Z AE N D R IY"),
        ("ironjaw", "AY ER N JH AO"),
        ("zhélo", "ZH EY L OW"),
        ("brennick's", "B R EH N IH K S"),
        ("hk", "EY CH K EY"),
    ],
)
def test_a_respelling_is_at_most_one_sound_from_the_name(name, said):
    ways = [way for text in lexicon().respellings(name) for way in [lexicon().sounds_of(text)]]
    assert min(distance(way, tuple(said.split())) for way in ways) <= 1


def test_a_respelling_avoids_the_words_of_commands():
    assert "six" in lexicon().respellings("syx")
    assert "six" not in lexicon().respellings("syx", taken=frozenset({"six"}))


@settings(deadline=None, max_examples=30)
@given(st.text(max_size=60) | st.text("abcdefghijklmnopqrstuvwxyz'", max_size=12))
def test_any_name_is_respelled_in_known_words(name):
    assert all(word in lexicon() for text in lexicon().respellings(name) for word in text.split())


def test_only_names_of_different_creatures_are_said_to_sound_alike():
    table = [["Kira", "Kyra"], ["Keera"], ["Goon 1"], ["Goon 2"], ["Bastian"], ["Odile"]]
    assert {frozenset(pair) for pair in sound_alikes(table)} - {frozenset({"Kyra", "Keera"})} == {
        frozenset({"Kira", "Keera"})
    }
