"""Made-up figures in each of Eurostat's layouts."""

import gzip
import json
from datetime import date

import pandas as pd
import pytest

from statwire.generator.model.period import Frequency

CODES = [
    "unit,geo,period,value,flags",
    "PC,EL,2023,1.5,bp",
    "PC,EL,2024,,C",
    "PC,FI,2023,-0.004,",
    "PC,FI,2024,1234.5,",
]
LABELS = [line.replace("PC", "Percentage") for line in CODES]
TSV = "unit,geo\\TIME_PERIOD\t2023 \t2024 \r\nPC,EL\t1.5 bp\t: @C\r\nPC,FI\t-0.004 \t1234.5 \r\n"
CELLS = [
    ("EL", "Greece", 2023, "1.5", "bp", ""),
    ("EL", "Greece", 2024, "", "", "C"),
    ("FI", "Finland", 2023, "-0.004", "", ""),
    ("FI", "Finland", 2024, "1234.5", "", ""),
]


def long(header, row):
    return "\n".join([header, *(row.format(*cell) for cell in CELLS)]) + "\n"


SDMX_1 = long(
    "DATAFLOW,LAST UPDATE,unit,geo,TIME_PERIOD,OBS_VALUE,OBS_FLAG,CONF_STATUS",
    "ESTAT:MADE_UP(1.0),03/02/25 23:00:00,PC,{0},{2},{3},{4},{5}",
)
SDMX_2_NAMED = long(
    "STRUCTURE,STRUCTURE_ID,STRUCTURE_NAME,unit,Unit of measure,geo,Geopolitical entity,"
    "TIME_PERIOD,Time,OBS_VALUE,Observation value,OBS_FLAG,Flag,CONF_STATUS,Confidentiality",
    "dataflow,ESTAT:MADE_UP$DEFAULTVIEW(1.0),A title,PC,Percentage,{0},{1},{2},,{3},,{4},,{5},",
)
SDMX_2_JOINED = """\
STRUCTURE,STRUCTURE_ID,unit: Unit,geo: Place,TIME_PERIOD: Time,OBS_VALUE,OBS_FLAG,CONF_STATUS
dataflow,ESTAT:MADE_UP(1.0): A title,PC: Percentage,EL: Greece,2023,1.5,bp: break and so on,
dataflow,ESTAT:MADE_UP(1.0): A title,PC: Percentage,EL: Greece,2024,,,C: confidential
dataflow,ESTAT:MADE_UP(1.0): A title,PC: Percentage,FI: Finland,2023,-0.004,,
dataflow,ESTAT:MADE_UP(1.0): A title,PC: Percentage,FI: Finland,2024,1234.5,,
"""
JSON_STAT = {
    "label": "A title",
    "source": "ESTAT",
    "updated": "2025-02-03T23:00:00+0100",
    "extension": {"id": "MADE_UP"},
    "id": ["unit", "geo", "time"],
    "size": [1, 2, 2],
    "value": {"3": 1234.5, "0": 1.5, "2": -4e-3},
    "status": {"0": "bp", "1": "|C"},
    "dimension": {
        "unit": {"category": {"label": {"PC": "Percentage"}}},
        "geo": {"category": {"index": {"FI": 1, "EL": 0}}},
        "time": {"category": {"index": ["2023", "2024"]}},
    },
}
PREAMBLE = [
    ["Data extracted on 01/03/2025 10:00:00 from [ESTAT]"],
    ["Dataset: ", "A title [made_up__custom_123]"],
    ["Last updated: ", "03/02/2025 23:00"],
    [],
]
UNIT = ["Unit of measure", None, "Percentage"]
LEGEND = [[], ["Special value"], [":", "not available"], ["Observation flags:"], ["b", "break"]]
ACROSS = [
    ["TIME", "2023", None, "2024"],
    ["GEO (Labels)"],
    ["Greece", 1.5, "bp", ":", "C"],
    ["Finland", -0.004, None, 1234.5],
]


def workbook(*sheets):
    summary = {"Summary": [["A title [made_up]"], [None, "Contents", "Unit of measure"]]}
    return summary | {f"Sheet {n}": PREAMBLE + rows + LEGEND for n, rows in enumerate(sheets, 1)}


BROWSER_CODED = workbook(
    [
        ["Unit of measure [UNIT]", None, "Percentage [PC]"],
        ["TIME", None, "2023", None, "2024"],
        ["GEO (Codes)", "GEO (Labels)"],
        ["EL", "Greece", 1.5, "bp", ":", "C"],
        ["FI", "Finland", -0.004, None, 1234.5],
    ]
)
WITH_CODES = {
    "TSV": TSV,
    "gzipped": gzip.compress(TSV.encode()),
    "gzipped twice": gzip.compress(gzip.compress(TSV.encode())),
    "UTF-16": TSV.encode("utf-16"),
    "legacy TSV": "unit,geo\\time\t2024 \t2023 \nPC,EL\t: @C\t1.5 bp\nPC,FI\t1234.5 \t-0.004 \n",
    "legacy TSV, time down": "unit,time\\geo\tEL \tFI \nPC,2023\t1.5 bp\t-0.004 \n"
    "PC,2024\t: @C\t1234.5 \n",
    "TSV saved as CSV": 'Title\n\n,"unit,geo\\TIME_PERIOD",2023 ,2024 ,Remarks\n'
    '0,"PC,EL",1.5 bp,: @C,odd\n1,"PC,FI",-0.004 ,1234.5 ,\n',
    "TSV saved in German": "unit,geo\\TIME_PERIOD;2023;2024\nPC,EL;1,5 bp;: @C\n"
    "PC,FI;-0,004;1.234,5\n",
    "get_data_df": "unit,geo\\TIME_PERIOD,2023_value,2023_flag,2024_value,2024_flag\n"
    "PC,EL,1.5,bp,,: @C\nPC,FI,-0.004,,1234.5,\n",
    "get_data_df, reversed": "2024_flag,2024_value,2023_flag,2023_value,geo\\TIME_PERIOD,unit\n"
    ": @C,,bp,1.5,EL,PC\n,1234.5,,-0.004,FI,PC\n",
    "SDMX-CSV 1": SDMX_1,
    "SDMX-CSV 2": long(
        "STRUCTURE,STRUCTURE_ID,ACTION,unit,geo,TIME_PERIOD,OBS_VALUE,OBS_FLAG,CONF_STATUS",
        "dataflow,ESTAT:MADE_UP(1.0),I,PC,{0},{2},{3},{4},{5}",
    ),
    "SDMX-CSV 2, named": SDMX_2_NAMED,
    "SDMX-CSV 2, columns moved": "\n".join(
        ",".join(line.split(",")[::-1]) for line in SDMX_2_NAMED.splitlines()
    ),
    "SDMX-CSV 2, joined": SDMX_2_JOINED,
    "JSON-stat": json.dumps(JSON_STAT),
    "JSON-stat, dense": json.dumps(
        JSON_STAT | {"value": [1.5, None, -0.004, 1234.5], "status": ["bp", "|C", None, None]}
    ),
    "_1_Data": long(
        "TIME,TIME_LABEL,GEO,GEO_LABEL,UNIT,UNIT_LABEL,Value,Flag and Footnotes",
        "{2},{2},{0},{1},PC,Percentage,{3},{4}{5}",
    ),
    "xlsx": BROWSER_CODED,
}
WITH_LABELS = {
    "SDMX-CSV 1": SDMX_1.replace("PC,EL", "Percentage,Greece").replace(
        "PC,FI", "Percentage,Finland"
    ),
    "_1_Data": long("TIME,GEO,UNIT,Value,Flag and Footnotes", "{2},{1},Percentage,{3},{4}{5}"),
    "xlsx": workbook([UNIT, *ACROSS]),
    "xlsx, transposed": workbook(
        [
            UNIT,
            ["GEO (Labels)", "Greece", None, "Finland"],
            ["TIME"],
            ["2024", ":", "C", 1234.5],
            ["2023", 1.5, "bp", -0.004],
        ]
    ),
    "xlsx, a sheet for each year": workbook(
        *(
            [["Time", None, year], ["UNIT (Labels)", "Percentage"], ["GEO (Labels)"], *rows]
            for year, rows in {
                "2023": [["Greece", 1.5, "bp"], ["Finland", -0.004]],
                "2024": [["Greece", ":", "C"], ["Finland", 1234.5]],
            }.items()
        )
    ),
    "xlsx, two dimensions across": workbook(
        [["UNIT (Labels)", "Percentage"], *ACROSS],
    ),
}


@pytest.mark.parametrize("name", WITH_CODES)
def test_files_with_codes(tidy, load, name):
    assert tidy(WITH_CODES[name]) == CODES
    assert load(WITH_CODES[name]).from_eurostat


@pytest.mark.parametrize("name", WITH_LABELS)
def test_files_with_labels(tidy, name):
    assert tidy(WITH_LABELS[name]) == LABELS


@pytest.mark.parametrize(
    ("content", "code", "title", "edition", "labelled"),
    [
        (TSV, None, None, None, False),
        (SDMX_1, "made_up", None, date(2025, 2, 3), False),
        (SDMX_2_NAMED, "made_up", "A title", None, True),
        (SDMX_2_JOINED, "made_up", "A title", None, True),
        (json.dumps(JSON_STAT), "made_up", "A title", date(2025, 2, 3), True),
        (BROWSER_CODED, "made_up", "A title", date(2025, 2, 3), True),
        (WITH_CODES["_1_Data"], None, None, None, True),
    ],
)
def test_what_a_file_says_of_itself(load, content, code, title, edition, labelled):
    table = load(content)
    assert (table.code, table.title, table.edition) == (code, title, edition)
    assert table.labels == ({"unit": {"PC": "Percentage"}} if labelled else {})


@pytest.mark.parametrize(
    "content", [SDMX_1.replace("ESTAT", "ECB"), json.dumps(JSON_STAT | {"source": "Someone"})]
)
def test_other_publishers_are_not_credited_to_eurostat(load, content):
    assert not load(content).from_eurostat


def test_french_workbook(tidy, load):
    book = {
        "Sommaire": [["Un titre [made_up]"]],
        "Feuille 1": [
            ["Données extraites le 01/03/2025 10:00:00 depuis [ESTAT]"],
            ["Jeu de données: ", "Un titre [made_up]"],
            ["Dernière mise à jour: ", "03/02/2025 23:00"],
            ["Fréquence (relative au temps)", None, "Annuel"],
            ["Classe d'âge", None, "Moins de 25 ans"],
            ["TIME", "2024"],
            ["GEO (Libellés)"],
            ["Union européenne - 27 pays (à partir de 2020)", 1],
            ["Zone euro – 20 pays (2023-2025)", 2],
            ["Tchéquie", 3],
            ["France métropolitaine", 4],
            ["Valeur spéciale"],
            [":", "Non disponible"],
        ],
    }
    assert tidy(book) == [
        "freq,age,geo,period,value,flags",
        *(
            f"Annuel,Moins de 25 ans,{code},2024,{value},"
            for value, code in enumerate(["EU27_2020", "EA20", "CZ", "FX"], 1)
        ),
    ]
    assert (load(book).title, load(book).edition) == ("Un titre", date(2025, 2, 3))


def test_a_sheet_read_by_pandas(tidy, save):
    assert tidy(pd.read_excel(save(WITH_LABELS["xlsx"]), "Sheet 1", engine="openpyxl")) == LABELS


def test_sheets_are_series(load):
    table = load(workbook([UNIT, *ACROSS], [["Unit of measure", None, "Euro"], *ACROSS]))
    assert table.keys == ((("unit", "Percentage"),), (("unit", "Euro"),))


def test_german_download_in_windows_1252(tidy):
    content = (
        '"TIME","GEO","UNIT","Value"\n"2020M01","Österreich","Tausend","14.847"\n'
        '"2020M01","Dänemark","Prozent","7,0"\n'
    )
    expected = ["Tausend,AT,2020-01,14847,", "Prozent,DK,2020-01,7.0,"]
    assert tidy(content.encode("cp1252"))[1:] == expected


def test_a_legacy_download_keeps_its_decimals_fixed(tidy):
    content = 'TIME,GEO,UNIT,Value\n2020,Spain,Thousand,"14,840"\n2020,Malta,Thousand,950\n'
    assert tidy(content)[1:] == ["Thousand,ES,2020,14840,", "Thousand,MT,2020,950,"]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("1.5 bdep", "1.5,bdep"),
        (": @C", ",C"),
        ("2 bu@N", "2,buN"),
        (": m", ",m"),
        (": c", ",c"),
        ("0 n", "0,n"),
        ("0.00004 ", "0.00004,"),
        ("1.2E-7 e", "0.00000012,e"),
        ("14.847 ", "14.847,"),
        ("-1.50 ", "-1.50,"),
        ("123456789012345678 ", "123456789012345678,"),
    ],
)
def test_values_and_flags_are_kept_whole(tidy, cell, expected):
    assert tidy(f"geo\\time\t2024 \nFI\t{cell}\n")[1:] == [f"FI,2024,{expected}"]


@pytest.mark.parametrize(
    "code", ["EL", "UK", "NA", "DE_TOT", "FX", "EU27", "EA", "FRZZ", "FI1B", "FRA", "POL"]
)
def test_geo_codes_stay_as_they_are(tidy, code):
    assert tidy(f"geo\\time\t2024 \nDE\t: \n{code}\t1 \n")[1:] == [f"{code},2024,1,"]


def test_digits_in_dimension_names(tidy):
    content = "coicop18,nace_r2,icha11_hc,geo\\TIME_PERIOD\t2024 \nCP01,C,HC1,FI\t1 \n"
    assert tidy(content)[0] == "coicop18,nace_r2,icha11_hc,geo,period,value,flags"


def test_week_53_is_kept_and_week_99_is_left_out(tidy, caplog):
    content = "geo\\time\t2020W99 \t2020W53 \t2021W01 \nFI\t9 \t1 \t2 \n"
    assert tidy(content)[1:] == ["FI,2020-W53,1,", "FI,2021-W01,2,"]
    assert "2020W99" in caplog.text


def test_a_table_may_mix_frequencies(load):
    table = load("geo\\time\t2024 \t2024S1 \t2024Q1 \t2024M01 \t2024W01 \nFI\t1 \t2 \t3 \t4 \t: \n")
    assert table.frequencies(()) == tuple(reversed(Frequency))[1:]
    assert list(table.series(()).rows["FI"].values()) == [("4", "")]
    assert list(table.series((), Frequency.HALF).rows["FI"].values()) == [("2", "")]


def test_regions_are_named_from_labels(load):
    content = SDMX_2_NAMED.replace("FI,Finland", "FI1B,Helsinki-Uusimaa")
    assert load(content).place_names["FI1B"] == "Helsinki-Uusimaa"


def test_only_the_wanted_series_is_parsed(load):
    table = load("unit,geo\\time\t2024 \nA,FI\t1 \nB,FI\tnonsense\n")
    assert list(table.series((("unit", "A"),)).rows) == ["FI"]
