"""What every build and install test needs: the project's folders, and ways to run and install tools."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
BUILD = ROOT / "build"
DIST = ROOT / "dist"
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
VERSION: str = PYPROJECT["project"]["version"]
SUMMARY: str = PYPROJECT["project"]["description"]

APT_GET = ("apt-get", "--yes", "-o", "Acquire::Retries=5", "-o", "DPkg::Lock::Timeout=300")
_LONGEST_STEP_SECONDS = 1800

Word = str | Path


class Failure(Exception):
    """Ends the script with this message."""


def run_script(main: Callable[[], None]) -> str | None:
    """The argument for `sys.exit`."""
    os.umask(0o022)  # every user must be able to read what is packed
    try:
        main()
    except Failure as failure:
        return f"FAILED: {failure}"
    return None


def step(text: str) -> None:
    print(f"- {text}", flush=True)


def require(condition: object, fault: str) -> None:
    if not condition:
        raise Failure(fault)


def run(
    *command: Word, env: Mapping[str, str] | None = None, cwd: Path | None = None, statuses: tuple[int, ...] = (0,)
) -> str:
    """The command's standard output. All that it printed is shown only if it fails."""
    line = shlex.join(map(str, command))
    try:
        done = subprocess.run(command, env=env, cwd=cwd, input=b"", capture_output=True, timeout=_LONGEST_STEP_SECONDS)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Failure(f"{line}\n{error}") from error
    out, errors = (stream.decode(errors="replace") for stream in (done.stdout, done.stderr))
    require(
        done.returncode in statuses, f"{line}\nended with status {done.returncode}:\n{out[-4000:]}\n{errors[-4000:]}"
    )
    return out


def apt_install(*packages: str) -> None:
    require(shutil.which("apt-get"), "This needs Debian or Ubuntu.")
    listing = run("dpkg-query", "--show", "--showformat", "${db:Status-Status} ${Package}\n").splitlines()
    if missing := [package for package in packages if f"installed {package}" not in listing]:
        step(f"Installing {', '.join(missing)}")
        apt_get = (*(["sudo"] if os.geteuid() else []), "env", "DEBIAN_FRONTEND=noninteractive", *APT_GET)
        run(*apt_get, "update", statuses=(0, 100))  # an unrelated source may be out of reach
        run(*apt_get, "install", "--no-install-recommends", *missing)


def make_venv(folder: Path) -> Path:
    """The environment's Python. One that is there already is kept."""
    if sys.platform == "linux" and sys.base_prefix == "/usr":  # Debian splits these off its Python
        apt_install("python3-venv", f"libpython3.{sys.version_info.minor}")
    if not (folder / "bin/pip").exists():
        run(sys.executable, "-m", "venv", folder)
    return folder / "bin/python"


def emptied(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder


def output(name: str) -> Path:
    DIST.mkdir(exist_ok=True)
    (DIST / name).unlink(missing_ok=True)
    return DIST / name


def built(name: str, target: str) -> Path:
    require((DIST / name).exists(), f"There is no dist/{name}. Run: python3 packaging/build.py {target}")
    return DIST / name


@contextmanager
def scratch() -> Iterator[Path]:
    """A folder outside the checkout."""
    with tempfile.TemporaryDirectory(prefix="gmassist-check-") as folder:
        yield Path(folder)
