"""Markdown tables, printed a row at a time since a row may take minutes."""

import click


def print_head(*columns: str) -> None:
    print_row(*columns)
    click.echo("|---" * len(columns) + "|")


def print_row(*cells: object) -> None:
    click.echo(f"| {' | '.join(map(str, cells))} |")
