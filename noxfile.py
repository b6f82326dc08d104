"""Everything a maintainer runs. Each session installs what it needs, as pyproject.toml lists it."""

import shutil
import sys
from pathlib import Path

import nox

nox.needs_version = ">=2025.2.9"
nox.options.sessions = ["lint", "test"]
nox.options.reuse_existing_virtualenvs = True

PROJECT = nox.project.load_toml("pyproject.toml")
QUIET_MATERIAL = {"NO_MKDOCS_2_WARNING": "1"}


def install(session: nox.Session, *groups: str, kit: bool = True) -> None:
    if "torch" in groups and sys.platform == "linux":
        # PyPI's build for Linux brings gigabytes of CUDA that no experiment uses.
        torch = nox.project.dependency_groups(PROJECT, "torch")
        session.install(*torch, "--no-deps", "--retries=1", "--index-url=https://download.pytorch.org/whl/cpu")
    session.install(*(["-e", "."] if kit else []), *nox.project.dependency_groups(PROJECT, *groups))
    if "node" in groups:
        session.run_install("npm", "install", "--no-package-lock", "--no-audit", "--no-fund", silent=True)
    if "test" in groups and not shutil.which("chromium"):
        session.run_install("playwright", "install", "chromium")


@nox.session
def lint(session: nox.Session) -> None:
    """Lint the Python, and lint and type-check the JavaScript."""
    install(session, "lint", "node", kit=False)
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("npm", "run", "--silent", "lint")


@nox.session
def test(session: nox.Session) -> None:
    """Type-check the Python, then run the tests. Arguments go to pytest."""
    install(session, "torch", "experiments", "types", "test", "node")
    session.run("mypy")
    session.run("lint-imports", env={"PYTHONPATH": "generator"})
    if not Path(".cache/pyodide").exists():
        # With no network, the tests that need the lab's runtime are skipped by name.
        session.run("callthecurve", "pyodide", success_codes=[0, 1])
    session.run("pytest", *session.posargs or ["--numprocesses=auto", "--dist=loadfile"])


@nox.session
def browsers(session: nox.Session) -> None:
    """Work through the course in Firefox and WebKit. docs/manual/phones.md says what to install."""
    install(session, "test", "browsers")
    session.run("pytest", "tests/engines", *session.posargs)


@nox.session
def record(session: nox.Session) -> None:
    """Train the experiments and write recordings/. Takes names, --stale and --check."""
    install(session, "torch", "experiments")
    session.run("callthecurve", "record", *session.posargs)


@nox.session(python="3.14" if shutil.which("python3.14") else None)
def pyodide(session: nox.Session) -> None:
    """Fetch the lab's runtime into .cache/, precompiled if Python 3.14 is at hand."""
    install(session, "pyodide")
    session.run("callthecurve", "pyodide")


@nox.session
def build(session: nox.Session) -> None:
    """Build the course into site/."""
    install(session)
    session.run("mkdocs", "build", *session.posargs, env=QUIET_MATERIAL)


@nox.session
def serve(session: nox.Session) -> None:
    """Build the course, serve it, and refresh it after each edit."""
    install(session)
    session.run("mkdocs", "serve", "--livereload", *session.posargs, env=QUIET_MATERIAL)


@nox.session
def bundle(session: nox.Session) -> None:
    """Build site_js/ into the scripts and styles that the kit ships."""
    install(session, "node", kit=False)
    session.run("npm", "run", "--silent", "bundle")


@nox.session
def bench(session: nox.Session) -> None:
    """Print each timed budget beside its baseline. Takes the names of modules in benchmarks/."""
    install(session, "torch", "experiments", "test")
    session.run("python", "-m", "benchmarks", *session.posargs, env={**QUIET_MATERIAL, "PYTHONPATH": "generator"})
