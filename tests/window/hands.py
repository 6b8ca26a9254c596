"""A GM's hands: they find a control by its accessible name, and work it with real mouse and key events."""

import time

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QScrollArea, QTabBar

from tests.audio_rig import wait_until

LEFT, NO_KEY = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


class Hands:
    def __init__(self, window):
        self.window, self.clicks = window, 0

    @property
    def game(self):
        return self.window.session.game

    @property
    def page(self):
        return self.window.dashboard

    @property
    def outcome(self):
        return self.page.stage.outcome

    @property
    def last(self):
        return self.window.session.last

    @property
    def front(self):
        """The popup or dialog that is open, or else the window."""
        return QApplication.activePopupWidget() or QApplication.activeModalWidget() or self.window

    @property
    def notice(self):
        notices = self.window.notices
        return notices.label.text().replace("\u200b", "") if notices.isVisible() else ""

    def creature(self, name):
        return next(creature for creature in self.game.table.creatures if creature.name == name)

    def card(self, name):
        return next(card for card in self.page.order.cards.shown if card.view.name == name)

    def settle(self):
        for _ in range(9):  # layouts settle over a few turns of the loop
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def until(self, condition):
        return wait_until(condition, lambda: (self.settle(), time.sleep(0.01)))

    def find(self, name, kind=QAbstractButton, within=None):
        """The control with this name, or else with one that starts so."""
        shown = [widget for widget in (within or self.front).findChildren(kind) if widget.isVisible()]
        found = [w for w in shown if w.accessibleName() == name] or [
            w for w in shown if w.accessibleName().startswith(name)
        ]
        assert found, f"no “{name}” among {[widget.accessibleName() for widget in shown]}"
        return found[0]

    def click(self, what, within=None, *, keys=NO_KEY, button=LEFT):
        widget = self.find(what, within=within) if isinstance(what, str) else what
        for area in widget.window().findChildren(QScrollArea):
            if area.isAncestorOf(widget):
                area.ensureWidgetVisible(widget)
        at = widget.rect().center()
        if not isinstance(widget, QAbstractButton):
            at.setY(16)  # a card's name
        elif widget.inherits("QCheckBox"):
            at.setX(8)
        assert widget.window().childAt(widget.mapTo(widget.window(), at)) is widget, "it is covered or cut off"
        assert widget.isEnabled()
        QTest.mouseClick(widget, button, keys, at)
        self._count()

    def choose(self, *items):
        """From the menu that is open, and its submenus."""
        menu = QApplication.activePopupWidget()
        for text in items:
            action = next(action for action in menu.actions() if action.text().startswith(text))
            QTest.mouseClick(menu, LEFT, NO_KEY, menu.actionGeometry(action).center())
            self._count()
            menu = QApplication.activePopupWidget()

    def tab(self, title):
        bar = self.find("Side panel", QTabBar)
        place = next(place for place in range(bar.count()) if bar.tabText(place) == title)
        QTest.mouseClick(bar, LEFT, NO_KEY, bar.tabRect(place).center())
        self._count()

    def pick(self, name, text):
        box = self.find(name, QComboBox)
        assert box.findText(text) >= 0
        box.setCurrentText(text)
        self._count()

    def fill(self, name, text, within=None):
        edit = self.find(name, QLineEdit, within)
        edit.clear()
        for letter in text:  # QTest types only ASCII
            QApplication.sendEvent(edit, QKeyEvent(QEvent.Type.KeyPress, 0, NO_KEY, letter))
        self.settle()
        return edit

    def press(self, key, keys=NO_KEY):
        QTest.keyClick(self.front.focusWidget(), key, keys)
        self.settle()

    def command(self, text):
        QTest.keyClick(self.fill("Command", text), Qt.Key.Key_Return)
        self.settle()

    def answer_questions(self):
        """With the first button, as when a tie must be settled."""
        while self.game.question:
            self.click(self.game.question.choices[0][:1].upper() + self.game.question.choices[0][1:], self.outcome)

    def _count(self):
        self.clicks += 1
        self.settle()
