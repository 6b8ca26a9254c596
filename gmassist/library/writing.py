"""Saves an export, so that the file is either whole or as it was."""

from collections.abc import Sequence
from pathlib import Path

from gmassist.campaign import SUFFIX
from gmassist.errors import Refusal, Unavailable
from gmassist.library import csv_format, json_format
from gmassist.library.checking import unhurt
from gmassist.rulesets import Ruleset
from gmassist.table.state import Creature

FORMATS = ("csv", "json")


def creatures_text(rules: Ruleset, creatures: Sequence[Creature], format: str) -> str:
    """The creatures unhurt, in one of `FORMATS`."""
    whole = [_unhurt(rules, creature) for creature in creatures]
    return "\ufeff" + csv_format.written(rules, whole) if format == "csv" else json_format.written(rules, whole)


def save_text(path: Path, text: str) -> None:
    """Raises `Unavailable` if that fails. A campaign or library is never written over."""
    partial = path.parent / f"{path.name}.part"
    try:
        if path.exists() and not path.is_file():
            raise Unavailable(f"{path} is not a file. Name the file to write.")
        if path.exists() and _is_database(path):
            raise Unavailable(f"{path} is a campaign or a library. Choose another name for the export.")
        try:
            partial.write_bytes(text.encode(errors="replace"))
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise Unavailable(f"{path} cannot be written ({error.strerror}). Choose another folder.") from error


def _is_database(path: Path) -> bool:
    # Opening and closing a campaign that this process holds would release SQLite's lock on it.
    if path.suffix.lower() in (SUFFIX, ".sqlite"):
        return True
    with path.open("rb") as stream:
        return stream.read(13) == b"SQLite format"


def _unhurt(rules: Ruleset, creature: Creature) -> Creature:
    try:
        return unhurt(rules, creature)
    except Refusal:  # `set` took it past a limit of the game, which is no reason to leave it out
        return creature
