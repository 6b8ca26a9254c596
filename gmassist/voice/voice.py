"""Joins the microphone, the listener, the game and the speaker."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from gmassist.settings import Settings
from gmassist.voice.events import Event, State, Status

if TYPE_CHECKING:
    from gmassist.game import Game


class Voice:
    """Obeys what the GM says, and reads every outcome of the game aloud, typed and clicked ones too.

    Call its methods on the game's thread; none of them waits for a device. `post` is called from
    other threads, and must run its argument on the game's thread, as a queued Qt signal does.
    Outcomes arrive through `Game.subscribe`; all else through `subscribe`. One `Voice` serves one game.
    """

    def __init__(self, game: "Game", settings: Settings, post: Callable[[Callable[[], None]], None]) -> None:
        self.status = Status(State.STARTING)

    def subscribe(self, callback: Callable[[Event], None]) -> None:
        """Have `callback` called, on the game's thread, with every event."""

    def start(self) -> None:
        """Begin in the background. What is missing is reported in `Status`, and tried again by itself."""

    def close(self) -> None:
        """Release the microphone and stop speaking. No event follows."""

    def apply(self, settings: Settings) -> None:
        """Use these settings from now on. Call it after installing a model too."""

    def press(self) -> None:
        """The push-to-talk key went down. It also stops the reading aloud."""

    def release(self) -> None:
        """The push-to-talk key came up."""

    def hush(self) -> None:
        """Stop reading aloud, and drop what was waiting to be read."""

    def say(self, text: str) -> None:
        """Read a text aloud, as when trying a voice."""

    def teach(self, name: str) -> None:
        """Learn how the GM says a name: a `Prompt` for each time, then `Taught`. No command is obeyed."""

    def check_microphone(self) -> None:
        """Have the GM read three sentences: a `Prompt` for each, then `Checked`. No command is obeyed."""

    def cancel(self) -> None:
        """Give up `teach` or `check_microphone`, and obey commands again."""
