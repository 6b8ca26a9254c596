"""A new, minimal Debian in a folder, which shows what the builder's own machine would hide."""

import os
import platform
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from trial import App
from workshop import APT_GET, Failure, Word, apt_install, require, run, scratch, step

USER_HOME = "/home/Zoë the GM"
_USER = "1000"
_PATH = "/usr/sbin:/usr/bin:/sbin:/bin"
_CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"
# Every mount and process ends with the command, however the command ends. The shell must stay as
# the first process: one that changes its user is no longer killed with unshare.
_ISOLATED = ("unshare", "--mount", "--pid", "--fork", "--kill-child")
_MOUNT = 'mount -t proc proc "$0/proc" && mount --bind /tmp/.X11-unix "$0/tmp/.X11-unix" && "$@"; exit'


@dataclass(frozen=True)
class Root:
    folder: Path

    def run(self, *command: Word, **variables: str) -> str:
        """As root, with the network."""
        proxies = {name: value for name, value in os.environ.items() if name.lower().endswith("_proxy")}
        environment = {"PATH": _PATH, "HOME": "/root", "DEBIAN_FRONTEND": "noninteractive", **proxies, **variables}
        return run(*self._entrance(), "chroot", self.folder, *command, env=environment)

    def apt_get(self, *words: str) -> None:
        step(f"apt-get {' '.join(words)}")
        self.run(*APT_GET, "--no-install-recommends", "-o", "DPkg::Options::=--force-unsafe-io", *words)

    def pip_install(self, pip: str, requirement: str) -> None:
        """From the builder's package index, trusting what the builder trusts."""
        shutil.copyfile(_CERTIFICATES, self.folder / "etc/builder.crt")
        index = {name: value for name, value in os.environ.items() if name == "PIP_INDEX_URL"}
        self.run(pip, "install", requirement, PIP_CERT="/etc/builder.crt", **index)

    def app(self, program: str, display: str = "") -> App:
        """The program as an ordinary user runs it, with no network."""
        as_user = ("chroot", f"--userspec={_USER}:{_USER}", self.folder, "env", f"--chdir={USER_HOME}")
        environment = {"PATH": _PATH, "HOME": USER_HOME, "LANG": "C.UTF-8", "DISPLAY": display}
        return App([*self._entrance("--net"), *as_user, program], self.folder / USER_HOME[1:], environment)

    def _entrance(self, *options: str) -> tuple[Word, ...]:
        return (*_ISOLATED, *options, "sh", "-c", _MOUNT, self.folder)


@contextmanager
def fresh_root() -> Iterator[Root]:
    """Of the builder's own release, from the builder's own mirror."""
    require(os.geteuid() == 0, "debootstrap and chroot need root. Run this with sudo.")
    apt_install("debootstrap", "ca-certificates")
    release = platform.freedesktop_os_release()["VERSION_CODENAME"]
    with scratch() as folder:
        step(f"Making a fresh {release} root")
        root = Root(folder / "root")
        debootstrap = ("debootstrap", "--variant=minbase", release, root.folder, _mirror(release))
        try:
            run(*_ISOLATED, *debootstrap)
        except Failure as failure:  # unlike apt, it gives up at the first dropped download
            step(f"Trying once more after: {failure}")
            shutil.rmtree(root.folder, ignore_errors=True)
            run(*_ISOLATED, *debootstrap)
        shutil.copyfile("/etc/hosts", root.folder / "etc/hosts")
        for sockets in (Path("/tmp/.X11-unix"), root.folder / "tmp/.X11-unix"):
            run("mkdir", "--parents", "--mode=1777", sockets)
        root.run("useradd", "--uid", _USER, "--create-home", "--home-dir", USER_HOME, "gm")
        root.apt_get("update")
        yield root


def _mirror(release: str) -> str:
    query = ("apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)")
    mirrors = run(*query, f"Release: {release}", "Component: main", "Identifier: Packages").split()
    require(mirrors, f"apt has no source for {release} main.")
    return mirrors[0]
