"""The figures that a chart shows, as CSV."""

from statwire.generator.data.formats.csv_fields import csv_field
from statwire.generator.publishing.display import Chart, Display

_COLUMNS = "geo,place,period,value,flags,measure,source"


def to_csv(chart: Chart, display: Display, notice: str) -> str:
    """The first row also says what is measured, and gives the source notice."""
    rows = [
        [each.place, display.name(each.place), each.period, f"{each.value:f}", each.flags, "", ""]
        for each in chart.points
    ]
    rows[0][-2:] = f"{chart.title} ({chart.unit})" if chart.unit else chart.title, notice
    lines = (_COLUMNS, *(",".join(map(csv_field, row)) for row in rows))
    # Without the byte order mark, Excel misreads "Österreich".
    return "\ufeff" + "".join(f"{line}\r\n" for line in lines)
