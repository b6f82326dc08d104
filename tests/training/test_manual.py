import re
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "manual" / "training.md"


def test_the_examples_in_the_manual_run():
    names = {}
    for example in re.findall(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL):
        exec(example, names)
    assert names["losses"][-1] < names["losses"][0]
    assert names["history"]["spread"].steps.tolist() == [0, 5, 10, 15, 20]
