"""Places in words, alone and in lists."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from unicodedata import normalize

from msgspec.structs import replace

from statwire.generator.model.errors import StatwireError
from statwire.generator.model.period import Period
from statwire.generator.model.places import (
    COUNTRIES,
    TODAYS_EU,
    Bloc,
    PlaceKind,
    aggregates_for,
    bloc_of,
    kind_of,
)
from statwire.generator.model.spans import Fact, FactRole, Span, Text
from statwire.generator.realisation.language import PLACES, Language
from statwire.generator.realisation.wording import NAME, PLURAL, Features, Forms, Printed, Wording

# Today's 27 members, in a period when the EU had others.
LATER_EU = "EU27"
_LABEL = "{label}"
_LABEL_STAND_IN = "Tirol"


class PlaceStyle:
    def __init__(self, language: Language, labels: Mapping[str, str], anonymous: bool) -> None:
        """`labels` name regions. With invented figures, countries go by made-up labels too."""
        self._places = language.places
        if anonymous:
            blocs = {k: v for k, v in self._places.places.items() if k not in COUNTRIES}
            self._places = replace(self._places, places=blocs)
            labels = {**labels, **{code: f"X{n}" for n, code in enumerate(sorted(COUNTRIES), 1)}}
        # So that a check can tell which forms every place needs.
        self.asked: set[tuple[str, Features]] = set()
        self._origin = language.origin(PLACES)
        self._labels = labels
        self.separators = tuple(map(Text, language.settings.separators))
        self.forms = cache(self._forms)
        self.fact = cache(self._fact)

    def can_name(self, key: str) -> bool:
        return key in self._places.places or key in self._labels

    def _forms(self, key: str) -> Forms:
        table = self._places.places.get(key)
        if not self.can_name(key):
            raise StatwireError(f"{self._origin} has no name for {key}. Add it under [places].")
        what = f"the place {key}" if table else "[region]"
        return Forms(table or self._places.region, self._places.default, self._origin, what)

    def _fact(self, key: str, code: str, form: str, features: Features) -> Fact:
        self.asked.add((form, features))
        text = stand_in = self.forms(key).text(form, features)
        if kind_of(key) is PlaceKind.COUNTRY and key in self._places.places:
            # The first country with the same gender and number stands in for the rest.
            alike = (
                forms
                for other in self._places.places
                if kind_of(other) is PlaceKind.COUNTRY
                and (forms := self.forms(other)).features == self.forms(key).features
            )
            stand_in = next(alike).text(form, features)
        text = text.replace(_LABEL, " ".join(self._labels.get(key, "").split()))
        return Fact(text, FactRole.PLACE, stand_in.replace(_LABEL, _LABEL_STAND_IN), code)


class Place(Wording):
    def __init__(self, style: PlaceStyle, code: str, period: Period) -> None:
        self._style, self.code = style, code
        bloc = bloc_of(code)
        is_later_eu = code == TODAYS_EU and code not in aggregates_for(Bloc.EU, period)
        self._key = LATER_EU if is_later_eu else bloc or code
        self.is_bloc, self.is_eu = bloc is not None, bloc is Bloc.EU
        self.is_region = kind_of(code) is PlaceKind.REGION

    def _print(self, form: str, features: Features) -> Printed:
        return self._style.fact(self._key, self.code, form, features)

    @property
    def features(self) -> Features:  # type: ignore[override]
        return self._style.forms(self._key).features


class PlaceList(Wording):
    """ "A, B and C", each in the form asked for. A template can also loop over it."""

    def __init__(self, style: PlaceStyle, places: Sequence[Place]) -> None:
        self._style, self._unsorted, self.n = style, places, len(places)

    @property
    def named(self) -> bool:
        """False if the data give only a code for one of them."""
        return all(self._style.can_name(place._key) for place in self._unsorted)

    @cached_property
    def _places(self) -> list[Place]:
        """As a reader would look them up, and a bloc last."""
        return sorted(self._unsorted, key=lambda p: (p.is_bloc, _sort_key(self._style, p)))

    def _print(self, form: str, features: Features) -> Printed:
        spans: list[Span] = []
        for number, place in enumerate(self._places):
            if number:
                spans.append(self._style.separators[number == self.n - 1])
            spans.append(self._style.fact(place._key, place.code, form, features))
        return tuple(spans)

    @property
    def features(self) -> Features:  # type: ignore[override]
        return self._places[0].features if self.n == 1 else (PLURAL,)

    def __iter__(self) -> Iterator[Place]:
        return iter(self._places)

    def __len__(self) -> int:
        return self.n


def _sort_key(style: PlaceStyle, place: Place) -> str:
    return normalize("NFD", without_article(style.fact(place._key, place.code, NAME, ()).text))


def without_article(name: str) -> str:
    """A place's article is the part in lower case."""
    return name[next((at for at, letter in enumerate(name) if letter.isupper()), 0) :]
