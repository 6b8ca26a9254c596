"""`gmassist model`: say which speech model is in use, or install one."""

import argparse
import sys
from pathlib import Path

from gmassist.errors import Unavailable
from gmassist.hearing.install import Progress, install_model
from gmassist.hearing.model import find_model, manifest
from gmassist_ui.cli.common import load_settings

_BAR = 24  # characters


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="install")
    install = actions.add_parser("install", help="download the speech model, or take it from a zip or folder")
    install.add_argument("source", nargs="?", type=Path, metavar="ZIP_OR_FOLDER")


def run(args: argparse.Namespace) -> int:
    preferences = load_settings()
    if not args.action:
        print(find_model(preferences))
        return 0

    if not args.source:
        offer = manifest()
        print(f"Getting {offer.name} ({offer.size / 1e6:.0f} MB, {offer.licence}).", file=sys.stderr)
    bar = _ProgressBar()
    try:
        folder = install_model(args.source, bar.draw)
    finally:
        bar.end_line()
    print(f"The speech model is installed in {folder}")
    try:
        if (in_use := find_model(preferences)) != folder:
            print(f"GMASSIST_MODEL or the settings still choose {in_use}", file=sys.stderr)
    except Unavailable as error:
        print(f"It will not be used yet: {error}", file=sys.stderr)
    return 0


class _ProgressBar:
    """A line for each stage, with a moving bar on a terminal."""

    def __init__(self) -> None:
        self._stage = ""

    def draw(self, progress: Progress) -> None:
        if progress.stage != self._stage:
            self.end_line()
            self._stage = progress.stage
            print(progress.stage, end="", file=sys.stderr, flush=True)
        if progress.total and sys.stderr.isatty():
            share = progress.done / progress.total
            bar = "#" * round(_BAR * share)
            print(f"\r{progress.stage} [{bar:{_BAR}}] {share:4.0%}", end="", file=sys.stderr, flush=True)

    def end_line(self) -> None:
        if self._stage:
            print(file=sys.stderr)
        self._stage = ""
