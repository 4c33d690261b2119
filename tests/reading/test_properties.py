"""Any table survives being written in any format, and damage never gets past as a traceback."""

import csv
import io
import json
from contextlib import suppress
from decimal import Decimal
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from statwire.generator.model.errors import StatwireError
from statwire.generator.model.period import Frequency, Period

UNITS = ["PC", "I15"]
PLACES = ["EL", "NA", "EU27_2020", "FI1B", "DE_TOT"]
VALUES = st.builds(
    lambda digits, decimals: format(Decimal(digits).scaleb(-decimals), "f"),
    st.integers(-(10**9), 10**9),
    st.integers(0, 7),
)
CELLS = st.tuples(VALUES, st.sampled_from(["", "p", "bdu"])) | st.just(("", "C"))


@st.composite
def tables(draw):
    """(unit, place, period) -> (value, flags)"""
    first = Period.of(draw(st.sampled_from(Frequency)), 2020).shifted(draw(st.integers(0, 60)))
    periods = [str(first.shifted(step)) for step in range(draw(st.integers(1, 3)))]
    keys = st.sampled_from(list(product(UNITS, PLACES, periods)))
    return draw(st.dictionaries(keys, CELLS, min_size=1, max_size=12))


def periods_of(table):
    return sorted({period for _, _, period in table})


def delimited(rows, separator=","):
    output = io.StringIO()
    csv.writer(output, delimiter=separator).writerows(rows)
    return output.getvalue()


def wide(table, spell):
    """Each unit and place, then the cells that `spell` makes of each value and its flags."""
    for owner in sorted({key[:2] for key in table}):
        cells = (table.get((*owner, period), ("", "")) for period in periods_of(table))
        yield [*owner, *(part for cell in cells for part in spell(*cell))]


def as_tsv(table):
    rows = wide(table, lambda value, flags: [f"{value or ':'} {flags.replace('C', '@C')}"])
    header = ["unit", "geo\\TIME_PERIOD", *(f"{period} " for period in periods_of(table))]
    return delimited(([f"{unit},{geo}", *rest] for unit, geo, *rest in [header, *rows]), "\t")


def as_sdmx(table):
    header = ["DATAFLOW", "unit", "geo", "TIME_PERIOD", "OBS_VALUE", "OBS_FLAG", "CONF_STATUS"]
    rows = (
        ["ESTAT:A(1.0)", *key, value, *([flags, ""] if value else ["", flags])]
        for key, (value, flags) in table.items()
    )
    return delimited([header, *rows])


def as_json_stat(table):
    axes = {"unit": UNITS, "geo": PLACES, "time": periods_of(table)}
    cells = {at: table[key] for at, key in enumerate(product(*axes.values())) if key in table}
    return json.dumps(
        {
            "id": list(axes),
            "size": [len(codes) for codes in axes.values()],
            "dimension": {name: {"category": {"index": codes}} for name, codes in axes.items()},
            "value": {at: float(value) for at, (value, _) in cells.items() if value},
            "status": {at: flags.replace("C", "|C") for at, (_, flags) in cells.items()},
        }
    )


def as_workbook(table):
    heads = [cell for period in periods_of(table) for cell in (period, None)]
    rows = wide(table, lambda value, flags: [float(value) if value else ":", flags])
    return {"Sheet 1": [["TIME", "TIME", *heads], ["UNIT (Codes)", "GEO (Codes)"], *rows]}


def as_tidy(table):
    rows = ([*key, *cell] for key, cell in table.items())
    return delimited([["unit", "geo", "period", "value", "flags"], *rows])


def exact(cells):
    return {key: (value and Decimal(value), flags) for key, (value, flags) in cells}


@pytest.mark.parametrize("write", [as_tsv, as_sdmx, as_json_stat, as_workbook, as_tidy])
@given(table=tables())
def test_round_trip(tidy, write, table):
    rows = list(csv.reader(tidy(write(table))))[1:]
    assert len(rows) == len(table)
    assert exact((tuple(row[:3]), row[3:]) for row in rows) == exact(table.items())


@pytest.mark.parametrize("write", [as_tsv, as_sdmx, as_json_stat])
@given(table=tables(), share=st.floats(0, 1))
def test_a_cut_never_changes_a_value(tidy, write, table, share):
    whole = write(table)
    with suppress(StatwireError):
        for *key, value, _ in list(csv.reader(tidy(whole[: int(share * len(whole))])))[1:]:
            assert (value and Decimal(value)) == exact(table.items())[tuple(key)][0]


@pytest.mark.parametrize("write", [as_tsv, as_sdmx, as_json_stat, as_tidy])
@given(table=tables(), share=st.floats(0, 1), noise=st.binary(max_size=4))
def test_damage_is_read_or_refused(tidy, write, table, share, noise):
    whole = write(table).encode()
    at = int(share * len(whole))
    with suppress(StatwireError):
        assert tidy(whole[:at] + noise + whole[at + 2 :])[0].endswith("geo,period,value,flags")
