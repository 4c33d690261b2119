import json
from dataclasses import replace

import pytest

from statwire.generator.model.errors import StatwireError
from statwire.generator.model.spans import Fact, FactRole
from statwire.generator.realisation.language import Language
from statwire.variation.evaluation.ablation import ablate
from statwire.variation.evaluation.figures import Share, total
from statwire.variation.evaluation.grammar import contests, evaluate_grammar
from statwire.variation.evaluation.loop import candidates
from statwire.variation.evaluation.questionnaire import questionnaire
from statwire.variation.evaluation.swords import evaluate_swords, read_swords
from statwire.variation.evaluation.traps import (
    evaluate_traps,
    parse_sentence,
    read_cases,
    refusal,
    trap_languages,
)
from statwire.variation.evaluation.treebank import Token, evaluate_treebank, read_tokens
from statwire.variation.freetext.markup import Mark
from statwire.variation.morphology import Omorfi
from statwire.variation.scorer import ConstantScorer
from statwire.variation.verdict import Guard, Verdict
from statwire.variation.wording import list_slots, summarise
from support.variation import TableScorer, house_style, variator


def accepting(*words, lemma=None):
    refused = Verdict("no", "no", "test").refuse(Guard.SENSE, "test")
    return lambda mark: [*(Verdict(word, lemma or word, "test") for word in words), refused]


def test_no_trap_is_accepted_even_by_a_model_that_likes_every_word():
    results = {code: evaluate_traps(read_cases(code), variator(code)) for code in trap_languages()}
    assert [code for code, own in results.items() if own["Traps accepted"].part] == []
    assert total(results)["Valid edits accepted"].value >= 0.7


@pytest.mark.parametrize("licence", ["small", "few"])
def test_a_word_under_two_relations_gets_in_by_either(licence):
    assert refusal(variator(), parse_sentence(f"It was [|amount+{licence}] 1%."), 1, "just") is None


def test_a_trap_gets_through_a_lexicon_that_lists_it(tmp_path):
    varier = variator(style=house_style(tmp_path, "en", "[senses.fall.words]\nplunge = {}"))
    assert refusal(varier, parse_sentence("It [fell|fall.past.to] to 1%."), 1, "plunged") is None


def test_swords_needs_a_majority_and_counts_unlisted_words_as_wrong(tmp_path):
    labels = {"good": ["TRUE", "TRUE", "FALSE"], "split": ["TRUE", "UNSURE"]}
    data = {
        "contexts": {"c": {"context": "A big dog."}},
        "targets": {"t": {"context_id": "c", "target": "big", "offset": 2}},
        "substitutes": {word: {"target_id": "t", "substitute": word} for word in labels},
        "substitute_labels": labels,
    }
    path = tmp_path / "swords.json"
    path.write_text(json.dumps(data))
    results = evaluate_swords(read_swords(path, "tune"), accepting("good", "split", "unlisted"))
    assert list(results.values()) == [Share(1, 3), Share(1, 1)]
    assert read_swords(path, "report") == []
    path.write_text("[]")
    with pytest.raises(StatwireError, match="not a Swords file"):
        read_swords(path, "all")


def test_a_replacement_must_carry_every_gold_feature(tmp_path):
    pytest.importorskip("pyomorfi")
    path = tmp_path / "tiny.conllu"
    path.write_text("1\ttaloissa\ttalo\tNOUN\tN\tCase=Ine|Number=Plur\t0\troot\t_\t_\n", "utf-8")
    judge = accepting("kodeissa", "kodissa", "kodeista", "kotiin", lemma="koti")
    results = evaluate_treebank(read_tokens(path, None, 0), judge, Omorfi())
    assert list(results.values()) == [Share(1, 1), Share(1, 4)]


@pytest.mark.parametrize(
    ("word", "lemma", "source", "carried"),
    [
        ("käy ilmi", "käydä ilmi", "test", True),
        ("selviää", "selviää", "lexicon", True),
        ("selvisi", "selvisi", "lexicon", False),
        ("selviää", "selvittää", "test", False),
    ],
)
def test_phrases_and_listed_forms_are_read_for_their_features(word, lemma, source, carried):
    pytest.importorskip("pyomorfi")
    token = Token(Mark("", "ilmenee", ""), "VERB", ("Person=3", "Tense=Pres"))
    assert token.is_carried_by(Verdict(word, lemma, source), Omorfi()) == carried


def test_the_questionnaire_keeps_the_system_out_of_the_row():
    systems = {"one": accepting("dropped"), "other": accepting()}
    [(system, row)] = questionnaire(["It [fell] to 3%."], systems, seed=0)
    assert system == "one"
    assert row == ["1", "It [fell] to 3%.", "It dropped to 3%.", "dropped", "no", *[""] * 5]


def test_the_ablation_sees_a_model_and_sees_none_in_a_constant():
    story = [parse_sentence(t) for t in ("Headline", "It rose.", "It [rose|rise.past.to] to 5%.")]
    stories = {str(seed): story for seed in range(12)}
    files = [folder / "variation.toml" for folder in Language("en").folders]
    constant = variator(scorer=ConstantScorer())
    model = variator(scorer=TableScorer({"climbed": -1}, default=-20))
    refused, changed, _, accepted, *_ = ablate(model, constant, stories, files).values()
    assert (refused, accepted) == (Share(1, 2), Share(1, 1))
    assert changed.part > 0
    assert [s.part for s in ablate(constant, constant, stories, files).values()][:3] == [0, 0, 0]


def test_the_wording_list_tells_what_can_appear_from_what_never_does(tmp_path):
    varier = variator(style=house_style(tmp_path, "en", 'veto = ["climb"]'))
    drafts = [parse_sentence("It [rose|rise.past.to] [|manner] to 5%.")]
    summaries = summarise(list_slots(varier, drafts))
    possible = {summary.word: summary.possible for summary in summaries["rise: past (rose)"]}
    assert (possible["jumped"], possible["increased"], possible["climbed"]) == (True, True, False)
    assert "sharply" in {summary.word for summary in summaries["gap: manner"] if summary.possible}


def test_a_sample_of_sentences_misses_no_word():
    texts = [f"{subject} [rose|rise.past.bare] in May." for subject in "ABCDEFGH"]
    drafts = list(map(parse_sentence, [*texts, "It [rose|rise.past.to] to 5%."]))
    listings = list(list_slots(variator(), drafts, sentences=2))
    assert 2 <= len(listings) <= 3
    assert "jumped" in {s.word for s in summarise(listings)["rise: past (rose)"] if s.possible}


def test_the_list_has_the_words_that_wait_for_the_model_to_propose_them():
    varier = variator()
    varier.lexicalizer = replace(varier.lexicalizer, exhaustive=True)
    [listing] = list_slots(varier, [parse_sentence("It was [|degree] higher than in May.")])
    assert "somewhat" in {verdict.word for verdict in listing.verdicts if verdict.accepted}


def test_the_baseline_scores_the_real_sentence_and_can_take_every_sense():
    sentence = (Fact("Malta", FactRole.PLACE, "Spain"), *parse_sentence(" [rose|rise.past.bare]."))
    ours, theirs = (candidates(variator(), sentence, 2, every_sense=on) for on in (False, True))
    assert "Malta climbed." in {filling.text for filling in ours}
    assert "Malta rosebush." in {filling.text for filling in theirs}


def test_a_model_is_marked_on_each_wrong_form_of_a_word():
    words = {"rise": {"direction": "up", "past": "rose", "present": "rises", "gerund": "rising"}}
    sample = contests([parse_sentence("It [rose|rise.past.to] to 5%.")] * 2, words, 10)
    scorer = TableScorer({"rose": -2, "rises": -1, "rising": -9})
    assert evaluate_grammar(sample, variator(scorer=scorer)) == Share(1, 2)
