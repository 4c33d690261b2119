import pytest
from hypothesis import settings

settings.register_profile("quick", max_examples=40, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep every test out of the user's own folder."""
    folder = tmp_path / "home"
    monkeypatch.setenv("STATWIRE_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def no_real_eurostat(monkeypatch):
    """Not an address, so a test that forgets its loopback server is refused before it connects."""
    monkeypatch.setenv("STATWIRE_EUROSTAT_URL", "disabled-in-tests")
