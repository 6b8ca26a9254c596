"""A queue of things to say, spoken in the background."""

import tempfile
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from gmassist.errors import Unavailable
from gmassist.hearing.child import Child
from gmassist.settings import Settings, load
from gmassist.speaking.synthesis import FAILURE, Request, speak_once
from gmassist.speaking.wording import for_the_ear

_OVERRUN_SECONDS = 5.0


class Speaker:
    """Reads texts aloud in order. Only `wait` blocks, and nothing raises: a failure shows in `problem`.

    `on_change` is called, on the speaker's thread, when `sounding` or `problem` changes.
    """

    def __init__(
        self, settings: Settings | None = None, on_change: Callable[[], None] = lambda: None
    ) -> None:
        self.settings = settings or load()[0]
        self.problem: str | None = None
        self.sounding = False
        self._on_change = on_change
        self._changed = threading.Condition()
        self._waiting: deque[str] = deque()
        self._current: Child | None = None  # the child that is speaking
        self._spare: Child | None = None  # started ahead, so that the next text is spoken at once
        self._busy = True
        self._closed = False
        self._thread = threading.Thread(target=self._work, name="speaker", daemon=True)
        self._thread.start()

    def say(self, text: str) -> None:
        if words := for_the_ear(text):
            with self._changed:
                self._waiting.append(words)
                self._changed.notify_all()

    def hush(self) -> None:
        """Stop in mid-word, and drop what was waiting."""
        with self._changed:
            self._waiting.clear()
            if self._current:
                self._current.kill()
                self._current = None
            self._changed.notify_all()

    def wait(self) -> None:
        """Return once everything has been spoken, or has failed."""
        with self._changed:
            self._changed.wait_for(lambda: self._closed or not (self._busy or self._waiting))

    def close(self) -> None:
        with self._changed:
            self._closed = True
            if self._spare:
                self._spare.kill()
            self.hush()
        self._thread.join()

    def _work(self) -> None:
        with tempfile.TemporaryDirectory(prefix="gmassist-", ignore_cleanup_errors=True) as folder:
            try:
                self._prepare()
            except Unavailable as error:
                self._report(problem=None if self._closed else str(error))
            while self._await_text():
                try:
                    self._speak_next(Path(folder, "speech.wav"))
                except Unavailable as error:
                    self._waiting.clear()
                    self._report(problem=None if self._closed else str(error))
        if self._spare:
            self._spare.close()

    def _await_text(self) -> bool:
        with self._changed:
            self._busy = False
            self._changed.notify_all()
            self._changed.wait_for(lambda: self._closed or self._waiting)
            self._busy = True
            return not self._closed

    def _prepare(self) -> Child:
        """The spare child, once it is ready."""
        spare = self._spare = self._spare or Child(speak_once, failure=FAILURE)
        try:
            if not self._spare_is_ready:
                spare.receive()
        except Unavailable:
            self._spare = None
            spare.close()
            raise
        self._spare_is_ready = True
        return spare

    _spare_is_ready = False

    def _speak_next(self, scratch: Path) -> None:
        child = self._prepare()
        with self._changed:
            if not self._waiting:
                return
            text = self._waiting.popleft()
            self._current, self._spare, self._spare_is_ready = child, None, False
        self._report(sounding=True, problem=self.problem)
        try:
            with child:
                child.send(
                    Request(text, self.settings.voice, self.settings.rate, self.settings.speaker, scratch)
                )
                seconds = child.receive()
                with suppress(Unavailable):
                    self._spare = Child(speak_once, failure=FAILURE)
                child.receive(seconds + _OVERRUN_SECONDS)
        except Unavailable:
            if self._current:  # else it was hushed
                raise
        finally:
            self._current = None
        self._report()

    def _report(self, sounding: bool = False, problem: str | None = None) -> None:
        self.sounding, self.problem = sounding, problem
        self._on_change()
