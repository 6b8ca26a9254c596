"""A queue of things to say, spoken in the background."""

import threading
from collections import deque
from collections.abc import Callable

from gmassist.errors import Unavailable
from gmassist.settings import Settings, load
from gmassist.speaking.synthesis import Utterance
from gmassist.speaking.wording import for_the_ear


class Speaker:
    """Reads texts aloud in order. Only `wait` blocks, and nothing raises: a failure shows in `problem`.

    `on_change` is called, on the speaker's thread, when `sounding` or `problem` changes.
    """

    def __init__(self, settings: Settings | None = None, on_change: Callable[[], None] = lambda: None) -> None:
        self.settings = settings or load()[0]
        self.problem: str | None = None
        self.sounding = False
        self._on_change = on_change
        self._changed = threading.Condition()
        self._waiting: deque[str] = deque()
        self._current: Utterance | None = None
        self._spare: Utterance | None = None  # started ahead, so that the next text is spoken at once
        self._busy = True
        self._closed = False
        self._thread = threading.Thread(target=self._work, name="speaker", daemon=True)
        self._thread.start()

    def say(self, text: str) -> None:
        if words := for_the_ear(text, self.settings.taught_names):
            with self._changed:
                self._waiting.append(words)
                self._changed.notify_all()

    def hush(self) -> None:
        """Stop in mid-word, and drop what was waiting."""
        with self._changed:
            self._waiting.clear()
            current, self._current = self._current, None
            if current:
                current.kill()
            self._changed.notify_all()

    def wait(self) -> None:
        """Return once everything has been spoken, or has failed."""
        with self._changed:
            self._changed.wait_for(lambda: self._closed or not (self._busy or self._waiting))

    def close(self) -> None:
        with self._changed:
            self._closed = True
            if spare := self._spare:
                spare.kill()
            self.hush()
        self._thread.join()

    def _work(self) -> None:
        while not self._closed:
            try:
                self._speak_next()
            except Unavailable as error:
                self._discard_spare()
                self._waiting.clear()
                self._report(problem=None if self._closed else str(error))
            with self._changed:
                self._busy = False
                self._changed.notify_all()
                self._changed.wait_for(lambda: self._closed or self._waiting)
                self._busy = True
        self._discard_spare()

    def _speak_next(self) -> None:
        """With nothing to say, it still finds out whether there is a voice."""
        self._prepare_spare().get_ready()
        with self._changed:
            if not (self._waiting and self._spare):
                return
            text = self._waiting.popleft()
            utterance, self._spare = self._spare, None
            self._current = utterance
        self._report(sounding=True, problem=self.problem)
        chosen = self.settings
        try:
            utterance.speak(text, chosen.voice, chosen.rate, chosen.speaker, on_sound=self._prepare_spare)
        except Unavailable:
            if self._current:  # else it was hushed
                raise
        finally:
            self._current = None
            utterance.close()
        self._report()

    def _prepare_spare(self) -> Utterance:
        self._spare = self._spare or Utterance()
        return self._spare

    def _discard_spare(self) -> None:
        spare, self._spare = self._spare, None
        if spare:
            spare.close()

    def _report(self, sounding: bool = False, problem: str | None = None) -> None:
        self.sounding, self.problem = sounding, problem
        self._on_change()
