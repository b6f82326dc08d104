"""The lab, with Python really running in the browser."""

import pytest
from playwright.sync_api import expect

from devices import settle
from support import ROOT

pytestmark = pytest.mark.skipif(
    not (ROOT / ".cache/pyodide").exists(), reason="The lab's runtime is missing. Run: nox -s pyodide"
)


class Lab:
    def __init__(self, page, id="lab-descent"):
        self.element = page.locator(f"ctc-lab[data-id={id}]")
        self.editor, self.status = self.element.get_by_label("Program"), self.element.get_by_role("status")
        self.printed = self.element.locator("[data-printed]")
        self.curve = self.element.locator(".ctc-plot .ctc-yours path")

    def tap(self, name):
        self.element.get_by_role("button", name=name).tap()

    def run(self, source=None, *, until):
        if source is not None:
            self.editor.fill(source)
        self.tap("Run")
        expect(self.status).to_contain_text(until, timeout=120_000)


def runtime_sent(host):
    return sum(size for path, size in host.sent.items() if "/assets/pyodide/" in path)


def test_python_loads_after_a_tap_that_states_its_size_and_each_program_matches_its_recording(phone, host):
    page, asked = phone(host.url("lab/")), []
    page.context.on("request", lambda request: asked.append(request.url))
    settle(page)
    offer = page.get_by_role("button", name="Run").first.inner_text()
    assert runtime_sent(host) == 0

    for id, label in {"lab-descent": "Rate 0.35", "lab-trace": "From zeros", "lab-loans": "Xavier"}.items():
        lab = Lab(page, id)
        recorded = lab.printed.text_content()
        lab.run(until=f"It matches the recording “{label}”")
        expect(lab.element).to_contain_text("Your output")
        assert lab.printed.text_content() == recorded
    assert float(offer.split("(")[1].split()[0]) == pytest.approx(runtime_sent(host) / 1e6, abs=1)
    assert all(url.removeprefix("blob:").startswith(host.origin) for url in asked)

    # The learner's line lies on the recorded one, and leaves it after an edit.
    def top(path):
        return path.evaluate("path => path.getBoundingClientRect().top")

    assert top(lab.curve) == pytest.approx(top(lab.element.locator(".ctc-marks .ctc-green")), abs=2)
    lab.run(lab.editor.input_value().replace('START = "xavier"', 'START = "large"'), until="recording “Large”")
    assert top(lab.curve) == pytest.approx(top(lab.element.locator(".ctc-marks .ctc-orange")), abs=2)


def test_errors_and_endless_loops_leave_the_lab_working(phone, host):
    page = phone(host.url("lab/"))
    lab = Lab(page)
    lab.run("print('<img src=x>')\nrate = 1\nprint(rat)", until="NameError: name 'rat' is not defined")
    expect(lab.printed).to_have_text("<img src=x>")
    lab.tap("Show the line")
    assert lab.editor.evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)") == "print(rat)"
    lab.run("def again(): again()\nagain()", until="RecursionError")
    lab.run("import torch", until="The lab has NumPy")

    lab.run("while True: print('again')", until="Running…")
    expect(lab.printed).to_contain_text("Output is cut at 10,000 characters")
    expect(lab.element.get_by_role("progressbar")).to_be_visible()
    Lab(page, "lab-trace").run(until="Another program on this page is running")
    lab.tap("Stop")
    expect(lab.status).to_have_text("Stopped.")
    host.sent.clear()
    lab.run("losses = [3, 2, 1]", until="Your curve ends at 1, at step 2.")
    assert runtime_sent(host) == 0


def test_a_download_shows_its_progress_and_can_fail_or_be_stopped(phone, host):
    page = phone(host.url("lab/"))
    lab = Lab(page)
    page.route("**/*.wasm", lambda route: route.abort())
    lab.run(until="Python did not download")
    page.route("**/*.wasm", lambda route: route.fulfill(status=404))
    lab.run(until="Reload the page")
    held = []
    page.route("**/*.wasm", lambda route: held.append(route))
    lab.run(until="Downloading Python…")
    assert 0 < lab.element.get_by_role("progressbar").evaluate("bar => bar.value") < 1
    lab.tap("Stop")
    expect(lab.status).to_have_text("Stopped.")
    page.unroute("**/*.wasm")
    lab.run(until="It matches the recording")


def test_edits_are_kept_until_a_reset_is_confirmed(phone, host):
    page = phone(host.url("lab/"))
    lab = Lab(page)
    original = lab.editor.input_value()
    assert original.strip() == (ROOT / "generator/experiments/programs/descent.py").read_text().strip()
    lab.editor.fill("if True:")
    lab.editor.press_sequentially("\na = 1\nb = 2")
    page.reload()
    for answer, left in ("dismiss", "if True:\n    a = 1\n    b = 2"), ("accept", original):
        page.once("dialog", lambda dialog, answer=answer: getattr(dialog, answer)())
        lab.tap("Reset")
        page.reload()
        expect(lab.editor).to_have_value(left)


def test_with_scripts_off_the_code_and_its_output_show(phone, host):
    lab = Lab(phone(host.url("lab/"), java_script_enabled=False))
    expect(lab.element.locator(".ctc-listing")).to_be_visible()
    expect(lab.printed).to_contain_text("7.650")
    expect(lab.editor).to_be_hidden()
