"""What a geo code stands for, and who belonged to the EU and the euro area when."""

import re
from datetime import date
from enum import StrEnum
from functools import cache, lru_cache
from pathlib import Path

from statwire.generator.model.period import Period
from statwire.generator.model.toml_files import read_toml

_FACTS = read_toml(Path(__file__).with_name("places.toml"))
COUNTRIES: frozenset[str] = frozenset(_FACTS["countries"].split())
# Eurostat carries this aggregate back to years in which the EU had other members.
TODAYS_EU = "EU27_2020"
FROM_ISO = {"GR": "EL", "GB": "UK"}
_NUTS = re.compile(r"[A-Z]{2}[0-9A-Z]{1,3}")
# Extra-regio (FRZZ) and unallocated (HUXX) rows look like regions but are nowhere.
_NOWHERE = re.compile(r"[A-Z]{2}(Z+|X+)")


class Bloc(StrEnum):
    EU = "EU"
    EURO_AREA = "EA"


class PlaceKind(StrEnum):
    COUNTRY = "country"
    REGION = "region"
    AGGREGATE = "aggregate"
    # DE_TOT, FX, FRZZ and whatever we do not know: never counted, ranked or told.
    OTHER = "other"


@lru_cache(maxsize=8192)
def kind_of(code: str) -> PlaceKind:
    if code in COUNTRIES:
        return PlaceKind.COUNTRY
    if bloc_of(code) or code.startswith(("EEA", "EFTA")):
        return PlaceKind.AGGREGATE
    if code[:2] in COUNTRIES and _NUTS.fullmatch(code) and not _NOWHERE.fullmatch(code):
        return PlaceKind.REGION
    return PlaceKind.OTHER


@lru_cache(maxsize=8192)
def bloc_of(code: str) -> Bloc | None:
    """The bloc that an aggregate such as EU27_2020 or EA20 adds up."""
    return Bloc(code[:2]) if re.fullmatch(r"E[UA](\d{1,2}(_\d{4})?)?", code) else None


def nuts_level(code: str) -> int:
    return len(code) - 2


def neighbours(code: str) -> tuple[str, ...]:
    """The countries next door, over land or a narrow sea."""
    return tuple(_FACTS["neighbours"].get(code, "").split())


@cache
def members(bloc: Bloc, period: Period) -> frozenset[str]:
    """The members on the period's last day, so the UK counts for 2019 and not for 2020."""
    return _members_on(bloc, period.last_day)


@cache
def aggregates_for(bloc: Bloc, period: Period) -> tuple[str, ...]:
    """The codes whose composition is the bloc's in that period, fixed compositions first."""
    fixed = (
        code
        for code, day in _FACTS["aggregates"].items()
        if bloc_of(code) is bloc and _members_on(bloc, day) == members(bloc, period)
    )
    return (*fixed, bloc.value)


def _members_on(bloc: Bloc, day: date) -> frozenset[str]:
    left = _FACTS["left"].get(bloc, {})
    return frozenset(
        code
        for joined, codes in _FACTS["joined"][bloc].items()
        if date.fromisoformat(joined) <= day
        for code in codes.split()
        if day < left.get(code, date.max)
    )
