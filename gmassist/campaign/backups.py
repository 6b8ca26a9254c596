"""Dated copies of each campaign, made by themselves. A backup is an ordinary campaign file."""

import hashlib
import logging
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import count
from pathlib import Path

from gmassist.campaign.file import SUFFIX
from gmassist.campaign.store import Campaign
from gmassist.errors import Unavailable
from gmassist.home import campaigns_folder, home

INTERVAL = timedelta(minutes=30)
LATEST_KEPT = 3
DAYS_KEPT = 5  # and the last of each of so many days on which there are any

_STAMP = "%Y-%m-%d %H.%M.%S"
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Backup:
    path: Path
    made: datetime

    @property
    def campaign(self) -> str:
        return self.path.parent.name.rpartition(" ")[0]


class Keeper:
    """Call `check` once a campaign is open, and after each step. It never raises: play goes on without a backup."""

    def __init__(self, campaign: Campaign, clock: Callable[[], datetime] = datetime.now) -> None:
        self._campaign, self._clock = campaign, clock
        self._last: datetime | None = None

    def check(self, *_: object) -> None:
        campaign, now = self._campaign, self._clock()
        if campaign.path is None or not campaign.head or _is_recent(self._last, now):
            return
        self._last = now
        try:
            newest = next(iter(backups(campaign.path)), None)
            if newest and _is_recent(newest.made, now):
                self._last = newest.made
            elif newest and newest.path.stat().st_mtime > campaign.path.stat().st_mtime:
                self._last = None  # nothing has changed yet, and a look at it should not push older copies out
            else:
                _make(campaign, campaign.path, now)
        except (OSError, Unavailable) as error:
            _log.warning("No backup of %s: %s", campaign.path, error)


def backups(campaign: Path | None = None) -> list[Backup]:
    """Those of one campaign, even if its file is gone, or those of all. The newest first."""
    found = []
    for path in _folder(campaign).glob(f"*{SUFFIX}") if campaign else (home() / "backups").glob(f"*/*{SUFFIX}"):
        try:
            found.append(Backup(path, datetime.strptime(path.stem, _STAMP)))
        except ValueError:
            continue  # a file of the user's own
    return sorted(found, key=lambda backup: backup.made, reverse=True)


def restored(backup: Backup) -> Path:
    """A new campaign that is a copy of the backup. Neither the backup nor its campaign changes."""
    folder, name = campaigns_folder(), f"{backup.campaign} as of {backup.made:%Y-%m-%d %H.%M}"
    paths = (folder / f"{name}{f' ({n})' if n > 1 else ''}{SUFFIX}" for n in count(1))
    try:
        path = next(path for path in paths if not path.exists())
        partial = path.with_name(f"{path.name}.part")
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(backup.path, partial)
        return partial.replace(path)
    except OSError as error:
        raise Unavailable(f"{backup.path} cannot be copied to {folder} ({error.strerror}). Check the disk.") from error


def _is_recent(made: datetime | None, now: datetime) -> bool:
    return made is not None and timedelta(0) <= now - made < INTERVAL


def _make(campaign: Campaign, path: Path, now: datetime) -> None:
    _folder(path).mkdir(parents=True, exist_ok=True)
    new = _folder(path) / f"{now:{_STAMP}}{SUFFIX}"
    campaign.save_copy(new)
    present = backups(path)
    last_of_day = {backup.made.date(): backup for backup in reversed(present)}
    kept = {*present[:LATEST_KEPT], *list(last_of_day.values())[-DAYS_KEPT:]}
    for backup in present:
        if backup not in kept and backup.path != new:  # the new one is not the newest if the clock was set back
            backup.path.unlink()


def _folder(campaign: Path) -> Path:
    """Two campaigns of one name in different folders do not share backups."""
    digest = hashlib.sha256(bytes(campaign.resolve())).hexdigest()[:8]
    return home() / "backups" / f"{campaign.stem[:40]} {digest}"
