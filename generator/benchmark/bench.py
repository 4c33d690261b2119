"""Child processes, with their time and peak memory."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryFile, mkdtemp
from typing import Any, NamedTuple

from statwire.generator.benchmark.tables import write_prices, write_regions
from statwire.generator.model.errors import StatwireError
from statwire.generator.model.folders import home

# As many as ei_cphi_m held in 2021.
FIGURES = 830_000
_STATWIRE = ("-c", "from statwire.generator.cli.main import main; main()")
_BYTES_PER_UNIT = 1 if sys.platform == "darwin" else 1024


class Timing(NamedTuple):
    seconds: float
    megabytes: float
    output: str


class Row(NamedTuple):
    work: str
    result: str
    megabytes: float
    baseline: str = ""


@dataclass
class Bench:
    """A scratch folder. Nothing outside it is written but the user's score cache."""

    folder: Path
    given: Path | None
    variation: str
    repeats: int

    @cached_property
    def prices(self) -> Path:
        return self.given or write_prices(self.folder / "ei_cphi_m.tsv.gz", FIGURES)

    @cached_property
    def tenfold_prices(self) -> Path:
        return write_prices(self.scratch() / "ei_cphi_m.tsv.gz", 10 * FIGURES)

    def regions(self, count: int) -> Path:
        return write_regions(self.scratch() / "regions.csv", count)

    def scratch(self) -> Path:
        return Path(mkdtemp(dir=self.folder))

    def new_home(self, *, warm: bool = True) -> Path:
        folder = self.scratch()
        if warm:
            (home() / "cache").mkdir(parents=True, exist_ok=True)
            (folder / "cache").symlink_to(home() / "cache")
        return folder

    def statwire(self, *arguments: object, stdin: str = "") -> Timing:
        """The median run, after one that warms the caches. Each starts with an empty archive."""
        runs = [self.once(*arguments, stdin=stdin) for _ in range(1 + self.repeats)][1:]
        return sorted(runs)[len(runs) // 2]

    def once(self, *arguments: object, stdin: str = "", home: Path | None = None) -> Timing:
        return self._timed([*_STATWIRE, *arguments], home or self.new_home(), stdin)

    def job(self, name: str, *arguments: object, warm: bool = True) -> tuple[Any, Timing]:
        """What a function of jobs.py returns, from a process of its own."""
        command = ["-m", f"{__package__}.jobs", name, *arguments]
        timing = self._timed(command, self.new_home(warm=warm))
        return json.loads(timing.output), timing

    @contextmanager
    def server(self, peaks: list[float]) -> Iterator[str]:
        """A desk's address. Its peak memory is added to `peaks` once it has stopped."""
        child = _start([*_STATWIRE, "serve", "--port", 0], self.new_home(), stdout=subprocess.PIPE)
        assert child.stdout
        try:
            with child.stdout:
                if not (greeting := child.stdout.readline().decode().split()):
                    raise StatwireError("The desk did not start.")
                yield greeting[-1]
        finally:
            child.terminate()
            peaks.append(_wait(child))

    def _timed(self, arguments: list[object], home: Path, stdin: str = "") -> Timing:
        with TemporaryFile() as given, TemporaryFile() as output, TemporaryFile() as errors:
            given.write(stdin.encode())
            given.seek(0)
            start = time.perf_counter()
            child = _start(arguments, home, stdin=given, stdout=output, stderr=errors)
            megabytes = _wait(child)
            seconds = time.perf_counter() - start
            (errors if child.returncode else output).seek(0)
            if child.returncode:
                raise StatwireError(f"A timed run failed: {errors.read().decode().strip()}")
            # A child's peak memory starts from this process's, which must therefore stay small.
            return Timing(seconds, megabytes, output.read(2**16).decode(errors="replace"))


def _start(arguments: list[object], home: Path, **streams: Any) -> "subprocess.Popen[bytes]":
    settings = {**os.environ, "STATWIRE_HOME": str(home)}
    # An installed package has its bytecode.
    settings.pop("PYTHONDONTWRITEBYTECODE", None)
    command = [sys.executable, "-P", *map(str, arguments)]
    return subprocess.Popen(command, env=settings, cwd=home, **streams)


def _wait(child: "subprocess.Popen[bytes]") -> float:
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    return usage.ru_maxrss * _BYTES_PER_UNIT / 1e6


def duration(seconds: float) -> str:
    if seconds < 0.9995:
        return f"{seconds * 1000:.3g} ms"
    return f"{seconds:.3g} s" if seconds < 100 else f"{seconds:,.0f} s"


def beside(name: str, theirs: float, ours: float) -> str:
    return f"{name}: {duration(theirs)}, {theirs / ours:,.1f}× ours"
