"""The one door: voice, typing and clicks all go through `Game`."""

from gmassist.game.door import Game
from gmassist.game.interpreter import LONGEST_LINE, Interpreter, Reading
from gmassist.game.outcome import Outcome

__all__ = ["LONGEST_LINE", "Game", "Interpreter", "Outcome", "Reading"]
