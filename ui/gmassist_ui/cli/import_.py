"""`gmassist import`: creatures and characters from files, onto the table or into the library."""

import argparse
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from gmassist.game import Game, Outcome
from gmassist.library import Library
from gmassist.library.reading import Reading, files_in, read_file, read_stream
from gmassist.table.reply import Reply
from gmassist.table.words import counted, named
from gmassist_ui.cli.common import add_game_options, open_game, report

_MOST_NAMED = 12


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a file, a folder, or - for standard input")
    parser.add_argument("--library", action="store_true", help="keep them in the library, and leave the table alone")
    add_game_options(parser)


def run(args: argparse.Namespace) -> int:
    refused = False
    with open_game(args) as game:
        readings = _readings(game, args.files)
        if args.library:
            read = list(readings)
            if (creatures := [c for _, reading in read for c in reading.creatures]) and not args.dry_run:
                Library(game.rules).save(creatures)
            readings = iter(read)
        for path, reading in readings:
            outcome = _to_the_library(game, reading) if args.library else _to_the_table(game, reading)
            warnings = (*outcome.warnings, *reading.warnings) if outcome.status == "done" else ()
            report(replace(outcome, input=str(path), reply=replace(outcome.reply, warnings=warnings)), args)
            refused |= outcome.status == "refused"
    return int(refused)


def _readings(game: Game, paths: list[Path]) -> Iterator[tuple[Path, Reading]]:
    for path in paths:
        if str(path) == "-":
            yield path, read_stream(game.rules, sys.stdin.buffer, "standard input")
        else:
            yield from ((file, read_file(game.rules, file)) for file in files_in(path))


def _to_the_table(game: Game, reading: Reading) -> Outcome:
    return _refused(game, reading) if reading.problem else game.bring_in(reading.creatures, reading.source)


def _to_the_library(game: Game, reading: Reading) -> Outcome:
    if reading.problem:
        return _refused(game, reading)
    creatures = reading.creatures
    who = named(creatures) if len(creatures) <= _MOST_NAMED else counted(len(creatures), "creature")
    return Outcome("", "done", None, Reply("", f"Kept {who} in the library, from {reading.source}."), game.table)


def _refused(game: Game, reading: Reading) -> Outcome:
    cause = f"{reading.source}: {reading.problem}"
    return Outcome("", "refused", None, Reply(cause, cause, tone="bad"), game.table)
