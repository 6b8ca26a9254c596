"""The wheel, and the two ways to install with pip."""

import os
import shutil
from pathlib import Path

import trial
from fresh_root import USER_HOME, fresh_root
from workshop import (
    BUILD,
    PYPROJECT,
    ROOT,
    VERSION,
    apt_install,
    built,
    emptied,
    make_venv,
    output,
    require,
    run,
    scratch,
    step,
)

_NAME = f"gmassist-{VERSION}-py3-none-any.whl"
_PACKAGES: dict[str, str] = PYPROJECT["tool"]["setuptools"]["package-dir"]
_LITTER = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "dist", "venv")

# What docs/installing.md asks a Linux user of pip to install.
SYSTEM_LIBRARIES = (
    *("espeak-ng", "libportaudio2", "libegl1", "libgl1", "libfontconfig1", "libglib2.0-0", "libdbus-1-3"),
    *("libxkbcommon-x11-0", "libxcb-cursor0", "libxcb-icccm4", "libxcb-keysyms1", "libxcb-shape0"),
)


def build() -> Path:
    return Path(shutil.copyfile(make_wheel(), output(_NAME)))


def make_wheel() -> Path:
    """Built from a copy, since setuptools litters the source and packs stale files from its last run."""
    step("Building the wheel")
    work = emptied(BUILD / "wheel")
    source = shutil.copytree(ROOT, work / "source", ignore=_LITTER)
    run(make_venv(BUILD / "venv"), "-m", "pip", "wheel", "--no-deps", "--wheel-dir", work, source)
    shutil.rmtree(source)
    return work / _NAME


def check_wheel(model: Path) -> None:
    wheel = built(_NAME, "wheel")
    apt_install(*SYSTEM_LIBRARIES)
    with scratch() as folder, trial.screen() as display:
        step("Installing the wheel in a new virtual environment")
        python = make_venv(folder / "venv")
        run(python, "-m", "pip", "install", "--constraint", ROOT / "constraints.txt", wheel)
        _has_every_file(folder / "venv", ROOT)
        home = emptied(folder / "home")
        environment = {"PATH": os.defpath, "HOME": str(home), "LANG": "C.UTF-8", "DISPLAY": display}
        app = trial.App([python.with_name("gmassist")], home, environment)
        app.run("model", "install", model)
        trial.plays_every_game(app)
        trial.hears(app)
        trial.speaks(app)
        trial.opens_window(app, display)


def check_git(model: Path) -> None:
    """With no constraints, as a user gets it."""
    with fresh_root() as root:
        root.apt_get("install", "python3-venv", "git")
        step("Installing the last commit from a git URL")
        run("git", "clone", "--no-hardlinks", ROOT, root.folder / "srv/gmassist")
        root.run("python3", "-m", "venv", "/opt/venv")
        root.pip_install("/opt/venv/bin/pip", "git+file:///srv/gmassist")
        _has_every_file(root.folder / "opt/venv", root.folder / "srv/gmassist")
        app = root.app("/opt/venv/bin/gmassist")
        (shutil.copytree if model.is_dir() else shutil.copyfile)(model, app.folder / "download")
        app.run("model", "install", f"{USER_HOME}/download")
        trial.plays_every_game(app)
        trial.hears(app)

        root.apt_get("install", *SYSTEM_LIBRARIES)
        trial.speaks(app)
        with trial.screen() as display:
            trial.opens_window(root.app("/opt/venv/bin/gmassist", display), display)


def _has_every_file(venv: Path, checkout: Path) -> None:
    step("It holds every source and data file")
    (site,) = venv.glob("lib/python*/site-packages")
    missing = [
        f"{folder}/{file}"
        for package, folder in _PACKAGES.items()
        for file in _files_in(checkout / folder)
        if not site.joinpath(*package.split("."), file).exists()
    ]
    require(not missing, f"Not installed: {', '.join(missing)}. See package-data in pyproject.toml.")


def _files_in(folder: Path) -> list[Path]:
    files = (file.relative_to(folder) for file in folder.rglob("*") if file.is_file())
    return [file for file in files if not _LITTER(".", list(file.parts))]
