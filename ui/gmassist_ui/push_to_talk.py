"""Watches a window for the push-to-talk key, wherever in it the focus is."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence

from gmassist.settings import WayToListen
from gmassist_ui.session import Session


class PushToTalk(QObject):
    def __init__(self, parent: QObject, session: Callable[[], Session | None]) -> None:
        super().__init__(parent)
        self._session, self._is_down = session, False

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:  # the key's release would go to another program
            self._hold(False)
        if event.type() not in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease) or not (session := self._session()):
            return False
        assert isinstance(event, QKeyEvent)
        settings, pressed = session.preferences.now, event.type() == QEvent.Type.KeyPress
        wanted = QKeySequence(settings.push_to_talk_key)
        if settings.way_to_listen is not WayToListen.PUSH_TO_TALK or wanted.isEmpty():
            return False
        key = wanted[0]  # type: ignore[index]
        if event.key() != key.key() or not (self._is_down or event.modifiers() == key.keyboardModifiers()):
            return False
        if not event.isAutoRepeat():
            self._hold(pressed)
        return True

    def _hold(self, down: bool) -> None:
        if down != self._is_down and (session := self._session()):
            self._is_down = down
            (session.voice.press if down else session.voice.release)()
