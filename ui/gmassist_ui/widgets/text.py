"""Labels, tooltips and fields."""

import html
import re
from collections.abc import Iterable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QComboBox, QLabel, QLineEdit, QPlainTextEdit, QSizePolicy, QWidget

from gmassist.game import LONGEST_LINE
from gmassist_ui import theme

_LONG_WORD = re.compile(r"[^\s\u200b]{25,}")


def breakable(text: str) -> str:
    """Lets a line wrap inside a very long word."""
    return _LONG_WORD.sub(lambda word: "\u200b".join(re.findall(r".{1,8}", word[0])), text)


def escaped(text: str) -> str:
    return html.escape(breakable(text)).replace("\n", "<br>")


def tip(text: str) -> str:
    """A tooltip that shows this very text. Qt would take it for HTML."""
    return f"<qt>{escaped(text)}</qt>" if text else ""


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Set a property on which the style sheet depends."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        widget.update()


class Label(QLabel):
    """Plain text that wraps."""

    def __init__(
        self, text: str = "", size: int = 13, tone: str = "text", weight: QFont.Weight = theme.REGULAR
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setFont(theme.font(size, weight))
        self.setProperty("tone", tone)
        self.setText(text)

    def setText(self, text: str) -> None:
        super().setText(breakable(text) if self.wordWrap() else text)

    def tell(self, text: str, tone: str = "") -> None:
        """Show the text, or with none take up no room."""
        self.setText(text)
        if tone:
            restyle(self, "tone", tone)
        self.setVisible(bool(text))


class Line(Label):
    """Plain text on one line, which ends in an ellipsis where there is no room."""

    def __init__(
        self, text: str = "", size: int = 13, tone: str = "text", weight: QFont.Weight = theme.REGULAR
    ) -> None:
        super().__init__("", size, tone, weight)
        self.setWordWrap(False)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setText(text)

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        return QSize(min(metrics.horizontalAdvance(self.text()) + 2, theme.px(420)), metrics.height())

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        self.setToolTip(tip(self.text()) if shown != self.text() else "")
        with QPainter(self) as painter:
            painter.setPen(theme.colour(self.property("tone")))
            painter.drawText(self.rect(), self.alignment() | Qt.TextFlag.TextSingleLine, shown)


def heading(text: str = "") -> Line:
    return Line(text, 12, "muted", theme.MEDIUM)


def field(name: str, hint: str = "", *, width: int = 0, kind: str = "") -> QLineEdit:
    """`name` is what a screen reader calls it."""
    edit = QLineEdit()
    edit.setAccessibleName(name)
    edit.setPlaceholderText(hint)
    edit.setMaxLength(LONGEST_LINE + 1)
    edit.setProperty("kind", kind)
    if width:
        edit.setFixedWidth(theme.px(width))
        edit.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return edit


def text_box(name: str, hint: str = "", *, read_only: bool = False) -> QPlainTextEdit:
    box = QPlainTextEdit()
    box.setAccessibleName(name)
    box.setPlaceholderText(hint)
    box.setReadOnly(read_only)
    box.setTabChangesFocus(True)
    return box


def combo(name: str, items: Iterable[str] = ()) -> QComboBox:
    box = QComboBox()
    box.setAccessibleName(name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(6)
    box.setMaxVisibleItems(16)
    box.addItems(list(items))
    return box
