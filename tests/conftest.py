import contextlib
import os

import pytest
from hypothesis import settings

from support import ROOT, Course, mkdocs_build

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("quick")
os.environ["NO_MKDOCS_2_WARNING"] = "1"


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """This course, built."""
    folder = tmp_path_factory.mktemp("site")
    mkdocs_build(ROOT / "mkdocs.yml", folder)
    return folder


@pytest.fixture
def course(tmp_path):
    """A small course of the test's own."""
    return Course(tmp_path)


@pytest.fixture
def online():
    """Closing this stops the server."""
    with contextlib.ExitStack() as stack:
        yield stack
