"""The real downloads beside the checkout, and what it takes to tell each one."""

from support import shared_file

# File, select, title: with no dataset named.
UNDEFINED = [
    ("prc_hicp_minr__custom_21750876_linear.csv.gz", {"unit": "I25"}, None),
    ("prc_hicp_manr_linear.csv", {}, None),
    ("prc_hicp_manr__custom_16380377_spreadsheet.xlsx", {"coicop": "Rice"}, None),
    ("prc_hicp_manr.json", {}, None),
    ("ei_cphi_m.tsv.gz", {"unit": "RT12", "indic": "CP-HI07"}, "Annual change in transport prices"),
    ("prc_hicp_aind.json", {}, None),
    ("prc_hicp_aind_page_spreadsheet_de.xlsx", {}, None),
    ("une_rt_m_2026_linear.csv", {"age": "Y25-74"}, None),
    ("une_rt_m_2025_linear.csv.gz", {"unit": "THS_PER"}, None),
    ("une_rt_m_1_Data.csv.gz", {"unit": "PC_ACT"}, "Unemployment rate"),
    ("une_rt_m__custom_14874053_page_spreadsheet.xlsx", {}, None),
    ("une_rt_m.json", {}, None),
    ("namq_10_gdp_2026_linear.csv", {}, "Real GDP"),
    ("namq_10_gdp_2025_linear.csv.gz", {}, None),
    ("sdg_08_10_tabular.tsv", {"unit": "CLV20_EUR_HAB"}, "Real GDP per head"),
    ("estat_ilc_di03_pandas.csv.gz", {"statinfo": "MED_EI", "unit": "PPS"}, "Median income"),
    ("hlth_sha11_hf.tsv.gz", {"unit": "PC_GDP"}, "Health expenditure as a share of GDP"),
    ("hlth_sha11_hc.tsv.gz", {"unit": "PPS_HAB"}, "Health expenditure per inhabitant"),
    ("hlth_sha11_hc__custom_21843707_spreadsheet.xlsx", {}, None),
    ("estat_nrg_ind_ren.tsv", {"nrg_bal": "REN_TRA"}, None),
    ("nrg_ind_ren_linear.csv", {}, None),
    ("nrg_ind_ren_linear_2_0.csv", {}, None),
    (
        "env_air_gge_1_Data.csv.gz",
        {"airemsect": "All sectors (excluding LULUCF and memo items)"},
        "Greenhouse gas emissions",
    ),
    ("estat_gov_10dd_edpt1.tsv", {"unit": "PC_GDP", "sector": "S13", "na_item": "B9"}, None),
    ("estat_demo_mlexpec.tsv.gz", {"age": "Y40"}, None),
    ("prc_hpi_q_linear.csv", {}, "House price index"),
    ("tipsho40_linear_2_0.csv.gz", {"unit": "RCH_Q"}, None),
    ("estat_earn_mw_cur.tsv", {"currency": "NAC"}, None),
    ("estat_demo_r_mwk_ts.tsv.gz", {}, "Weekly deaths"),
    (
        "edat_lfse_22_tabular.tsv.gz",
        {"age": "Y15-29"},
        "People aged 15 to 29 not in employment, education or training",
    ),
    ("demo_r_pjanaggr3.json", {}, None),
    (
        "estat_isoc_cicce_use.tsv.gz",
        {"size_emp": "GE10", "indic_is": "E_CC", "unit": "PC_ENT"},
        "Enterprises buying cloud services",
    ),
    ("ei_bssi_m_r2_get_data_df_flags.csv", {"indic": "BS-CSMCI-BAL"}, "Consumer confidence"),
    ("sts_trtu_m_get_data_df.csv", {}, "Retail turnover"),
]

# The files that hold each built-in's main series. Its sample is quoted from the first.
BUILT_IN = {
    "inflation": [
        "ei_cphi_m.tsv.gz",
        "prc_hicp_minr__custom_21750876_linear.csv.gz",
        "prc_hicp_manr_linear.csv",
        "prc_hicp_manr__custom_16380377_spreadsheet.xlsx",
        "prc_hicp_manr.json",
    ],
    "unemployment": [
        "une_rt_m_1_Data.csv.gz",
        "une_rt_m_2025_linear.csv.gz",
        "une_rt_m__custom_14874053_page_spreadsheet.xlsx",
        "une_rt_m.json",
    ],
    "renewables": ["estat_nrg_ind_ren.tsv", "nrg_ind_ren_linear.csv", "nrg_ind_ren_linear_2_0.csv"],
    "gdp": ["namq_10_gdp_2026_linear.csv", "namq_10_gdp_2025_linear.csv.gz"],
    "income": ["estat_ilc_di03_pandas.csv.gz"],
    "health-spending": ["hlth_sha11_hc.tsv.gz"],
    "health-financing": ["hlth_sha11_hf.tsv.gz"],
    "debt": ["estat_gov_10dd_edpt1.tsv"],
    "deficit": ["estat_gov_10dd_edpt1.tsv"],
    "life-expectancy": ["estat_demo_mlexpec.tsv.gz"],
    "house-prices": ["tipsho40_linear_2_0.csv.gz", "prc_hpi_q_linear.csv"],
    "minimum-wage": ["estat_earn_mw_cur.tsv"],
}

# Dataset, file, select, the indicator then told: files that lack their built-in's main series.
WITHOUT_MAIN = [
    ("unemployment", "une_rt_m_2026_linear.csv", {"age": "Y_LT25"}, "young"),
    (
        "health-spending",
        "hlth_sha11_hc__custom_21843707_spreadsheet.xlsx",
        {"unit": "MIO_EUR"},
        "total",
    ),
]


def eurostat_file(name):
    """The download's path; the test is skipped without it."""
    return shared_file(f"eurostat/{name}")
