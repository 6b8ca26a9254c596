"""The table's fields and the list of steps. Reading them runs no rule, so no later rule can rewrite history."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gmassist.campaign.file import connect, explained
from gmassist.dice import Draw
from gmassist.errors import Unavailable
from gmassist.table.fields import Change
from gmassist.table.history import Step
from gmassist.table.reply import Story, Tone

_ENTRY = "id, kind, command, say, show, tone, seconds, at, story"


@dataclass(frozen=True)
class LogEntry:
    id: int
    kind: str  # the name of the command
    command: str
    say: str  # all that the players may know of it
    show: str
    tone: Tone
    seconds: int  # game time
    at: float  # real time, in seconds since 1970
    story: tuple[Story, ...] = ()


class Campaign:
    """Steps are numbered from 1. Those after `head` were undone, and stay until a new step takes their place."""

    def __init__(
        self, path: Path | None, ruleset: str, check: Callable[[str], object], *, scratch: bool = False
    ) -> None:
        self.path = path
        self._db = connect(path, ruleset, check, scratch=scratch)
        self._identity = _identity(path) if path and not scratch else None
        with self._reading():
            meta = dict(self._db.execute("SELECT key, value FROM meta"))
            self.ruleset: str = meta["ruleset"]
            self.head: int = meta["head"]

    def close(self) -> None:
        self._db.close()

    def fields(self) -> dict[str, Any]:
        with self._reading():
            return {path: json.loads(value) for path, value in self._db.execute("SELECT path, value FROM fields")}

    def steps(self, last: int, count: int) -> tuple[Step, ...]:
        """Up to `count` steps, from `last` backwards."""
        with self._reading():
            query = "SELECT id, origin, record FROM steps WHERE id BETWEEN ? AND ? ORDER BY id DESC"
            return tuple(_step(*row) for row in self._db.execute(query, (last - count + 1, last)))

    def entry(self, id: int) -> LogEntry | None:
        return next(iter(self._entries("id = ?", id)), None)

    def log(self, count: int, *, before: int | None = None, holding: str = "") -> list[LogEntry]:
        """Entries that stand, the newest first. `holding` keeps only those whose account has that text."""
        last = self.head if before is None else min(self.head, before - 1)
        pattern = "%" + "".join(f"\\{c}" if c in "%_\\" else c for c in holding) + "%"
        found = "(show LIKE ?2 ESCAPE '\\' OR command LIKE ?2 ESCAPE '\\')"
        return self._entries(f"id <= ?1 AND {found} ORDER BY id DESC LIMIT ?3", last, pattern, count)

    def story(self) -> list[LogEntry]:
        """The entries that have lines for the recap, the oldest first, without those that were mended since."""
        mended = """SELECT 1 FROM steps AS later WHERE later.origin > 0 AND later.origin IN (steps.id, steps.origin)
            AND later.id > steps.id AND later.id <= ?1"""
        return self._entries(f"story IS NOT NULL AND id <= ?1 AND NOT EXISTS ({mended}) ORDER BY id", self.head)

    def add(self, step: Step, entry: LogEntry, changes: Iterable[Change]) -> None:
        """Make this the last step. `changes` lead from the stored table to the one after it."""
        story = json.dumps(entry.story) if entry.story else None
        row = (entry.kind, entry.command, entry.say, entry.show, entry.tone, entry.seconds, entry.at, story)
        with self._moving_to(step.id, changes):
            self._db.execute("DELETE FROM steps WHERE id >= ?", (step.id,))
            self._db.execute(
                "INSERT INTO steps VALUES (?,?,?,?,?,?,?,?,?,?,?)", (step.id, step.origin, *row, _record(step))
            )

    def move_to(self, head: int, changes: Iterable[Change]) -> None:
        with self._moving_to(head, changes):
            pass

    def save_copy(self, path: Path) -> None:
        """Write the whole campaign to another file, which appears only once it is complete."""
        if self.path and path.exists() and self.path.exists() and path.samefile(self.path):
            raise Unavailable(f"{path} is this campaign itself. Choose another name for the copy.")
        partial = path.with_name(f"{path.name}.part")
        try:
            with explained(path):
                partial.unlink(missing_ok=True)
                with closing(sqlite3.connect(partial)) as copy:
                    self._db.backup(copy)
                partial.replace(path)
        except OSError as error:
            raise Unavailable(f"{path} cannot be written ({error.strerror}). Choose another folder.") from error
        finally:
            if partial.exists():
                partial.unlink()

    @contextmanager
    def _moving_to(self, head: int, changes: Iterable[Change]) -> Iterator[None]:
        if self.path and self._identity and _identity(self.path) != self._identity:
            raise Unavailable(
                f"{self.path} was moved or replaced while it was open. Save a copy under a new name, and open that."
            )
        with explained(self.path):
            try:
                self._db.execute("BEGIN IMMEDIATE")
                yield
                for path, _, value in changes:
                    if value is None:
                        self._db.execute("DELETE FROM fields WHERE path = ?", (path,))
                    else:
                        self._db.execute("REPLACE INTO fields VALUES (?, ?)", (path, json.dumps(value)))
                self._db.execute("UPDATE meta SET value = ? WHERE key = 'head'", (head,))
                self._db.execute("COMMIT")
            finally:
                if self._db.in_transaction:
                    self._db.execute("ROLLBACK")
        self.head = head

    @contextmanager
    def _reading(self) -> Iterator[None]:
        with explained(self.path):
            try:
                yield
            except (ValueError, KeyError, TypeError) as error:
                raise Unavailable(f"{self.path} is damaged. Open a backup of it instead.") from error

    def _entries(self, condition: str, *values: object) -> list[LogEntry]:
        with self._reading():
            rows = self._db.execute(f"SELECT {_ENTRY} FROM steps WHERE {condition}", values).fetchall()
            return [_entry(*row) for row in rows]


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


def _entry(*row: Any) -> LogEntry:
    columns: list[Any] = [*row[:-1], tuple(Story(*line) for line in json.loads(row[-1] or "[]"))]
    return LogEntry(*columns)


def _record(step: Step) -> str:
    parts = {name: value for name, value in vars(step).items() if value and name not in ("id", "origin")}
    return json.dumps(parts, separators=(",", ":"))


def _step(id: int, origin: int, record: str) -> Step:
    parts = json.loads(record)
    return Step(
        id=id,
        origin=origin,
        wordings=tuple(parts["wordings"]),
        kinds=tuple(parts["kinds"]),
        changes=tuple(Change(*change) for change in parts.get("changes", ())),
        effect=tuple(Change(*change) for change in parts.get("effect", ())),
        dice=tuple(Draw(*draw) for draw in parts.get("dice", ())),
        answers=parts.get("answers", {}),
        twists=parts.get("twists", {}),
        facts=tuple((fact, id) for fact, id in parts.get("facts", ())),
    )
