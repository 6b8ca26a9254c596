"""A ruleset's descriptions, drawn: each widget takes one and, on a click, says its words."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from gmassist.table.display import Chip, Figure, Meter
from gmassist.table.reply import Action
from gmassist.views.blanks import spoken_hint
from gmassist_ui import theme
from gmassist_ui.theme import colour, font, px
from gmassist_ui.widgets.buttons import Button
from gmassist_ui.widgets.painting import CENTRE, RIGHT, box, write
from gmassist_ui.widgets.text import tip

Say = Callable[[str], object]
_MOST_PIPS = 6


def say_tip(words: str, before: str = "") -> str:
    return tip("\n".join(filter(None, (before, words and f"Say “{spoken_hint(words)}”"))))


class ActionButton(Button):
    def __init__(self, say: Say, kind: str = "") -> None:
        super().__init__("", lambda: say(self.words), kind)
        self.words = ""

    def draw(self, action: Action) -> None:
        self.words = action.words
        self.setText(action.label)
        self.setToolTip(say_tip(action.words))


class _Painted(QAbstractButton):
    def __init__(self, say: Say | None) -> None:
        super().__init__()
        self.words = ""
        self._say = say
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.clicked.connect(self._on_click)

    def _describe(self, name: str, words: str, hint: str = "") -> None:
        self.words = words
        self.setAccessibleName(name)
        self.setToolTip(say_tip(words, hint))
        self.setCursor(Qt.CursorShape.PointingHandCursor if words else Qt.CursorShape.ArrowCursor)
        self.update()

    def _on_click(self) -> None:
        if self._say and self.words:
            self._say(self.words)


class Tile(_Painted):
    """A statistic: its label beside its value, or when `tall` beneath it."""

    def __init__(self, say: Say, *, tall: bool = False) -> None:
        super().__init__(say)
        self.figure, self._tall = Figure("", ""), tall
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def draw(self, figure: Figure) -> None:
        self.figure = figure
        self._describe(f"{figure.label} {figure.text}".strip(), figure.words)

    def sizeHint(self) -> QSize:
        return QSize(px(120), px(52 if self._tall else 30))

    def paintEvent(self, event: QPaintEvent) -> None:
        label, text, words = self.figure
        edge = colour("text") if self.hasFocus() else colour("accent") if self.isChecked() else None
        fill = (
            theme.wash("accent") if self.isChecked() else colour("hover" if words and self.underMouse() else "raised")
        )
        with QPainter(self) as painter:
            box(painter, self.rect(), 7, fill, edge)
            if self._tall:
                write(painter, QRect(0, px(6), self.width(), px(24)), text, font(17, theme.BOLD), "text", CENTRE)
                write(painter, QRect(1, px(29), self.width() - 2, px(18)), label, font(11), "muted", CENTRE)
                return
            inner = self.rect().adjusted(px(10), 0, -px(10), 0)
            value = inner.adjusted(inner.width() // 3, 0, 0, 0)
            used = write(painter, value, text, font(13, theme.MEDIUM), "text", RIGHT)
            write(painter, inner.adjusted(0, 0, -used - px(4), 0), label[:1].upper() + label[1:], font(13), "text")


class Note(_Painted):
    """A figure as a few quiet words."""

    def draw(self, figure: Figure) -> None:
        self._describe(f"{figure.label} {figure.text}".strip(), figure.words)

    def sizeHint(self) -> QSize:
        return QSize(QFontMetrics(font(12)).horizontalAdvance(self.accessibleName()) + px(6), px(24))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            write(painter, self.rect(), self.accessibleName(), font(12), "text" if self.underMouse() else "muted")


class ChipButton(_Painted):
    """A condition. Its rule shows on hover, and a click ends it."""

    def __init__(self, say: Say | None, size: int = 11) -> None:
        super().__init__(say)
        self._chip, self._font, self._size = Chip(""), font(size, theme.MEDIUM), size

    def draw(self, chip: Chip) -> None:
        self._chip = chip
        self._describe(chip.text, chip.remove, "\n".join(filter(None, (chip.hint, chip.remove and "A click ends it."))))

    def sizeHint(self) -> QSize:
        return QSize(
            QFontMetrics(self._font).horizontalAdvance(self._chip.text) + px(self._size * 1.6), px(self._size * 1.8)
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        self._font.setStrikeOut(bool(self.words) and self.underMouse())
        with QPainter(self) as painter:
            box(painter, self.rect(), self._size * 0.9, theme.wash(self._chip.tone))
            write(
                painter, self.rect().adjusted(px(5), 0, -px(5), 0), self._chip.text, self._font, self._chip.tone, CENTRE
            )


class Pips(_Painted):
    """Points as diamonds. A click on a full one spends it, and on an empty one regains it."""

    def __init__(self, say: Say) -> None:
        super().__init__(say)
        self._meter = Meter("", 0, 0)

    def draw(self, meter: Meter) -> None:
        self._meter = meter
        hint = "A click spends one." * bool(meter.spend) + " A right click regains one." * bool(meter.regain)
        self._describe(f"{meter.label} {meter.now} of {meter.maximum}", meter.spend or meter.regain, hint.strip())

    def sizeHint(self) -> QSize:
        return QSize(self._text_width() + self._count() * px(14) + px(4), px(20))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        meter = self._meter
        place = (event.position().x() - self._text_width()) // px(14)
        regains = event.button() == Qt.MouseButton.RightButton or meter.now <= place < self._count()
        if self._say and (words := meter.regain if regains else meter.spend):
            self._say(words)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            write(painter, self.rect(), self._text(), font(11), "text" if self.underMouse() and self.words else "muted")
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(colour("accent"), 1.2))
            for place in range(self._count()):
                x, y, reach = self._text_width() + (place + 0.5) * px(14), self.height() / 2, px(5) + 0.3
                painter.setBrush(colour("accent") if place < self._meter.now else Qt.BrushStyle.NoBrush)
                corners = ((x - reach, y), (x, y - reach), (x + reach, y), (x, y + reach))
                painter.drawPolygon([QPointF(*corner) for corner in corners])

    def _count(self) -> int:
        return self._meter.maximum if self._meter.maximum <= _MOST_PIPS else 0

    def _text(self) -> str:
        meter = self._meter
        return meter.label if self._count() else f"{meter.label} {meter.now} / {meter.maximum}"

    def _text_width(self) -> int:
        return QFontMetrics(font(11)).horizontalAdvance(self._text()) + px(4)


class Bar(_Painted):
    """A pool. Among several, each is `labelled`."""

    def __init__(self, size: int = 13) -> None:
        super().__init__(None)
        self.meter, self._labelled, self._size = Meter("", 0, 0), False, size
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def draw(self, item: tuple[Meter, bool]) -> None:
        self.meter, self._labelled = item
        self.setAccessibleName(f"{self.meter.label} {self.meter.now} of {self.meter.maximum}")
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(px(100), px(self._size * 1.35))

    def paintEvent(self, event: QPaintEvent) -> None:
        meter, size = self.meter, self._size
        share = max(0, min(1, meter.now / meter.maximum)) if meter.maximum > 0 else 0
        with QPainter(self) as painter:
            numbers = f"{meter.now} / {meter.maximum}"
            used = write(painter, self.rect(), numbers, font(size, theme.MEDIUM), "text", RIGHT)
            left = px(size * 3.9) if self._labelled else 0
            write(painter, QRect(0, 0, left, self.height()), meter.label * self._labelled, font(size - 2), "muted")
            thick, radius = px(size * 0.62), size * 0.31
            room = self.width() - left - max(used + px(8), px(size * 4.5))
            track = QRectF(left, (self.height() - thick) / 2, room, thick)
            box(painter, track, radius, colour("line" if self.underMouse() else "window"))
            if share:
                track.setWidth(max(thick, room * share))
                box(painter, track, radius, colour("great" if share > 0.5 else "fair" if share > 0.25 else "awful"))
