import json
import logging
import math
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

import statwire
from statwire.generator.cli.main import cli
from statwire.variation.evaluation.loop import PaperLoop
from statwire.variation.evaluation.paper import PaperRules
from statwire.variation.freetext.markup import read_marks
from statwire.variation.masked_model import DEFAULT_MODEL, MaskedModel
from statwire.variation.scorer import Filling, ModelUnavailableError
from support.variation import house_style, outcomes, variator

pytestmark = pytest.mark.model

SMALL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def test_the_model_prefers_the_fluent_word():
    words = ["increased", "increases", "bananas"]
    fillings = [Filling("Last year the rate ", word, " to 7.1%.") for word in words]
    right, wrong_tense, nonsense = MaskedModel().score(fillings)
    assert right > wrong_tense > nonsense


def test_one_pass_scores_a_word_as_its_own_passes_would_whatever_shares_it():
    model = MaskedModel()
    words = ["kasvoi", "laski", "kohosi", "ponkaisi", "supistuivat"]
    fillings = [Filling("Työttömyysaste ", word, " toukokuussa 7,1 prosenttiin.") for word in words]
    fillings.append(Filling("It was an ", "increase", " of 3%."))
    together = model.score(fillings)
    slow = [sum(parts) / len(parts) ** 0.5 for parts in model.subword_scores(fillings)]
    # Half precision, where a machine has it, is this coarse.
    assert together == pytest.approx([model.score([each])[0] for each in fillings], abs=0.4)
    assert together[0] == pytest.approx(slow[0], abs=0.4)
    assert together == pytest.approx(slow, abs=2)
    assert PaperLoop()(fillings[:1]) == pytest.approx([math.exp(slow[0])], rel=0.5)


def test_the_subwords_of_a_sample_stand_in_for_the_whole_vocabulary():
    fillings = [Filling("The rate ", word, " to 7.1%.") for word in ("climbed", "rose", "kasvoi")]
    sampled = MaskedModel(sample="Eurostat published new figures.")
    assert sampled.score(fillings) == pytest.approx(MaskedModel().score(fillings), abs=0.4)
    assert sampled.revision() != MaskedModel().revision()


def test_proposals_reach_words_of_several_subwords():
    model = MaskedModel()
    before, after = "Työttömyysaste ", " toukokuussa 7,1 prosenttiin."
    one, several = ({word for word, _ in model.propose(before, after, 10, n)} for n in (1, 3))
    assert "kasvoi" in one
    assert several > one


def test_the_model_refuses_a_word_of_the_lexicon_that_does_not_fit():
    found = outcomes(variator(model=DEFAULT_MODEL), "She [rose|rise.past.to] from her chair.")
    assert (found["climbed"], found["increased"]) == (None, "fluency")


def test_the_papers_rules_accept_claims_that_ours_refuse():
    line = "The unemployment rate was [+RB] 11.2% in May."
    paper = PaperRules.beside(variator(model=DEFAULT_MODEL).resources)
    theirs = {v.word for v in paper.verdicts(read_marks(line)[1][0]) if v.accepted}
    result = CliRunner().invoke(cli, ["vary", "--model", DEFAULT_MODEL], input=f"{line}\n\n")
    ours, empty = map(json.loads, result.stdout.splitlines())
    assert theirs & {"only", "just", "still"}
    assert theirs.isdisjoint(ours["slots"][0]["accepted"])
    assert (empty["text"], empty["slots"]) == ("", [])


def test_a_finnish_story_goes_through_vectors_from_a_small_encoder(tmp_path):
    arguments = ["vectors", "build", "fi", "--encoder", SMALL_ENCODER, "--size", "800"]
    assert CliRunner().invoke(cli, arguments).exit_code == 0
    style = house_style(tmp_path / "style", "fi", 'entailment_model = "none"')
    reporter = statwire.load("inflation", style=style, vectors=True)
    report = reporter.report("FI", lang="fi")
    assert any(sentence.edits for sentence in report.body)
    assert "No entailment model" in report.variation.note
    varier = reporter.studio.variator(reporter.studio.language("fi"))
    assert "vuosi" in varier.resources.bridge.translations(["year"])
    assert (
        outcomes(varier, "Se [laski|fall.past.to].").keys()
        > outcomes(variator("fi"), "Se [laski|fall.past.to].").keys()
    )


def test_a_folder_that_holds_no_model_is_one_line(tmp_path):
    with pytest.raises(ModelUnavailableError, match=r"^The model .* could not be loaded \(.*\)\.$"):
        MaskedModel(str(tmp_path)).score([Filling("a ", "b", "")])


def test_the_size_is_stated_before_anything_is_downloaded(monkeypatch, caplog):
    def refuse(*arguments, **options):
        raise OSError("the line went down")

    monkeypatch.setattr("statwire.variation.hub._find_weights", lambda *_: ("weights", 1_116e6))
    tokenizer = SimpleNamespace(from_pretrained=refuse)
    transformers = SimpleNamespace(AutoTokenizer=tokenizer)
    monkeypatch.setattr("statwire.variation.hub._transformers", lambda: transformers)
    with caplog.at_level(logging.INFO), pytest.raises(ModelUnavailableError, match="went down"):
        MaskedModel("test/absent").revision()
    assert caplog.messages == ["Downloading test/absent (1116 MB). This happens once."]
