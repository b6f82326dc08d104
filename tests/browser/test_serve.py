import shlex
import sys

import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner

from callthecurve.cli import app
from installing import free_address, needs_a_shell, read_until, shell

PAGE = '# Home\n\n{words} {{{{ recording("fall").peak }}}}.'


@needs_a_shell
@pytest.mark.parametrize("course_theme", [True, False])
def test_the_page_refreshes_after_an_edit_a_mended_fault_and_a_new_recording(course, phone, course_theme):
    def record():
        assert CliRunner().invoke(app, ["record", "-f", str(course.config)]).exit_code == 0

    course.configure(course_theme)
    course.write("experiments/fall.py", "def record(book): book.value('peak', 2)")
    course.write("docs/index.md", PAGE.format(words="The peak is"))
    record()
    address = free_address()
    with shell(f"{shlex.quote(sys.executable)} -m mkdocs serve -a {address}", course.folder) as server:
        read_until(server, "Serving on")
        # With the offline copy at work, as it is on localhost.
        text = phone(f"http://{address}/", service_workers="allow").locator("main")
        expect(text).to_contain_text("The peak is 2.")

        course.write("docs/index.md", PAGE.format(words="It peaks at"))
        expect(text).to_contain_text("It peaks at 2.")

        course.write("docs/index.md", '{{ recording("fall").paek }}')
        read_until(server, "Did you mean 'peak'?")
        course.write("docs/index.md", PAGE.format(words="Mended:"))
        expect(text).to_contain_text("Mended: 2.")

        course.write("experiments/fall.py", "def record(book): book.value('peak', 3)")
        read_until(server, "is stale")
        record()
        expect(text).to_contain_text("Mended: 3.")
