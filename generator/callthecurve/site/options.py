"""The plugin's options in mkdocs.yml, which also tell the command line where a course keeps its files."""

from pathlib import Path

from mkdocs.config import Config, load_config
from mkdocs.config import config_options as option
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException

from callthecurve.errors import CourseError
from callthecurve.recording.shelf import Shelf


class Options(Config):
    experiments = option.Type(str, default="experiments")
    recordings = option.Type(str, default="recordings")
    record_command = option.Type(str, default="callthecurve record")
    course_theme = option.Type(bool, default=False)
    glossary = option.Type(str, default="glossary.md")


def shelf_in(config: MkDocsConfig) -> Shelf:
    options: Options = config.plugins["callthecurve"].config
    root = Path(config.config_file_path).parent
    return Shelf((root / options.experiments).resolve(), (root / options.recordings).resolve(), options.record_command)


def shelf_of(config_file: Path) -> Shelf:
    if not config_file.is_file():
        raise CourseError(f"There is no {config_file} here. Go to the course's folder, or run: callthecurve new DIR")
    try:
        config = load_config(str(config_file))
    except MkDocsException as error:
        raise CourseError(f"{config_file} cannot be read. {error.message}") from None
    if "callthecurve" not in config.plugins:
        raise CourseError(f"Add 'macros' and 'callthecurve' to the plugins in {config_file}.")
    return shelf_in(config)
