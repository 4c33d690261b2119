"""Which place and period a story is about: the ones asked for, or the defaults."""

from statwire.generator.content.figures import Figures, period_before
from statwire.generator.model.dataset import Derivation, Span
from statwire.generator.model.errors import (
    NoFiguresError,
    StatwireError,
    StoryWithheldError,
    list_choices,
)
from statwire.generator.model.figures import Among, Field
from statwire.generator.model.period import Period
from statwire.generator.model.places import FROM_ISO, Bloc, PlaceKind, bloc_of, kind_of, members

_USUAL_COVERAGE = 0.75
_FEWEST_TO_COMPARE = 2


def places_with_stories(figures: Figures) -> list[str]:
    """The blocs, countries and regions that the main series has anything for."""
    rows = figures.panel.main.rows
    held = [place for place, row in rows.items() if row]
    countries = sorted(place for place in held if kind_of(place) is PlaceKind.COUNTRY)
    regions = sorted(place for place in held if kind_of(place) is PlaceKind.REGION)
    published = {bloc_of(place) for place in held}
    if len(countries) >= _FEWEST_TO_COMPARE:
        published.add(Bloc.EU)
    return [*(bloc.value for bloc in Bloc if bloc in published), *countries, *regions]


def choose_place(figures: Figures, asked: str | None) -> str:
    valid = figures.shared(places_with_stories)
    if asked is None:
        countries = [place for place in valid if kind_of(place) is PlaceKind.COUNTRY]
        if len(countries) == 1:
            return countries[0]
        if Bloc.EU in valid or len(valid) == 1:
            return valid[0]
        raise StatwireError(f"The table gives no EU overview. Choose a --place: {_list(valid)}.")
    code = asked.strip().upper()
    code = FROM_ISO.get(code, code)
    code = str(bloc_of(code) or code)
    if code not in valid:
        known = kind_of(code) in (PlaceKind.COUNTRY, PlaceKind.AGGREGATE)
        problem = f"The data have no figures for {code}" if known else f"Unknown place {asked!r}"
        raise NoFiguresError(f"{problem}. Places with figures: {_list(valid)}.")
    if kind_of(code) is PlaceKind.REGION and code not in figures.panel.place_names:
        raise StatwireError(
            f"The file gives only a code for the region {code}. "
            "Add --codelist with Eurostat's GEO codelist, or download the table with labels."
        )
    return code


def _list(places: list[str]) -> str:
    return list_choices(places) or "none that is a known country, region or bloc"


def choose_period(figures: Figures, place: str, asked: str | None) -> Period:
    rows = figures.panel.main.rows
    held = rows[place] if bloc_of(place) is None else {p for row in rows.values() for p in row}
    newest_first = sorted(held, reverse=True)
    if asked is None:
        for period in newest_first:
            if _has_story(figures, place, period, well_covered=True):
                return period
    else:
        try:
            period = Period.parse(asked)
        except ValueError:
            problem = f"Unknown period {asked!r}"
        else:
            if _has_story(figures, place, period, well_covered=False):
                return period
            _refuse_if_held(figures, place, period)
            problem = f"The data have no figure for {place} in {period}"
    valid = [p for p in reversed(newest_first) if _has_story(figures, place, p, well_covered=False)]
    if not valid:
        raise NoFiguresError(
            f"The data have no usable figure for {place} in any period. "
            f"Choose another --place: {_list(places_with_stories(figures))}."
        )
    if asked is None:
        return valid[-1]
    raise NoFiguresError(f"{problem}. Periods with figures: {_stretches(valid)}.")


def _has_story(figures: Figures, place: str, period: Period, *, well_covered: bool) -> bool:
    main = figures.panel.dataset.main
    bloc = bloc_of(place)
    if bloc is None:
        return bool(figures.at(main, place, period) or figures.absence(main, place, period))
    if figures.aggregate(main, bloc, period):
        return True
    field = figures.field(main, period)
    enough = len(field.figures) >= _FEWEST_TO_COMPARE
    return bloc is Bloc.EU and enough and (not well_covered or is_well_covered(figures, field))


def is_well_covered(figures: Figures, field: Field) -> bool:
    """Whether three quarters of the members that the table covers have reported."""
    if len(field.figures) < _FEWEST_TO_COMPARE:
        return False
    if field.among is Among.REGIONS:
        # Tables keep the codes of abolished regions, so there is no telling how many are due.
        return True
    rows = figures.series(field.indicator).rows
    covered = sum(1 for place in members(Bloc.EU, field.period) if rows.get(place))
    reported = len(field.figures) + len(field.excluded) + len(field.absent)
    return reported >= _USUAL_COVERAGE * covered


def _refuse_if_held(figures: Figures, place: str, period: Period) -> None:
    main = figures.panel.dataset.main
    cell = figures.series(main).cell(place, period)
    if cell is None or cell.value is None:
        return
    reason = f"its flag {cell.flags!r} marks a forecast, is confidential or is unknown"
    if main.derivation is Derivation.GROWTH:
        base = period_before(period, main.span or Span.PREVIOUS)
        obstacle = base and figures.obstacle(main, place, base, period)
        reason = f"no rate of change can be calculated: {obstacle or 'a figure is not usable'}"
    raise StoryWithheldError(f"The story on {place} in {period} is withheld: {reason}.")


def _stretches(periods: list[Period]) -> str:
    stretches: list[list[Period]] = []
    for period in periods:
        if stretches and stretches[-1][-1].shifted(1) == period:
            stretches[-1][1:] = [period]
        else:
            stretches.append([period])
    return list_choices(" to ".join(map(str, stretch)) for stretch in stretches)
