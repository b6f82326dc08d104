"""The `callthecurve` command. Each command imports what it needs, so that `--help` is instant."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from callthecurve.errors import CourseError

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)

ConfigFile = Annotated[Path, typer.Option("--config-file", "-f", help="The course's mkdocs.yml.")]


@app.callback()
def main() -> None:
    """Build a course in which learners predict real training runs, then watch them."""


@contextlib.contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except CourseError as error:
        typer.echo(f"Error: {error}", err=True)
        raise typer.Exit(1) from None


@app.command()
def new(folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write the course.")]) -> None:
    """Write a small working course. No file is ever overwritten."""
    from callthecurve.scaffold import start_course

    with plain_errors():
        listed = "".join(f"  {name}\n" for name in start_course(folder))
    typer.echo(f"Wrote a course in {folder}:\n{listed}\nTo see it, go to that folder and run: mkdocs serve")


@app.command()
def record(
    names: Annotated[list[str] | None, typer.Argument(help="Experiments to run. Default: all.")] = None,
    stale: Annotated[bool, typer.Option("--stale", help="Skip those whose recording is up to date.")] = False,
    check: Annotated[bool, typer.Option("--check", help="Train again and compare; write nothing.")] = False,
    config_file: ConfigFile = Path("mkdocs.yml"),
) -> None:
    """Train experiments, check their claims and write their recordings."""
    from rich.progress import MofNCompleteColumn, Progress, SpinnerColumn, TimeElapsedColumn

    from callthecurve.recording.recorder import choose, record_all
    from callthecurve.site.options import shelf_of

    with plain_errors():
        shelf = shelf_of(config_file)
        chosen = choose(shelf, names or [], only_stale=stale)
        if not chosen:
            typer.echo("Every recording is up to date.")
            return
        failed = []
        columns = SpinnerColumn(), *Progress.get_default_columns()[:2], MofNCompleteColumn(), TimeElapsedColumn()
        with Progress(*columns) as progress:
            outcomes = record_all(shelf, chosen, check=check)
            for outcome in progress.track(outcomes, len(chosen), description="Checking" if check else "Recording"):
                report = f"failed. {outcome.fault}" if outcome.fault else f"done in {outcome.seconds:.1f} s"
                progress.console.out(f"{outcome.name}: {report}", highlight=False)
                if outcome.fault:
                    failed.append(outcome.name)
        if failed:
            raise CourseError(f"{', '.join(failed)} failed; what was recorded for them before is unchanged.")


@app.command("import")
def import_(
    log: Annotated[Path, typer.Argument(help="A CSV, TSV, JSON Lines or trainer_state.json file, or an event folder.")],
    name: Annotated[str, typer.Option("--name", help="What lessons will call the recording.")],
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite a recording of that name.")] = False,
    step: Annotated[str | None, typer.Option("--step", help="The column that counts steps, or 'row'.")] = None,
    by: Annotated[list[str] | None, typer.Option("--by", help="A column that tells runs apart.")] = None,
    config_file: ConfigFile = Path("mkdocs.yml"),
) -> None:
    """Turn the log of a real training run into a recording."""
    from callthecurve.logs.importer import import_log
    from callthecurve.logs.report import report
    from callthecurve.logs.table import Layout
    from callthecurve.site.options import shelf_of

    with plain_errors():
        reading = import_log(log, shelf_of(config_file), name, Layout(step, tuple(by or ())), replace=replace)
        typer.echo(report(name, reading))


@app.command()
def pyodide(config_file: ConfigFile = Path("mkdocs.yml")) -> None:
    """Fetch the Python that labs run in the browser. The next build adds it to the site."""
    from callthecurve.lab.fetch import can_precompile, fetch
    from callthecurve.site.options import options_of

    with plain_errors():
        folder = config_file.parent / options_of(config_file).pyodide
        manifest = fetch(folder)
    typer.echo(f"The runtime is in {folder}. A learner downloads {manifest.download / 1e6:.1f} MB.")
    if not can_precompile():
        typer.echo("It will start faster if you run this under Python 3.14, with pyodide-build installed.")
