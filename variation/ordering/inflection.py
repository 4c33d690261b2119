"""A lemma's form, from the language's rules and the forms that training showed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import msgspec

from statwire.generator.model.forms import most_specific
from statwire.variation.factored.conllu import BLANK, Row, Sentence
from statwire.variation.ordering.grammar import Grammar, endings
from statwire.variation.ordering.tree import VERBS, Node

# Universal Dependencies' features under the names that templates agree by.
NAMES = {
    "feminine": ("Gender", "Fem"),
    "masculine": ("Gender", "Masc"),
    "plural": ("Number", "Plur"),
    "first": ("Person", "1"),
    "second": ("Person", "2"),
}
NOMINALS = ("NOUN", "PROPN", "PRON")
_DECLINED = ("NOUN", "ADJ", "DET", "PRON", "NUM")
_BASE, _PARTICIPLE, _PASSIVE = "name", "Part", "Passive"
# Seen this often, a spelling is no slip.
ESTABLISHED = 3
# The share of a word's uses that must have a capital for it to get one that its lemma lacks.
_NEARLY_ALWAYS = 0.9


class Cell(NamedTuple):
    """A place in a word's paradigm."""

    form: str
    features: tuple[str, ...]


class Vocabulary(msgspec.Struct):
    """What training showed."""

    # For a lemma's cell, how often each form stood there. A dictionary's forms count 0.
    forms: dict[str, dict[str, int]]
    # A noun's, name's or pronoun's features where it stood as its own lemma.
    inherent: dict[str, dict[str, str]]
    of_both_genders: set[str]


def cell_of(pos: str, given: Mapping[str, str], grammar: Grammar) -> Cell:
    def having(*names: str) -> tuple[str, ...]:
        return tuple(name for name in names if given.get(NAMES[name][0]) == NAMES[name][1])

    if pos not in VERBS:
        return Cell(given.get("Case", _BASE), having("feminine", "plural"))
    form = given.get("VerbForm", "Fin")
    if form == _PARTICIPLE:
        voiced = _PASSIVE if given.get("Voice") == "Pass" else form
        return Cell(voiced, having("feminine", "plural"))
    if form == "Fin" and ("Mood" in given or "Tense" in given):
        form = given.get("Mood", "Ind") + given.get("Tense", "")
    features = having("plural", "first", "second")
    alias = most_specific(grammar.tenses, form, features)
    return Cell(grammar.tenses[alias] if alias else form, features)


def learn_vocabulary(
    sentences: Iterable[Sentence], dictionary: Iterable[Row], grammar: Grammar
) -> Vocabulary:
    forms: dict[str, Counter[str]] = defaultdict(Counter)
    values: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    genders = defaultdict(set)
    for row in _attested(sentences):
        forms[_key(row.lemma, row.pos, cell_of(row.pos, row.features, grammar))][row.form] += 1
        if row.pos in NOMINALS:
            word = f"{row.pos} {row.lemma}"
            genders[word].add(row.features.get("Gender"))
            for name in ("Gender", "Number", "Person"):
                if name in row.features and row.form.lower() == row.lemma.lower():
                    values[word, name][row.features[name]] += 1
    inherent: dict[str, dict[str, str]] = defaultdict(dict)
    for (word, name), seen in values.items():
        inherent[word][name] = seen.most_common(1)[0][0]
    for row in dictionary:
        forms[_key(row.lemma, row.pos, cell_of(row.pos, row.features, grammar))][row.form] += 0
        if row.pos == "NOUN" and row.form == row.lemma and "Gender" in row.features:
            inherent[f"NOUN {row.lemma}"].setdefault("Gender", row.features["Gender"])
    return Vocabulary(
        {key: dict(seen) for key, seen in forms.items()},
        inherent,
        {word for word, seen in genders.items() if {"Masc", "Fem"} <= seen},
    )


def _attested(sentences: Iterable[Sentence]) -> Iterator[Row]:
    """Words as they are written alone, inside a sentence."""
    for sentence in sentences:
        joined = {
            id
            for each in sentence.contractions
            if "-" in each.form
            for id in (each.first, each.last)
        }
        opens = True
        for row in sentence.rows:
            # Some treebanks give no features to most words, whatever their form.
            is_analysed = row.features or row.pos not in (*_DECLINED, *VERBS)
            is_whole = not is_cut_short(row) and row.id not in joined
            if is_analysed and is_whole and BLANK not in (row.lemma, row.form):
                lowered = opens and row.form.istitle() and row.lemma.islower()
                yield row._replace(form=row.form.lower()) if lowered and row.pos != "PROPN" else row
            opens = row.pos == "PUNCT"


def is_cut_short(row: Row) -> bool:
    return row.form.endswith(".") and not row.lemma.endswith(".")


def _key(lemma: str, pos: str, cell: Cell) -> str:
    return " ".join([lemma, VERBS[0] if pos in VERBS else pos, cell.form, *cell.features])


@dataclass(frozen=True, slots=True)
class Inflector:
    language: str
    grammar: Grammar
    vocabulary: Vocabulary

    def inherent(self, node: Node) -> Mapping[str, str]:
        """The features that a noun, name or pronoun has of itself."""
        fits = [
            (len(ending), NAMES[name])
            for name, listed in self.grammar.inherent.items()
            for ending, _ in endings(node.lemma.lower(), listed)
        ]
        guessed = dict(feature for _, feature in sorted(fits))
        return guessed | self.vocabulary.inherent.get(f"{node.pos} {node.lemma}", {})

    def has_both_genders(self, node: Node) -> bool:
        return f"{node.pos} {node.lemma}" in self.vocabulary.of_both_genders or any(
            endings(node.lemma, self.grammar.either_gender)
        )

    def form(self, node: Node) -> str:
        lemma, cell = node.lemma, cell_of(node.pos, node.features, self.grammar)
        if node.pos in ("PRON", "DET") and (listed := self.grammar.words.get(lemma.lower())):
            form = "governed" if node.dependents("case") and cell.form != "Nom" else cell.form
            keys = (most_specific(listed, each, cell.features) for each in (form, _BASE))
            return next((listed[key] for key in keys if key), lemma)
        regular = self._by_rule(node, cell)
        seen = self.vocabulary.forms.get(_key(lemma, node.pos, cell), {})
        if not seen:
            return regular
        usual = self._commonest([form for form in seen if seen[form] == max(seen.values())])
        if usual.lower() == regular.lower():
            is_habit = seen[usual] >= max(ESTABLISHED, _NEARLY_ALWAYS * sum(seen.values()))
            return usual if is_habit and regular.islower() else regular
        if seen.get(regular, 0) * ESTABLISHED >= seen[usual] > 0:
            return regular
        if seen[usual] >= ESTABLISHED:
            return usual
        if regular in seen:
            return regular
        # A treebank's rare form is often a slip, a dictionary's seldom.
        is_doubtful = seen[usual] and cell.form not in (_PARTICIPLE, _PASSIVE)
        return regular if is_doubtful and self._frequency(regular) else usual

    def _by_rule(self, node: Node, cell: Cell) -> str:
        lemma = node.lemma
        if node.pos in VERBS:
            return self._verb(lemma.lower(), cell)
        if node.pos == "PROPN" and lemma.islower():
            return lemma.capitalize()
        if node.pos not in _DECLINED or not lemma[-1:].isalpha() or lemma.isupper():
            return lemma
        if node.pos == "NUM" and not any(endings(lemma, self.grammar.declined_numerals)):
            return lemma
        is_feminine = node.pos == "NOUN" and self.inherent(node).get("Gender") == "Fem"
        settled = "feminine" if is_feminine else "plural" if node.pos == "NUM" else None
        return self._declined(lemma, [each for each in cell.features if each != settled])

    def _declined(self, word: str, features: Sequence[str]) -> str:
        for name, rules in (("feminine", self.grammar.feminine), ("plural", self.grammar.plural)):
            if name in features:
                word = self._with_ending(word, rules)
        return word

    def _with_ending(self, word: str, rules: Mapping[str, Sequence[str]]) -> str:
        """A compound may change in either part: "palavras-chave", "ex-ministros"."""
        first, hyphen, rest = word.partition("-")
        if hyphen and first and rest:
            both = [self._with_ending(part, rules) for part in (first, rest)]
            options = [(first, both[1]), (both[0], rest), both]
            inflects = self._frequency(both[0]) * 100 > self._frequency(first)
            is_noun = inflects and f"NOUN {first}" in self.vocabulary.inherent
            return "-".join(options[(1 if "-" in rest else 2) if is_noun else 0])
        for ending, stem in endings(word, rules):
            return self._commonest([stem + new for new in rules[ending]])
        return word

    def _verb(self, lemma: str, cell: Cell) -> str:
        if cell.form in (_PARTICIPLE, _PASSIVE):
            forms = (self._conjugated(lemma, form, 0) for form in (cell.form, _PARTICIPLE))
            return self._declined(next(filter(None, forms), lemma), cell.features)
        person = 0 if "first" in cell.features else 1 if "second" in cell.features else 2
        return self._conjugated(lemma, cell.form, person + 3 * ("plural" in cell.features)) or lemma

    def _conjugated(self, lemma: str, form: str, person: int) -> str | None:
        verbs = self.grammar.verbs
        fits = [(stem, verbs[e][form]) for e, stem in endings(lemma, verbs) if form in verbs[e]]
        if not fits and (rule := self.grammar.derived.get(form)):
            source = self._conjugated(lemma, rule.source, rule.person - 1) or ""
            fits = [(stem, rule.endings[e]) for e, stem in endings(source, rule.endings) if source]
        for stem, row in fits:
            persons = row.split(" ")
            return self._commonest(
                [stem + new for new in persons[person % len(persons)].split("|")]
            )
        return None

    def _commonest(self, words: Sequence[str]) -> str:
        return words[0] if len(set(words)) == 1 else max(words, key=self._frequency)

    def _frequency(self, word: str) -> float:
        from wordfreq import word_frequency

        frequency: float = word_frequency(word, self.language)
        return frequency
