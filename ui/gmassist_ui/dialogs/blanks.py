"""Asks for whatever a control's words still lack, and shows the sentence as it forms."""

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from gmassist.game import Game
from gmassist.views.blanks import blanks_in, choices, filled
from gmassist.views.forms import objection
from gmassist_ui.dialogs.dialog import Dialog, default_button
from gmassist_ui.widgets import Button, Label, column, combo, field, heading, restyle


class BlanksDialog(Dialog):
    def __init__(self, parent: QWidget, game: Game, words: str) -> None:
        super().__init__(parent, "Finish the sentence")
        self._game, self._words, self._blanks = game, words, blanks_in(words)
        self._sentence = Label("", 15, "accent")
        self.inputs: list[QComboBox | QLineEdit] = []
        parts = []
        for blank in self._blanks:
            if options := choices(game.context, blank):
                box = combo(blank.label, options)
                box.currentTextChanged.connect(self._draw)
                self.inputs.append(box)
            else:
                edit = field(blank.label)
                edit.textChanged.connect(self._draw)
                self.inputs.append(edit)
            parts.append(column(heading(blank.label), self.inputs[-1], gap=4))
        self._draw()
        buttons = (Button("Cancel", self.reject), default_button("Do it", self._submit))
        self.lay_out(self._sentence, *parts, buttons=buttons, width=420)
        self.inputs[0].setFocus()

    def _values(self) -> list[str]:
        return [each.currentText() if isinstance(each, QComboBox) else each.text().strip() for each in self.inputs]

    def _draw(self) -> None:
        self._sentence.setText(f"“{filled(self._words, [value or '…' for value in self._values()])}”")

    def _submit(self) -> None:
        values, game = self._values(), self._game
        faults = [self._fault(blank.kind, value) for blank, value in zip(self._blanks, values, strict=True)]
        for widget, fault in zip(self.inputs, faults, strict=True):
            restyle(widget, "wrong", bool(fault))
        words = filled(self._words, values)
        if fault := next(filter(None, faults), "") or objection(game, words):
            self.fault.tell(fault)
        else:
            self.accept()
            game.do(words)

    def _fault(self, kind: str, value: str) -> str:
        if kind == "number" and self._game.rules.grammar.value("integer", value, self._game.context.scope) is None:
            return "Type a whole number in the marked field."
        return "" if value else "Fill in the marked field."
