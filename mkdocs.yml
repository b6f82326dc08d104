site_name: Call the Curve
site_description: Learn how neural networks train. Say what a real run will do, then watch it.
site_url: !ENV [SITE_URL, ""]
strict: true

theme:
  name: material

plugins:
  - macros
  - callthecurve:
      experiments: generator/experiments
      record_command: nox -s record --
      course_theme: true

markdown_extensions:
  - admonition
  - attr_list
  - md_in_html
  - pymdownx.arithmatex:
      generic: true
  - pymdownx.details
  - pymdownx.superfences

validation:
  anchors: warn
  unrecognized_links: warn

nav:
  - Home: index.md
  - How a network learns:
      - learn/how-a-model-learns.md
      - learn/overfitting.md
      - learn/threes-and-sevens.md
      - learn/choosing-a-size.md
      - learn/backpropagation.md
      - learn/initialisation-and-batches.md
  - Before you train:
      - plan/rule-or-model.md
      - plan/define-the-job.md
      - plan/baselines.md
      - plan/first-hundred-examples.md
      - plan/the-split.md
      - plan/the-sheet.md
  - Practice:
      - clinic/index.md
      - clinic/atlas.md
      - review.md
      - lab.md
  - progress.md
  - glossary.md
  - teachers.md
  - Make your own course:
      - manual/index.md
      - manual/tutorial.md
      - manual/macros.md
      - manual/experiments.md
      - manual/training.md
      - manual/clinic.md
      - manual/importing.md
      - manual/lab.md
      - manual/recordings.md
      - manual/hosting.md
      - manual/phones.md
      - manual/figures.md
      - manual/architecture.md
