"""Users' own files and frames."""

from datetime import date
from decimal import Decimal

import pandas as pd
import pytest
from openpyxl import load_workbook

HEADER = "geo,period,value,flags"
CLEAN = [HEADER, "FI,2023,1.5,", "FI,2024,-2,", "AT,2023,1234.5,", "AT,2024,4,"]
LONG = (
    "country,year,value\nFinland,2023,1.5\nFinland,2024,-2\nAustria,2023,1234.5\nAustria,2024,4\n"
)
ROWS = [["FI", 2023, 1.5], ["FI", 2024, -2], ["AT", 2023, 1234.5], ["AT", 2024, 4]]
FRAME = pd.DataFrame(ROWS, columns=["country", "year", "value"])
PIVOT = FRAME.pivot_table(index="country", columns="year", values=["value"], sort=False)

SAME = {
    "long": LONG,
    "BOM, CRLF, no last line break": "\ufeff" + LONG.strip().replace("\n", "\r\n"),
    "title, blank rows and source": f"Made up,2024\n,,\n{LONG}\nSource: nowhere\n",
    "separator hint": "sep=;\n" + LONG.replace(",", ";").replace(".", ","),
    "total": LONG + "Total,,1238\n",
    "repeated row": LONG + "Austria,2024,4.0\n",
    "short UTF-8": "Country,2023,2024\nFinland,1.5,−2\nÖsterreich,1234.5,4\n",
    "Finnish": "Maa;Vuosi;Arvo\nSuomi;2023;1,5\nSuomi;2024;-2\nItävalta;2023;1 234,5\n"
    "Itävalta;2024;4\n".encode("cp1252"),
    "unknown captions": LONG.replace("country,year,value", "where,when,how much"),
    "names and ISO codes": "Entity,Code,2023,2024\nFinland,FIN,1.5,-2\nAustria,AUT,1234.5,4\n",
    "a grouping": "Region,Country,2023,2024\nNorth,FI,1.5,-2\nNorth,AT,1234.5,4\n",
    "wide": ',2024,2023,Change,Note\nfi,-2,1.5,-3.5,odd\nat,4,"1,234.5",0,\nTotal,2,1236,0,\n',
    "places across": "Year,Finland,Austria\n2023,1.5,1234.5\n2024,-2,4\n",
    "row numbers": FRAME.reset_index().to_csv(float_format="%g"),
    "xlsx": {"Notes": [["About"]], "Data": [["Title"], [], ["Land", "Jahr", "Wert"], *ROWS]},
    "xlsx of dates": {
        "Data": [[], [None, None, date(2023, 1, 1), date(2024, 1, 1)], [None, "FI", 1.5, -2],
                 [None, "AT", 1234.5, 4]]
    },
    "frame": FRAME,
    "frame with an index": FRAME.set_index(["country", "year"]),
    "series": FRAME.set_index(["country", "year"])["value"],
    "pivoted frame": PIVOT,
    "transposed frame": PIVOT["value"].T,
    "typed frame": FRAME.astype({"country": "category", "year": float, "value": "Float32"}),
    "frame of decimals": FRAME.assign(value=[Decimal(str(row[2])) for row in ROWS]),
    "frame of timestamps": FRAME.assign(year=pd.to_datetime(FRAME["year"].astype(str))),
}  # fmt: skip


@pytest.mark.parametrize("name", SAME)
def test_every_way_of_saving_gives_the_same(tidy, load, name):
    assert tidy(SAME[name]) == CLEAN
    assert not load(SAME[name]).from_eurostat


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            "country,year,GDP,Debt\nFI,2024,1,2\n",
            ["indicator," + HEADER, "GDP,FI,2024,1,", "Debt,FI,2024,2,"],
        ),
        ("country,year,index\nFI,2024,101\n", [HEADER, "FI,2024,101,"]),
        (
            "country,year,source,value\nFI,2024,wind,1\nFI,2024,solar,2\n",
            ["source," + HEADER, "wind,FI,2024,1,", "solar,FI,2024,2,"],
        ),
        (
            "country,year,value,source\nFI,2024,1,an office\nSE,2024,2,another\n",
            [HEADER, "FI,2024,1,", "SE,2024,2,"],
        ),
        (
            "geo,year,grade,pupils\nFI,2024,1,7\nFI,2024,2,8\nSE,2024,1,9\nSE,2024,2,6\n",
            ["grade," + HEADER, "1,FI,2024,7,", "1,SE,2024,9,", "2,FI,2024,8,", "2,SE,2024,6,"],
        ),
        (
            "country,partner,year,value\nFI,SE,2024,1\nFI,DE,2024,2\n",
            ["partner," + HEADER, "SE,FI,2024,1,", "DE,FI,2024,2,"],
        ),
        (
            "country,year,sector,value\nFI,2023,Food,1\nFI,2024,FOOD ,2\n",
            ["sector," + HEADER, "Food,FI,2023,1,", "Food,FI,2024,2,"],
        ),
        ("country,year,quarter,value\nFI,2024,3,1\n", [HEADER, "FI,2024-Q3,1,"]),
        ("country,month,year,value\nFI,March,2024,1\n", [HEADER, "FI,2024-03,1,"]),
        ("country,year,period,value\nFI,2024,2024-03,1\n", [HEADER, "FI,2024-03,1,"]),
        ("country,year,value,flag\nFI,2024,1,ep\n", [HEADER, "FI,2024,1,ep"]),
        ("country,year,value,flag\nFI,2024,1,Provisional\n", [HEADER, "FI,2024,1,p"]),
        ("TIME,2023,,2024,\nFinland,1,b,2,p\n", [HEADER, "FI,2023,1,b", "FI,2024,2,p"]),
        ("country,2023,2024\nFI,n/a,5.2%\n", ["unit," + HEADER, "%,FI,2024,5.2,"]),
        ("country,2023,2024\nFI,4,5.2%\n", [HEADER, "FI,2023,4,", "FI,2024,5.2,"]),
        ("country,2024\nFI,€4\nUK,£3\n", ["unit," + HEADER, "EUR,FI,2024,4,", "GBP,UK,2024,3,"]),
        (
            "geo,year,share,count\nFI,2024,4%,9\n",
            ["indicator,unit," + HEADER, "share,%,FI,2024,4,", "count,,FI,2024,9,"],
        ),
        (
            "geo,year,value,why\nFI,2022,1,\nFI,2023,2,strike\nFI,2024,3,\n",
            [HEADER, "FI,2022,1,", "FI,2023,2,", "FI,2024,3,"],
        ),
        ("country,region,2024\nFI,FI1B,1\nFI,FI19,2\n", [HEADER, "FI1B,2024,1,", "FI19,2024,2,"]),
        (
            {"Men": [["geo", 2024], ["FI", 1]], "Women": [["geo", 2024], ["FI", 2]]},
            ["sheet," + HEADER, "Men,FI,2024,1,", "Women,FI,2024,2,"],
        ),
    ],
)
def test_what_columns_mean(tidy, content, expected):
    assert tidy(content) == expected


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("2024M09|Sep 2024|09/2024|septembre 2024|Sep-24|202409", ["2024-09"] * 6),
        ("Q3 2024|2024q3|2024-T3", ["2024-Q3"] * 3),
        ("2024 H1|2024-W05", ["2024-S1", "2024-W05"]),
        ("2024-01-01|2024-04-01", ["2024-Q1", "2024-Q2"]),
        ("31.1.2024|29.2.2024", ["2024-01", "2024-02"]),
        ("01/13/2025|01/20/2025", ["2025-W03", "2025-W04"]),
        ("2023-12-31|2024-12-31", ["2023", "2024"]),
    ],
)
def test_periods(tidy, written, expected):
    rows = [f"FI,{period},s{number},1" for number, period in enumerate(written.split("|"))]
    lines = tidy("\n".join(["geo,period,kind,value", *rows]))
    assert [line.split(",")[2] for line in lines[1:]] == expected


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("14.847|7,0", "14847|7.0"),
        ("14.847|7.0", "14.847|7.0"),
        ("14.847|0.123", "14.847|0.123"),
        ("14.847|1.234.567", "14847|1234567"),
        ("14,847|2000", "14.847|2000"),
        ("1\u202f234,5|(2)|€3", "1234.5|-2|3"),
    ],
)
def test_the_whole_file_decides_the_decimal_mark(tidy, written, expected):
    rows = [f"FI;{2000 + at};{number}" for at, number in enumerate(written.split("|"))]
    lines = tidy("\n".join(["geo;year;value", *rows]))
    assert "|".join(line.split(",")[2] for line in lines[1:]) == expected


@pytest.mark.parametrize(
    ("label", "code"),
    [
        ("Greece", "EL"),
        ("GR", "EL"),
        ("GBR", "UK"),
        ("NA", "NA"),
        ("Namibia", "NA"),
        ("Kosovo*", "XK"),
        ("Germany (until 1990 former territory of the FRG)", "DE"),
        ("Germany including former GDR", "DE_TOT"),
        ("Euro area – 20 countries (2023-2025)", "EA20"),
        ("European Union - 27 countries (2007-2013)", "EU27_2007"),
        ("EU-27", "EU27_2020"),
        ("Atlantis", "Atlantis"),
    ],
)
def test_places(tidy, label, code):
    assert tidy(f"country,2024\n{label},1\n")[1:] == [f"{code},2024,1,"]


def test_names_come_from_captions_and_columns(load):
    table = load("nuts_id,region,year,Ferry_trips\nFI20,Åland,2024,1\nFI1B,Uusimaa,2024,2\n")
    assert table.title == "Ferry trips"
    assert table.place_names == {"FI20": "Åland", "FI1B": "Uusimaa"}


def test_what_is_left_out_is_named(load, caplog):
    load(SAME["wide"])
    assert "Change, Note" in caplog.text
    assert "line 4: left out the total" in caplog.text


def test_a_workbook_is_read_as_it_is_shown(tidy, tmp_path):
    path = tmp_path / "merged.xlsx"
    FRAME.assign(value=FRAME["value"] / 100).set_index(["country", "year"]).to_excel(path)
    book = load_workbook(path)
    assert book.active.merged_cells.ranges
    for cell in book.active["C"]:
        cell.number_format = "0.0%"
    assert tidy(book) == ["unit," + HEADER, *(f"%,{line}" for line in CLEAN[1:])]


@pytest.mark.parametrize(
    ("frequency", "expected"), [("W", "2025-W01"), ("M", "2024-12"), ("Q", "2024-Q4")]
)
def test_pandas_periods(tidy, frequency, expected):
    frame = pd.DataFrame({"FI": [0.1]}, index=[pd.Period("2024-12-31", frequency)], dtype="float32")
    assert tidy(frame)[1:] == [f"FI,{expected},0.1,"]


def test_a_frame_from_the_eurostat_package(load):
    columns = ["unit", "geo\\TIME_PERIOD", "2023_value", "2023_flag", "2024_value", "2024_flag"]
    table = load(pd.DataFrame([["PC", "NA", None, ": m", 1e-05, "be"]], columns=columns))
    assert table.from_eurostat
    assert table.tidy().to_numpy().tolist() == [
        ["PC", "NA", "2023", "", "m"],
        ["PC", "NA", "2024", "0.00001", "be"],
    ]
