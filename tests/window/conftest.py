from functools import partial

import pytest

from gmassist import rulesets
from gmassist.dice import DiceSource
from gmassist.game import Game
from gmassist_ui import campaigns
from gmassist_ui.main_window import MainWindow
from tests.audio_rig import model, no_audio, virtual_audio  # noqa: F401
from tests.window.hands import Hands


@pytest.fixture(params=rulesets.installed())
def ruleset(request):
    return request.param


@pytest.fixture
def start(qtbot, monkeypatch):
    """Opens the window as the program does, but for repeatable dice."""
    monkeypatch.setattr(campaigns, "Game", partial(Game, dice=DiceSource(seed=1)))

    def start(path=None, *, with_voice=False):
        window = MainWindow(with_voice=with_voice)
        qtbot.addWidget(window)
        window.begin(path)
        window.resize(1366, 768)
        with qtbot.waitActive(window, timeout=30_000):
            window.show()
            window.activateWindow()
        return Hands(window)

    return start


@pytest.fixture
def sit(start):
    """Opens the window on a table that these commands have set."""

    def sit(*commands, ruleset=rulesets.DEFAULT, example=False, dice="", with_voice=False):
        game = Game(ruleset=ruleset, dice=DiceSource.parse(dice, 7))
        for command in [*(game.rules.example() if example else ()), *commands]:
            outcome = game.do(command)
            while outcome.question and outcome.question.choices and not outcome.question.lapses:
                outcome = game.do(outcome.question.choices[0])
            assert outcome.status == "done", outcome.show
        gm = start(with_voice=with_voice)
        gm.window.play(game)
        gm.settle()
        return gm

    return sit


@pytest.fixture
def fight(sit):
    """Tavira is active; then come Raider 1, Brennick and Raider 2."""

    def fight(**options):
        return sit(
            "add player Tavira with HP 30, AC 17, Stealth +7",
            "give Tavira weapon carbine with attack +9, damage 1d8 fire",
            "add player Brennick with HP 40, AC 18",
            "add npc Raider 1 with HP 53, AC 15",
            "add npc Raider 2 with HP 53, AC 20",
            "initiative Tavira 20, Raider 1 15, Brennick 10, Raider 2 5",
            "start combat",
            **options,
        )

    return fight
