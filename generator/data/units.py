"""What kind of number a unit stands for, from its code or its English, German or French label."""

import re
from dataclasses import dataclass, replace

from statwire.generator.model.dataset import Comparison, Measure, Span, Unit
from statwire.generator.model.period import Frequency


@dataclass(frozen=True, slots=True)
class Kind:
    measure: Measure = Measure.OTHER
    unit: Unit = Unit.NUMBER
    multiplier: int = 1
    comparison: Comparison = Comparison.NONE
    span: Span | None = None
    # Its growth in percent means something, as long as it is never negative.
    grows: bool = False
    # The story's own words say all that the unit's label does.
    is_plain: bool = False


def _pattern(codes: str, labels: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    return re.compile(codes), re.compile(labels, re.IGNORECASE)


_PERCENT = Kind(unit=Unit.PERCENT, comparison=Comparison.RANKS)
_HEAD = r"per (capita|inhabitant)|(pro|je) (kopf|einwohner)|par (habitant|tête)"
_CHANGE = r"change|growth|veränderung|wachstum|variation|croissance|évolution"
_POINTS = _pattern(r"PC_PNT|PPCH|RT_M_DIF|^CID_", r"percentage.point|prozentpunkt|points? de pourc")
_CHANGES = _pattern(r"(^|_)[PR]CH(_|$)|^RT(1|4|12)\b|^RT_(PRE|SMQ|R4Q)|^MV12R", rf"\b({_CHANGE})")
_NO_SPAN = _pattern(
    r"_ANN|_2Y|_19$|_LV_|WRL|OECD|MV12",
    r"annuali[sz]|two years|in 20\d\d|lowest|world|OECD|moving|rolling|average|gleitend|mobile",
)
_ON_YEAR = _pattern(
    r"^RCH_A$|^RT(4|12)\b|^RT_SMQ|PCH_(SM|SAME|M12|Q4)",
    r"^annual rate of change$|previous year|vorjahr|année précédente|/[tmq]-(12|4)\b",
)
_ON_PREVIOUS = _pattern(
    r"^RT1\b|^RT_PRE|PCH_PRE", r"previous period|vorperiode|période précédente|t/t-1\b"
)
_OWN_STEP = {
    Frequency.MONTH: _pattern(r"^RCH_M$|^PCH_M1(_|$)", r"m/m-1\b"),
    Frequency.QUARTER: _pattern(r"^RCH_Q$|^PCH_Q1(_|$)", r"q/q-1\b"),
    Frequency.YEAR: _pattern(r"^RCH_A_AVG$|^PCH_1Y$", r"^annual average rate of change$"),
}
_BASE_YEAR = _pattern(
    r"^(CLV_|KP_|PTIR_)?I\d\d|^INX|^HICP\d|^PD\d\d|^IV(U|OL)-",
    r"\d{4} ?= ?100|^annual average index",
)
_INDEX = _pattern(r"^I_|-I$", r"\b(index|indice)\b|= ?100")
_OF_AVERAGE = _pattern(r"_HAB_EU(\d|$)|^PC_EU.*_(HAB|EMP)|^PC_DT$", r"in percentage|EU.* per ")
_SHARE = _pattern(r"^PC(_|$)|^PTP_RT$|^RT_UNE$", r"^(per ?cent|prozent|pourcent|anteil|part en)|%")
_BALANCE = _pattern(r"(^|-)BAL$", r"^(balance|saldo|solde)$")
_PER_HEAD = _pattern(r"(^|_)HAB(_|$)|^P_[A-Z]*HAB$|_HTHAB$", rf"{_HEAD}|^per .* inhabitants$")
_PER_OTHER = re.compile(r"\b(per|pro|je|par)\b|/", re.IGNORECASE)
_BASIS = r"((CP|PYP|CRC|PYR|CLV\d\d|CLV_PY|THS|MIO|BN)_)?M?"
_DETAIL = r"(_EU27_2020)?(_HAB)?(_(KP|CLV)\d\d|_KP_PRE|_NSA|_SCA)?$"
_MONEY = {
    Unit.NUMBER: _pattern(
        rf"^{_BASIS}(NAC|NAT){_DETAIL}", r"national currency|landeswährung|monnaie nationale"
    ),
    Unit.PPS: _pattern(
        rf"^{_BASIS}PPS{_DETAIL}", r"purchasing power standard|kaufkraftstandard|pouvoir d.achat"
    ),
    Unit.EURO: _pattern(rf"^{_BASIS}EUR{_DETAIL}", r"\beuros?\b(?! (cent|area))|^eur$|€"),
}
_SCALES = {
    10**9: _pattern(r"^BN(_|$)", r"\b(billion|milliard|bn\b|mrd\b)"),
    10**6: _pattern(r"^MIO(_|-|$)|(^|_)M(EUR|NAC|PPS|USD)|^MT(OE|CO2E)$", r"\b(million|mio\b)"),
    10**3: _pattern(r"^THS(_|$)|^KTOE$", r"\b(thousand|tausend|millier)|\b1[ ,.']?000\b"),
}
_COUNTED = {
    "NR": Unit.NUMBER,
    "": Unit.NUMBER,
    "PER": Unit.PERSON,
    "PERS": Unit.PERSON,
    "T": Unit.TONNE,
}


def kind_of_unit(code: str | None, label: str | None, frequency: Frequency) -> Kind:
    """The code decides if there is one. What neither makes plain is an unknown number."""

    def says(patterns: tuple[re.Pattern[str], re.Pattern[str]] | None) -> bool:
        text, index = (code, 0) if code else (label or "", 1)
        return patterns is not None and patterns[index].search(text) is not None

    if says(_POINTS):
        return Kind(unit=Unit.PERCENTAGE_POINT)
    if says(_CHANGES):
        if says(_OWN_STEP.get(frequency)):
            return replace(_PERCENT, measure=Measure.RATE, span=Span.PREVIOUS)
        for patterns, span in ((_ON_YEAR, Span.YEAR), (_ON_PREVIOUS, Span.PREVIOUS)):
            if says(patterns) and not says(_NO_SPAN) and (code or _is_relative(label)):
                return replace(_PERCENT, measure=Measure.RATE, span=span)
        return _PERCENT if code or _is_relative(label) else Kind()
    if says(_BASE_YEAR) or says(_INDEX):
        return Kind(Measure.INDEX, Unit.POINT, grows=says(_BASE_YEAR))
    if says(_OF_AVERAGE) and (code or "percent" in (label or "").lower()):
        return _PERCENT
    if says(_SHARE):
        return replace(_PERCENT, measure=Measure.SHARE, is_plain=code == "PC")
    if says(_BALANCE):
        return Kind(Measure.BALANCE, Unit.POINT, is_plain=True)
    if code == "YR":
        return Kind(Measure.DURATION, Unit.YEAR, comparison=Comparison.RANKS, is_plain=True)

    scale = next((size for size, patterns in _SCALES.items() if says(patterns)), 1)
    bare = re.sub(r"^(THS|MIO|BN)(_|$)", "", code) if code else None
    if bare in _COUNTED:
        unit = _COUNTED[bare]
        return Kind(Measure.COUNT, unit, scale, Comparison.SIZES, grows=True, is_plain=True)
    is_price = not code and _PER_OTHER.search(re.sub(_HEAD, "", label or "", flags=re.IGNORECASE))
    money = next((unit for unit, patterns in _MONEY.items() if says(patterns)), None)
    if money and not is_price and money is not Unit.NUMBER:
        sizes = Comparison.SIZES if scale > 1000 else Comparison.NONE
        # PPS exist to compare across countries, and without a scale they are no national total.
        compares = says(_PER_HEAD) or (money is Unit.PPS and scale == 1)
        comparison = Comparison.RANKS if compares else sizes
        return Kind(Measure.MONEY, money, scale, comparison, grows=True, is_plain=bare == "EUR")
    ranks = says(_PER_HEAD) and money is None
    return Kind(
        # A label is quoted whole, "thousand" and all. A bare code is not shown.
        multiplier=1 if label else scale,
        comparison=Comparison.RANKS if ranks else Comparison.NONE,
        grows=money is Unit.NUMBER and not is_price,
    )


def is_national_currency(code: str | None, label: str | None) -> bool:
    codes, labels = _MONEY[Unit.NUMBER]
    return (codes.search(code) if code else labels.search(label or "")) is not None


def _is_relative(label: str | None) -> bool:
    """A change can also be in persons or euros."""
    return re.search(r"%|per ?cent|prozent|pourcent|rate|taux", label or "", re.I) is not None
