"""What the dialogs of this package share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from gmassist.errors import Refusal, Unavailable
from gmassist_ui import theme


class LargeDialog(QDialog):
    """It lays itself out, unlike `dialogs.dialog.Dialog`. Gone once it is closed, and never larger than the screen."""

    def __init__(self, parent: QWidget, title: str, width: int, height: int) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        room = self.screen().availableSize()
        self.resize(min(theme.px(width), room.width() - 40), min(theme.px(height), room.height() - 60))


@contextmanager
def telling(tell: Callable[[str], object]) -> Iterator[None]:
    """Passes on the cause of a failure, and skips the rest of the block."""
    try:
        yield
    except (Refusal, Unavailable) as error:
        tell(str(error))
