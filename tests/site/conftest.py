import pytest

from support.browser import browser, page  # noqa: F401
from support.newsroom import Jobless


@pytest.fixture
def jobless(tmp_path):
    return Jobless(tmp_path)
