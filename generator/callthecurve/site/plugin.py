"""The MkDocs plugin: the order in which the kit's parts meet a build."""

import functools
import re
from pathlib import Path
from typing import Any

import jinja2
from mkdocs.config.config_options import ExtraScriptValue
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from callthecurve.errors import CourseError
from callthecurve.lab.runtime import Runtime
from callthecurve.site import faults, offline, papers, search, theme, weave
from callthecurve.site.assets import Assets
from callthecurve.site.build import Build
from callthecurve.site.macros import FILTERS, MACROS
from callthecurve.site.macros.labs import lab
from callthecurve.site.macros.recordings import RecordingView
from callthecurve.site.macros.snippets import code
from callthecurve.site.options import Options, shelf_in

# Hooks with this priority run after the macros plugin's, whichever of the two mkdocs.yml lists first.
AFTER_MACROS = -50


class CoursePlugin(BasePlugin[Options]):
    @event_priority(AFTER_MACROS)
    def on_config(self, config: MkDocsConfig) -> None:
        if "macros" not in config.plugins:
            raise PluginError("The callthecurve plugin needs the macros plugin. Add '- macros' to the plugins.")
        shelf = shelf_in(config)
        recording = functools.cache(lambda name: RecordingView(name, shelf.read_fresh(name)))
        macros = MACROS | {"recording": recording, "code": functools.partial(code, shelf.experiments)}
        try:
            self.runtime = Runtime.at(Path(config.config_file_path).parent / self.config.pyodide)
        except CourseError as error:
            raise PluginError(str(error)) from None
        macros["lab"] = functools.partial(lab, shelf.experiments, self.runtime)
        pages: jinja2.Environment = config.plugins["macros"].env  # type: ignore[attr-defined]
        # A site's own macros keep their names.
        pages.globals.update(macros | pages.globals)
        pages.filters.update(FILTERS | pages.filters)
        self.macro_faults = faults.catch_macro_faults(pages)

        self.build = Build(config.site_name, Assets())
        if self.config.course_theme:
            theme.install(config)
            self.inventory = offline.Inventory(Path(config.site_dir), self.build.assets)
        else:
            script = ExtraScriptValue(f"{self.build.assets.bundle}/course.js")
            script.type = "module"
            config.extra_javascript.append(script)
            config.extra_css.insert(0, f"{self.build.assets.bundle}/course.css")

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        if not self.config.course_theme:
            return files
        self.search = search.page_among(files, config)
        used = [file for file in files if not theme.is_unused(file.src_dir)]
        return Files([offline.manifest(config), *used, self.search])

    def on_nav(self, nav: Navigation, /, **_: Any) -> None:
        self.build.course.order = nav.pages

    def _count_lines(self, markdown: str, /, **_: Any) -> None:
        self.markdown_lines = markdown.count("\n")

    @event_priority(AFTER_MACROS)
    def _lift_html(self, markdown: str, /, *, page: Page, **_: Any) -> str:
        if self.macro_faults:
            raise faults.explain(self.macro_faults.pop(), page, self.markdown_lines)
        markdown, self.stretches = weave.unweave(markdown)
        return markdown

    on_page_markdown = CombinedEvent(event_priority(50)(_count_lines), _lift_html)

    @event_priority(50)
    def on_page_content(self, html: str, /, *, page: Page, **_: Any) -> str:
        html = weave.reweave(html, self.stretches)
        with faults.blaming(page):
            html = self.build.read(page, theme.with_scrollers(html) if self.config.course_theme else html)
        page.present_anchor_ids = (page.present_anchor_ids or set()) | {*re.findall(r' id="([^"]+)"', html)}
        return html

    def on_env(self, env: jinja2.Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        glossary = files.get_file_from_path(self.config.glossary)
        pages = [file.page for file in files.documentation_pages() if file.page and file.page.content is not None]
        terms = glossary.page if glossary else None
        if self.config.course_theme and self.search.page:
            self.build.index_for(self.search.page, pages, terms)
            env.globals["search_url"] = self.search.url
        self.build.finish(pages, terms)
        for path, content in self.build.assets.files.items():
            files.append(File.generated(config, path, content=content))
        if self.runtime:
            for source in self.runtime.files:
                files.append(File.generated(config, f"{self.runtime.address}/{source.name}", abs_src_path=str(source)))
        for lesson in self.build.course.lessons.values():
            for path, html in papers.files(lesson, self.build.parts[lesson.page.url], config.theme["language"]):
                files.append(File.generated(config, path, content=html))
        env.globals |= {"course_bundle": self.build.assets.bundle, "nearby": theme.nearby}

    def on_post_page(self, output: str, /, *, page: Page, **_: Any) -> str:
        if not self.config.course_theme:
            return output
        lazy_html, is_lesson = self.build.lazy_html(page), page.file.src_uri in self.build.course.lessons
        return self.inventory.stamped(theme.with_styles(output, lazy_html), lazy_html, page.url, is_lesson)

    def on_post_template(self, output: str, /, **_: Any) -> str:
        return theme.with_styles(output) if self.config.course_theme else output

    def on_post_build(self, **_: Any) -> None:
        if self.config.course_theme:
            self.inventory.write()

    def on_serve(self, server: LiveReloadServer, /, *, config: MkDocsConfig, **_: Any) -> None:
        shelf = shelf_in(config)
        # Only a folder that exists can be watched for the course's first recording.
        shelf.recordings.mkdir(parents=True, exist_ok=True)
        for folder in shelf.recordings, shelf.experiments:
            if folder.is_dir():
                server.watch(str(folder))
