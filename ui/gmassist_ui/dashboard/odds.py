"""The odds of each outcome, as one bar."""

from collections.abc import Sequence

from PySide6.QtCore import QRect
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gmassist.views.outcomes import Share
from gmassist_ui import theme
from gmassist_ui.theme import font, px
from gmassist_ui.widgets import tip
from gmassist_ui.widgets.painting import CENTRE, box, write


def _percent(share: Share) -> str:
    return "<1%" if share.chance < 0.005 else ">99%" if 0.995 <= share.chance < 1 else f"{share.chance:.0%}"


def in_words(shares: Sequence[Share]) -> str:
    return ", ".join(f"{share.outcome} {_percent(share)}" for share in shares if share.chance)


def paint_odds(painter: QPainter, rect: QRect, shares: Sequence[Share], *, labelled: bool) -> None:
    shares = [share for share in shares if share.chance]
    least, gap = px(32 if labelled else 2), px(2)
    spare, x = rect.width() - len(shares) * (least + gap) + gap, rect.left()
    metrics = QFontMetrics(font(11, theme.MEDIUM))
    for share in shares:
        part = QRect(x, rect.top(), least + int(spare * share.chance), rect.height())
        box(painter, part, 4 if labelled else 1.5, theme.wash(share.tone, 0.15 if labelled else 0.9))
        if labelled:
            texts = (f"{share.outcome} {_percent(share)}", f"{share.outcome.split()[0]} {_percent(share)}")
            text = next((t for t in texts if metrics.horizontalAdvance(t) + px(8) < part.width()), _percent(share))
            write(painter, part, text, font(11, theme.MEDIUM), share.tone, CENTRE)
        x += part.width() + gap


class OddsChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._shares: Sequence[Share] = ()
        self.setFixedHeight(px(22))

    def draw(self, shares: Sequence[Share]) -> None:
        self._shares = shares
        self.setAccessibleName(f"Odds: {in_words(shares)}")
        self.setToolTip(tip(self.accessibleName()))
        self.setVisible(bool(shares))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_odds(painter, self.rect(), self._shares, labelled=True)
