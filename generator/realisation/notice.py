"""The source line, with the notices that Eurostat's terms and our own honesty require."""

from statwire.generator.model.period import Period
from statwire.generator.realisation.periods import Time, Years
from statwire.generator.realisation.realiser import Realiser
from statwire.generator.realisation.terms import quoted


def source_notice(realiser: Realiser, up_to: Period) -> str:
    language, source, style = realiser.language, realiser.panel.source, realiser.styles.periods
    selection = "; ".join(
        # A bare code means nothing without its dimension.
        f"{dimension}={value}" if value == value.upper() else value
        for dimension, value in source.selection
    )
    spans = language.templates.render(
        "source",
        {
            "from_eurostat": source.from_eurostat,
            "code": source.code,
            "selection": selection and quoted(language, selection),
            "edition": source.edition and style.date(source.edition),
            "up_to": Time(style, up_to, Years(up_to.year)),
            "is_sample": source.is_sample,
            "retired": source.retired_for is not None,
            "successor": source.retired_for,
        },
    )
    return language.spelled(spans)
