import logging
import pickle
import subprocess
import sys
from collections import Counter
from itertools import pairwise

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from statwire.generator.model.spans import Fact, FactRole, Gap, Operation, Text, Word
from statwire.generator.realisation.language import Language
from statwire.variation.evaluation.traps import parse_sentence
from statwire.variation.scorer import ModelUnavailableError
from statwire.variation.stage import Variator
from statwire.variation.vouching import Vouching
from support import ROOT
from support.variation import TableScorer, variator

STORY = [
    parse_sentence(text)
    for text in (
        "Inflation [|manner+large] [rises|rise.present.to+large] to 5%",
        "Inflation [rose|rise.past.to+small] [|manner+small] to 5% in May.",
        "A year [earlier|earlier.base], it [was|stand.past] 4%.",
        "[|opening+contrast] in Spain it [|medial+contrast] [fell|fall.past.to] to 3%.",
        "That was [|degree+large] below the [mean|term] of 6%.",
        "It [rose|rise.past.bare] in nine countries and [fell|fall.past.bare] in ten.",
        "Malta [recorded|record.past] the [largest|largest.base] [rise|rise_noun.singular].",
        "Cyprus [recorded|record.past] the [largest|largest.base] [fall|fall_noun.singular].",
    )
]


def test_every_seed_gives_lawful_edits_and_no_filler():
    varier, vouching = variator(), Vouching("en", Language("en").folders)

    @given(st.text(max_size=8))
    @settings(suppress_health_check=list(HealthCheck))
    def check(seed):
        edits = varier.vary(STORY, seed).edits
        assert 3 <= sum(map(len, edits)) <= len(STORY) / 2
        assert all(e.operation is Operation.RELEXICALIZE and e.chosen != "jumps" for e in edits[0])
        for sentence, own in zip(STORY, edits, strict=True):
            assert sum(not edit.original for edit in own) <= 1
            for one, other in pairwise(own):
                assert "".join(span.text for span in sentence[one.index + 1 : other.index]).strip()
            for edit in own:
                assert isinstance(sentence[edit.index], Word | Gap)
                assert vouching.allows(sentence[edit.index], edit.chosen)
        # Never "edged up slightly".
        small = {"edged up", "ticked up", "inched up", "slightly", "marginally", "modestly"}
        assert sum(edit.chosen in small for edit in edits[1]) <= 1

    check()


def test_seeds_change_the_wording_and_both_operations_occur():
    varier = variator()
    runs = [varier.vary(STORY, str(seed)).edits for seed in range(10)]
    assert len(set(runs)) >= 8
    for run in runs:
        assert {edit.operation for own in run for edit in own} == set(Operation)


def test_the_model_weighs_on_the_choice():
    story = [parse_sentence("Headline"), parse_sentence("It [rose|rise.past.to] to 5%.")]
    for favourite in ("climbed", "increased"):
        varier = variator(scorer=TableScorer({favourite: -0.5}, default=-7))
        chosen = Counter(varier.vary(story, str(seed)).edits[1][0].chosen for seed in range(40))
        assert chosen[favourite] > 30


def test_a_stiff_word_often_loses_to_the_templates_own():
    story = [parse_sentence("Headline"), parse_sentence("It [was|stand.past] 5%.")]
    easy, stiff = (
        sum(bool(varier.vary(story, str(seed)).edits[1]) for seed in range(40))
        for varier in (variator(scorer=TableScorer(default=score)) for score in (-3, -7.5))
    )
    assert easy == 40
    assert 0 < stiff < 20


def test_no_replacement_becomes_a_tic_of_its_own():
    story = [parse_sentence(text) for text in ["It [was|stand.past] 4%.", "Next.", "Then."] * 6]
    for seed in "123":
        chosen = [edit.chosen for own in variator().vary(story, seed).edits for edit in own]
        assert chosen == ["stood at"]


def test_a_word_is_not_brought_in_beside_its_relative():
    story = [
        parse_sentence(t) for t in ("Headline", "It [rose|rise.past.to] to 5%.", "An increase.")
    ]
    varier = variator(scorer=TableScorer({"increased": -0.1}, default=-4))
    for seed in "12345":
        (edit,) = varier.vary(story, seed).edits[1]
        assert edit.chosen != "increased"


def test_a_repeated_word_is_changed_before_one_that_stands_alone():
    alone = ["It [fell|fall.past.to] to 3%.", "A year [earlier|earlier.base] too."]
    repeated = ["It [rose|rise.past.to] to 5%.", "It [rose|rise.past.to] to 6%."]
    story = [parse_sentence(text) for text in ["Headline", *alone, *repeated]]
    for seed in "12345":
        edits = variator().vary(story, seed).edits
        assert edits[4]


def test_one_score_serves_every_place_and_every_licence():
    scorer = TableScorer()

    def sentence(place, licence):
        rest = parse_sentence(f" [rose|rise.past.to{licence}] to 5%.")
        return (Fact(place, FactRole.PLACE, "Spain"), *rest)

    variator(scorer=scorer).verdicts(sentence("Malta", ""), 2)
    asked = list(scorer.asked)
    variator(scorer=scorer).verdicts(sentence("Cyprus", "+large"), 2)
    assert scorer.asked == asked
    assert asked[0].before.endswith("Spain ")


WARM_RUN = """
import pickle, sys
sys.path.append(sys.argv[1])
from support.variation import variator
varier = variator()
varied = varier.vary(pickle.load(sys.stdin.buffer), "1")
heavy = {"torch", "transformers", "nltk", "gensim", "lemminflect"} & set(sys.modules)
pickle.dump((varied, heavy, varier.resources.scorer.scorer.asked), sys.stdout.buffer)
"""


def test_a_warm_run_gives_the_same_edits_without_the_model_or_heavy_libraries():
    cold = variator().vary(STORY, "1")
    command = [sys.executable, "-P", "-c", WARM_RUN, str(ROOT / "tests")]
    warm = subprocess.run(command, input=pickle.dumps(STORY), capture_output=True, check=True)
    assert pickle.loads(warm.stdout) == (cold, set(), [])


def test_without_a_model_the_story_keeps_its_wording_and_says_so_once(caplog):
    class Absent(TableScorer):
        def revision(self):
            raise ModelUnavailableError("The model x could not be loaded.")

    varier = variator(scorer=Absent())
    with caplog.at_level(logging.WARNING):
        varied = [varier.vary(STORY, seed) for seed in "12"][-1]
    assert not any(varied.edits)
    assert not varied.record.applied
    assert caplog.messages == [varied.record.note]


def test_a_language_without_a_lexicon_is_left_alone(tmp_path):
    varied = Variator("xx", [tmp_path], list, scorer=TableScorer()).vary([(Text("a"),)], "1")
    assert varied.edits == ((),)
    assert "no variation.toml" in varied.record.note
