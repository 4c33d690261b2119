"""The options that several commands share."""

from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import Any, TypeVar

import click

from statwire.generator.data.service.settings import URL_VARIABLE

_Command = TypeVar("_Command", bound=Callable[..., Any])


def together(*options: Callable[[Any], Any]) -> Callable[[_Command], _Command]:
    return lambda command: reduce(lambda done, option: option(done), reversed(options), command)


def _listed(_: click.Context, __: click.Parameter, value: str | None) -> list[str]:
    items = [item.strip() for item in (value or "").split(",") if item.strip()]
    return [] if items == ["all"] else list(dict.fromkeys(items))


existing_file = click.Path(exists=True, dir_okay=False, path_type=Path)
lang_option = click.option(
    "--lang", default="en", show_default=True, help="See `statwire languages list`."
)
languages_option = click.option(
    "--lang",
    "languages",
    metavar="CODES",
    callback=_listed,
    help="Only these languages, with commas between.",
)
places_option = click.option(
    "--place", "places", metavar="CODES", callback=_listed, help="Geo codes, with commas between."
)
style_option = click.option(
    "--style",
    metavar="DIR",
    callback=lambda _, __, value: Path(value) if value else None,
    help="A house style: a folder per language, laid over the built-ins.",
)
model_option = click.option(
    "--model", metavar="NAME", help="A masked language model, by hub name or folder."
)
scorer_option = click.option(
    "--scorer",
    metavar="masked|factored|FILE",
    help="What ranks words and orders: the masked model, the factored one from `statwire "
    "train`, or one trained on this CoNLL-U file. The last two do without torch.",
)
vectors_option = click.option(
    "--vectors", is_flag=True, help="Also find words through cross-lingual vectors."
)
seed_option = click.option("--seed", type=int, default=0, help="Another seed gives other wording.")
base_url_option = click.option(
    "--base-url", metavar="URL", help=f"Eurostat's API or a mirror [${URL_VARIABLE}]."
)

# Their names are those of `statwire.vary`'s arguments.
resource_options = together(
    style_option,
    model_option,
    click.option("--entailment-model", metavar="NAME", help='Likewise, or "none" to do without.'),
    vectors_option,
    click.option("--wordnet", type=existing_file, help="Also find words in this wordnet."),
)
