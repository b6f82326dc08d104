import subprocess
import sys

import pytest

from callthecurve.recording.experiment import perform
from support import BuildFailed

ANSWER = '{{ answer("sum", number("1 + 1?", 2)) }}'


@pytest.mark.parametrize(
    ("markdown", "remedy"),
    [
        ('{{ recording("dmeo") }}', "Did you mean 'demo'?"),
        ('{{ recording("demo").rat }}', "Did you mean 'rate'?"),
        ('{{ recording("demo").run("b") }}', "no run in 'demo' named 'b'"),
        ('{{ recording("demo").run("a").los }}', "Did you mean 'loss'?"),
        ('{{ playr("p") }}', "Did you mean 'player'?"),
        ('{{ recording("demo").run("a").loss.lats }}', "Did you mean 'last'?"),
        ("{% set rate = 1 %}{{ rtae }}", "Did you mean 'rate'?"),
        ('{{ {"rate": 1}.rtae }}', "Did you mean 'rate'?"),
        ("{{ 1|nmu }}", "line 3: There is no filter named 'nmu'. Did you mean 'num'?"),
        ("{% if true %}{{ 1|nmu }}{% endif %}", "line 3: There is no filter named 'nmu'. Did you mean 'num'?"),
        ('{{ table([], [], captoin="") }}', "line 3: There is no argument of table named 'captoin'. Did you mean 'cap"),
        ('{{ option("a", "A", rigth=true) }}', "Did you mean 'right'?"),
        ('{{ listing("lesons") }}', "Did you mean 'lessons'?"),
        ("{{ 1 / 0 }}", "line 3: ZeroDivisionError"),
        ("{{ unclosed", "{% raw %}"),
        (f"{ANSWER}\n\n{ANSWER}", "The ID 'sum' is already used"),
        ('{{ answer("q", choice("Which?", option("a", "A"), option("b", "B"))) }}', "Add right=true"),
        ('{{ answer("q", number("How many?", none)) }}', "has no right answer"),
        ('{{ predict("q", "Which?", option("a", "A"), option("a", "B")) }}', "two options with the ID 'a'"),
        (ANSWER + '\n\n{% call gate("Go", after="smu") %}Text{% endcall %}', "Did you mean 'sum'?"),
        ('{% call(n) check("c", [1, 2]) %}{{ number("?", n) }}{% endcall %}', "drawn from only 2 cases"),
        ('{{ player("p", chart(line(([0, 1], [0, 1])), x="x", y="y"), guess=guess("?", 5)) }}', "off its axis"),
        (r"$\notacommand x$", "notacommand"),
    ],
)
def test_a_fault_stops_the_build_with_the_page_and_the_remedy(course, markdown, remedy):
    with pytest.raises(BuildFailed) as failure:
        course.build("# Home", lesson=f"# Lesson\n\n{markdown}")
    assert "lesson.md" in str(failure.value) and remedy in str(failure.value)


def test_an_id_is_unique_across_pages(course):
    with pytest.raises(BuildFailed, match=r"lesson\.md: The ID 'sum' is already used in index\.md"):
        course.build(ANSWER, lesson=ANSWER)


@pytest.mark.parametrize("fault", ["stale", "missing", "damaged"])
def test_a_bad_recording_stops_the_build_and_names_the_command(course, fault):
    course.write("experiments/fall.py", "def record(book): book.value('peak', 2)")
    course.shelf.write("fall", perform(course.shelf.experiments, "fall").recording)
    page, path = '{{ recording("fall").peak }}', course.shelf.path("fall")
    assert course.build(page).css_first("main p").text() == "2"
    if fault == "stale":
        course.write("experiments/fall.py", "def record(book): book.value('peak', 3)")
    elif fault == "missing":
        path.unlink()
    else:
        path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(BuildFailed, match=rf"index\.md.*'fall' is {fault}.*Run: callthecurve record fall"):
        course.build()


def test_the_command_exits_non_zero_even_without_strict_mode(course):
    course.write("docs/index.md", "{{ 1 / 0 }}")
    command = [sys.executable, "-m", "mkdocs", "build", "--no-strict"]
    result = subprocess.run(command, cwd=course.folder, capture_output=True, text=True)
    assert result.returncode != 0 and "index.md, line 1" in result.stderr
