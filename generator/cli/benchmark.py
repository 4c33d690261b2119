"""statwire benchmark"""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from statwire.generator.benchmark.bench import Bench
from statwire.generator.benchmark.cases import GROUPS
from statwire.generator.cli.tables import print_head, print_row
from statwire.generator.model.errors import StatwireError


@click.command("benchmark")
@click.argument("groups", type=click.Choice(list(GROUPS)), nargs=-1)
@click.option(
    "--data",
    type=click.Path(exists=True, dir_okay=False, resolve_path=True, path_type=Path),
    help="Eurostat's ei_cphi_m as TSV. The default is an invented table of the same size.",
)
@click.option("--variation", type=click.Choice(["on", "off"]), default="on", show_default=True)
@click.option("--repeats", type=click.IntRange(1), default=3, show_default=True)
def command(groups: tuple[str, ...], data: Path | None, variation: str, repeats: int) -> None:
    """Time each feature, with its peak memory and its baseline. The default is every group.

    The first run takes long, since it fills your score cache in six languages.
    """
    if not hasattr(os, "wait4"):
        raise StatwireError("The benchmark needs Linux or macOS, to read a process's peak memory.")
    print_head("Group", "Work", "Time", "Peak memory", "Baseline")
    with TemporaryDirectory() as folder:
        bench = Bench(Path(folder), data, variation, repeats)
        for group in groups or GROUPS:
            for work, result, megabytes, baseline in GROUPS[group](bench):
                print_row(group, work, result, f"{megabytes:,.0f} MB", baseline)
