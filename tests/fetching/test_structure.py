from datetime import date

import pytest

from statwire.generator.data.service.faults import (
    NothingFoundError,
    ServiceError,
    TooBigError,
    raise_for_fault,
    ticket_in,
)
from statwire.generator.data.service.settings import choose_base_url
from statwire.generator.data.service.structure import (
    parse_constraint,
    parse_dataflow,
    parse_dimensions,
)
from statwire.generator.model.errors import StatwireError
from support import shared_file


def recorded(name):
    return shared_file(f"eurostat/api/{name}").read_bytes()


def test_a_test_without_its_own_server_has_nowhere_to_connect():
    with pytest.raises(StatwireError, match="disabled-in-tests"):
        choose_base_url()


def test_dimensions_follow_their_positions():
    shuffled = "".join(f'<Dimension id="D{n}" position="{n}"/>' for n in (10, 2, 9))
    body = f"<a><DimensionList>{shuffled}<TimeDimension/></DimensionList></a>".encode()
    assert parse_dimensions(body) == ("d2", "d9", "d10")


@pytest.mark.parametrize("parse", [parse_constraint, parse_dataflow, parse_dimensions])
@pytest.mark.parametrize("body", [b"hello", b"<other/>"])
def test_some_other_service_is_noticed(parse, body):
    with pytest.raises(ServiceError, match="Check that the base URL"):
        parse(body)


def test_a_real_dataflow():
    flow = parse_dataflow(recorded("gov_10q_ggnfa_structure.xml"))
    assert flow.title == "Quarterly non-financial accounts for general government"
    assert (flow.updated.date(), flow.structure_id) == (date(2023, 1, 23), "GOV_10Q_GGNFA")


def test_a_real_structure_and_constraint():
    dimensions = parse_dimensions(recorded("demo_r_d2jan_datastructure.xml"))
    codes = parse_constraint(recorded("demo_r_d2jan_contentconstraint.xml"))
    assert dimensions == ("freq", "unit", "sex", "age", "geo")
    assert codes["sex"] == ("T", "M", "F")
    assert set(codes) > set(dimensions)


@pytest.mark.parametrize(
    ("name", "state"),
    [("queued", "SUBMITTED"), ("processing", "PROCESSING"), ("available", "AVAILABLE")],
)
def test_the_guides_queue_replies(name, state):
    ticket = ticket_in(recorded(f"documented-examples/async_{name}.xml"))
    assert ticket == ("98de05ea-540a-43d3-903b-7c9e14faf808", state)


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("fault_100_no_results.xml", NothingFoundError),
        ("fault_413_too_big.xml", TooBigError),
        ("statistics_error_400.json", ServiceError),
    ],
)
def test_the_guides_faults(name, kind):
    body = recorded(f"documented-examples/{name}")
    with pytest.raises(kind) as caught:
        raise_for_fault(200, body)
    assert caught.type is kind
