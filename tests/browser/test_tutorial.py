"""The tutorial, followed word for word in an empty folder."""

import re

import yaml
from playwright.sync_api import expect

from benchmarks.phone import hosting
from installing import Machine, free_address, needs_a_shell, read_until, shell
from support import ROOT

STEP = re.compile(
    r"```sh\n(?P<commands>.*?)```"
    r"|Save (?:it|this) as\s+`(?P<path>\S+)`:\s+```\w+\n(?P<text>.*?)```"
    r"|In `(?P<edited>\S+)`, change\s+`(?P<old>.*?)` to `(?P<new>.*?)`",
    re.DOTALL,
)
FIRST_TERMINAL = """mkdocs serve --dev-addr {address} > ../served.log 2>&1 &
until grep -qs "Serving on" ../served.log; do kill -0 $!; sleep 0.2; done"""


def as_script(tutorial):
    steps = list(STEP.finditer(tutorial))
    assert sum("```" in step[0] for step in steps) == tutorial.count("```") / 2, "A code block would be passed over."
    for step in steps:
        if step["path"]:
            yield f"cat > {step['path']} <<'END'\n{step['text']}END\n"
        elif step["edited"]:
            yield f"text=$(sed 's/{step['old']}/{step['new']}/' {step['edited']})\n"
            yield f"printf '%s\\n' \"$text\" > {step['edited']}\n"
        else:
            yield step["commands"]


def do_the_lessons(page):
    page.get_by_role("link", name="When to stop").first.tap()
    page.get_by_role("slider", name="Your mark").fill("10")
    page.get_by_role("slider", name="Epoch").fill("11")
    expect(page.get_by_text("The run gave 5.")).to_be_visible()
    expect(page.get_by_text("Its lowest is 0.61.")).to_be_visible()
    page.get_by_text("Go on").tap()
    page.get_by_role("radio", name="Validation").tap()
    page.get_by_role("button", name="Check").tap()
    expect(page.locator("ctc-answer")).to_contain_text("Right")
    page.go_back()
    page.get_by_role("link", name="The learning rate").last.tap()
    expect(page.locator("main")).to_contain_text("in 300 steps")


@needs_a_shell
def test_the_tutorial_ends_with_a_published_lesson(tmp_path, phone):
    laptop, runner, address = Machine(tmp_path / "laptop"), Machine(tmp_path / "runner"), free_address()
    laptop.provide("torch")
    laptop.run("mkdir empty && git init --bare -b main ../remote.git")
    script = "".join(as_script((ROOT / "docs/manual/tutorial.md").read_text(encoding="utf-8")))
    for written, ours in {
        "/path/to/call-the-curve": laptop.copy_of_the_kit(),
        "URL_OF_YOUR_REPOSITORY": tmp_path / "remote.git",
        "mkdocs serve": FIRST_TERMINAL.format(address=address),
    }.items():
        script = script.replace(written, str(ours))
    with shell(f"{script}echo All followed; wait", laptop.folder / "empty", laptop.environment) as terminal:
        read_until(terminal, "All followed")

        runner.make_venv()
        runner.run("git clone ../remote.git course")
        workflow = yaml.safe_load((runner.folder / "course/.github/workflows/pages.yml").read_text())
        runner.run("\n".join(step.get("run", "") for step in workflow["jobs"]["publish"]["steps"]), within="course")
        with hosting(course=runner.folder / "course/site") as host:
            do_the_lessons(phone(host.url()))

        do_the_lessons(phone(f"http://{address}/"))
