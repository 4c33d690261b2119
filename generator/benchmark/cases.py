"""What is timed, by interface."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import requests

from statwire.generator.benchmark.bench import Bench, Row, Timing, beside, duration
from statwire.generator.model.period import Period
from statwire.generator.model.places import Bloc, members

_PLACES = ["EU", *sorted(members(Bloc.EU, Period.parse("2024")))]
_LANGUAGES = ("en", "fi", "es", "pt", "de", "fr")
_CLIENTS, _SEEDS = 16, 3


def _row(work: str, timing: Timing, baseline: str = "") -> Row:
    return Row(work, duration(timing.seconds), timing.megabytes, baseline)


def command(bench: Bench) -> Iterator[Row]:
    """Whole processes, with the score cache warm."""
    varied = ("--variation", bench.variation)
    yield _row("`--help`", bench.statwire("--help"))
    yield _row("A story from the sample", bench.statwire("report", "debt", *varied))
    for name, path in (("the table", bench.prices), ("ten times as much", bench.tenfold_prices)):
        ours = bench.statwire("report", "inflation", "--data", path, "--place", "FI", *varied)
        _, theirs = bench.job("pandas_reads", path)
        baseline = beside("pandas reads it", theirs.seconds, ours.seconds)
        yield _row(f"A first story from {name}", ours, baseline)
        yield _row(f"`read` of {name}", bench.once("read", path))
    batch = ["batch", "inflation", "--data", bench.prices, "--out", "out", *varied]
    batch += ["--place", ",".join(_PLACES), "--lang", ",".join(_LANGUAGES)]
    yield _row("28 places × 6 languages as JSON", bench.statwire(*batch, "--format", "json"))
    in_two = bench.statwire(*batch, "--format", "json", "--workers", 2)
    yield _row("The same with two workers", in_two)
    yield _row("The same as a site with charts", bench.statwire(*batch, "--format", "html"))
    home = bench.new_home()
    bench.once(*batch, home=home)
    unchanged = bench.once("watch", "--data", bench.prices, home=home)
    yield _row("`watch` when nothing has changed", unchanged)
    if bench.variation == "on":
        lines = "Prices [fell] in May, and wages [+RB] rose.\n" * 1000
        yield _row("`vary` of 1,000 lines", bench.statwire("vary", stdin=lines))
    verbs = "".join(f"{verb}\tV;IND;PRS;1;SG\n" for verb in ("crecer", "bajar", "medir")) * 1000
    yield _row("`inflect es` of 3,000 lines", bench.statwire("inflect", "es", stdin=verbs))
    for count in (150, 1500):
        regions = ["--data", bench.regions(count), "--title", "Example", "--lang", "en", *varied]
        timing = bench.statwire("batch", *regions, "--format", "json", "--out", "out")
        yield _row(f"A story for each of {count:,} regions, over 25 years", timing)


def python(bench: Bench) -> Iterator[Row]:
    """Inside a process, imports aside."""
    for name, path in (("the table", bench.prices), ("ten times as much", bench.tenfold_prices)):
        (ours, timing), (theirs, _) = bench.job("loads", path), bench.job("pandas_reads", path)
        baseline = beside("pandas reads it", theirs, ours)
        yield Row(f"`load` of {name}", duration(ours), timing.megabytes, baseline)
    seconds, timing = bench.job("loads_frame", bench.prices)
    yield Row("`load` of the table as a DataFrame", duration(seconds), timing.megabytes)
    for variation in dict.fromkeys(("off", bench.variation)):
        bench.job("further_stories", bench.prices, variation)
        (new, known), timing = bench.job("further_stories", bench.prices, variation)
        yield Row(f"Each further story, variation {variation}", duration(new), timing.megabytes)
        yield Row("The same story in a further language", duration(known), timing.megabytes)


def cold(bench: Bench) -> Iterator[Row]:
    """With an empty score cache, and the model on disk."""
    for lang in ("en", "fi"):
        story = ("report", "inflation", "--data", bench.prices, "--place", "FI", "--lang", lang)
        yield _row(f"A first story, {lang}", bench.once(*story, home=bench.new_home(warm=False)))
    times, timing = bench.job("cold_variation", warm=False)
    for key, work in (("slot", "A new slot"), ("all", f"All {times['stories']} built-in stories")):
        baselines = (
            beside(f"the paper's loop over {whose}", times[f"{key}_{words}"], times[key])
            for whose, words in (("our candidates", "same_words"), ("its own", "own_words"))
        )
        yield Row(work, duration(times[key]), timing.megabytes, "; ".join(baselines))


def http(bench: Bench) -> Iterator[Row]:
    """No request is repeated within a server's life, so none is answered from its memory."""
    # The first server only warms the score cache.
    _serve(bench)
    yield from _serve(bench)


def _serve(bench: Bench) -> list[Row]:
    peaks: list[float] = []
    with bench.server(peaks) as address:

        def get(session: requests.Session, **order: object) -> None:
            query = {"dataset": "inflation", "variation": bench.variation == "on", **order}
            session.get(f"{address}api/reports", params=query).raise_for_status()  # type: ignore[arg-type]

        def client(orders: list[tuple[int, str, str]]) -> None:
            with _local_session() as session:
                for seed, place, lang in orders:
                    get(session, upload=upload, seed=seed, place=place, lang=lang)

        with _local_session() as session:
            session.get(f"{address}api/languages").raise_for_status()
            start = time.perf_counter()
            with bench.prices.open("rb") as file:
                upload = session.post(f"{address}api/uploads", files={"file": file}).json()["id"]
            get(session, upload=upload, place="FI", seed=_SEEDS)
            first = time.perf_counter() - start
        orders = list(product(range(_SEEDS), _PLACES, _LANGUAGES))
        start = time.perf_counter()
        with ThreadPoolExecutor(_CLIENTS) as clients:
            list(clients.map(client, (orders[number::_CLIENTS] for number in range(_CLIENTS))))
        rate = len(orders) / (time.perf_counter() - start)
    return [
        Row("Uploading the table, and a first story", duration(first), peaks[0]),
        Row(f"{_CLIENTS} clients, {len(orders)} stories", f"{rate:.0f} a second", peaks[0]),
    ]


def _local_session() -> requests.Session:
    session = requests.Session()
    session.trust_env = False  # a proxy must not stand between the clients and the desk
    return session


GROUPS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    "command": command,
    "python": python,
    "http": http,
    "cold": cold,
}
