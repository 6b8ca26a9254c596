"""Compare how long two gmassist programs take to put a campaign's window on the screen."""

import argparse
import os
import statistics
import sys
import time
from pathlib import Path

import trial
from workshop import ROOT, run_script, scratch

_STARTS = 9


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="the gmassist of a checkout's virtual environment")
    parser.add_argument("installed", type=Path, help="such as /usr/bin/gmassist")
    args = parser.parse_args()
    with scratch() as home, trial.screen() as display:
        environment = {**os.environ, "GMASSIST_HOME": str(home), "DISPLAY": display, "QT_QPA_PLATFORM": "xcb"}
        apps = [trial.App([program.absolute()], home, environment) for program in (args.source, args.installed)]
        example = (ROOT / "gmassist/rulesets/starfinder/example.txt").read_text(encoding="utf-8")
        apps[0].type(example, "--campaign", trial.CAMPAIGN)
        # In turns, so that both meet the same load. The first pair only warms the caches.
        pairs = [[_seconds(app, display) for app in apps] for _ in range(1 + _STARTS)][1:]
    source, installed = map(statistics.median, zip(*pairs, strict=True))
    print(f"Median of {_STARTS}: source {source:.2f} s, installed {installed:.2f} s, ratio {installed / source:.2f}")


def _seconds(app: trial.App, display: str) -> float:
    time.sleep(0.5)  # for the last window and its child processes to go
    start = time.perf_counter()
    with trial.window(app, display):
        return time.perf_counter() - start


if __name__ == "__main__":
    sys.exit(run_script(main))
