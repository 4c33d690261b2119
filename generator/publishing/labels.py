"""One language's short names for a panel's places, periods and measures, and the site's words."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cache

from statwire.generator.model.dataset import Indicator, Role, Unit
from statwire.generator.model.errors import StatwireError
from statwire.generator.model.period import Frequency, Period
from statwire.generator.model.places import Bloc, PlaceKind, bloc_of, kind_of
from statwire.generator.model.spans import Fact
from statwire.generator.publishing.display import say
from statwire.generator.realisation.language import Language
from statwire.generator.realisation.places import Place, without_article
from statwire.generator.realisation.realiser import Realiser
from statwire.generator.realisation.terms import Terms
from statwire.generator.realisation.wording import NAME, Wording

SITE = "site.toml"
_PLACEHOLDER = re.compile(r"\{\w+\}")
# A number whose plural form is the one that a bare unit takes.
_MANY = 10


@cache
def _english() -> dict[str, str]:
    return Language("en").read(SITE, dict[str, str])


def site_problems(language: Language) -> Iterator[StatwireError]:
    words, origin = language.read(SITE, dict[str, str]), language.origin(SITE)
    if missing := [key for key in _english() if key not in words]:
        yield StatwireError(f"{origin} lacks {', '.join(missing)}. The English {SITE} has each.")
    for key, text in words.items():
        if key not in _english():
            yield StatwireError(f"{origin}: nothing uses {key}. The English {SITE} has each key.")
        elif set(_PLACEHOLDER.findall(text)) != (due := set(_PLACEHOLDER.findall(_english()[key]))):
            yield StatwireError(f"{origin}: {key} must use {' '.join(sorted(due)) or 'no braces'}.")


class Labels:
    def __init__(self, realiser: Realiser) -> None:
        self._language, self._styles = realiser.language, realiser.styles
        self._panel = realiser.panel
        # A menu word in English, unlike a sentence, is no reason to withhold a story.
        self.words = _english() | self._language.read(SITE, dict[str, str])
        articles = (
            re.escape(each).replace("’", "['’]") for each in self.words["articles"].split(",")
        )
        self._article = re.compile(f"^(?:{'|'.join(articles)})")
        self.place = cache(self._place)
        self.title = cache(self._title)
        self.unit = cache(self._unit)

    def say(self, key: str, /, **values: object) -> str:
        return say(self.words, key, **values)

    def period(self, period: Period) -> str:
        if period.frequency is Frequency.YEAR:
            return str(period)
        if period.frequency is Frequency.MONTH:
            return self._styles.periods.text(period, NAME, with_year=True)
        return self.say(period.frequency, number=period.number, year=period.year)

    def topic(self) -> str:
        main = self._panel.dataset.main
        return "".join(_texts(self._terms(main).topic)) or self.title(main)

    def source(self) -> list[str]:
        source = self._panel.source
        return [self.say("source")] if source.from_eurostat else []

    def amount(self, value: Decimal, indicator: Indicator) -> str:
        unit = self._terms(indicator).unit
        if unit == Unit.PERCENT:
            return self.say("percent", n=self.number(value))
        return self._styles.numbers.amount(value, unit, NAME)

    def number(self, value: Decimal) -> str:
        return self._styles.numbers.amount(value, Unit.NUMBER, NAME)

    def _place(self, code: str, period: Period) -> str:
        if bloc_of(code) is Bloc.EURO_AREA:
            return self.words["euro_area"]
        is_worded = bloc_of(code) or self._styles.places.can_name(code)
        if kind_of(code) is PlaceKind.REGION or not is_worded:
            return " ".join(self._panel.place_names.get(code, code).split())
        return without_article("".join(_texts(Place(self._styles.places, code, period))))

    def _title(self, indicator: Indicator) -> str:
        terms, dataset = self._terms(indicator), self._panel.dataset
        if terms.is_quoted and indicator.role is Role.MAIN:
            return " ".join((dataset.title or dataset.name).split())
        first, *rest = _texts(terms.title or terms.subject)
        return "".join(self._language.orthography([self._article.sub("", first), *rest]))

    def _unit(self, indicator: Indicator, power: int = 0) -> str:
        """Such as "% of GDP" or "million people"."""
        terms = self._terms(indicator)
        many = self._styles.numbers.amount(Decimal(_MANY).scaleb(power), terms.unit, NAME)
        unit = "%" if terms.unit == Unit.PERCENT else many.replace(str(_MANY), "", 1)
        own = self._panel.dataset.unit_label if indicator.role is Role.MAIN else None
        return " ".join(" ".join((unit, own or "", "".join(_texts(terms.basis)))).split())

    def _terms(self, indicator: Indicator) -> Terms:
        return self._styles.terms(indicator, None)


def _texts(wording: Wording) -> list[str]:
    printed = wording()
    return [span.text for span in ((printed,) if isinstance(printed, Fact) else printed)]
