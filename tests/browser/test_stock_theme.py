"""The kit on a Material site that keeps its own theme and script, with instant navigation on."""

import pytest
from playwright.sync_api import expect

from benchmarks.phone import hosting
from devices import settle
from support import Course, manual_example

CONFIG = """
site_name: An existing site
site_url: {url}
strict: true
theme:
  name: material
  font: false
  features: [navigation.instant]
  palette:
    - {{media: "(prefers-color-scheme: light)", scheme: default}}
    - {{media: "(prefers-color-scheme: dark)", scheme: slate}}
"""
PAGES = {
    "index": "# Home\n\n[Study](unit/one/lesson.md), [see a step](unit/one/lesson.md?play=run&step=45).",
    "glossary": "# Glossary\n\n## Loss\n\nHow wrong it is.",
    "progress": '# Progress\n\n{{ listing("continue") }}\n\n{{ listing("progress") }}\n\n{{ listing("transfer") }}',
    "old": "---\nrender_macros: false\n---\n# Old\n\nWrite {{ name }}.",
    "unit/one/lesson": r"""
        ---
        objectives: [Read a curve.]
        ---
        # Lesson

        The [loss](../../glossary.md#loss) is $\sqrt{x}$. [Jump](?play=run&step=45) or [review](../../progress.md).

        {{ network(layer("In", ["x"]), layer("Out", ["y"], weights=[[1]])) }}

        <div style="height: 1500px"></div>

        {% call predict("way", "Which way?", option("up", "Up", "A spoiler."), option("down", "Down")) %}
        {{ player("run", chart(line(recording("demo").run("a").loss, "Loss"), x="Step", y=axis("Loss", 0, 2)),
          guess=guess("Where will it end?", 0.05), result="Another spoiler.", seconds=0.5) }}
        {% endcall %}

        {% call(n) lookup("square", slider("Number", range(9))) %}Its square is {{ n * n }}.{% endcall %}

        {{ answer("sum", number("1 + 1?", 2)) }}
        """,
}


@pytest.fixture(scope="module")
def stock(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("stock"))
    with hosting(course=course.site) as host:
        course.write("mkdocs.yml", CONFIG.format(url=host.url()) + manual_example("index.md", "yaml"))
        course.build(**PAGES)
        yield host


def home(phone, stock, **options):
    page = phone(stock.url(), **options)
    # Navigation turns instant once the sitemap has come. A real load would lose this variable.
    page.wait_for_function("performance.getEntries().some(({name}) => name.endsWith('sitemap.xml'))")
    settle(page)
    page.evaluate("window.neverReloaded = true")
    return page


def follow(page, link, heading):
    page.locator("article, .ctc-sheet").get_by_role("link", name=link).first.tap()
    expect(page.locator("h1")).to_have_text(heading)


def test_elements_work_after_an_instant_navigation_and_keep_their_state(phone, stock):
    page = home(phone, stock)
    follow(page, "Study", "Lesson")
    page.get_by_role("radio", name="Up").tap()
    page.get_by_text("Show the result").tap()
    page.get_by_role("slider", name="Your mark").fill("20")
    page.get_by_role("button", name="Play").tap()
    expect(page.get_by_text("Another spoiler.")).to_be_visible()
    page.get_by_role("slider", name="Number").fill("7")
    expect(page.locator(".ctc-shown")).to_have_text("Its square is 49.")

    follow(page, "review", "Progress")
    page.go_back()
    expect(page.get_by_text("Another spoiler.")).to_be_visible()
    expect(page.locator(".ctc-shown")).to_have_text("Its square is 49.")
    page.get_by_label("1 + 1?").fill("3")
    page.get_by_role("button", name="Check").tap()
    expect(page.locator("ctc-answer")).to_contain_text("1 attempt")
    assert page.evaluate("window.neverReloaded")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_maths_and_extras_look_as_they_do_after_a_real_load(phone, stock, scheme):
    looks = """async () => {
      await document.fonts.load('1em "Course Math"');
      return [...document.querySelectorAll("math, ctc-network *, ctc-predict")].map((each) => {
        const {color, backgroundColor, fill, stroke} = getComputedStyle(each);
        const {width, height} = each.getBoundingClientRect();
        return [each.localName, color, backgroundColor, fill, stroke, Math.round(width), Math.round(height)];
      });
    }"""
    page = home(phone, stock, color_scheme=scheme)
    follow(page, "Study", "Lesson")
    instant = page.evaluate(looks)
    assert page.evaluate("[window.neverReloaded, innerWidth, [...document.fonts][0].status]") == [True, 360, "loaded"]
    assert len(instant) > 5 and instant == phone(page.url, color_scheme=scheme).evaluate(looks)
    card = {"light": "rgb(255, 255, 255)", "dark": "rgb(30, 30, 39)"}[scheme]
    expect(page.locator("ctc-predict")).to_have_css("background-color", card)


def test_extras_start_after_an_instant_navigation_and_lead_back_to_the_learners_place(phone, stock):
    page = home(phone, stock)
    follow(page, "Study", "Lesson")
    page.get_by_role("slider", name="Number").fill("7")
    expect(page.locator(".ctc-shown")).to_have_text("Its square is 49.")
    follow(page, "review", "Progress")
    page.get_by_role("button", name="Reset").tap()
    page.get_by_role("button", name="Keep my progress").tap()
    assert page.evaluate("window.neverReloaded")
    follow(page, "Continue where you left off", "Lesson")
    expect(page.locator("ctc-lookup")).to_be_in_viewport()


@pytest.mark.parametrize("links", [["see a step"], ["Study", "Jump"]])
def test_a_link_opens_a_player_from_another_page_or_its_own(phone, stock, links):
    page = home(phone, stock)
    for link in links:
        follow(page, link, "Lesson")
    expect(page.locator("[data-reading]")).to_have_text("0.100")
    expect(page.locator("ctc-player")).to_be_in_viewport()


def test_a_term_opens_in_place_and_closes_on_the_way_to_the_glossary(phone, stock):
    page = home(phone, stock)
    follow(page, "Study", "Lesson")
    follow(page, "loss", "Lesson")
    expect(page.locator(".ctc-sheet")).to_contain_text("How wrong it is.")
    follow(page, "Open the glossary", "Glossary")
    expect(page.locator(".ctc-sheet")).to_have_count(0)


def test_materials_search_holds_no_spoilers_and_an_old_page_keeps_its_braces(stock):
    index = (stock.sites["course"] / "search/search_index.json").read_text(encoding="utf-8")
    assert "Write {{ name }}." in index
    assert not any(words in index for words in ("spoiler", "font-face"))
