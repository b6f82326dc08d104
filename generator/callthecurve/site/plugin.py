"""The MkDocs plugin."""

from mkdocs.plugins import BasePlugin

from callthecurve.site.options import Options


class CoursePlugin(BasePlugin[Options]):
    pass
