"""What a story says of the figures themselves."""

from statwire.generator.model.places import Bloc, members
from statwire.generator.publishing.check.case import Case
from statwire.generator.publishing.check.fault import require
from statwire.generator.publishing.check.table import FLAGS_OF_STATUS


def absence(case: Case) -> None:
    """Of the story's own place, or else of all the other member states."""
    is_own = case["places"] == [case.story_place]
    places = case["places"] if is_own else members(Bloc.EU, case.period) - {case.story_place}
    absent = (p for p in places if case.table.cannot_exist(case.indicator, p, case.period))
    case.expect_places("places", absent)


def coverage(case: Case) -> None:
    field = case.field_in(case.period)
    case.expect_field(field, field.compared)
    cells = {p: case.table.source_cell(case.indicator, p, case.period) for p in field.places}
    uncovered = {place for place, cell in cells.items() if cell is None or cell.value is None}
    for place in case["places"]:
        require(place in uncovered, f"the data do cover {place}")
    unnamed = uncovered - {*case["places"], *case["field"]["absent"]}
    case.same("the other places not covered", set(), unnamed)


def exclusion(case: Case) -> None:
    field = case.field_in(case.period)
    case.expect_field(field, field.compared)
    for other in case["others"]:
        reading = case.beside(other, case.indicator)
        require(reading.place in field.excluded, f"{reading.place} is not left out")
        require(reading.has(case["reason"]), f"{reading.place} is left out for another reason")


def own_words(case: Case) -> None:
    """A definition or a caveat is the dataset's own sentence, and claims nothing of the table."""


def adjustment(case: Case) -> None:
    require(case.dataset.seasonally_adjusted, "the figures are not seasonally adjusted")


def status(case: Case) -> None:
    flags = FLAGS_OF_STATUS[case["status"]]
    case.expect_places("places", {c.place for c in case.evidence if not flags.isdisjoint(c.flags)})
