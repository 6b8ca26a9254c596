"""Where unexpected errors go: to a log file, never to the user as a traceback."""

import contextlib
import logging
from pathlib import Path

from gmassist.home import home

_LARGEST_LOG = 1_000_000  # bytes


def log_path() -> Path:
    return home() / "gmassist.log"


def apology() -> str:
    return f"Something went wrong inside gmassist. Your game is saved, and the details are in {log_path()}."


def log_to_file() -> None:
    handler = _LogFile()
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])


class _LogFile(logging.Handler):
    """Touches the disk only when there is something to write, and never fails."""

    def emit(self, record: logging.LogRecord) -> None:
        path = log_path()
        with contextlib.suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.exists() and path.stat().st_size > _LARGEST_LOG:
                path.replace(path.with_suffix(".old.log"))
            with path.open("a", encoding="utf-8", errors="replace") as file:
                file.write(self.format(record) + "\n")
