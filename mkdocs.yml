site_name: Call the Curve
site_description: Learn how neural networks train. Say what a real run will do, then watch it.
strict: true

theme:
  name: material

plugins:
  - macros
  - callthecurve:
      experiments: generator/experiments
      record_command: nox -s record --
      course_theme: true
