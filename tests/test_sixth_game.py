"""A game in a package of its own, installed by pip and found through the entry point."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

TESTS = Path(__file__).parent
RUN = [sys.executable, "-m", "gmassist_ui.main", "run", "--json"]


@pytest.fixture(scope="module")
def with_the_game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sixth")
    source = shutil.copytree(TESTS / "tiny_game", folder / "source")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-build-isolation"]
    subprocess.run([*pip, "--target", folder / "site", source], check=True)
    return lambda: {**os.environ, "PYTHONPATH": str(folder / "site")}


def test_it_is_played_saved_and_left_untouched_once_it_is_gone(with_the_game, tmp_path):
    campaign = tmp_path / "coins.gmassist"
    command = [*RUN, "--campaign", campaign, "--ruleset", "coinflip", "--dice", "d2:2,2,2,1,1,1"]
    script = b"add player Pip with Wits +2\nPip rolls Wits versus eleven\n"
    done = subprocess.run(command, input=script, capture_output=True, env=with_the_game(), check=True)
    assert json.loads(done.stdout.splitlines()[-1])["rolls"] == [{"total": 11, "outcome": "success"}]

    saved = campaign.read_bytes()
    without = subprocess.run([*RUN, "--campaign", campaign], input=b"undo", capture_output=True)
    assert without.returncode == 2 and "“coinflip” is not installed" in without.stderr.decode()
    assert campaign.read_bytes() == saved


def test_it_inherits_the_contract_test(with_the_game):
    pytest_command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "-k", "coinflip"]
    done = subprocess.run([*pytest_command, TESTS / "test_contract.py"], capture_output=True, env=with_the_game())
    assert done.returncode == 0, done.stdout.decode()
