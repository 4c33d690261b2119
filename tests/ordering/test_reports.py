"""Free constituents, from the template's tag to the checked story."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import statwire
from statwire.generator.model.constituents import Constituent, groups_of, seamed
from statwire.generator.model.errors import StatwireError
from statwire.generator.model.spans import Fact, FactRole, Text
from statwire.generator.realisation.language import Language
from statwire.variation.factored.scorer import choose_scorers, train_language
from statwire.variation.ordering.free import Reorderer, allowed_orders
from statwire.variation.scorer import ConstantScorer, Filling
from support import ROOT
from support.variation import TableScorer

SPELL = Language("pt").orthography


@pytest.fixture
def constant(monkeypatch):
    monkeypatch.setattr("statwire.variation.resources.MaskedModel", lambda *_: ConstantScorer())


def sentence(*parts):
    """A part that starts with * is free."""
    spans = seamed([Constituent((Text(p.lstrip("*")),), p[:1] == "*") for p in parts], ",")
    return (*spans, Text("."))


def written(spans):
    return "".join(SPELL([span.text for span in spans]))


def reordered(sentences, scorer, seed):
    orders = Reorderer(scorer, SPELL).reorder(sentences, seed)
    return [written(o.spans if o else s) for o, s in zip(orders, sentences, strict=True)]


def test_a_free_part_goes_anywhere_and_takes_a_comma_in_front():
    (group,) = groups_of(sentence("a taxa subiu", "*em maio", "para 7%"))
    assert [written(group.in_order(order)) for order in allowed_orders(group)] == [
        "A taxa subiu em maio para 7%.",
        "A taxa subiu para 7% em maio.",
        "Em maio, a taxa subiu para 7%.",
    ]


@given(st.lists(st.booleans(), min_size=2, max_size=7).filter(any))
def test_the_templates_order_comes_first_and_fixed_parts_keep_theirs(free):
    (group,) = groups_of(sentence(*("*x" if each else "x" for each in free)))
    orders = allowed_orders(group)
    assert orders[0] == tuple(range(len(free))) and len(set(orders)) == len(orders)
    for order in orders:
        fixed = [number for number in order if not free[number]]
        assert fixed == sorted(fixed) and sorted(order) == list(orders[0])


def test_two_dates_never_pass_each_other():
    def part(text, is_free):
        return Constituent((Fact(text, FactRole.PERIOD, text),), is_free)

    verb = Constituent((Text("subiu"),), False)
    (group,) = groups_of(seamed([verb, part("em maio", True), part("desde abril", False)], ","))
    assert allowed_orders(group) == [(0, 1, 2), (1, 0, 2)]


def test_an_order_that_the_model_dislikes_is_never_chosen():
    class DislikesFronting(TableScorer):
        def score(self, fillings):
            return [-9.0 * filling.text.startswith("Em") for filling in fillings]

    draft = [sentence("a taxa subiu", "*em maio")]
    said = [
        {reordered(draft, scorer, str(seed))[0] for seed in range(20)}
        for scorer in (DislikesFronting(), ConstantScorer())
    ]
    assert said[0] == {"A taxa subiu em maio."} and len(said[1]) == 2


def test_a_sentence_avoids_opening_as_its_neighbours_do():
    draft = [
        sentence("a taxa subiu"),
        sentence("a renda caiu", "*em maio"),
        sentence("a taxa caiu"),
    ]
    middles = [reordered(draft, ConstantScorer(), str(seed))[1] for seed in range(20)]
    assert middles.count("Em maio, a renda caiu.") >= 18


@pytest.mark.parametrize("lang", ["es", "pt", "pt-BR"])
def test_stories_are_reordered_by_default_and_keep_their_claims(lang, constant):
    moved = 0
    for dataset in ("unemployment", "debt", "inflation", "income"):
        reporter = statwire.load(dataset)
        plain = reporter.report(lang=lang, variation=False)
        for seed in range(4):
            varied = reporter.report(lang=lang, seed=seed)
            assert [(s.plain, s.claims) for s in varied.body] == [
                (s.text, s.claims) for s in plain.body
            ]
            moved += sum(bool(s.reordering) and s.text != s.plain for s in varied.body)
    assert moved


def test_the_manuals_example_gives_an_english_style_free_order(tmp_path, constant):
    page = (ROOT / "docs/languages.md").read_text(encoding="utf-8")
    (tmp_path / "en").mkdir()
    (tmp_path / "en/mine.j2").write_text(
        re.search(r"(?s)Free word order\s+```jinja(.*?)```", page)[1]
    )
    (tmp_path / "en/language.toml").write_text('fronting = ","')
    reporter = statwire.load("unemployment", style=tmp_path)
    stories = (reporter.report("FI", seed=seed) for seed in range(12))
    moved = {s.text for story in stories for s in story.body if s.reordering}
    assert moved and all(text.endswith(" points a year earlier.") for text in moved)


def test_a_trained_model_takes_over_the_orders_and_the_words_only_if_asked(corpus):
    lineage = Language("pt-BR").lineage
    assert choose_scorers(None, lineage) == (None, None)
    with pytest.raises(StatwireError, match="statwire train pt-BR"):
        choose_scorers("factored", lineage)
    train_language("pt", [corpus])
    words, orders = choose_scorers(None, lineage)
    assert words is None and orders.name == "factored:pt"
    assert choose_scorers("masked", lineage) == (None, None)
    words, _ = choose_scorers("factored", lineage)
    verb, noun = words.score([Filling("A taxa anual ", w, " em maio.") for w in ("caiu", "banco")])
    assert verb > noun
    assert words.propose("A taxa anual caiu ", " maio.", 1, 1)[0][0] == "em"


def test_the_factored_scorer_varies_a_story_without_torch(corpus):
    script = (
        "import sys; from statwire.generator.cli.main import cli;"
        "cli(sys.argv[1:], standalone_mode=False);"
        "assert not {'torch', 'transformers'} & set(sys.modules)"
    )
    arguments = ["report", "unemployment", "--lang", "pt", "--format", "json", "--scorer", corpus]
    command = [sys.executable, "-c", script, *arguments]
    done = subprocess.run(command, capture_output=True, check=True, cwd=Path(corpus).parent)
    story = json.loads(done.stdout)
    assert story["variation"]["applied"] and "factored" in str(story["variation"])
    assert any(each["edits"] for paragraph in story["paragraphs"] for each in paragraph)
