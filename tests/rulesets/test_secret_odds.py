import pytest

from tests.any_game import GAMES, example_table, play


@pytest.mark.parametrize("ruleset", GAMES)
@pytest.mark.parametrize(
    "attempt",
    ["{hero} rolls {skill} versus ten", "{hero} rolls {skill} against {other}'s {skill}", "{hero} attacks {other}"],
)
def test_the_odds_of_a_secret_roll_are_only_shown(ruleset, attempt):
    game = example_table(ruleset)
    hero, other = (creature.name for creature in game.table.party[:2])
    skill = next(stat.label for stat in game.rules.stats if stat.rollable)
    outcome = play(game, f"odds of {attempt.format(hero=hero, other=other, skill=skill)} secretly")
    assert outcome.reply.odds
    assert outcome.say == ""
