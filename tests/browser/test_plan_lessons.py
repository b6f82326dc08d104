from playwright.sync_api import expect


def test_the_test_set_opens_once_for_one_network(host, phone):
    page = phone(host.url("plan/the-sheet/"))
    other = page.context.new_page()
    other.goto(page.url)
    gate = page.get_by_text("Open the test set, once")
    gate.tap()
    expect(page.get_by_text("Make your prediction first")).to_be_visible()
    for name in "Network 1:", "Network 2:":
        page.get_by_label(name).tap()
        expect(page.get_by_text("On the test set it scores").filter(visible=True)).to_have_count(0)

    gate.tap()
    page.reload()
    for tab in page, other:
        expect(tab.locator("ctc-recall[data-of=pick-a-network]")).to_contain_text("Network 2:")
        expect(tab.get_by_text("On the test set it scores").filter(visible=True)).to_have_count(1)
        expect(tab.locator("[data-id=pick-a-network] input:enabled")).to_have_count(1)


def test_a_link_past_the_gate_gives_no_second_look(host, phone):
    page = phone(host.url("plan/the-sheet/?play=best-of-n&step=10"))
    expect(page.locator("[data-id=best-of-n]")).to_be_visible()
    page.get_by_label("Network 1:").tap()
    expect(page.get_by_label("Network 2:")).to_be_disabled()


def test_the_planted_faults_must_be_found_before_their_cost_shows(host, phone):
    page = phone(host.url("plan/first-hundred-examples/"))
    gate = page.get_by_text("Find what the faults cost")
    for log, fault in {"a": "Stuck sensor", "b": "Wrong labels", "c": "Repeats"}.items():
        gate.tap()
        expect(page.get_by_text("the shine sensor stuck")).to_be_hidden()
        answer = page.locator(f"[data-id=fault-in-{log}]")
        answer.get_by_label(fault).tap()
        answer.get_by_role("button", name="Check").tap()
    gate.tap()
    expect(page.get_by_text("the shine sensor stuck")).to_be_visible()
