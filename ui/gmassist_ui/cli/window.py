"""`gmassist [CAMPAIGN]`: the window."""

import argparse
import os
import sys
from pathlib import Path

from gmassist import rulesets
from gmassist.errors import Unavailable

_WITHOUT = "Without a window, “gmassist run” and “gmassist listen” still work."
_DISPLAYS = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "campaign", nargs="?", type=Path, metavar="CAMPAIGN", help="open or create this; by default, the last one"
    )
    parser.add_argument(
        "--ruleset", type=str.lower, default=rulesets.DEFAULT, metavar="ID", help="the game of a new campaign"
    )


def run(args: argparse.Namespace) -> int:
    path: Path | None = args.campaign
    if path and not path.suffix and not path.exists():  # likelier a mistyped subcommand than a wish for a new file
        raise Unavailable(
            f"“{path}” is no subcommand or campaign. A new campaign's name ends in .gmassist; see --help."
        )
    if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAYS)):
        raise Unavailable(f"There is no display to open the window on. {_WITHOUT}")
    try:
        from gmassist_ui import app
    except ImportError as error:
        raise Unavailable(f"The window cannot open ({error}). Install that library. {_WITHOUT}") from error
    libraries = ", and that libxcb-cursor0 and libxkbcommon-x11-0 are installed" * (sys.platform == "linux")
    return app.run(
        path, args.ruleset, f"The window cannot reach the display. Check that it is running{libraries}. {_WITHOUT}"
    )
