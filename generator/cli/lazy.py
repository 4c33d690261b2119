"""A group of commands that imports only the one that is run."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

import click

from statwire.generator.model.errors import StatwireError


class LazyGroup(click.Group):
    def __init__(
        self, name: str, summaries: Mapping[str, str], prefix: str = "", **settings: Any
    ) -> None:
        """The summaries let --help answer without importing any command."""
        super().__init__(name, **settings)
        self._summaries, self._prefix = summaries, prefix

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._summaries)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._summaries:
            return None
        module = f"{__package__}.{self._prefix}{cmd_name.replace('-', '_')}"
        command: click.Command = import_module(module).command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(self._summaries.items()))

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except StatwireError as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:  # click ends quietly on this
            raise
        except OSError as error:
            what = error.filename or "the output"
            raise click.ClickException(
                f"Cannot use {what}: {error.strerror or error}. Check its folder and its disk."
            ) from error
        except UnicodeEncodeError as error:  # Python keeps an argument's bad bytes as surrogates
            raise click.ClickException(
                f"{error.object[:80]!r} is not in the terminal's encoding. Set it to UTF-8."
            ) from error
