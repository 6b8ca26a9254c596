"""The microphone's level, as the top bar and the dialogs about hearing show it."""

from collections import deque

from PySide6.QtCore import QRectF, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gmassist.voice import Event, Level
from gmassist_ui.session import Session
from gmassist_ui.theme import colour, px
from gmassist_ui.widgets.painting import box

_BARS = 9


class LevelMeter(QWidget):
    """The last second of the microphone's level."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.tone = "great"
        self.levels = deque([Level(0)] * _BARS, _BARS)
        self._latest, self._ticker = Level(0), QTimer(self, interval=110)
        self._ticker.timeout.connect(self._tick)
        self.setAccessibleName("Microphone level")
        self.setFixedSize(px(5) * _BARS, px(24))
        session.voiced.connect(self._on_voice)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for place, level in enumerate(self.levels):
                height = px(3) + level.value * (self.height() - px(3))
                bar = QRectF(place * px(5), (self.height() - height) / 2, px(3), height)
                box(painter, bar, 1.5, colour("awful" if level.clipped else self.tone))

    def _on_voice(self, event: Event) -> None:
        if isinstance(event, Level):
            self._latest = Level(round(event.value, 1), event.clipped)
            if self._latest.value and not self._ticker.isActive():
                self._ticker.start()

    def _tick(self) -> None:
        """No level comes while nothing changes, or while the app speaks, and then the bars must run out."""
        self.levels.append(self._latest)
        self._latest = Level(self._latest.value / 2 if self._latest.value > 0.1 else 0)
        self.update()
        if not any(level.value for level in self.levels):
            self._ticker.stop()
