import csv
import io
from dataclasses import replace
from decimal import Decimal
from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given
from hypothesis import strategies as st

from statwire.generator.model.dataset import Comparison
from statwire.generator.pipeline import Reporter
from statwire.generator.publishing.charts.drawing import draw
from statwire.generator.publishing.charts.table import to_csv
from statwire.generator.publishing.document import displayed
from statwire.generator.publishing.site.story import display_of
from support.site import HOSTILE, charts, hostile_panel, jobless_panel, regions_panel, told
from support.stories import STUDIO, everyone, panel


def svg(document, kind):
    return fromstring(draw(charts(document)[kind], display_of(document)))


def strokes(document, role="home"):
    """The number of points in each unbroken stretch of a line."""
    paths = svg(document, "trend").findall(f".//g[@class='trace {role}']/path")
    return [len(path.get("d").split()) // 2 for path in paths]


def rows(document, kind):
    text = to_csv(charts(document)[kind], display_of(document), document["source"]["notice"])
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def texts(drawing, kind):
    return [text.text for text in drawing.iter("text") if kind in text.get("class").split()]


def test_the_trend_sets_a_country_against_the_eu():
    document = told(jobless_panel(FI="7.1 7.2 7.0 7.3"))
    assert strokes(document) == strokes(document, "benchmark") == [4]
    assert charts(document)["trend"].alt == (
        "Line chart: Jobless rate. Finland: first 7.1% (February 2025), last 7.3% (May 2025). "
        "EU: first 6.0% (February 2025), last 5.9% (May 2025)."
    )


@pytest.mark.parametrize(
    ("figures", "stretches"),
    [
        ("7 7 7 : 8 8", [3, 2]),
        ("7 7 7 8b 8", [3, 2]),
        ("7d 7d 8 8 8", [2, 3]),
        ("7 7 9f 8 8", [2, 2]),
    ],
)
def test_the_line_does_not_cross_a_gap_a_break_or_a_forecast(figures, stretches):
    document = told(jobless_panel(FI=figures))
    assert strokes(document) == stretches
    assert "interrupted" in charts(document)["trend"].notes[0]


def test_flagged_figures_are_marked_and_explained():
    document = told(jobless_panel(FI="7 7 7e 8p"))
    assert len(svg(document, "trend").findall(".//circle[@class='dot home marked']")) == 2
    assert "○ provisional / estimated." in charts(document)["trend"].notes
    assert texts(svg(document, "ranking"), "home") == ["Finland", "8.0*"]


def test_nothing_later_than_the_story_is_shown():
    document = told(jobless_panel(), period="2025-04")
    assert {max(row["period"] for row in rows(document, kind)) for kind in charts(document)} == {
        "2025-04"
    }


def test_bars_are_ranked_and_in_proportion_with_home_marked():
    document = told(jobless_panel(FI="1 1 1 30", SE="1 1 1 -3"), lang="de")
    drawing = svg(document, "ranking")
    bars = sorted(drawing.iter("rect"), key=lambda bar: float(bar.get("y")))
    assert [bars[0].get("class"), len(bars)] == ["bar home", 28]
    assert float(bars[0].get("width")) == pytest.approx(float(bars[-1].get("width")) * 10, abs=1)
    assert texts(drawing, "home") == ["Finnland", "30,0"]
    assert {"Niederlande", "−3,0"} <= set(texts(drawing, "other"))


def test_a_country_whose_definition_differs_is_not_compared():
    figures = jobless_panel(ES="9d 9d 9d 9d")
    own = charts(told(figures, "ES"))
    assert (list(own), own["trend"].benchmark) == (["trend"], None)
    overview = charts(told(figures, "EU"))["ranking"]
    assert "ES" not in overview.values
    assert "No comparable figure: Spain." in overview.notes


@pytest.mark.parametrize("comparison", [Comparison.SIZES, Comparison.NONE])
def test_levels_that_do_not_compare_are_drawn_alone(comparison):
    figures = jobless_panel()
    main = replace(figures.dataset.main, comparison=comparison)
    found = charts(told(replace(figures, dataset=replace(figures.dataset, indicators=(main,)))))
    assert (list(found), found["trend"].benchmark) == (["trend"], None)


def test_wages_are_ranked_by_what_they_buy():
    wages = everyone("2025-S1", lambda n: f"{500 + n} {600 + n} {700 + n}")
    worth = everyone("2025-S1", lambda n: f"900 900 {990 - n}")
    document = told(panel("minimum-wage", "2025-S1", main=wages, pps=worth), "AT")
    assert rows(document, "ranking")[0]["value"] == "990"
    assert "PPS" in charts(document)["ranking"].subtitle


def test_a_long_ranking_shows_its_ends_and_the_home_regions_neighbours():
    document = told(regions_panel(200), "DE100")
    ranks = [point.rank for point in charts(document)["ranking"].points if point.rank]
    assert ranks == [*range(1, 6), *range(97, 104), *range(196, 201)]
    assert texts(svg(document, "ranking"), "home") == ["100. Region 100", "11.0"]


def test_csv_cells_and_svg_labels_stay_text():
    document = told(hostile_panel(), "DE001")
    first = rows(document, "trend")[0]
    assert (first["place"], first["value"]) == (f"'{HOSTILE}1", "0.1")
    assert first["measure"].startswith("'=")
    assert "Eurostat is not responsible" in first["source"]
    assert "<img" not in draw(charts(document)["ranking"], display_of(document))


VALUES = st.decimals(-(10**9), 10**9, places=1) | st.sampled_from([Decimal(0), Decimal("0.1")])


@given(st.lists(st.tuples(VALUES, VALUES, VALUES), min_size=3, max_size=6))
def test_any_figures_are_drawn_inside_the_chart(columns):
    lines = (" ".join(f"{value:f}" for value in row) for row in zip(*columns, strict=True))
    figures = panel("deficit", "2024", main=dict(zip(("FI", "SE", "DE"), lines, strict=True)))
    document = displayed(Reporter(figures, STUDIO).report("FI", length="alert", variation=False))
    for kind in charts(document):
        drawing = svg(document, kind)
        width, height = map(float, drawing.get("viewBox").split()[2:])
        marks = [*drawing.iter("circle"), *drawing.iter("rect")]
        assert marks
        for mark in marks:
            assert 0 <= float(mark.get("cx") or mark.get("x")) <= width
            assert 0 <= float(mark.get("cy") or mark.get("y")) <= height
