"""What the dialogs share."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QDialog, QWidget

from gmassist.errors import Unavailable
from gmassist_ui import faults, theme
from gmassist_ui.widgets import Button, Label, Line, column, row
from gmassist_ui.widgets.layout import Part


class Dialog(QDialog):
    """A title, a body, a line for what went wrong, and buttons."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent.window())
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.fault = Label("", tone="awful")

    def lay_out(self, *body: Part, buttons: tuple[Part, ...], width: int, height: int = 0) -> None:
        title = Line(self.windowTitle(), 20, weight=theme.BOLD)
        self.setLayout(column(title, *body, self.fault, row(None, *buttons), gap=12, margins=20))
        self.fault.tell(self.fault.text())
        room = self.screen().availableGeometry()
        self.setMinimumWidth(min(theme.px(width), room.width() - 20))
        wanted = theme.px(height) or self.heightForWidth(self.minimumWidth())
        self.resize(self.minimumWidth(), min(max(wanted, 0) or self.sizeHint().height(), room.height() - 50))


def default_button(text: str, on_click: Callable[[], object]) -> Button:
    button = Button(text, on_click, "primary")
    button.setDefault(True)
    button.setMinimumWidth(theme.px(88))
    return button


class Errand(QObject):
    """Runs a slow job off the window's thread. If its parent has gone by the end, nobody is told."""

    done = Signal(object)
    failed = Signal(str)
    reported = Signal(object)

    def start(self, job: Callable[[], object]) -> None:
        threading.Thread(target=self._run, args=[job], daemon=True).start()

    def report(self, news: object) -> None:
        with suppress(RuntimeError):
            self.reported.emit(news)

    def _run(self, job: Callable[[], object]) -> None:
        result, fault = None, ""
        try:
            result = job()
        except Unavailable as error:
            fault = str(error)
        except Exception:
            logging.getLogger(__name__).exception("a background job failed")
            fault = faults.apology()
        with suppress(RuntimeError):
            if fault:
                self.failed.emit(fault)
            else:
                self.done.emit(result)
