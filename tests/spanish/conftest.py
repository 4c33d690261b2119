import os

import pytest
from click.testing import CliRunner

from statwire.generator.cli.main import cli


@pytest.fixture
def run(tmp_path_factory, monkeypatch, home):
    """The command, with one cache for all these tests, so that each model is trained once."""
    monkeypatch.setenv("STATWIRE_HOME", os.fspath(tmp_path_factory.getbasetemp() / "spanish"))

    def invoke(*arguments, stdin=None):
        return CliRunner().invoke(cli, list(map(str, arguments)), stdin, catch_exceptions=False)

    return invoke
