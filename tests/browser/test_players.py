from playwright.sync_api import expect

CHART = '{% set figure = chart(line(recording("demo").run("a").loss, "Loss"), x="Step", y=axis("Loss", 0, 2)) %}\n'
PLAYER = CHART + '{{ player("run", figure, seconds=60) }}\n\n<div style="height: 3000px"></div>'
PREDICTED = (
    CHART
    + """
{% call predict("way", "Which way?", option("up", "Up", "It falls."), option("down", "Down", "It does.")) %}
{{ player("run", figure, guess=guess("Where will it end?", 0.05), result="It ends low.") }}
{% endcall %}
"""
)
LOOKUP = '{% call(n) lookup("square", slider("Number", range(9))) %}Its square is {{ n * n }}.{% endcall %}'


def test_stepping_and_scrubbing_read_out_the_recorded_values(visit):
    page = visit(PLAYER)
    page.get_by_role("button", name="Step forward").tap()
    expect(page.locator("[data-reading]")).to_have_text("0.500")
    page.get_by_role("slider", name="Step").fill("9")
    expect(page.get_by_role("slider", name="Step")).to_have_attribute("aria-valuetext", "45, Loss 0.100")


def test_a_player_stops_when_it_leaves_the_screen(visit):
    page = visit(PLAYER)
    page.get_by_role("button", name="Play").tap()
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    page.evaluate("scrollTo(0, 2500)")
    expect(page.locator("[name=play]")).to_have_text("Play")
    assert page.evaluate("document.getAnimations().length") == 0


def test_nothing_gives_a_run_away_before_it_has_played(visit):
    page = visit(PREDICTED)
    page.get_by_role("radio", name="Up").tap()
    page.get_by_text("Show the result").tap()
    expect(page.get_by_role("radio", name="Down")).to_be_disabled()
    shown = page.locator("main").inner_text()
    assert not any(words in shown for words in ("It falls.", "It ends low.", "Values"))
    page.get_by_role("slider", name="Your mark").fill("20")
    page.get_by_role("slider", name="Step").fill("20")
    expect(page.locator("ctc-recall")).to_contain_text("It falls.")
    expect(page.get_by_text("It ends low.")).to_be_visible()


def test_feedback_does_not_wait_for_a_look_up_when_a_figure_has_shown_the_result(visit):
    asking = '{% call predict("way", "Which way?", option("up", "Up", "It falls."), option("down", "Down")) %}'
    page = visit(f"{CHART}{asking}\n{{{{ figure }}}}\n\n{LOOKUP}\n{{% endcall %}}")
    page.get_by_role("radio", name="Up").tap()
    page.get_by_text("Show the result").tap()
    expect(page.locator("ctc-recall")).to_contain_text("It falls.")


def test_a_link_opens_a_player_at_a_step_past_its_gate(visit):
    page = visit(PREDICTED)
    page.goto(page.url + "?play=run&step=46")
    expect(page.locator("[data-reading]")).to_have_text("0.100")
    expect(page.get_by_role("button", name="Play")).to_be_enabled()
    expect(page.locator(".ctc-share")).to_have_attribute("href", "?play=run&step=45")


def test_a_failed_fetch_offers_a_retry(visit):
    page = visit(LOOKUP)
    page.route("**/*-part.json", lambda route: route.abort())
    page.get_by_role("slider").fill("7")
    expect(page.get_by_text("That did not load.")).to_be_visible()
    page.unroute("**/*-part.json")
    page.get_by_role("button", name="Try again").tap()
    expect(page.locator(".ctc-shown")).to_have_text("Its square is 49.")


def test_a_term_is_read_in_place(course, visit):
    course.write("docs/glossary.md", "# Glossary\n\n## Loss\n\nHow wrong it is.")
    page = visit("The [loss](glossary.md#loss) falls.")
    page.get_by_role("link", name="loss", exact=True).tap()
    expect(page.get_by_role("dialog")).to_contain_text("How wrong it is.")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
