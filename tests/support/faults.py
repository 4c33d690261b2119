"""Sound stories with one fault put in, for proving that the final check can fail.

A fault goes into a claim, into the draft (the text then follows from it), or into the text alone.
"""

import re
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from decimal import Decimal
from itertools import combinations

from msgspec import structs

from statwire.generator.model.dataset import Unit
from statwire.generator.model.period import Period
from statwire.generator.model.places import COUNTRIES, Bloc, members
from statwire.generator.model.spans import Fact, FactRole, Text, Word

OPPOSITES = {"up": "down", "down": "up", "flat": "up", "top": "bottom", "bottom": "top"}
_PAIRED = "rise fall grow shrink speed_up slow widen narrow rise_noun fall_noun higher lower"
_NAMES = f"{_PAIRED} highest lowest above below up down".split()
_OPPOSITE_SENSES = {name: _NAMES[number ^ 1] for number, name in enumerate(_NAMES)}
_DIRECTIONS = ("direction", "earlier_direction", "movement", "end")
_RANKS = ("rank", "earlier_rank")
_COUNTS = ("count", "years", "multiple", "of")
_PLACE_LISTS = ("places", "tied_with", "leaders")


def faults_in_claims(report, number, realiser):
    """(where, fault, kind, story) for every fault that fits the claims of one sentence."""
    claims = report.sentences[number].claims
    for at, claim in enumerate(claims):
        for fault, wrong in _claim_faults(claim):
            story = _with(report, number, claims=(*claims[:at], wrong, *claims[at + 1 :]))
            yield "claim", fault, claim.kind, story


def faults_in_words(report, number, realiser):
    """The same for its words."""
    sentence = report.sentences[number]
    kind = sentence.claims[-1].kind
    for fault, changes in _Draft(sentence, realiser).faults():
        spans = tuple(changes.get(at, span) for at, span in enumerate(sentence.spans))
        pieces = tuple(realiser.language.orthography([span.text for span in spans]))
        told = {"text": "".join(pieces), "pieces": pieces}
        if told["text"] != sentence.text:
            yield "draft", fault, kind, _with(report, number, spans=spans, **told)
            yield "text", fault, kind, _with(report, number, **told)


def _with(report, number, **changes):
    old = report.sentences[number]
    new = replace(old, **changes)
    paragraphs = tuple(tuple(new if s is old else s for s in part) for part in report.paragraphs)
    return replace(report, headline=report.headline if number else new, paragraphs=paragraphs)


def _next_to(value):
    return value + Decimal(1).scaleb(value.as_tuple().exponent)


def _stranger(claim):
    """A member state that the claim says nothing of."""
    named = set(re.findall(r"'([A-Z]{2})'", str(claim.details))) | {claim.place}
    return min(members(Bloc.EU, claim.period) - named or COUNTRIES - named)


def _leaves(detail, path=()):
    if isinstance(detail, dict | list):
        for key, item in detail.items() if isinstance(detail, dict) else enumerate(detail):
            yield from _leaves(item, (*path, key))
    elif detail is not None:
        yield path, detail


def _claim_faults(claim):
    for path, value in _leaves(dict(claim.details)):
        for fault, wrong in _wrong_values(claim, path, value):
            details = holder = deepcopy(dict(claim.details))
            for key in path[:-1]:
                holder = holder[key]
            holder[path[-1]] = wrong
            yield fault, replace(claim, details=details)
    for one, other in (
        ("figure", "before"),
        ("figure", "other"),
        ("women", "men"),
        ("low", "high"),
    ):
        first, second = claim.details.get(one), claim.details.get(other)
        if first and second and first["value"] != second["value"]:
            swapped = {
                one: first | {"value": second["value"]},
                other: second | {"value": first["value"]},
            }
            yield "swapped figures", replace(claim, details={**claim.details, **swapped})
    if len(ties := claim.details.get("ties", ())) > 1:
        first, second, *rest = ties
        ties = [first | {"places": second["places"]}, second | {"places": first["places"]}, *rest]
        yield "swapped places", replace(claim, details={**claim.details, "ties": ties})
    if claim.evidence and (cell := claim.evidence[0]).value is not None:
        evidence = (structs.replace(cell, value=_next_to(cell.value)), *claim.evidence[1:])
        yield "wrong number", replace(claim, evidence=evidence)


def _wrong_values(claim, path, value):
    name = next(key for key in reversed(path) if isinstance(key, str))
    if isinstance(value, Decimal):
        yield "wrong number", _next_to(value)
    elif name in _RANKS:
        yield "wrong rank", value + 1
    elif name in _COUNTS:
        yield "wrong number", value + 1
    elif name == "place" or name in _PLACE_LISTS:
        # Whichever place shares the lead, it gives a rank the same side.
        if path[0] not in ("leader", "earlier_leader"):
            yield "wrong place", _stranger(claim)
    elif name in ("period", "start", "deadline"):
        # A peak that lasted two periods was reached in either.
        yield "wrong period", str(Period.parse(value).shifted(1 if path[0] == "peak" else -1))
    elif name == "unit" and value == Unit.PERCENTAGE_POINT:
        yield "percent for points", Unit.PERCENT.value
    elif name == "told_as":
        yield "flipped direction", "positive" if value == "negative" else "negative"
    elif name in _DIRECTIONS and not _may_hold_either_way(claim):
        yield "flipped direction", OPPOSITES[value]


def _may_hold_either_way(claim):
    """As many places may lie on one side of a line as on the other."""
    if claim.kind not in ("count_over_line", "two_measures"):
        return False
    return 0 <= claim.details["field"]["count"] - 2 * claim.details["count"] <= 5


class _Draft:
    """Wrong spans are worded as the realiser would word them, and keep the true `value`."""

    def __init__(self, sentence, realiser):
        self.sentence, self.styles = sentence, realiser.styles
        self.language, self.slots = realiser.language, realiser.slots
        self.claim = sentence.claims[-1]

    def facts(self, role):
        spans = enumerate(self.sentence.spans)
        return [(at, span) for at, span in spans if isinstance(span, Fact) and span.role is role]

    def faults(self):
        yield from self.figures()
        yield from self.counts()
        yield from self.places()
        yield from self.periods()
        yield from self.directions()
        end = len(self.sentence.spans) - 1
        if isinstance(last := self.sentence.spans[end], Text):
            for fault, words in (
                ("wrong number", " 7"),
                ("raw code", " {n}"),
                ("raw code", " PC_ACT"),
            ):
                yield fault, {end: Text(words + last.text)}

    def figures(self):
        numbers = self.styles.numbers
        forms = {form for unit in self.language.settings.units.values() for form in unit}
        worded = {}
        for at, fact in self.facts(FactRole.FIGURE):
            value = self._value(fact)
            worded[at] = unit, form = next(
                (unit, form)
                for unit in (Unit.PERCENTAGE_POINT, *Unit)
                for form in ("name", *sorted(forms))
                if self._amount(value, unit, form) == fact.text
            )
            wrong = [("wrong number", _next_to(value), unit)]
            wrong += [("wrong number", -value, unit)] if value else []
            if unit in (Unit.PERCENT, Unit.PERCENTAGE_POINT):
                other = Unit.PERCENT if unit is Unit.PERCENTAGE_POINT else Unit.PERCENTAGE_POINT
                wrong.append(("percent for points", value, other))
            for fault, value, unit in wrong:
                if value not in self._values() - {Decimal(fact.value)}:
                    yield fault, {at: replace(fact, text=numbers.amount(value, unit, form))}
        for (a, one), (b, other) in combinations(self.facts(FactRole.FIGURE), 2):
            # Each keeps its wording, as when a template asks for the wrong variable. The ends of
            # a range that names no places are true in either order.
            if one.value != other.value and not self._is_bare_range():
                first = self._amount(self._value(other), *worded[a])
                second = self._amount(self._value(one), *worded[b])
                yield (
                    "swapped figures",
                    {a: replace(one, text=first), b: replace(other, text=second)},
                )

    def _value(self, fact):
        """With the claim's own precision, which a large number's digits do not show."""
        value = Decimal(fact.value)
        is_large = abs(value) >= 10**6
        same = (each.copy_sign(value) for each in self._values() if abs(each) == abs(value))
        return next(same) if is_large else value

    def _values(self):
        leaves = (leaf for c in self.sentence.claims for _, leaf in _leaves(dict(c.details)))
        return {leaf for leaf in leaves if isinstance(leaf, Decimal)}

    def _is_bare_range(self):
        return self.claim.kind == "range" and len(self.facts(FactRole.PLACE)) < 2

    def _amount(self, value, unit, form):
        units = self.language.settings.units
        if form not in units.get(unit, {}) and form not in units.get("default", {}):
            return None
        return self.styles.numbers.amount(value, unit, form)

    def counts(self):
        for at, fact in self.facts(FactRole.COUNT):
            count = int(fact.value)
            form, *features = next(
                key.split(".")
                for key in self.language.settings.numerals
                if self._count(count, *key.split(".")) == fact.text
            )
            is_rank = count in map(self.claim.details.get, _RANKS)
            text = self._count(count + 1, form, *features)
            yield "wrong rank" if is_rank else "wrong number", {at: replace(fact, text=text)}

    def _count(self, count, form, *features):
        with suppress(KeyError):  # a form may list a few numbers only
            return self.styles.numbers.count(count, form, tuple(features)).text
        return str(count)

    def places(self):
        found = self.facts(FactRole.PLACE)
        for at, fact in found:
            yield (
                "wrong place",
                {at: replace(fact, text=self._renamed(fact, _stranger(self.claim)))},
            )
        items = self.claim.details.get("ties") or [
            *filter(None, map(self.claim.details.get, ("low", "high"))),
            *({"places": [each["place"]]} | each for each in self.claim.details.get("others", ())),
        ]
        values = {place: item["value"] for item in items for place in item["places"]}
        values |= dict.fromkeys(self.claim.details.get("leaders", ()), "leader")
        if self.claim.kind in ("gap", "crossing", "peers"):
            figures = filter(None, map(self.claim.details.get, ("figure", "other")))
            values |= {figure["place"]: figure["value"] for figure in figures}
        for (a, one), (b, other) in combinations(found, 2):
            if len({values.get(one.value), values.get(other.value), None}) == 3:
                first, second = self._renamed(one, other.value), self._renamed(other, one.value)
                yield (
                    "swapped places",
                    {a: replace(one, text=first), b: replace(other, text=second)},
                )

    def _renamed(self, fact, code):
        """Another place in the same form."""
        style = self.styles.places
        key, wanted = (
            each if each == "EU27" or style.can_name(each) else each[:2]
            for each in (fact.value, code)
        )
        forms = [form for form in style.forms(key).table if "." not in form]
        shared = [form for form in forms if form in style.forms(wanted).table]
        form = next((f for f in shared if style.fact(key, "", f, ()).text == fact.text), "name")
        return style.fact(wanted, code, form, ()).text

    def periods(self):
        style = self.styles.periods
        for at, fact in self.facts(FactRole.PERIOD):
            period = Period.parse(fact.value)
            form, with_year = next(
                (form, with_year)
                for form in self.language.settings.periods[period.frequency].forms
                for with_year in (True, False)
                if style.text(period, form, with_year) == fact.text
            )
            for wrong in (period.shifted(-1), period.shifted(1), period.years_earlier(3)):
                if wrong:
                    text = style.text(wrong, form, with_year or wrong.year != period.year)
                    yield "wrong period", {at: replace(fact, text=text)}

    def directions(self):
        words = self.language.words
        for at, word in enumerate(self.sentence.spans):
            if isinstance(word, Word) and (direction := words[word.sense].get("direction")):
                senses = [_OPPOSITE_SENSES.get(word.sense), *words]
                for sense in senses:
                    entry = words.get(sense, {})
                    if entry.get("direction") == OPPOSITES[direction] and word.form in entry:
                        wrong = self.slots.word(sense, word.form, word.features, word.licences)
                        yield "flipped direction", {at: wrong}
                        break
