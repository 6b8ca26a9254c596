"""Getting the speech model: by download, or from a zip or folder."""

import threading
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QProgressBar, QWidget

from gmassist.hearing.install import Progress, install_model
from gmassist.hearing.model import manifest
from gmassist_ui.dialogs.dialog import Dialog, Errand, default_button
from gmassist_ui.widgets import Button, Label


class ModelDialog(Dialog):
    """It is accepted once a model is installed. Closing it stops the work, and changes nothing."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Get the speech model")
        offer = manifest()
        self._cancel = threading.Event()
        self._errand = Errand(self)
        self._errand.reported.connect(self._on_progress)
        self._errand.failed.connect(self._on_failure)
        self._errand.done.connect(self.accept)
        about = Label(
            f"To hear you, gmassist needs a speech model: one download of {offer.size / 1e6:.0f} MB. "
            "After that it works offline, and nothing that you say leaves this computer.",
            14,
        )
        self.stage, self.bar = Label(f"{offer.name}  ·  {offer.licence}", 12, "muted"), QProgressBar()
        self.bar.setAccessibleName("Progress")
        self._ways = (
            Button("From a zip…", self._choose_zip),
            Button("From a folder…", self._choose_folder),
            default_button("Download", self.install),
        )
        self.lay_out(about, self.bar, self.stage, buttons=(Button("Not now", self.reject), *self._ways), width=540)

    def install(self, source: Path | None = None) -> None:
        self.fault.tell("")
        for button in self._ways:
            button.setEnabled(False)
        errand, cancel = self._errand, self._cancel
        errand.start(lambda: install_model(source, errand.report, cancel))

    def done(self, result: int) -> None:
        self._cancel.set()
        super().done(result)

    def _choose_zip(self) -> None:
        if name := QFileDialog.getOpenFileName(self, "A Vosk model's zip", "", "Zip files (*.zip)")[0]:
            self.install(Path(name))

    def _choose_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, "A Vosk model's folder"):
            self.install(Path(name))

    def _on_progress(self, progress: Progress) -> None:
        amount = f": {progress.done / 1e6:.0f} of {progress.total / 1e6:.0f} MB" if progress.total else "…"
        self.stage.setText(progress.stage + amount)
        self.bar.setRange(0, progress.total // 1024)
        self.bar.setValue(progress.done // 1024)

    def _on_failure(self, text: str) -> None:
        self.fault.tell(text)
        self.stage.setText("Nothing has changed.")
        self.bar.setRange(0, 1)
        self.bar.reset()
        for button in self._ways:
            button.setEnabled(True)
        self.resize(self.width(), self.heightForWidth(self.width()))
