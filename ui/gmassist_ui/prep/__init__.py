"""Preparing a game and keeping its story: importing, the library, tonight's fights, exports and backups."""

from gmassist_ui.prep.backups import choose_backup
from gmassist_ui.prep.library_tab import LibraryTab
from gmassist_ui.prep.preparation import Preparation

__all__ = ["LibraryTab", "Preparation", "choose_backup"]
