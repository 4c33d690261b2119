"""What the benchmark times inside a process. Each returns plain data, printed as JSON."""

import json
import sys
from collections.abc import Callable
from statistics import mean
from time import perf_counter
from typing import Any

import statwire
from statwire.generator.model.period import Period
from statwire.generator.model.places import Bloc, members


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


def _states(reporter: "statwire.Reporter") -> list[str]:
    return sorted(members(Bloc.EU, Period.parse("2024")).intersection(reporter.places()))


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
