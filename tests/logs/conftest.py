import pytest

from callthecurve.logs.importer import read_log
from callthecurve.logs.table import Layout


@pytest.fixture
def read(tmp_path):
    """Reads text or bytes as a log."""

    def save_and_read(content, name="log.csv", **layout):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_log(tmp_path / name, Layout(**layout))

    return save_and_read
