import csv

import pytest

from support.eurostat_server import api_tsv, server, waits  # noqa: F401

MONTHS = ("2024-11", "2024-12")


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def tsv(tmp_path):
    """Writes invented figures under codes. Each key is one series, or maps to its cells."""

    def write(dimensions, keys, periods=MONTHS, name="figures.tsv"):
        if not isinstance(keys, dict):
            keys = {key: [f"{n}.{i}" for i in range(len(periods))] for n, key in enumerate(keys, 1)}
        rows = {f"{key},FI": cells for key, cells in keys.items()}
        path = tmp_path / name
        path.write_text(api_tsv(f"{dimensions},geo", periods, rows), encoding="utf-8")
        return path

    return write


@pytest.fixture
def sdmx(tmp_path):
    """Writes invented figures as the Data Browser does, with the table's code and any labels."""

    def write(code, dimensions, keys, periods=MONTHS):
        path = tmp_path / "download.csv"
        head = ["DATAFLOW", "LAST UPDATE", *dimensions.split(",")]
        with path.open("w", encoding="utf-8", newline="") as file:
            rows = csv.writer(file)
            rows.writerow([*head, "geo", "TIME_PERIOD", "OBS_VALUE", "OBS_FLAG"])
            for n, key in enumerate(keys, 1):
                for i, period in enumerate(periods):
                    origin = f"ESTAT:{code.upper()}(1.0)", "15/01/25 11:00:00"
                    rows.writerow([*origin, *key, "FI", period, f"{n}.{i}", ""])
        return path

    return write
