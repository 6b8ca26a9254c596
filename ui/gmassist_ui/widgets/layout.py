"""Rows, columns, and containers that reuse their widgets, since making one costs more than drawing it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, QSize, Qt
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QHBoxLayout, QLayout, QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from gmassist_ui import theme

Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | int | None  # with a stretch; a gap; a spring
Margins = int | tuple[int, int, int, int]
Box = TypeVar("Box", bound=QBoxLayout)
_DEEPEST_NESTING = 8


def row(*parts: Part, gap: int = 8, margins: Margins = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, gap, margins)


def column(*parts: Part, gap: int = 8, margins: Margins = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, gap, margins)


def frame(layout: QLayout, ground: str = "clear") -> QFrame:
    """`ground` is one of theme.qss."""
    made = QFrame()
    made.setProperty("ground", ground)
    made.setLayout(layout)
    return made


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(frame(layout))
    return area


def settle_layouts() -> None:
    """Qt lays out one level of nesting in each turn of its loop, and paints in between. After this it paints once."""
    for _ in range(_DEEPEST_NESTING):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def _filled(box: Box, parts: Iterable[Part], gap: int, margins: Margins) -> Box:
    box.setSpacing(theme.px(gap))
    box.setContentsMargins(*map(theme.px, (margins,) * 4 if isinstance(margins, int) else margins))
    for part in parts:
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            box.addStretch(1)
        elif isinstance(item, int):
            box.addSpacing(theme.px(item))
        elif isinstance(item, QLayout):
            box.addLayout(item, stretch)
        else:
            box.addWidget(item, stretch)
    return box


class Lazy(QWidget):
    """Makes its content when it is first shown."""

    def __init__(self, make: Callable[[], QWidget]) -> None:
        super().__init__()
        self._make = make

    def showEvent(self, event: QShowEvent) -> None:
        if not self.layout():
            self.setLayout(column(self._make()))


class Pool:
    """Widgets that each `draw` one item. Only those whose item has changed are drawn again."""

    def __init__(self, make: Callable[[], Any], adopt: Callable[[QWidget], object]) -> None:
        self._make, self._adopt = make, adopt
        self._widgets: list[Any] = []
        self._items: Sequence[object] = ()

    @property
    def shown(self) -> list[Any]:
        return self._widgets[: len(self._items)]

    def draw(self, items: Sequence[object]) -> bool:
        """Whether anything changed."""
        before, self._items = self._items, tuple(items)
        while len(self._widgets) < len(items):
            self._widgets.append(self._make())
            self._adopt(self._widgets[-1])
        for place, (widget, item) in enumerate(zip(self._widgets, items, strict=False)):
            if place >= len(before) or before[place] != item:
                widget.draw(item)
                widget.show()
        for widget in self._widgets[len(items) : len(before)]:
            widget.hide()
        return before != self._items


class Flow(QWidget):
    """Lays widgets out like words in a paragraph, or with `columns` in a grid. It is as tall as that takes."""

    def __init__(
        self, *makers: Callable[[], Any], fixed: Sequence[QWidget] = (), gap: int = 6, columns: int = 0
    ) -> None:
        super().__init__()
        self.columns = columns
        self._gap, self._fixed = theme.px(gap), list(fixed)
        self._pools = [Pool(make, self._adopt) for make in makers]
        for widget in fixed:
            self._adopt(widget)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(0)

    @property
    def shown(self) -> list[Any]:
        fixed = [
            widget
            for widget in self._fixed
            if not widget.testAttribute(Qt.WidgetAttribute.WA_WState_ExplicitShowHide) or not widget.isHidden()
        ]
        return fixed + [widget for pool in self._pools for widget in pool.shown]

    def draw(self, *items: Sequence[object]) -> None:
        """One sequence for each maker."""
        changes = [pool.draw(some) for pool, some in zip(self._pools, items, strict=True)]
        if any(changes) or self._fixed:
            self.arrange()

    def sizeHint(self) -> QSize:
        return QSize(0, self.height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.arrange()

    def arrange(self) -> None:
        room, gap = self.width(), self._gap
        lines: list[list[tuple[QWidget, int, int, int]]] = []
        x = 0
        for widget in self.shown:
            size = widget.sizeHint().boundedTo(widget.maximumSize())
            width = (room + gap) // self.columns - gap if self.columns else min(size.width(), room)
            if not lines or x + width > room:
                lines.append([])
                x = 0
            lines[-1].append((widget, x, width, size.height()))
            x += width + gap
        y = 0
        for line in lines:
            tallest = max(height for *_, height in line)
            for widget, x, width, height in line:
                widget.setGeometry(x, y + (tallest - height) // 2, width, height)
            y += tallest + gap
        self.setFixedHeight(max(0, y - gap))

    def _adopt(self, widget: QWidget) -> None:
        widget.setParent(self)
