"""The package for Debian and Ubuntu."""

import re
import shutil
from pathlib import Path

import trial
from bundle import Freezer
from for_pip import SYSTEM_LIBRARIES
from fresh_root import USER_HOME, Root, fresh_root
from workshop import (
    BUILD,
    HERE,
    ROOT,
    SUMMARY,
    VERSION,
    apt_install,
    built,
    emptied,
    make_venv,
    output,
    require,
    run,
    step,
)

_LARGEST_BYTES = 120_000_000
_WORK = BUILD / "deb"
_FOLDER = "opt/gmassist"
_DESKTOP_FILES = {
    "usr/share/applications/gmassist.desktop": HERE / "debian/gmassist.desktop",
    "usr/share/mime/packages/gmassist.xml": HERE / "debian/gmassist.xml",
    "usr/share/icons/hicolor/scalable/apps/gmassist.svg": ROOT / "ui/gmassist_ui/icons/app.svg",
    "usr/share/doc/gmassist/copyright": ROOT / "LICENSE",
    "usr/share/doc/gmassist/NOTICE.md": ROOT / "NOTICE.md",
}


def build(model: Path | None) -> Path:
    apt_install("binutils", "dpkg-dev", "libwayland-client0", "libwayland-cursor0", *SYSTEM_LIBRARIES)
    freezer = Freezer(make_venv(_WORK / "venv"), _WORK)
    folder = freezer.freeze(pins={}) / "gmassist"
    freezer.furnish(folder, folder / "gmassist", model)

    step("Packing")
    tree = emptied(_WORK / "tree")
    folder.rename(_place(tree, _FOLDER))
    _place(tree, "usr/bin/gmassist").symlink_to(f"/{_FOLDER}/gmassist")
    for name, source in _DESKTOP_FILES.items():
        shutil.copyfile(source, _place(tree, name))
    control = (HERE / "debian/control").read_text(encoding="utf-8")
    _place(tree, "DEBIAN/control").write_text(
        control.format(
            version=VERSION,
            summary=SUMMARY,
            architecture=_architecture(),
            kibibytes=run("du", "--summarize", "--block-size=1K", tree).split()[0],
            libraries=_linked_packages(tree / _FOLDER),
        ),
        encoding="utf-8",
    )
    run("chmod", "--recursive", "u+rwX,go=rX,a-s", tree)
    package = output(_name())
    run("dpkg-deb", "--root-owner-group", "-Zxz", "-z2", "--build", tree, package)  # level 6 takes minutes
    return package


def check() -> None:
    package = built(_name(), "deb")
    require(package.stat().st_size <= _LARGEST_BYTES, f"The package is over {_LARGEST_BYTES // 10**6} MB.")
    with fresh_root() as root, trial.screen() as display:
        shutil.copyfile(package, root.folder / "srv/gmassist.deb")
        root.apt_get("install", "/srv/gmassist.deb")
        require(not list(root.folder.glob("usr/bin/python*")), "The root has a Python, which spoils the test.")
        app = root.app("gmassist", display)
        trial.plays_every_game(app)
        trial.hears(app)
        trial.speaks(app)
        trial.opens_window(app, display)
        _joins_the_desktop(root)

        users_files = trial.contents(app.folder)
        _upgrade(root)
        trial.remembers_the_campaign(app)
        users_files.pop(app.folder / "script.txt")
        root.apt_get("purge", "gmassist")
        left = [name for name in (_FOLDER, "usr/bin/gmassist", *_DESKTOP_FILES) if (root.folder / name).exists()]
        require(not left, f"Removal left {left}.")
        require(users_files.items() <= trial.contents(app.folder).items(), "The user's files have changed.")

        step("The unpacked folder runs from anywhere")
        (root.folder / "srv/next" / _FOLDER).rename(app.folder / "Jeux de rôle")
        moved = root.app(f"{USER_HOME}/Jeux de rôle/gmassist", display)
        trial.hears(moved)
        trial.opens_window(moved, display)


def _joins_the_desktop(root: Root) -> None:
    root.apt_get("install", "desktop-file-utils", "shared-mime-info")
    step("The desktop knows the menu entry and the file type")
    root.run("desktop-file-validate", "/usr/share/applications/gmassist.desktop")
    for index, entry in {
        "mime/globs2": "application/x-gmassist-campaign:*.gmassist",
        "applications/mimeinfo.cache": "application/x-gmassist-campaign=gmassist.desktop",
    }.items():
        require(entry in (root.folder / "usr/share" / index).read_text(encoding="utf-8"), f"{index} lacks {entry}.")


def _upgrade(root: Root) -> None:
    """To the same files under a later version, which stay unpacked in /srv/next."""
    root.run("dpkg-deb", "--raw-extract", "/srv/gmassist.deb", "/srv/next")
    root.run("sed", "--in-place", "/^Version:/s/$/+1/", "/srv/next/DEBIAN/control")
    root.run("dpkg-deb", "-Znone", "--build", "/srv/next", "/srv/next.deb")
    root.apt_get("install", "/srv/next.deb")
    require(root.run("dpkg-query", "--show", "gmassist").split()[1] == f"{VERSION}+1", "It was not upgraded.")


def _linked_packages(folder: Path) -> str:
    """The Depends entries for the system's libraries that the bundle links to, read from its binaries."""
    files = [file for file in folder.rglob("*") if re.search(r"\.so\b", file.name) and not file.is_symlink()]
    _place(_WORK, "debian/control").touch()  # dpkg-shlibdeps insists on one
    private = {f"-l{file.parent}" for file in files}
    found = run("dpkg-shlibdeps", "-O", "--ignore-missing-info", *private, folder / "gmassist", *files, cwd=_WORK)
    # Some libraries ask for the builder's version whatever is used of them, which would shut out Ubuntu 22.04.
    entries = found.strip().removeprefix("shlibs:Depends=").split(", ")
    return ", ".join(entry if entry.startswith(("libc6", "libstdc++")) else entry.split()[0] for entry in entries)


def _place(tree: Path, name: str) -> Path:
    (tree / name).parent.mkdir(parents=True, exist_ok=True)
    return tree / name


def _architecture() -> str:
    return run("dpkg", "--print-architecture").strip()


def _name() -> str:
    return f"gmassist_{VERSION}_{_architecture()}.deb"
