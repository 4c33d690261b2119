"""Bad input is refused with its cause."""

import gzip
import io
import json
import zipfile

import pandas as pd
import pytest

from statwire.generator.data.formats import limits
from statwire.generator.data.reading import read_table
from statwire.generator.model.errors import StatwireError

TSV = "unit,geo\\TIME_PERIOD\t2023 \t2024 \nPC,EL\t1.5 \t2.5 \nPC,FI\t3.5 \t14.25 \n"
SDMX = "DATAFLOW,geo,TIME_PERIOD,OBS_VALUE,OBS_FLAG\nA(1.0),FI,2023,1,\nA(1.0),FI,2024,25,\n"
JSON_STAT = {
    "id": ["geo", "time"],
    "size": [1, 1],
    "value": [1],
    "dimension": {
        "geo": {"category": {"index": ["FI"]}},
        "time": {"category": {"index": ["2024"]}},
    },
}


def zipped(name, content):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return packed.getvalue()


REFUSED = [
    ("", "is empty"),
    ("<!DOCTYPE html><html><body>Maintenance</body></html>", "HTML page"),
    (gzip.compress(b"\n<html>Down</html>"), "HTML page"),
    ("<S:Fault><faultstring>NO_RESULTS: none</faultstring></S:Fault>", "error message.*NO_RESULTS"),
    ("<e:Envelope><n:syncResponse><queued/></n:syncResponse></e:Envelope>", "queued"),
    ("<?xml version='1.0'?><GenericData/>", "is XML"),
    ('{"error": [{"status": 404, "label": "ERR_NOT_FOUND"}]}', "error message.*ERR_NOT_FOUND"),
    ('{"warning": {"status": 413, "label": "ASYNCHRONOUS_RESPONSE."}}', "queued"),
    ('[{"geo": "FI"}]', "not a JSON-stat"),
    ('{"warning": []}', "not a JSON-stat"),
    ("[" * 200_000, "nests too deeply"),
    (json.dumps(JSON_STAT, indent=1)[:40], "line 6 is cut short"),
    (json.dumps(JSON_STAT | {"value": [1, 2]}), "2 values for 1 cells"),
    (json.dumps(JSON_STAT | {"value": {"7": 1}}), "outside the table"),
    (b"\x89PNG\r\n\x1a\n\0\0\0", "not text"),
    (b"\xd0\xcf\x11\xe0\xa1\xb1", r"old \.xls"),
    (zipped("table.csv", TSV), "zip archive"),
    (zipped("[Content_Types].xml", "<a/>"), "damaged workbook"),
    (zipped("table.csv", TSV)[:60], "truncated or damaged workbook"),
    (gzip.compress(TSV.encode())[:-12], "cut short"),
    (TSV[:-3], "line 3 is cut short"),
    (TSV[:-8], "line 3 is cut short"),
    (TSV[:-15], "line 3 is cut short"),
    (SDMX[:-3], "line 3 is cut short"),
    ('geo,year,value\nFI,2023,1\nFI,2024,"1,2', "line 3 is cut short"),
    ("geo,2023,2024\nFI,1,2\nSE,1", "line 3 is cut short"),
    (TSV.splitlines()[0], "no figures"),
    (TSV.replace("geo", "airport"), "no place dimension"),
    (TSV.replace("2024 ", "2023W53 "), "'2023W53' is not a period"),
    (TSV.replace("3.5", "x"), "line 3: 'x' for 2023 is not a number"),
    (SDMX.replace("A(1.0),FI,2024", "B(1.0),SE,2024"), "line 3 is from the table b"),
    ("Dear reader,\nthis is a letter.\n", "not a table"),
    ("year,value\n2024,1\n", "no column of places"),
    ("country,value\nFI,1\n", "no column of periods"),
    ("Finland,2023,1.5\nFinland,2024,2.5\n", "no header"),
    ("Finland,2023,2010\nFinland,2024,2020\n", "no header"),
    ("geo,year,value\nFI,2023,14.847\nFI,2024,950\n", "line 2: 14.847 is ambiguous"),
    ("geo;year;value\nFI;2023;1.5\nFI;2024;2,5\n", "line 3: 2,5 needs a decimal comma"),
    ("geo,year,value\nFI,2023,1,5\n", "line 2 has 4 fields"),
    ("geo,year,value,flag\nFI,2023,5,yes\n", "line 2: 'yes' is not a flag"),
    ("geo,year,value" + ",kind" * 51 + "\nFI,2024,1" + ",a" * 51, "51 dimensions"),
    (json.dumps(JSON_STAT | {"label": "\ud800"}), "broken number or character"),
    ("geo,year,value\nFI,2023,5 m\n", "not a number"),
    ("geo,year,value\nFI,2023,1\nFI,2023,2\n", r"disagree.*line 2.*line 3"),
    ("geo,year,value\nFI,2023,1\n,2024,2\n", "line 3 has no place"),
    ("geo,date,value\nFI,2024-01-01,1\nFI,2024-01-02,1\n", "daily data"),
    ("geo,date,value\nFI,2024-01-01,1\n", "the one date"),
    ("geo,date,value\nFI,01/02/2024,1\nFI,01/02/2025,1\n", "ambiguous dates"),
    ("geo,date,value\nFI,45292,1\n", "format the column as dates"),
    ("geo,year,period,value\nFI,2024,1,5\n", "not a period"),
    ("geo,2010/11,2011/12\nFI,1,2\n", "span two years"),
    ("geo" + ",x" * limits.MAX_COLUMNS, "more than 20,000 columns"),
    (pd.read_csv(io.StringIO("geo,year,value\nNA,2024,1\n")), "row 0 has no place.*Namibia"),
    (pd.DataFrame(), "is empty"),
    ([1, 2], "path or a pandas DataFrame"),
]


@pytest.mark.parametrize(("content", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_the_cause_is_named(tidy, content, cause):
    with pytest.raises(StatwireError, match=cause):
        tidy(content)


@pytest.mark.parametrize("name", ["absent.csv", ".", "nul\0.csv"])
def test_a_path_that_is_no_file(tmp_path, name):
    with pytest.raises(StatwireError, match="Cannot read"):
        read_table(tmp_path / name)


@pytest.mark.parametrize(
    ("pack", "verb"),
    [(bytes, "holds"), (gzip.compress, "unpacks to"), (lambda it: zipped("a", it), "unpacks to")],
)
def test_size_limit(load, monkeypatch, pack, verb):
    monkeypatch.setattr(limits, "MAX_BYTES", limits.MEGABYTE)
    with pytest.raises(StatwireError, match=f"{verb} more than 1 MB"):
        load(pack(b"x" * (limits.MEGABYTE + 1)))


def test_cell_limit(load, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CELLS", 5)
    with pytest.raises(StatwireError, match="spans 6 cells"):
        load({"Data": [["geo", 2023, 2024], ["FI", 1, 2]]})
