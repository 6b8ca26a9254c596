"""Build an installer or the wheel into dist/, first installing whatever the build needs."""

import argparse
import sys
from pathlib import Path

import for_debian
import for_macos
import for_pip
import for_windows
from workshop import Failure, run_script

INSTALLERS = {"deb": for_debian.build, "windows": for_windows.build, "macos": for_macos.build}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=[*INSTALLERS, "wheel"])
    parser.add_argument(
        "--model", type=Path, metavar="DIR_OR_ZIP", help="the speech model for an installer; downloaded if left out"
    )
    args = parser.parse_args()
    if args.model and not args.model.exists():
        raise Failure(f"There is no {args.model}. Name a Vosk model's folder or zip.")
    file = for_pip.build() if args.target == "wheel" else INSTALLERS[args.target](args.model and args.model.resolve())
    print(f"Built {file} ({file.stat().st_size / 1e6:.1f} MB)")


if __name__ == "__main__":
    sys.exit(run_script(main))
