import pytest

from tests.audio_rig import model, no_audio, virtual_audio  # noqa: F401


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder = tmp_path / "home"
    monkeypatch.setenv("GMASSIST_HOME", str(folder))
    return folder
