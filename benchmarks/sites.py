"""Sites to measure: this course, copies of it with more lessons, and a page in stock Material."""

import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).parents[1]
LESSON_FOLDERS = ("learn", "plan")
LESSONS = [
    f"{folder}/{path.stem}/" for folder in LESSON_FOLDERS for path in sorted((ROOT / "docs" / folder).glob("*.md"))
]
# Where a lesson gives or refers to one ID, or a list of them.
_IDS = re.compile(
    r"(?:\b(?:predict|player|lookup|answer|check|takeaway|note|form|marked|recall)\(\s*"
    r"|\bafter=|\bcounting=|\bunless_played=[^(]+\()"
    r'(?:"[^"]+"|\[[^\]]+\])'
)


def build(config_file: Path, site: Path) -> float:
    """Seconds that the command takes."""
    began = time.perf_counter()
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "-q", "-f", config_file, "-d", site], check=True)
    return time.perf_counter() - began


def stock_material(folder: Path) -> Path:
    (folder / "docs").mkdir(parents=True)
    (folder / "docs/index.md").write_text("# A page\n\n" + "Plain text, and nothing else.\n\n" * 40)
    (folder / "mkdocs.yml").write_text("site_name: Stock\ntheme: {name: material, font: false}")
    build(folder / "mkdocs.yml", folder / "site")
    return folder / "site"


def multiplied(folder: Path, times: int) -> Path:
    """The mkdocs.yml of this course with each lesson there `times` times, under IDs of its own."""
    for path in "docs", "recordings", "generator/experiments":
        shutil.copytree(ROOT / path, folder / path)
    config = (ROOT / "mkdocs.yml").read_text(encoding="utf-8")
    for lesson in (lesson.rstrip("/") for lesson in LESSONS):
        source = (ROOT / f"docs/{lesson}.md").read_text(encoding="utf-8")
        for copy in range(1, times):
            (folder / f"docs/{lesson}-{copy}.md").write_text(_with_prefix(source, f"copy-{copy}-"), encoding="utf-8")
        entries = "".join(rf"\1- {lesson}-{copy}.md\n" for copy in range(1, times))
        config = re.sub(rf"(?m)^( *)- {lesson}\.md\n", rf"\g<0>{entries}", config)
    (folder / "mkdocs.yml").write_text(config, encoding="utf-8")
    return folder / "mkdocs.yml"


def _with_prefix(lesson: str, prefix: str) -> str:
    return _IDS.sub(lambda ids: re.sub(r'"([^"]+)"', rf'"{prefix}\1"', ids[0]), lesson)
