"""A stand-in for a teacher's machine, on which the kit is really built and installed, with no network.

Its Python has none of this environment's packages, bar links to those that a test provides and to what they require.
So a dependency that pyproject.toml forgets is missing there, and PyTorch is never downloaded.
"""

import contextlib
import importlib.metadata
import os
import shutil
import signal
import socket
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from support import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
# pip does not install what is linked, so it writes no script for it.
MKDOCS = "#!/usr/bin/env python\nfrom mkdocs.__main__ import cli\ncli()\n"
needs_a_shell = pytest.mark.skipif(os.name != "posix", reason="follows commands written for a POSIX shell")


class Machine:
    def __init__(self, folder):
        self.folder, self.libraries, tools = folder, folder / "libraries", folder / "tools"
        for each in self.libraries, tools:
            each.mkdir(parents=True)
        (tools / "python3").symlink_to(Path(sys.executable).resolve())
        (tools / "git").symlink_to(shutil.which("git"))
        (tools / "mkdocs").write_text(MKDOCS)
        (tools / "mkdocs").chmod(0o755)
        (folder / ".gitconfig").write_text("[user]\nname = Test\nemail = test@example.org\n")
        self.environment = {
            "HOME": str(folder),
            "PATH": f"{tools}:{os.defpath}",
            "PYTHONPATH": str(self.libraries),
            "NO_MKDOCS_2_WARNING": "1",
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_NO_INDEX": "1",
            # pip reads this one backwards.
            "PIP_NO_BUILD_ISOLATION": "0",
        }
        self.provided = set()
        self.provide("pip", *PROJECT["build-system"]["requires"], *PROJECT["project"]["dependencies"])

    def provide(self, *requirements):
        for wanted in map(Requirement, requirements):
            for extra in {"", *wanted.extras}:
                if (wanted.name, extra) in self.provided:
                    continue
                self.provided.add((wanted.name, extra))
                package = importlib.metadata.distribution(wanted.name)
                for top in {file.partition("/")[0] for file in package.read_text("RECORD").splitlines()}:
                    name = top.partition(",")[0]
                    if name not in ("..", "__pycache__") and not (self.libraries / name).is_symlink():
                        (self.libraries / name).symlink_to(package.locate_file(name))
                needs = map(Requirement, package.requires or [])
                self.provide(
                    *(str(need) for need in needs if not need.marker or need.marker.evaluate({"extra": extra}))
                )

    def copy_of_the_kit(self):
        """What the package is built from, as it stands in this checkout."""
        copy = self.folder / "call-the-curve"
        shutil.copytree(ROOT / "generator", copy / "generator", ignore=shutil.ignore_patterns("__pycache__"))
        for name in "pyproject.toml", "README.md", "LICENSE", ".gitignore":
            shutil.copy(ROOT / name, copy)
        return copy

    def make_venv(self):
        self.run("python3 -m venv --without-pip venv")
        self.environment["PATH"] = f"{self.folder}/venv/bin:{self.environment['PATH']}"

    def run(self, script, within=".", status=0):
        with shell(script, self.folder / within, self.environment) as process:
            printed = process.communicate(timeout=300)[0]
        assert process.returncode == status, printed
        return printed


@contextlib.contextmanager
def shell(script, folder, environment=None):
    """Runs until the script ends or fails. Whatever it started is stopped on leaving."""
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(["bash", "-ec", script], cwd=folder, env=environment, process_group=0, **output) as process:
        try:
            yield process
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def read_until(process, words):
    printed = ""
    for line in process.stdout:
        printed += line
        if words in line:
            return printed
    pytest.fail(f"It ended without printing '{words}':\n{printed}")


def free_address():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return f"127.0.0.1:{probe.getsockname()[1]}"
