import logging
import pickle
import subprocess
import sys
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from statwire.generator.model.spans import Fact, FactRole, Gap, Operation, Text, Word
from statwire.generator.realisation.language import Language
from statwire.variation.evaluation.traps import parse_sentence
from statwire.variation.scorer import ModelUnavailableError
from statwire.variation.stage import Variator
from statwire.variation.vouching import Vouching
from support import ROOT
from support.variation import TableScorer, house_style, variator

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


def chosen_words(varier, *texts, seeds=40):
    """How often each word comes into the sentences, which follow a headline."""
    story = [parse_sentence(text) for text in ("Headline", *texts)]
    runs = (varier.vary(story, str(seed)).edits for seed in range(seeds))
    return Counter(edit.chosen for edits in runs for own in edits for edit in own)


def test_the_model_weighs_on_the_choice():
    for favourite in ("climbed", "increased"):
        varier = variator(scorer=TableScorer({favourite: -0.5}, default=-7))
        chosen = chosen_words(varier, "It rose in May.", "It [rose|rise.past.to] to 5%.")
        assert chosen[favourite] > 30


def test_a_stiffer_word_than_the_templates_comes_in_only_to_cure_a_repetition():
    slot = "It [was|stand.past] 5%."
    equal, stiff = (variator(scorer=TableScorer({"stood at": score})) for score in (-1, -6))
    assert 20 < chosen_words(equal, slot)["stood at"] < 40
    assert chosen_words(stiff, slot)["stood at"] < 4
    assert chosen_words(stiff, "It was 3%.", "It was 4%.", slot)["stood at"] > 36


@pytest.mark.parametrize(
    "texts",
    [
        ["It [rose|rise.past.to] to 5%."],
        ["It rose.", "It [rose|rise.past.bare] in nine and [fell|fall.past.bare] in ten."],
    ],
    ids=["unrepeated", "paired"],
)
def test_a_plain_verb_of_change_is_kept(texts):
    assert not chosen_words(variator(), *texts)


def test_the_same_verb_twice_in_a_sentence_is_no_pair():
    twice = "Food [rose|rise.past.by] 1% and energy [rose|rise.past.by] 2%."
    assert 30 < chosen_words(variator(), "It rose.", twice, "Then.", "So.").total() <= 40


def test_a_small_move_takes_only_a_verb_that_says_so():
    chosen = chosen_words(variator(), "It rose.", "It [rose|rise.past.to+small] to 5%.")
    assert set(chosen) == {"edged up", "ticked up", "inched up"}


def test_only_a_free_sense_changes_for_variety_once_a_story_has_its_edits():
    told = ["It rose [|manner+small] to 5%.", "Next.", "Then.", "It was [|degree+large] below."]
    idle = ["Malta [ranked|rank.past] first.", "The [figures|figures.plural] show it."]
    assert "was" in chosen_words(variator(), *idle)
    chosen = chosen_words(variator(), *told, *idle, "So.", "Last.")
    assert "data" in chosen
    assert "was" not in chosen


def test_another_form_of_a_word_counts_as_its_repetition_only_next_to_it():
    slot = "It [accelerated|speed_up.past.to] to 5%."
    assert chosen_words(variator(), "It was accelerating.", slot).total() > 30
    assert not chosen_words(variator(), "It was accelerating.", "Then.", slot)


def test_the_body_gives_way_to_a_word_of_the_headline():
    story = [parse_sentence("It [falls|fall.present.to] to 5%")] * 2
    headlines, bodies = zip(*(variator().vary(story, seed).edits for seed in "12345"), strict=True)
    assert not any(headlines)
    assert all(bodies)


def test_a_stiff_word_is_a_last_resort(tmp_path):
    style = house_style(tmp_path, "en", "[senses.run.words]\nincur = { stiff = true }")
    varier, slot = variator(style=style), "It [ran|run.past] a deficit."
    assert not chosen_words(varier, "It ran one.", slot)
    assert chosen_words(varier, "It ran one.", slot, "It ran another.")["incurred"] > 30


def test_a_word_of_strength_never_joins_also():
    assert "well" in chosen_words(variator(), "It was [|degree+large] below that.")
    assert not chosen_words(variator(), "It was also [|degree+large] below that.")


def test_an_empty_transition_is_rare_unless_the_model_expects_it():
    slot = "[|opening+transition] prices rose."
    assert chosen_words(variator(scorer=TableScorer(default=-5)), slot)["meanwhile,"] < 4
    assert chosen_words(variator(scorer=TableScorer(default=-0.5)), slot)["meanwhile,"] > 15


def test_no_replacement_becomes_a_tic_of_its_own():
    story = [parse_sentence("It [was|stand.past] 4%.")] * 18
    for seed in "12345":
        first, second = (n for n, own in enumerate(variator().vary(story, seed).edits) if own)
        assert second - first > 3


def test_a_word_is_not_brought_in_beside_its_relative():
    varier = variator(scorer=TableScorer({"increased": -0.1}, default=-4))
    chosen = chosen_words(varier, "It rose.", "It [rose|rise.past.to] to 5%.", "An increase.")
    assert set(chosen) == {"climbed"}


def test_a_repeated_word_is_changed_before_one_that_stands_alone():
    alone = ["It [fell|fall.past.to] to 3%.", "A year [earlier|earlier.base] too."]
    repeated = ["It [rose|rise.past.to] to 5%.", "It [rose|rise.past.to] to 6%."]
    story = [parse_sentence(text) for text in ["Headline", *alone, *repeated]]
    for seed in "12345":
        edits = variator().vary(story, seed).edits
        assert edits[4]
        assert not edits[1]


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
