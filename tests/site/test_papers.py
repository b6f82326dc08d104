import pytest
from selectolax.lexbor import LexborHTMLParser

LESSON = """
---
minutes: 7
objectives: [Call a curve.]
---
# Falling

Some background.

{% set loss = recording("demo").run("a").loss %}
{% call predict("way", "Which way?",
  option("up", "Rises", "Steps go down."), option("down", "Falls", "It learns.", right=true)) %}
{{ player("run", chart(line(loss, "Loss"), x="Step", y=axis("Loss", 0, 2)), result="It ends low.") }}

The finding, in prose.

### By hand

A formula to use.

{{ answer("sum", number("What is 6 × 7?", 42, why="Six sevens.")) }}
{{ hints("First", "Second", "Third", "The working.", counting="sum") }}
{% endcall %}

{% call(n) check("doubles", range(101, 110)) %}
{{ number("Double " ~ n, 2 * n) }}
{% endcall %}

{{ takeaway("line", "A suggested line.") }}

## Where next

Elsewhere.
"""


@pytest.fixture
def papers(course):
    teachers = course.build('{{ listing("teachers") }}', falling=LESSON)
    links = {link.text(): link.attrs["href"] for link in teachers.css("main .ctc-card div a")}
    return {
        name: LexborHTMLParser((course.site / href / "index.html").read_text(encoding="utf-8")).css_first("main")
        for name, href in links.items()
    }


def test_a_worksheet_asks_everything_and_answers_nothing(papers):
    sheet = papers["Worksheet"]
    for asked in "Some background.", "Which way?", "Rises", "A formula to use.", "What is 6 × 7?", "Double 10":
        assert asked in sheet.text()
    for hidden in "It learns.", "It ends low.", "The finding", "42", "The working.", "A suggested line.", "Elsewhere":
        assert hidden not in sheet.text()


def test_a_worksheet_has_axes_and_no_curve(papers):
    assert papers["Worksheet"].css(".ctc-guides text")
    assert not papers["Worksheet"].css(".ctc-plot path")
    assert papers["Answer key"].css(".ctc-plot path")


def test_the_key_answers_the_same_tasks_in_the_same_order(papers):
    asked, answered = (
        [each.text() for each in paper.css(".ctc-task :is(legend, .ctc-question)")] for paper in papers.values()
    )
    assert asked == answered
    assert len(papers["Worksheet"].css(".ctc-task")) == len(papers["Answer key"].css(".ctc-task")) == 6
    key = papers["Answer key"].text()
    for answer in "Falls", "It learns.", "It ends low.", "The answer is 42.", "The working.":
        assert answer in key
    assert f"The answer is {2 * int(asked[-1].split()[-1])}." in key
    assert "Rises" not in key


def test_the_teachers_page_lists_objectives_needs_and_time(course):
    later = "---\nobjectives: [Go further.]\nneeds: [falling.md]\n---\n# Later"
    cards = course.build('{{ listing("teachers") }}', falling=LESSON, later=later).css("main .ctc-card")
    assert all(words in cards[0].text() for words in ("Falling", "7 min", "Call a curve.", "no other lesson"))
    assert "Needs Falling." in cards[1].text()
