"""Whatever a table holds, a story passes the check or is refused earlier, for a stated reason."""

from decimal import Decimal

from hypothesis import given, settings
from hypothesis import strategies as st

from statwire.generator.data.definitions import find_definition
from statwire.generator.model.dataset import Measure
from statwire.generator.model.errors import StatwireError
from statwire.generator.model.panel import Panel, Series, Source
from statwire.generator.model.period import Period
from statwire.generator.model.places import Bloc, members
from statwire.generator.model.plan import Length
from statwire.generator.pipeline import Reporter
from statwire.generator.previews.subjects import declared, undefined
from statwire.generator.publishing.check.fault import CheckError
from statwire.generator.realisation.language import language_codes
from support.shared_tables import BUILT_IN
from support.stories import STUDIO

SUBJECTS = [*(declared(find_definition(name)) for name in BUILT_IN), *undefined()]
SIGNED = (Measure.RATE, Measure.BALANCE, Measure.OTHER)
FLAGS = ["p", "e", "b", "u", "d", "bp", "ep", "f", "i", "x", ":", ":c", ":m"]


@st.composite
def panels(draw):
    """Few distinct values, so ties, zeros and changes of sign are common."""
    dataset, frequency = draw(st.sampled_from(SUBJECTS))
    random = draw(st.randoms(use_true_random=True))
    # The UK left in 2020, and Croatia took the euro in 2023.
    last = Period.of(frequency, draw(st.sampled_from([2020, 2023, 2024])), 1)
    periods = [last.shifted(-back) for back in range(draw(st.sampled_from([1, 2, 5, 15, 30])))]
    states = sorted(members(Bloc.EU, last.shifted(-30)) | members(Bloc.EU, last))
    places = random.sample(states, min(len(states), draw(st.sampled_from([1, 2, 4, 9, 28]))))
    places += draw(
        st.sampled_from([[], ["EU27_2020"], ["EU27_2020", "EA20", "EU28", "NO"], ["EU", "EA"]])
    )
    trouble = draw(st.sampled_from([0, 0.02, 0.2]))
    base = draw(st.sampled_from([0, 3, 600, 999_996, 83_250_000]))

    def row(indicator):
        value, cells = base + random.randint(-3, 3), {}
        for period in periods:
            value += random.choice([-2, -1, -1, 0, 0, 1]) * random.choice([1, 1, 1 + base // 700])
            shown = (
                value if indicator.measure in SIGNED and not indicator.derivation else abs(value)
            )
            number = Decimal(shown).scaleb(-indicator.decimals) + random.choice([0, 0, 0, half])
            flags = random.choice(FLAGS) if random.random() < trouble else ""
            if flags != ":":
                cells[period] = ("", flags[1:]) if ":" in flags else (f"{number:f}", flags)
        return cells

    half = Decimal("0.05")
    series = {
        each.name: Series((("series", each.name),), frequency, {p: row(each) for p in places})
        for each in dataset.indicators
    }
    # A derived rate is calculated from the main series.
    series |= {each.name: series["main"] for each in dataset.indicators if each.name == "growth"}
    return Panel(dataset, series, Source(code="example")), random


@settings(max_examples=120)
@given(panels())
def test_no_story_fails_the_check(drawn):
    panel, random = drawn
    reporter = Reporter(panel, STUDIO)
    places = reporter.places()
    for place in [None, *random.sample(places, min(3, len(places)))]:
        lang, length = random.choice(language_codes()), random.choice([*Length, Length.FULL])
        try:
            report = reporter.report(place, lang=lang, length=length, variation=False)
        except StatwireError as refusal:
            assert not isinstance(refusal.__cause__, CheckError), refusal
            assert ".j2" not in str(refusal)
        else:
            assert all(sentence.claims for sentence in report.sentences)
