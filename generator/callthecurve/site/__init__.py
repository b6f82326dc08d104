"""The MkDocs plugin: macros, templates and the theme."""
