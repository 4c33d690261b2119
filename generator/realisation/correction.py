"""The note that tells readers which figures have been revised."""

from collections.abc import Sequence
from decimal import Decimal

from msgspec.structs import replace

from statwire.generator.model.figures import Figure
from statwire.generator.model.message import About
from statwire.generator.model.places import PlaceKind, kind_of
from statwire.generator.realisation.periods import Years
from statwire.generator.realisation.realiser import Realiser
from statwire.generator.realisation.views import FigureView, Viewer

_MOST_LISTED = 3


def correction_note(
    realiser: Realiser,
    revised: Sequence[tuple[Figure, Decimal]],
    *,
    withdrawn: bool,
    is_updated: bool = True,
) -> str:
    """`revised` has each figure as it now is, with the value that was published.

    An editor's text is not updated, so its note must not say that it was.
    """
    language, names = realiser.language, realiser.panel.place_names

    def sentence(block: str, **variables: object) -> str:
        return language.spelled(language.templates.render(block, variables))

    if withdrawn:
        return sentence("withdrawal")
    named = (
        r for r in revised if kind_of(r[0].place) is not PlaceKind.REGION or r[0].place in names
    )
    listed = list(named)[:_MOST_LISTED]
    sentences = [sentence("correction")]
    for figure, published in listed:
        viewer = Viewer(realiser.styles, About.of(figure), None, Years(figure.period.year))
        now, before = (
            FigureView(viewer, figure),
            FigureView(viewer, replace(figure, value=published)),
        )
        sentences.append(sentence("revision", figure=now, before=before, terms=now.terms))
    sentences.append(sentence("correction_end", is_listed=bool(listed), is_updated=is_updated))
    return " ".join(filter(None, sentences))
