import contextlib
import hashlib
import http.server
import shutil
import sys
import threading
import zipfile
from pathlib import Path

import pytest

from gmassist.errors import Unavailable
from gmassist.hearing.install import Cancelled, install_model
from gmassist.hearing.model import Manifest, ModelUnavailable, fault_of, find_model
from gmassist.settings import Settings
from tests.audio_rig import model_folder


@pytest.fixture(scope="module")
def model_zip(tmp_path_factory):
    file = tmp_path_factory.mktemp("zip") / "model.zip"
    with zipfile.ZipFile(file, "w") as archive:
        for part in model_folder().rglob("*"):
            archive.write(part, Path("some-model", part.relative_to(model_folder())))
    return file


@pytest.fixture
def offer(model_zip, monkeypatch):
    """Makes a manifest whose sources are paths of a server on loopback."""
    data = model_zip.read_bytes()
    bodies = {"/good": data, "/altered": data[:-1] + b"!", "/short": data[:1000], "/long": data + b"more"}

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if self.path in bodies else 404)
            self.end_headers()
            with contextlib.suppress(ConnectionError):
                self.wfile.write(bodies.get(self.path, b""))

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        root = f"http://127.0.0.1:{server.server_port}"
        checksum = hashlib.sha256(data).hexdigest()
        yield lambda *paths: Manifest("test", "MIT", len(data), checksum, tuple(root + path for path in paths))
        server.shutdown()


@pytest.fixture
def unchosen(monkeypatch):
    model_folder()  # found while GMASSIST_MODEL still stands
    monkeypatch.delenv("GMASSIST_MODEL", raising=False)


def test_the_second_source_stands_in_for_a_bad_first(offer, home, unchosen):
    seen = []
    folder = install_model(on_progress=seen.append, offer=offer("/altered", "/good"))
    assert find_model(Settings()) == folder
    assert list(home.iterdir()) == [folder]
    downloads = [progress for progress in seen if progress.stage.startswith("Downloading")]
    assert downloads[0].done == 0 and downloads[-1].done == downloads[-1].total


def test_every_failed_source_is_explained(offer, home):
    with pytest.raises(Unavailable, match=r"Not Found.*cut short.*checksum.*checksum.*model install ZIP"):
        install_model(offer=offer("/gone", "/short", "/altered", "/long"))
    assert not list(home.iterdir())


def test_cancelling_leaves_nothing_behind(offer, home):
    cancel = threading.Event()
    with pytest.raises(Cancelled):
        install_model(None, lambda progress: progress.done and cancel.set(), cancel, offer("/good"))
    assert not list(home.iterdir())


def test_a_model_that_crashes_does_not_replace_one_that_works(model_zip, tmp_path):
    shutil.unpack_archive(model_zip, tmp_path / "unzipped")
    installed = install_model(tmp_path / "unzipped")
    graph = tmp_path / "unzipped/some-model/graph/HCLr.fst"
    whole = graph.read_bytes()
    graph.write_bytes(whole[:1000])
    with pytest.raises(Unavailable, match="does not load"):
        install_model(tmp_path / "unzipped")
    assert (installed / "graph/HCLr.fst").read_bytes() == whole


def test_a_path_outside_ascii_works(model_zip, tmp_path, monkeypatch):
    monkeypatch.setenv("GMASSIST_HOME", str(tmp_path / "Zoë の"))
    assert fault_of(install_model(model_zip)) is None


def test_what_is_no_model_is_named(model_zip, tmp_path):
    (tmp_path / "cut.zip").write_bytes(model_zip.read_bytes()[:5000])
    (tmp_path / "photos").mkdir()
    shutil.make_archive(tmp_path / "photos", "zip", tmp_path / "photos")
    causes = {
        "absent": "no file",
        "cut.zip": "damaged",
        "photos": "no Vosk model",
        "photos.zip": "no Vosk model",
    }
    for name, cause in causes.items():
        with pytest.raises(Unavailable, match=cause) as failure:
            install_model(tmp_path / name)
        assert name in str(failure.value)


def outline(folder, graph=("HCLr.fst", "Gr.fst")):
    """A model's list of files, which is all that finding one looks at."""
    for part in ("am/final.mdl", "conf/mfcc.conf", "conf/model.conf", *(f"graph/{name}" for name in graph)):
        (folder / part).parent.mkdir(parents=True, exist_ok=True)
        (folder / part).touch()
    return folder


def test_the_order_in_which_models_are_looked_for(tmp_path, home, monkeypatch, unchosen):
    with pytest.raises(ModelUnavailable, match="gmassist model install"):
        find_model(Settings())
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "app/gmassist"))
    assert outline(tmp_path / "app/model") == find_model(Settings())
    assert outline(home / "model") == find_model(Settings())
    chosen = Settings(model_folder=str(tmp_path / "larger"))
    assert outline(tmp_path / "larger") == find_model(chosen)
    monkeypatch.setenv("GMASSIST_MODEL", str(tmp_path / "named"))
    with pytest.raises(ModelUnavailable, match=r"not a folder.*GMASSIST_MODEL"):
        find_model(chosen)
    assert outline(tmp_path / "named") == find_model(chosen)


def test_a_model_with_a_fixed_vocabulary_is_refused(tmp_path):
    assert "lgraph" in fault_of(outline(tmp_path, graph=["HCLG.fst"]))
