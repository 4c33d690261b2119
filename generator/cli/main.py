"""The `statwire` command."""

import logging
import sys
from importlib import import_module

import click

from statwire.generator.model.errors import StatwireError

# Each is a module here with a `command`. The summaries let --help answer without importing any.
COMMANDS = {
    "report": "Write one story.",
    "read": "Print any Eurostat file as tidy CSV.",
    "fetch": "Download a dataset or table from Eurostat.",
    "datasets": "List, search, create and check datasets.",
    "languages": "List, create and check languages.",
}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"{__package__}.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except StatwireError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="statwire")
def cli() -> None:
    """Turn Eurostat tables into news stories."""


def main(arguments: list[str] | None = None) -> None:
    logger = logging.getLogger("statwire")
    logger.addHandler(logging.StreamHandler())
    logger.setLevel(logging.INFO)
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    cli(arguments, prog_name="statwire")
