"""Install what build.py left in dist/ (or, for git, the last commit) as a user would, and try it."""

import argparse
import sys
from pathlib import Path

import for_debian
import for_macos
import for_pip
import for_windows
from workshop import Failure, run_script

INSTALLERS = {"deb": for_debian.check, "windows": for_windows.check, "macos": for_macos.check}
WITHOUT_MODEL = {"wheel": for_pip.check_wheel, "git": for_pip.check_git}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=[*INSTALLERS, *WITHOUT_MODEL])
    parser.add_argument("--model", type=Path, metavar="DIR_OR_ZIP", help="needed for wheel and git, which hold none")
    args = parser.parse_args()
    if args.target in INSTALLERS:
        INSTALLERS[args.target]()
    elif args.model and args.model.exists():
        WITHOUT_MODEL[args.target](args.model.resolve())
    else:
        raise Failure("Name a Vosk model's folder or zip with --model.")
    print(f"The {args.target} install test passed.")


if __name__ == "__main__":
    sys.exit(run_script(main))
