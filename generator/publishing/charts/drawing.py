"""Charts as inline SVG. pygal lays them out, and the site's stylesheet colours them."""

from collections.abc import Iterator
from decimal import Decimal
from math import ceil, floor
from typing import Any
from xml.etree.ElementTree import Element, tostring

from statwire.generator.model.figures import STATUS_OF_FLAG
from statwire.generator.model.period import Period
from statwire.generator.publishing.display import Chart, ChartKind, Display, Point

# A phone's width, so that the labels are never shrunk much.
_WIDTH, _TREND_HEIGHT, _BAR_HEIGHT, _FONT_SIZE = 400, 240, 19, 13
_MOST_YEARS_LABELLED, _MOST_STEPS = 6, 5
_LONGEST_NAME = 26
_SKIPPED = "⋮"
_NUMBERS = ("x", "y", "cx", "cy", "width", "height")


def draw(chart: Chart, display: Display) -> str:
    plot = _trend(chart, display) if chart.kind is ChartKind.TREND else _ranking(chart, display)
    drawn = plot.render_tree()
    # The rest is pygal's scripts, styles, a random id and today's date.
    svg = Element(
        "svg",
        {
            "viewBox": drawn.get("viewBox"),
            "class": chart.kind,
            "role": "img",
            "aria-label": chart.alt,
        },
    )
    svg.extend(filter(_tidied, drawn.findall("g")))
    return tostring(svg, encoding="unicode")


def role(chart: Chart, place: str) -> str:
    return "home" if place == chart.home else "benchmark" if place == chart.benchmark else "other"


def _plot(kind: str, **options: Any) -> Any:
    import pygal
    from pygal.etree import etree

    # It would build lxml's elements wherever that is installed.
    etree.to_etree()
    return getattr(pygal, kind)(
        width=_WIDTH,
        style=pygal.style.Style(label_font_size=_FONT_SIZE, value_font_size=_FONT_SIZE),
        css=[],
        js=[],
        show_legend=False,
        truncate_label=-1,
        spacing=4,
        **options,
    )


def _trend(chart: Chart, display: Display) -> Any:
    periods = {name: Period.parse(name) for name in {point.period for point in chart.points}}
    values = [point.value.scaleb(-chart.power) for point in chart.points]
    ticks = _ticks(min(values), max(values))
    plot = _plot(
        "XY",
        height=_TREND_HEIGHT,
        margin=8,
        margin_left=1,
        margin_right=14,
        y_labels=[{"value": float(tick), "label": display.digits(tick)} for tick in ticks],
        x_labels=list(_time_axis(chart, sorted(periods.values()))),
        allow_interruptions=True,
    )
    # The home line is drawn last, so that it lies on top.
    for place in reversed(chart.values):
        line = [pair for pair in zip(chart.points, values, strict=True) if pair[0].place == place]
        path: list[tuple[int, float] | None] = []
        dots = []
        for (point, value), after in zip(line, [*line[1:], None], strict=True):
            at = periods[point.period].ordinal, float(value)
            path += [at] if point.is_joined else [None, at]
            is_end = not (point.is_joined and after and after[0].is_joined)
            if is_end or _is_marked(point):
                marks = f"dot {role(chart, place)}{' marked' * _is_marked(point)}"
                dots.append({"value": at, "node": {"class": marks, "r": 3.5 if is_end else 2.2}})
        plot.add(None, path, show_dots=False)
        plot.add(None, dots, stroke=False)
    plot.add_xml_filter(lambda svg: _name_lines(svg, chart))
    return plot


def _ticks(low: Decimal, high: Decimal) -> list[Decimal]:
    """pygal's own steps double, giving 1.6 and 3.2."""
    least = (high - low or abs(high) or Decimal(1)) / _MOST_STEPS
    steps = (Decimal(size).scaleb(least.adjusted()).normalize() for size in (1, 2, 5, 10))
    step = next(step for step in steps if step >= least)
    first = floor(low / step)
    return [step * n for n in range(first, max(ceil(high / step), first + 1) + 1)]


def _name_lines(svg: Any, chart: Chart) -> Any:
    series = svg.findall("g/g[@class='plot']/g[@class]")
    lines = [each for each in series if each.get("class").startswith("series")][::2]
    for line, place in zip(lines, reversed(chart.values), strict=True):
        line.set("class", f"trace {role(chart, place)}")
    for text in svg.iterfind(".//g[@class='axis x']/g/text"):
        # A year fits under its tick, but a month's name would stick out of the chart.
        if not text.text.isdecimal():
            text.set("class", "first" if text.text == chart.ends[0] else "last")
    return svg


def _time_axis(chart: Chart, periods: list[Period]) -> Iterator[dict[str, object]]:
    first, last = periods[0], periods[-1]
    years = range(last.year, first.year - (first.number == 1), -1)
    if len(years) > 1:
        for year in years[:: -(-len(years) // _MOST_YEARS_LABELLED)][::-1]:
            yield {"value": Period.of(first.frequency, year).ordinal, "label": str(year)}
    else:
        for period, label in zip((first, last), chart.ends, strict=True):
            yield {"value": period.ordinal, "label": label}


def _ranking(chart: Chart, display: Display) -> Any:
    names: list[str] = []
    bars: list[dict[str, Any] | None] = []
    is_partial = not all(point.is_joined for point in chart.points)
    for point in chart.points:
        if not point.is_joined:
            names.append(_SKIPPED)
            bars.append(None)
        name = display.name(point.place)
        name = name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"
        names.append(f"{point.rank}. {name}" if is_partial and point.rank else name)
        text = f"{chart.values[point.place]}{'*' * _is_marked(point)}"
        bars.append(
            {
                "value": float(point.value),
                "formatter": lambda _, text=text: text,
                "node": {"class": f"bar {role(chart, point.place)}"},
            }
        )
    values = [0, *(float(point.value) for point in chart.points)]
    low, high = min(values), max(values)
    plot = _plot(
        "HorizontalBar",
        height=len(bars) * _BAR_HEIGHT,
        margin=1,
        # These two make room for the values, which stand beside the bars' ends.
        margin_right=_FONT_SIZE * (max(map(len, chart.values.values())) + 2) // 2,
        range=(low and low - (high - low) / 6, high),
        x_labels=names[::-1],
        show_x_labels=False,
        show_y_guides=False,
        print_values=True,
        print_values_position="top",
    )
    plot.add(None, bars[::-1])
    plot.add_xml_filter(lambda svg: _name_bars(svg, chart))
    return plot


def _name_bars(svg: Any, chart: Chart) -> Any:
    names = [text for text in svg.iterfind(".//g[@class='guides']/text") if text.text != _SKIPPED]
    values = svg.findall(".//text[@class='value']")
    for point, name, value in zip(reversed(chart.points), names, values, strict=True):
        name.set("class", role(chart, point.place))
        value.set("class", f"value {role(chart, point.place)}")
        value.set("text-anchor", "end" if point.value < 0 else "start")
    return svg


def _is_marked(point: Point) -> bool:
    return any(flag in STATUS_OF_FLAG for flag in point.flags)


def _tidied(node: Any) -> bool:
    """Drops what only pygal's tooltips use, and tells whether anything is left."""
    node[:] = [child for child in node if _tidied(child)]
    for name in _NUMBERS:
        if value := node.get(name):
            node.set(name, f"{float(value):.1f}")
    is_unused = node.tag in ("desc", "title") or node.get("class") in ("background", "tooltip")
    return not is_unused and (node.tag != "g" or len(node) > 0)
