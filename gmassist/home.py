"""Where a user's settings, library, models and campaigns are kept."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """The per-user folder. It may not exist yet."""
    if chosen := os.environ.get("GMASSIST_HOME"):
        return Path(chosen).expanduser()
    return platformdirs.user_data_path("gmassist", appauthor=False)


def campaigns_folder() -> Path:
    """Where a campaign goes unless the user names a file."""
    return home() / "campaigns"
