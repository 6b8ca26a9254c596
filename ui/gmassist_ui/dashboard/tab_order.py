"""Where Tab and F6 take the focus. Widgets come and go with the game, so that is worked out at each press."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QScrollArea, QWidget

from gmassist_ui.theme import px


class TabOrder:
    """Along the bar from left to right, then through each region in reading order."""

    def __init__(self, page: QWidget, bar: QWidget, regions: Sequence[QWidget]) -> None:
        self._page, self._bar, self._regions = page, bar, (bar, *regions)

    def step(self, by: int) -> bool:
        """False if there is nowhere to count from, since the widget with the focus has just been hidden."""
        stops = [stop for region in self._regions for stop in self._stops_in(region)]
        focused = self._page.focusWidget()
        if focused not in stops:
            return False
        self._focus(stops[(stops.index(focused) + by) % len(stops)])
        return True

    def next_region(self) -> None:
        regions = [stops for region in self._regions if (stops := self._stops_in(region))]
        at = next((place for place, stops in enumerate(regions) if self._page.focusWidget() in stops), -1)
        self._focus(regions[(at + 1) % len(regions)][0])

    def _stops_in(self, region: QWidget) -> list[QWidget]:
        stops = [
            widget
            for widget in (region, *region.findChildren(QWidget))
            if widget.focusPolicy() & Qt.FocusPolicy.TabFocus
            and widget.isVisible()
            and widget.isEnabled()
            and not widget.focusProxy()
            and widget.window() is self._page.window()
        ]
        if region is self._bar:
            return sorted(stops, key=lambda stop: stop.mapTo(self._page, QPoint()).x())
        return sorted(stops, key=self._place)

    def _place(self, widget: QWidget) -> list[tuple[int, int]]:
        """In reading order within each ancestor, so that what is scrolled away keeps its turn."""
        parent = widget.parentWidget()
        above = self._place(parent) if parent and parent is not self._page else []
        return [*above, (widget.geometry().center().y() // px(16), widget.x())]

    def _focus(self, widget: QWidget) -> None:
        widget.setFocus(Qt.FocusReason.TabFocusReason)
        for area in self._page.findChildren(QScrollArea):
            if area.isAncestorOf(widget):
                area.ensureWidgetVisible(widget)
