"""The --select option of the commands that pick one series."""

import click


def _parse(_: click.Context, __: click.Parameter, options: tuple[str, ...]) -> dict[str, str]:
    selection: dict[str, str] = {}
    for option in options:
        dimension, _equals, value = (part.strip() for part in option.partition("="))
        if not dimension or not value:
            raise click.BadParameter(f"it takes DIM=CODE, such as sex=F, and not {option!r}.")
        if selection.setdefault(dimension.lower(), value) != value:
            raise click.BadParameter(f"a story tells one series, so give {dimension} only once.")
    return selection


select_option = click.option(
    "--select",
    metavar="DIM=CODE",
    multiple=True,
    callback=_parse,
    help="The value of a dimension, by code or label. May be repeated.",
)
