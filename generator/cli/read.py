"""statwire read"""

import shutil
import sys
import tempfile

import click

from statwire.generator.data.formats.tidy import write_tidy
from statwire.generator.data.reading import read_table

_IN_MEMORY = 32 * 2**20


@click.command("read")
@click.argument("file")
def command(file: str) -> None:
    """Print FILE as tidy CSV: its dimensions, then geo, period, value and flags."""
    table = read_table(file)
    # Cells are parsed as they are written, and a bad one must not leave half a table behind.
    with tempfile.SpooledTemporaryFile(_IN_MEMORY, "w+", encoding="utf-8", newline="") as output:
        write_tidy(table, output)
        output.seek(0)
        shutil.copyfileobj(output, sys.stdout)
