"""How a sentence's claims follow from their cells, as sums that a reader can check."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from statwire.generator.content.figures import period_before
from statwire.generator.content.rounding import rounded
from statwire.generator.model.dataset import Derivation, Span
from statwire.generator.model.period import Period
from statwire.generator.publishing.display import Display
from statwire.generator.publishing.document import Document

# Kinds that share a phrase of site.toml. The others' phrases go by their own names.
_SHARED_RULES = {
    "extremes": "sorted",
    "range": "sorted",
    "movers": "moves",
    "only": "moves",
    "count_over_line": "counted",
    "two_measures": "counted",
}
# The fields that a claim sets its figure against.
_AGAINST = ("other", "others", "peak", "overall", "before")


class Step(NamedTuple):
    words: str
    sum: str = ""


def steps(claims: list[Document], display: Display) -> list[Step]:
    found = (step for claim in claims for step in _Working(claim, display).steps())
    return list(dict.fromkeys(found))


class _Working:
    def __init__(self, claim: Document, display: Display) -> None:
        self._claim, self._display = claim, display
        self._say, self._digits = display.say, display.digits

    def steps(self) -> Iterator[Step]:
        claim = self._claim
        for name in ("figure", *_AGAINST, "women", "men", "second"):
            for figure in self._figures(name):
                yield from self._origin(figure)
        yield from self._comparisons()
        yield from self._counts()
        yield from self._rule()
        for tie in claim["ties"] if claim["kind"] == "movers" else ():
            yield Step(
                ", ".join(map(self._display.name, tie["places"])), self._digits(tie["value"])
            )
        if claim.get("told_as") == "negative":
            yield Step(self._say("calc_deficit"))

    def _figures(self, name: str) -> list[Document]:
        found = self._claim.get(name) or []
        return found if isinstance(found, list) else [found]

    def _origin(self, figure: Document) -> Iterator[Step]:
        """How a figure came from its cells, unless it is simply one of them."""
        indicator, source = self._display.indicators[figure["indicator"]], self._cell(figure)
        if source is None:
            return
        value, label = Decimal(source["value"]), self._label(figure)
        if indicator.derivation or self._claim.keys() & {"second", "women", "overall"}:
            label = f"{indicator.title}: {label}"
        if indicator.derivation is None:
            exact = value * indicator.multiplier
            if exact != figure["value"] or indicator.multiplier != 1:
                scale = f" × {self._digits(indicator.multiplier)}" * (indicator.multiplier != 1)
                yield self._sum(label, f"{self._digits(value)}{scale}", exact, figure["value"])
        elif base := self._base(figure):
            a, b = self._operand(value), self._operand(base)
            if indicator.derivation is Derivation.GROWTH:
                text, exact = f"({a} − {b}) ÷ {b} × 100", (value - base) * 100 / base
            else:
                text, exact = f"{a} ÷ {b} × 100", value * 100 / base
            yield self._sum(label, text, exact, figure["value"])

    def _base(self, figure: Document) -> Decimal | None:
        """A derived figure's second cell: its whole, or the period that it grew from."""
        indicator = self._display.indicators[figure["indicator"]]
        if indicator.derivation is Derivation.SHARE:
            wanted = indicator.whole, figure["period"]
        else:
            base = period_before(Period.parse(figure["period"]), indicator.span or Span.PREVIOUS)
            wanted = indicator.series, str(base)
        found = self._find(figure["place"], *wanted)
        return Decimal(found["value"]) if found else None

    def _comparisons(self) -> Iterator[Step]:
        claim = self._claim
        if "women" in claim:
            yield self._difference(claim["women"], claim["men"])
        elif "figure" in claim and "earlier_rank" not in claim:
            for other in (each for name in _AGAINST for each in self._figures(name)):
                yield from self._against(claim["figure"], other)
        if claim.get("line") and "figure" in claim:
            value, line = claim["figure"]["value"], claim["line"]["value"]
            text = f"{self._digits(value)} − {self._operand(line)}"
            yield self._sum(self._say("calc_line"), text, value - line, value - line)
        if ratio := claim.get("ratio"):
            high, low = Decimal(claim["high"]["value"]), claim["low"]["value"]
            text = f"{self._digits(high)} ÷ {self._digits(low)}"
            yield self._sum(self._say("calc_ratio"), text, high / low, ratio["value"])

    def _against(self, figure: Document, other: Document) -> Iterator[Step]:
        claim = self._claim
        if percent := claim.get("percent"):
            now, then = self._exact(figure), self._exact(other)
            exact, b = (now - then) * 100 / then, self._digits(then)
            text = f"({self._digits(now)} − {b}) ÷ {b} × 100"
            label = self._say("calc_percent", **self._pair(figure, other))
            yield self._sum(label, text, exact, Decimal(percent["value"]).copy_sign(exact))
        elif claim["kind"] == "count":
            # Its change is worked out before the figures are cut down to "13.05 million".
            now, then = self._exact(figure, is_rounded=True), self._exact(other, is_rounded=True)
            told = Decimal(claim["difference"]["value"]).copy_sign(now - then)
            label = self._say("calc_difference", **self._pair(figure, other))
            yield self._sum(label, f"{self._digits(now)} − {self._operand(then)}", now - then, told)
        elif "earlier_gap" in claim and other is claim["before"]:
            label = self._say("calc_earlier_gap", period=other["period"])
            yield Step(label, self._digits(claim["earlier_gap"]["value"]))
        else:
            yield self._difference(figure, other)
        if claim.get("multiple") and "overall" in claim:
            times = Decimal(figure["value"]) / other["value"]
            text = f"{self._digits(figure['value'])} ÷ {self._digits(other['value'])}"
            yield self._sum(self._say("calc_ratio"), text, times, rounded(times, 3))

    def _difference(self, figure: Document, other: Document) -> Step:
        a, b = figure["value"], other["value"]
        label = self._say("calc_difference", **self._pair(figure, other))
        return self._sum(label, f"{self._digits(a)} − {self._operand(b)}", a - b, a - b)

    def _counts(self) -> Iterator[Step]:
        claim = self._claim
        for rank, figure in (("rank", "figure"), ("earlier_rank", "before")):
            if rank in claim:
                label = self._say(f"calc_rank_{claim['end']}", figure=self._label(claim[figure]))
                yield Step(label, f"1 + {claim[rank] - 1} = {claim[rank]}")
        if "field" in claim and claim["kind"] not in ("coverage", "exclusion"):
            yield Step(self._say("calc_compared"), self._digits(claim["field"]["count"]))
        for tally in claim.get("tallies", ()):
            yield Step(self._say(f"calc_{tally['direction']}"), self._digits(tally["count"]))

    def _rule(self) -> Iterator[Step]:
        """What was searched for or counted, beside what was found."""
        claim, kind = self._claim, self._claim["kind"]
        is_open = kind == "largest_move" and claim["at_least"]
        words = self._display.words.get(f"rule_{_SHARED_RULES.get(kind, kind)}{'_open' * is_open}")
        figure = claim.get("last") or claim.get("peak")
        found = figure["period"] if figure else claim.get("start") or claim.get("count")
        if words and (found or kind in _SHARED_RULES):
            yield Step(words, f"{'≥ ' * (not figure and claim.get('at_least', 0))}{found or ''}")

    def _cell(self, figure: Document) -> Document | None:
        series = self._display.indicators[figure["indicator"]].series
        return self._find(figure["place"], series, figure["period"])

    def _find(self, place: str, series: dict[str, str] | None, period: str) -> Document | None:
        cells: list[Document] = self._claim["evidence"]
        wanted = place, period, series
        return next((c for c in cells if (c["geo"], c["period"], c["series"]) == wanted), None)

    def _exact(self, figure: Document, *, is_rounded: bool = False) -> Decimal:
        indicator, cell = self._display.indicators[figure["indicator"]], self._cell(figure)
        if cell is None or indicator.derivation:
            return Decimal(figure["value"])
        value = Decimal(cell["value"])
        return (rounded(value, indicator.decimals) if is_rounded else value) * indicator.multiplier

    def _label(self, figure: Document) -> str:
        return f"{self._display.name(figure['place'])} {figure['period']}"

    def _pair(self, figure: Document, other: Document) -> dict[str, str]:
        """Each is named by whatever sets it apart from the other."""
        if figure["indicator"] == other["indicator"]:
            return {"a": self._label(figure), "b": self._label(other)}
        indicators = self._display.indicators
        return {
            "a": indicators[figure["indicator"]].title,
            "b": indicators[other["indicator"]].title,
        }

    def _operand(self, value: Decimal) -> str:
        return f"({self._digits(value)})" if value < 0 else self._digits(value)

    def _sum(self, label: str, text: str, exact: Decimal, told: Decimal) -> Step:
        return Step(label, f"{text} {'=' if exact == told else '≈'} {self._digits(told)}")
