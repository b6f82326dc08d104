"""Firefox and WebKit, through their own WebDrivers. `nox -s browsers` runs this folder, and only it does."""

import contextlib
import shutil

import pytest
from pyvirtualdisplay import Display
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from benchmarks.phone import hosting

# WebKit's driver takes the summary of a closed <details> for hidden, so the page itself is asked.
SHOWING = """return [...document.querySelectorAll(arguments[0])]
  .find((each) => each.checkVisibility() && (each.innerText ?? "").includes(arguments[1]))"""


def program(name):
    return shutil.which(name) or pytest.fail(f"{name} is not on PATH. See 'Browsers' in docs/manual/phones.md.")


@contextlib.contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or program("firefox")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextlib.contextmanager
def webkit():
    program("Xvfb")
    service = program("WebKitWebDriver")
    with Display(), webdriver.WebKitGTK(service=webdriver.WebKitGTKService(service)) as driver:
        yield driver


class Tab:
    """Each look-up waits for its element to show."""

    def __init__(self, driver):
        self.driver = driver
        self.until = WebDriverWait(driver, 30, 0.1).until

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector, text=""):
        return self.until(lambda _: self.run(SHOWING, selector, text), f"No {selector} shows {text!r}.")

    def reach(self, selector, text=""):
        """Brings it to the middle of the window."""
        element = self.find(selector, text)
        self.run("arguments[0].scrollIntoView({block: 'center'})", element)
        return element

    def click(self, selector, text=""):
        self.reach(selector, text).click()

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)


@pytest.fixture(params=[firefox, webkit], ids=["firefox", "webkit"])
def tab(request):
    with request.param() as driver:
        driver.set_window_size(400, 760)
        yield Tab(driver)


@pytest.fixture
def host(site, online):
    return online.enter_context(hosting(course=site))
