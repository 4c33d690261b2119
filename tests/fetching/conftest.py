import logging

import pytest

from support.eurostat_server import api_tsv, server, waits  # noqa: F401

ROWS = {
    "M,PC,T,FI": ["7.1", "7.2", "7.4 p"],
    "M,PC,T,SE": ["8.0", "8.1", ":"],
    "M,PC,F,FI": ["6.5", "6.6", "6.7"],
    "M,PC,M,FI": ["7.7", "7.8", "8.0"],
    "M,THS,T,FI": ["201", "204", "209"],
}
LABELS = {"sex": {"T": "Total", "F": "Females"}, "geo": {"FI": "Finland", "SE": "Sweden"}}


@pytest.fixture(autouse=True)
def quick_and_verbose(waits, caplog):  # noqa: F811
    caplog.set_level(logging.INFO, "statwire")


@pytest.fixture
def publish(server):  # noqa: F811
    """Publishes an invented table, `jobs`, at once, and again with the rows it is given."""

    def publish(rows=None, code="jobs", periods=("2024-11", "2024-12", "2025-01"), **facts):
        table = api_tsv("freq,unit,sex,geo", periods, ROWS | (rows or {}))
        server.publish(code, table, **{"title": "Jobless rate", "labels": LABELS} | facts)

    publish()
    return publish
