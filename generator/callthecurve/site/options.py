"""The plugin's options in mkdocs.yml, which also tell the command line where a course keeps its files."""

import itertools
from pathlib import Path
from typing import Any

from mkdocs.config import Config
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
    pyodide = option.Type(str, default=".cache/pyodide")
    glossary = option.Type(str, default="glossary.md")


def shelf_in(config: MkDocsConfig) -> Shelf:
    return _shelf(Path(config.config_file_path), config.plugins["callthecurve"].config)


def shelf_of(config_file: Path) -> Shelf:
    return _shelf(config_file, options_of(config_file))


def options_of(config_file: Path) -> Options:
    """Reads the plugin's options alone, since loading the site's plugins would take a second."""
    if not config_file.is_file():
        raise CourseError(f"There is no {config_file} here. Go to the course's folder, or run: callthecurve new DIR")
    config, options = MkDocsConfig(str(config_file)), Options()
    try:
        with config_file.open("rb") as file:
            config.load_file(file)
        options.load_dict(_plugins(config)["callthecurve"] or {})
    except MkDocsException as error:
        raise CourseError(f"{config_file} cannot be read. {error.message}") from None
    except KeyError:
        raise CourseError(f"Add 'macros' and 'callthecurve' to the plugins in {config_file}.") from None
    for name, fault in itertools.chain(*options.validate()):
        raise CourseError(f"In {config_file}, the callthecurve plugin's option '{name}' is wrong. {fault}")
    return options


def _plugins(config: MkDocsConfig) -> dict[str, Any]:
    """Each plugin's options as written: in a mapping, or in a list of names and mappings."""
    listed = config["plugins"] if isinstance(config["plugins"], list) else [config["plugins"]]
    entries = (entry if isinstance(entry, dict) else {str(entry): None} for entry in listed)
    return {name: options for entry in entries for name, options in entry.items()}


def _shelf(config_file: Path, options: Options) -> Shelf:
    root = config_file.parent
    return Shelf((root / options.experiments).resolve(), (root / options.recordings).resolve(), options.record_command)
