"""Copy the licence files of this Python, and of every package installed in it, into a folder."""

import re
import shutil
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

_LICENCE = re.compile(r"(licen[cs]e|copying|notice)(?!.*\.pyc?$)", re.IGNORECASE)
_NOT_BUNDLED = {"altgraph", "gmassist", "macholib", "pefile", "pip", "setuptools", "wheel"}


def gather(folder: Path) -> None:
    folder.mkdir(parents=True)
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    shutil.copyfile(next(file for place in places for file in place.glob("LICENSE*.txt")), folder / "Python.txt")
    index = [f"Python {sys.version.split()[0]}"]
    for package in sorted(metadata.distributions(), key=lambda package: package.name.lower()):
        if package.name in _NOT_BUNDLED:
            continue
        index.append(f"{package.name} {package.version}")
        if files := [file for file in package.files or () if _LICENCE.match(file.name)]:
            texts = (f"==== {file} ====\n\n".encode() + file.read_binary() for file in files)
            (folder / f"{package.name}.txt").write_bytes(b"\n\n".join(texts))
    (folder / "VERSIONS.txt").write_text("\n".join(index) + "\n", encoding="utf-8")


if __name__ == "__main__":
    gather(Path(sys.argv[1]))
