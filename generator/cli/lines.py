"""A command's input, from a file or from standard input."""

from collections.abc import Iterator
from typing import TextIO

import click

from statwire.generator.model.errors import StatwireError

text_file = click.File(encoding="utf-8-sig")


def read_lines(file: TextIO) -> Iterator[str]:
    try:
        yield from (line.rstrip("\r\n") for line in file)
    except UnicodeError as error:
        raise StatwireError("The input is not UTF-8 text. Save it as that.") from error
