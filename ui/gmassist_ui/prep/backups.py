"""Choosing a backup to open."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QListWidget, QWidget

from gmassist.campaign.backups import backups, restored
from gmassist_ui.prep.parts import LargeDialog, telling
from gmassist_ui.widgets import Button, Label, column, row

_EXPLANATION = "A backup opens as a new campaign. Neither it nor the campaign that it was made from is changed."
_NONE_YET = "There are no backups yet. They are made by themselves as you play."


class BackupChoice(LargeDialog):
    def __init__(self, parent: QWidget, open_campaign: Callable[[Path], object]) -> None:
        super().__init__(parent, "Open a backup", 520, 420)
        self._backups, self._open_campaign = backups(), open_campaign
        self.list, self.news = QListWidget(), Label(_EXPLANATION if self._backups else _NONE_YET, 13, "muted")
        self.list.setAccessibleName("Backups")
        self.list.addItems([f"{backup.made:%a %Y-%m-%d %H:%M}   {backup.campaign}" for backup in self._backups])
        self.list.setCurrentRow(0)
        self.list.itemDoubleClicked.connect(self._restore)
        self.go = Button("Open", self._restore, "primary")
        self.go.setEnabled(bool(self._backups))
        self.go.setDefault(True)
        buttons = row(None, Button("Cancel", self.reject), self.go)
        self.setLayout(column(self.news, (self.list, 1), buttons, gap=12, margins=16))

    def _restore(self) -> None:
        with telling(lambda cause: self.news.tell(cause, "awful")):
            path = restored(self._backups[self.list.currentRow()])
            self.accept()
            self._open_campaign(path)


def choose_backup(parent: QWidget, open_campaign: Callable[[Path], object]) -> BackupChoice:
    dialog = BackupChoice(parent, open_campaign)
    dialog.open()
    return dialog
