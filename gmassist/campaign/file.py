"""Opening a campaign file safely. A file that is refused is left exactly as it was."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from gmassist.errors import Unavailable

SUFFIX = ".gmassist"
FORMAT = 1
_APPLICATION_ID = int.from_bytes(b"GMas")

_SCHEMA = (
    "CREATE TABLE meta (key TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID",
    "CREATE TABLE fields (path TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
    """CREATE TABLE steps (
        id INTEGER PRIMARY KEY, origin INTEGER NOT NULL, kind TEXT NOT NULL,
        command TEXT NOT NULL, say TEXT NOT NULL, show TEXT NOT NULL, tone TEXT NOT NULL,
        seconds INTEGER NOT NULL, at REAL NOT NULL, story TEXT, record TEXT NOT NULL
    )""",
    "CREATE INDEX steps_with_story ON steps (id) WHERE story IS NOT NULL",
    "CREATE INDEX mendings ON steps (origin) WHERE origin > 0",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)

_TROUBLES = {
    "SQLITE_BUSY": "is open in another copy of gmassist. Close that one first.",
    "SQLITE_NOTADB": "is not a gmassist campaign. Choose another file.",
    "SQLITE_CORRUPT": "is damaged. Open a backup of it instead.",
    "SQLITE_FULL": "cannot be written, because the disk is full. Free some space.",
    "SQLITE_READONLY": "cannot be written, because it or its folder is read-only. Use a copy in another folder.",
    "SQLITE_CANTOPEN": "cannot be opened. Check that its folder exists, and that you may write there.",
}


def connect(path: Path | None, ruleset: str, check: Callable[[str], object], *, scratch: bool) -> sqlite3.Connection:
    """Open or create a campaign, and hold it against other copies of the app.

    `check` gets the campaign's ruleset, and may raise before anything is written.
    With `scratch`, the result is a copy in memory.
    """
    if path is None or (scratch and not path.exists()):
        return _prepared(sqlite3.connect(":memory:", isolation_level=None), None, ruleset, check)
    if path.is_dir():
        raise Unavailable(f"{path} is a folder, not a campaign. Choose a {SUFFIX} file.")
    if not path.exists():
        check(ruleset)
    with explained(path):
        db = sqlite3.connect(path, isolation_level=None, timeout=0.5)
        try:
            if scratch:
                return _copied(db, path, ruleset, check)
            # Not WAL: a copy of the open file must hold every step.
            db.executescript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON")
            return _prepared(db, path, ruleset, check)
        except BaseException:
            db.close()
            raise


@contextmanager
def explained(path: Path | None) -> Iterator[None]:
    """Turn SQLite's errors into ones that name the cause and the way out."""
    try:
        yield
    except sqlite3.Error as error:
        code = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
        trouble = _TROUBLES.get(code, f"cannot be used ({error}). Check the disk, or open a backup.")
        raise Unavailable(f"{path or 'The campaign'} {trouble}") from error


def _prepared(
    db: sqlite3.Connection, path: Path | None, ruleset: str, check: Callable[[str], object]
) -> sqlite3.Connection:
    db.execute("BEGIN EXCLUSIVE")
    (kind,), (version,) = (db.execute(f"PRAGMA {name}").fetchone() for name in ("application_id", "user_version"))
    # An empty file is new: that is also what is left if the app dies while creating one.
    if kind == 0 and (path is None or path.stat().st_size == 0):
        check(ruleset)
        for statement in _SCHEMA:
            db.execute(statement)
        db.executemany("INSERT INTO meta VALUES (?, ?)", [("ruleset", ruleset), ("head", 0)])
    elif kind != _APPLICATION_ID:
        raise Unavailable(f"{path} {_TROUBLES['SQLITE_NOTADB']}")
    elif version > FORMAT:
        raise Unavailable(f"{path} was saved by a newer gmassist (format {version}). Update the app to open it.")
    elif saved := db.execute("SELECT value FROM meta WHERE key = 'ruleset'").fetchone():
        check(saved[0])
    else:
        raise Unavailable(f"{path} {_TROUBLES['SQLITE_CORRUPT']}")
    db.execute("COMMIT")
    return db


def _copied(db: sqlite3.Connection, path: Path, ruleset: str, check: Callable[[str], object]) -> sqlite3.Connection:
    copy = sqlite3.connect(":memory:", isolation_level=None)
    db.execute("BEGIN")
    db.execute("SELECT count(*) FROM sqlite_master")  # fails at once if the file is in use; a backup would wait
    db.backup(copy)
    db.close()
    return _prepared(copy, path, ruleset, check)
