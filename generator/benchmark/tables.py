"""Random walks in the shape of Eurostat's tables. They are for timing, and never shown."""

import gzip
from collections.abc import Iterator
from itertools import islice, product
from pathlib import Path
from random import Random

from statwire.generator.model.period import Frequency, Period
from statwire.generator.model.places import Bloc, members

_LAST_YEAR, _YEARS = 2024, 25
_STATES = sorted(members(Bloc.EU, Period.of(Frequency.YEAR, _LAST_YEAR)))
_PLACES = [*_STATES, "EU27_2020"]
_MONTHS = [Period.of(Frequency.MONTH, _LAST_YEAR, 12).shifted(-n) for n in range(12 * _YEARS)][::-1]
_INFLATION = ("CP-HI00", "CP-HIF", "CP-HIE", "CP-HIS", "CP-HIIGXE", "CP-HI00XEF")


def write_prices(path: Path, figures: int) -> Path:
    """An ei_cphi_m, with as many further indicators as it takes to hold that many figures."""
    random = Random(0)
    count = max(len(_INFLATION), round(figures / len(_PLACES) / len(_MONTHS)))
    indicators = [*_INFLATION, *(f"CP-X{n}" for n in range(count - len(_INFLATION)))]
    with gzip.open(path, "wt", compresslevel=1) as file:
        print("freq,unit,s_adj,indic,geo\\TIME_PERIOD", *_MONTHS, sep="\t", file=file)
        for indicator, place in product(indicators, _PLACES):
            cells = islice(_walk(random, 2, 0.3), len(_MONTHS))
            print("\t".join([f"M,RT12,NSA,{indicator},{place}", *cells]), file=file)
    return path


def write_regions(path: Path, regions: int) -> Path:
    """A labelled SDMX-CSV table of NUTS 3 regions."""
    random = Random(0)
    codes = (state + "".join(code) for code in product("123456789", repeat=3) for state in _STATES)
    with path.open("w") as file:
        print("DATAFLOW,LAST UPDATE,freq,unit,geo,TIME_PERIOD,OBS_VALUE,OBS_FLAG", file=file)
        for number, code in enumerate(islice(codes, regions)):
            key = f"ESTAT:EXAMPLE(1.0),01/03/25 23:00:00,A:Annual,PC:Percentage,{code}:R{number}"
            years = range(_LAST_YEAR - _YEARS + 1, _LAST_YEAR + 1)
            for year, value in zip(years, _walk(random, random.uniform(20, 60), 1), strict=False):
                print(f"{key},{year},{value},", file=file)
    return path


def _walk(random: Random, value: float, step: float) -> Iterator[str]:
    while True:
        value += random.uniform(-step, step)
        yield f"{value:z.1f}"
