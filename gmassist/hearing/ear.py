"""Listens to the microphone on a thread of its own."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from typing import TYPE_CHECKING

from gmassist.hearing.expectation import Expectation
from gmassist.hearing.reports import Report
from gmassist.settings import Settings

if TYPE_CHECKING:
    from gmassist.hearing.watch import Watch

_ECHO_SECONDS = 0.25  # for the app's own voice to leave the speaker and the room
_KEY_UP_SECONDS = 0.2  # people let go during their last word


@dataclass(frozen=True, eq=False)
class TakeDown:
    """A request for one `Dictated`, in place of commands."""

    pause: float  # seconds of silence that end the utterance


@dataclass
class Orders:
    """Written from other threads, a whole field at a time, and read for every block of sound."""

    settings: Settings
    expectation: Expectation
    take_down: TakeDown | None = None
    muted_until: float = -inf  # by `time.monotonic`
    key_down_until: float = -inf
    retries: int = 0  # raise it to try at once whatever is missing


class Ear:
    """No method waits for a device. `report` is called on the ear's thread."""

    def __init__(self, settings: Settings, expectation: Expectation, report: Callable[[Report], None]) -> None:
        self.orders = Orders(settings, expectation)
        self._report = report
        self._closed = threading.Event()
        self._watch: Watch | None = None
        self._thread = threading.Thread(target=self._run, name="ear", daemon=True)
        self._thread.start()

    def mute(self) -> None:
        self.orders.muted_until = inf

    def unmute(self) -> None:
        if self.orders.muted_until == inf:
            key_is_down = self.orders.key_down_until == inf  # then the GM is already speaking
            self.orders.muted_until = time.monotonic() + (0 if key_is_down else _ECHO_SECONDS)

    def press(self) -> None:
        self.orders.key_down_until = inf

    def release(self) -> None:
        self.orders.key_down_until = min(self.orders.key_down_until, time.monotonic() + _KEY_UP_SECONDS)

    def close(self) -> None:
        self._closed.set()
        while self._thread.is_alive():
            if self._watch:
                self._watch.interrupt()
            self._thread.join(0.05)

    def _run(self) -> None:
        from gmassist.hearing.watch import Watch  # brings numpy, which must not delay the window

        self._watch = Watch(self.orders, self._report, self._closed)
        self._watch.keep()
