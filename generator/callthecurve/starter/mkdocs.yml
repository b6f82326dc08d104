site_name: My course
# The Pages workflow sets this to the address where the course is published.
site_url: !ENV [SITE_URL, ""]
strict: true

theme:
  name: material

plugins:
  - macros
  - callthecurve:
      course_theme: true

markdown_extensions:
  - admonition
  - pymdownx.arithmatex:
      generic: true
  - pymdownx.superfences

validation:
  anchors: warn
