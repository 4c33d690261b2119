import pytest

from support.eurostat_server import server, waits  # noqa: F401
from support.newsroom import Jobless


@pytest.fixture
def jobless(tmp_path):
    return Jobless(tmp_path)
