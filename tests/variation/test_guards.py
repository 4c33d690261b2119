from dataclasses import replace

import pytest

from statwire.generator.model.errors import StatwireError
from statwire.generator.model.spans import Gap, Position, Relation
from statwire.generator.realisation.language import Language
from statwire.variation.candidates import Candidate
from statwire.variation.evaluation.traps import parse_sentence
from statwire.variation.vouching import Vouching
from support import ROOT
from support.variation import TableScorer, house_style, outcomes, variator


@pytest.mark.parametrize(
    ("text", "word", "guard"),
    [
        ("It [rose|rise.past.to] to 5%.", "increased", None),
        ("It [rose|rise.past.to] to 5%.", "go up", "sense"),
        ("They [rise|rise.present.plural.to] to 5%", "climb", None),
        ("It had [fallen|fall.participle.by] 5%.", "decreased", None),
        ("It [rose|rise.past.to] to 5%.", "jumped", "licence"),
        ("It [rose|rise.past.to+small] to 5%.", "jumped", "licence"),
        ("It [rose|rise.past.to+large] to 5%.", "jumped", None),
        ("It [rose|rise.past.bare+large] in May.", "jumped", "frame"),
        ("It [fell|fall.past.to] to 5%.", "wane", "sense"),
        ("The economy [grows|grow.present.by] 1%", "increase", "inflection"),
        ("The third month [in a row|in_a_row.base].", "running", None),
        ("The third rise [in a row|in_a_row.base].", "running", "frame"),
        ("It was [|degree+large] above 5%.", "well", None),
        ("It was [|degree+large] higher.", "well", "frame"),
        ("It was [|degree+large] higher.", "slightly", "licence"),
        ("It [|medial+contrast] fell.", ", however,", None),
        ("In May, it [|medial+contrast] fell.", ", however,", "frame"),
    ],
)
def test_a_word_meets_the_guard_that_it_should(text, word, guard):
    assert outcomes(variator(), text)[word] == guard


def test_the_model_refuses_a_word_that_passes_the_other_guards():
    varier = variator(scorer=TableScorer({"climbed": -20}))
    found = outcomes(varier, "It [rose|rise.past.to] to 5%.")
    assert (found["climbed"], found["increased"]) == ("fluency", None)


def test_a_proposal_is_accepted_only_if_its_relation_is_known_and_licensed():
    varier = variator(scorer=TableScorer(proposals=["somewhat", "substantially", "not", "the"]))
    found = outcomes(varier, "It was [|degree+small] higher than in May.")
    assert [found[word] for word in ("somewhat", "substantially", "not", "the")] == [
        None,
        "licence",
        "sense",
        "word class",
    ]


def test_a_connective_of_the_template_keeps_its_meaning():
    licences = frozenset({Relation.CONTRAST, Relation.TRANSITION})
    sentence = (
        Gap(Position.OPENING, licences, "however,"),
        *parse_sentence(" among women it fell."),
    )
    accepted = {v.word for v in variator().verdicts(sentence, 0) if v.accepted}
    assert accepted == {"by contrast,", "in contrast,"}


@pytest.mark.parametrize("veto", ["climb", "Climbed"])
def test_a_house_style_vetoes_by_lemma_or_form_and_adds_words(tmp_path, veto):
    style = house_style(tmp_path, "en", f'veto = ["{veto}"]\n[senses.rise.words]\nadvance = {{}}')
    found = outcomes(variator(style=style), "It [rose|rise.past.to] to 5%.")
    assert (found["climbed"], found["advanced"], found["increased"]) == ("veto", None, None)


def test_a_listed_word_without_the_plural_or_gender_is_refused(tmp_path):
    style = house_style(
        tmp_path,
        "es",
        """
        [senses.test.words]
        uno = { forms = { past = "subió", "past.plural" = "subieron" } }
        dos = { forms = { past = "creció" } }
        tres = { forms = { "past.feminine.plural" = "subidas" } }
        """,
    )
    found = outcomes(variator("es", style), "Los precios [x|test.past.plural.masculine].")
    assert found == {"subieron": None, "dos": "inflection", "tres": "inflection"}


@pytest.mark.parametrize(
    ("lemma", "sureness", "guard"),
    [
        ("advance", None, "sense"),
        ("advance", 0.99, None),
        ("advance", 0.9, "entailment"),
        ("soar", 0.99, "licence"),
        ("double", 0.99, "protected"),
    ],
)
def test_an_unvouched_word_needs_entailment_and_must_add_no_claim(lemma, sureness, guard):
    varier = variator()
    varier.relexicalizer = replace(
        varier.relexicalizer,
        sources=[lambda sense: [Candidate(lemma, "vectors")]],
        entailment=sureness and (lambda first, second: sureness),
    )
    assert list(outcomes(varier, "It [rose|rise.past.to] to 5%.").values()) == [guard]


@pytest.mark.parametrize(
    ("text", "chosen", "allowed"),
    [
        ("[rose|rise.past.to]", "climbed", True),
        ("[rose|rise.past.to]", "climbs", False),
        ("[rose|rise.past.to]", "dropped", False),
        ("[rose|rise.past.to]", "jumped", False),
        ("[rose|rise.past.to+large]", "jumped", True),
        ("[fell|fall.past.to]", "waned", False),
        ("[|degree+small]", "somewhat", True),
        ("[|degree+small]", "well", False),
        ("[|opening+contrast]", "However,", True),
        ("[mean|term]", "mean", False),
    ],
)
def test_the_lexicon_vouches_for_an_edit_without_a_model(text, chosen, allowed):
    vouching = Vouching("en", Language("en").folders)
    assert vouching.allows(parse_sentence(text)[1], chosen) is allowed


@pytest.mark.parametrize(
    ("lexicon", "message"),
    [
        ("veto = ", "variation.toml"),
        ("vetoes = []", "unknown field `vetoes`"),
        ('morphology = "latin"', "lemminflect, omorfi"),
        ('[senses.rise.words]\nx = { needs = "huge" }', "huge"),
        ('[senses.rise]\nsynsets = ["rise.v.99"]', "not a synset"),
        ('wordnet = "absent.tab"', "no wordnet file"),
    ],
)
def test_a_faulty_lexicon_is_named(tmp_path, lexicon, message):
    with pytest.raises(StatwireError, match=message):
        outcomes(variator(style=house_style(tmp_path, "en", lexicon)), "[rose|rise.past]")


def test_the_manuals_house_style_works(tmp_path):
    page = (ROOT / "docs/variation.md").read_text(encoding="utf-8")
    lexicon = page.partition("```toml\n")[2].partition("```")[0]
    varier = variator(style=house_style(tmp_path, "en", lexicon))
    assert outcomes(varier, "It [rises|rise.present.to] to 5%.")["climbs"] == "veto"
    assert outcomes(varier, "It [fell|fall.past.to] to 5%.")["retreated"] is None
