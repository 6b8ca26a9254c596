import logging
import os

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

# The same examples on every run, and no deadline: speed is measured in benchmarks/.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def scratch_home(tmp_path_factory, monkeypatch):
    """No test touches the real settings, library or campaigns."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("GMASSIST_HOME", str(home))
    return home


@pytest.fixture(autouse=True)
def no_faults_in_rules(request):
    """`Game` turns an exception in a rule into a refusal. In a test it is a failure, unless marked `faulty`."""
    faults = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = faults.append
    logger = logging.getLogger("gmassist.game")
    logger.addHandler(handler)
    yield
    logger.removeHandler(handler)
    if faults and not request.node.get_closest_marker("faulty"):
        raise AssertionError(faults[0].getMessage()) from faults[0].exc_info[1]
