"""The real downloads beside the checkout, against the figures in their manifest."""

import pytest

from statwire.generator.data.reading import read_table
from statwire.generator.model.period import Period
from support import SHARED, shared_file


def manifest():
    path = SHARED / "eurostat" / "MANIFEST.md"
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    rows = [[cell.strip(" `†") for cell in line.split("|")] for line in lines]
    return [
        pytest.param(row[1], row[5], int(row[6]), int(row[7]), id=row[1])
        for row in rows
        if len(row) > 8 and row[7].isdigit()
    ]


@pytest.mark.parametrize(("name", "span", "geos", "observations"), manifest())
def test_counts_match_the_manifest(name, span, geos, observations):
    table = read_table(shared_file(f"eurostat/{name}"))
    places, periods, count = set(), set(), 0
    for key in table.keys:
        for place, row in table.parse(key).items():
            if found := [period for period, (value, _) in row.items() if value]:
                places.add(place)
                periods.update(found)
                count += len(found)
    ends = [Period.parse(end) for end in span.split(" to ")]
    assert (count, len(places), min(periods), max(periods)) == (
        observations,
        geos,
        *(ends * 2)[-2:],
    )
    assert [place for place in places if " " in place or not place.isupper()] == []
    assert table.from_eurostat
