import gzip

import pytest

from statwire.generator.data import codelists
from statwire.generator.data.codelists import read_codelist
from statwire.generator.model.errors import StatwireError
from support import shared_file

LABELS = {"NA": "Namibia", "SE11": "Stockholms län"}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("api.tsv", "NA\tNamibia\r\nSE11\tStockholms län\r\n"),
        ("two.tsv", "\ufeffCODE\tLabel\nNA\tNamibia\n\nSE11 \t Stockholms län"),
        (
            "all.tsv",
            "GEO\nCode\tLabel - English\tFrench\nNA\tNamibia\tNamibie\nSE11\tStockholms län",
        ),
        ("old.dic", 'NA\t"Namibia"\r\nSE11\tStockholms län\r\n'),
        ("stray.dic", 'NA\t"Namibia\nSE11\tStockholms län\n'),
        ("packed.tsv.gz", "NA\tNamibia\nSE11\tStockholms län\n"),
    ],
)
def test_every_form_gives_the_same_labels(tmp_path, name, text):
    path = tmp_path / name
    path.write_bytes(gzip.compress(text.encode()) if name.endswith(".gz") else text.encode())
    assert read_codelist(path) == LABELS


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "Cannot read"),
        (b"", "not a codelist"),
        (b"<html></html>", "not a codelist"),
        ("SE11\tStockholms län".encode("latin-1"), "UTF-8"),
        (b"A\tB\n" * 100, "too large"),
    ],
)
def test_anything_else_is_refused(tmp_path, monkeypatch, content, cause):
    monkeypatch.setattr(codelists, "MAX_BYTES", 100)
    path = tmp_path / "list.tsv"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(StatwireError, match=cause):
        read_codelist(path)


@pytest.mark.parametrize(
    ("name", "count", "finland"),
    [("ESTAT_GEO_25.3.tsv", 4286, "Finland"), ("geo_de.dic", 4014, "Finnland")],
)
def test_real_lists(name, count, finland):
    labels = read_codelist(shared_file(f"eurostat/codelists/{name}"))
    assert (len(labels), labels["FI"]) == (count, finland)
