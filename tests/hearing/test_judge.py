"""The choice among alternatives, with their scores given."""

from gmassist.hearing.judge import Evidence, judge
from gmassist.hearing.recogniser import Alternative, Word


def alternative(text, score):
    words = text.split()
    return Alternative(tuple(Word(word, n / len(words), (n + 1) / len(words)) for n, word in enumerate(words)), score)


def verdict(game, scores, english=("", -100), end=1, invited=False):
    alternatives = [alternative(text, score) for text, score in scores.items()]
    evidence = Evidence(
        alternatives, lambda: alternative(*english), lambda word: word.end <= end, frozenset({"tavira"}), invited
    )
    return judge(evidence, game.interpreter().read)


def test_a_usual_number_beats_an_odd_one_that_sounded_a_little_likelier(game):
    found = verdict(game, {"tavira rolls stealth versus sixty": 0, "tavira rolls stealth versus sixteen": -1})
    assert (found.text, found.rival) == ("tavira rolls stealth versus sixteen", None)


def test_two_close_readings_are_asked_about(game):
    found = verdict(game, {"tavira takes thirteen damage": 0, "tavira takes fourteen damage": -0.2})
    assert (found.text, found.rival) == ("tavira takes thirteen damage", "tavira takes fourteen damage")


def test_two_wordings_of_one_command_are_no_rivals(game):
    found = verdict(game, {"tavira rolls stealth versus ten": 0, "tavira rolls stealth against ten": -0.1})
    assert found.reading and not found.rival


def test_a_word_from_across_the_room_is_left_out(game):
    found = verdict(game, {"tavira takes nine damage people": 0}, end=0.8)
    assert found.reading and found.text == "tavira takes nine damage"


def test_a_word_of_the_speakers_own_is_not(game):
    assert not verdict(game, {"tavira takes nine damage people": 0}).reading


def test_a_short_command_loses_to_likelier_english_unless_the_app_was_called(game):
    found = verdict(game, {"undo": 0}, english=("and you", 6))
    assert (found.reading, found.nearest) == (None, "undo")
    assert verdict(game, {"undo": 0}, english=("and you", 6), invited=True).reading


def test_but_not_to_english_that_only_spells_the_same_sounds_otherwise(game):
    assert verdict(game, {"undo that": 0}, english=("and do that", 3)).reading
    assert not verdict(game, {"undo that": 0}, english=("I knew that", 3)).reading
