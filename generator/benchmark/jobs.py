"""What the benchmark times inside a process. Each returns plain data, printed as JSON."""

import json
import sys
from collections.abc import Callable
from random import Random
from statistics import mean
from time import perf_counter
from typing import Any

import statwire
from statwire.generator.model.period import Period
from statwire.generator.model.places import Bloc, members
from statwire.generator.model.spans import Gap, Spans, Word
from statwire.variation.skeleton import skeleton

_SLOTS_SAMPLED = 40


def seconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def pandas_reads(path: str) -> float:
    """The whole file as text, with no figure or flag parsed."""
    import pandas

    return seconds(lambda: pandas.read_csv(path, sep="\t", dtype=str))


def loads(path: str) -> float:
    load = statwire.load
    return seconds(lambda: load("inflation", path))


def loads_frame(path: str) -> float:
    import pandas

    frame, load = pandas.read_csv(path, sep="\t", dtype=str), statwire.load
    return seconds(lambda: load("inflation", frame))


def further_stories(path: str, variation: str) -> list[float]:
    """The mean for a new place, then for a told place in another language."""
    reporter = statwire.load("inflation", path)

    def story(place: str | None, lang: str) -> float:
        options: dict[str, Any] = {"lang": lang, "variation": variation == "on"}
        return seconds(lambda: statwire.render(reporter.report(place, **options), "json"))

    states = _states(reporter)
    means = []
    for lang in ("en", "fi"):
        story(None, lang)
        means.append(mean(story(place, lang) for place in states))
    return means


def cold_variation() -> dict[str, float]:
    """English stories for every built-in and place, from an empty cache; then the paper's loop."""
    from statwire.generator.data.definitions import built_in_definitions
    from statwire.variation.evaluation.loop import PaperLoop, candidates

    reporters = [statwire.load(definition.name) for definition in built_in_definitions()]
    stories = [(each, place) for each in reporters for place in ["EU", *_states(each)]]
    plain = [each.report(place, variation=False) for each, place in stories]
    slots = [
        (sentence.spans, index)
        for report in plain
        for sentence in report.sentences
        for index, span in enumerate(sentence.spans)
        if isinstance(span, Word) or (isinstance(span, Gap) and span.licences)
    ]
    studio = reporters[0].studio
    variator = studio.variator(studio.language("en"))
    # Loading the model counts for neither side.
    variator.vary([sentence.spans for sentence in plain[0].sentences[:2]], "")
    distinct = {(skeleton(spans), index): (spans, index) for spans, index in slots[50:]}
    fresh = Random(0).sample(list(distinct.values()), _SLOTS_SAMPLED)
    ours = seconds(lambda: [variator.verdicts(*slot) for slot in fresh])
    everything = ours + seconds(lambda: [each.report(place) for each, place in stories])
    loop, typical = PaperLoop(), Random(0).sample(slots, _SLOTS_SAMPLED)

    def papers(sample: list[tuple[Spans, int]], *, every_sense: bool) -> float:
        words = [candidates(variator, *slot, every_sense=every_sense) for slot in sample]
        return seconds(lambda: list(map(loop, words))) / len(sample)

    return {
        "stories": len(stories),
        "slot": ours / len(fresh),
        "slot_same_words": papers(fresh, every_sense=False),
        "slot_own_words": papers(fresh, every_sense=True),
        "all": everything,
        "all_same_words": papers(typical, every_sense=False) * len(slots),
        "all_own_words": papers(typical, every_sense=True) * len(slots),
    }


def _states(reporter: "statwire.Reporter") -> list[str]:
    return sorted(members(Bloc.EU, Period.parse("2024")).intersection(reporter.places()))


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
