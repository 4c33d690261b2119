"""A region among hundreds."""

from dataclasses import replace
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from support.stories import claims, panel, story

CODES = ["DE" + "".join(digits) for digits in product("123456", repeat=3)]


def regional(values):
    table = panel("unemployment", "2024", main=dict(zip(CODES, values, strict=True)))
    return replace(table, place_names={code: f"Kreis {code[2:]}" for code in CODES})


@settings(max_examples=15)
@given(st.randoms(use_true_random=True))
def test_a_rank_counts_every_region_and_cites_few(random):
    values = [random.randint(20, 90) / 10 for _ in CODES]
    (rank,) = claims(story(regional(map(str, values)), CODES[0]), "rank")
    sign = 1 if rank.details["from"] == "top" else -1
    assert rank.details["rank"] == 1 + sum((value - values[0]) * sign > 0 for value in values)
    assert rank.details["of"] == len(CODES)
    assert len(rank.evidence) < 20


def test_a_flag_in_the_middle_of_the_field_is_still_marked():
    values = [f"{2 + n / 10:.1f}{'p' if n == 100 else ''}" for n in range(len(CODES))]
    (note,) = claims(story(regional(values), CODES[0]), "status")
    assert (note.details["status"], note.details["places"]) == ("provisional", [CODES[100]])
