"""Whatever a template can print in more than one grammatical form."""

import re
from collections.abc import Mapping
from typing import Any

from statwire.generator.model.errors import StatwireError, list_choices
from statwire.generator.model.forms import most_specific
from statwire.generator.model.spans import Fact, Spans

NAME = "name"
PLURAL = "plural"
_FEATURE_KEYS = ("gender", "number")
_PLACEHOLDER = re.compile(r"\{(\w+)\}")

Features = tuple[str, ...]
Printed = Fact | Spans


class MissingFormError(StatwireError):
    def __init__(self, origin: str, what: str, form: str, forms: list[str], user: str = "") -> None:
        self.lack = f'{origin}: {what} has no "{form}" form'
        self._parts, self._user = (origin, what, form, forms), user
        need = f", which {user} needs" if user else ""
        super().__init__(f"{self.lack}{need}. It has: {list_choices(forms) or 'none'}. Add it.")

    def needed_by(self, user: str) -> "MissingFormError":
        return self if self._user else MissingFormError(*self._parts, user)


class Forms:
    """A table of forms, such as { name = "Suomi", in = "Suomessa" }, over a table of defaults."""

    def __init__(
        self, table: str | Mapping[str, Any], defaults: Mapping[str, Any], origin: str, what: str
    ) -> None:
        self.table = {**defaults, **({NAME: table} if isinstance(table, str) else table)}
        self.features = tuple(self.table.pop(key) for key in _FEATURE_KEYS if key in self.table)
        self._origin, self._what = origin, what
        self._keys: dict[tuple[str, Features], str] = {}

    def entry(self, form: str, features: Features = ()) -> Any:
        key = self._keys.get((form, features))
        if key is None:
            key = most_specific(self.table, form, features)
            if key is None:
                raise MissingFormError(self._origin, self._what, form, list(self.table))
            self._keys[form, features] = key
        return self.table[key]

    def text(self, form: str, features: Features = ()) -> str:
        """The form, with {name} standing for the basic one."""
        text: str = self.entry(form, features)
        return text.replace("{name}", self.entry(NAME, features)) if "{name}" in text else text


def filled(pattern: str, values: Mapping[str, str]) -> str:
    """Not str.format, which would let a language file reach into objects."""
    return _PLACEHOLDER.sub(lambda match: values.get(match[1], match[0]), pattern)


class Wording:
    """`{{ x }}` is its name, `{{ x.genitive }}` a form, and `{{ x("name", y) }}` agrees with y."""

    __iter__: Any = None
    features: Features = ()

    def _print(self, form: str, features: Features) -> Printed:
        raise NotImplementedError

    def __call__(self, form: str = NAME, agree: object = None) -> Printed:
        return self._print(form, features_of(agree))

    # Jinja tries this for `x.form` when x has no such attribute.
    def __getitem__(self, form: str) -> Printed:
        return self._print(form, ())

    def __str__(self) -> str:
        raise TypeError("wording cannot be joined with ~ or passed to a text filter")

    @property
    def plural(self) -> bool:
        return PLURAL in self.features


class Nothing(Wording):
    """False in a condition, and empty in every form."""

    def _print(self, form: str, features: Features) -> Printed:
        return ()

    def __bool__(self) -> bool:
        return False


NOTHING = Nothing()


class InForm(Wording):
    """The same wording with another default form: `here` is `place.in`."""

    def __init__(self, wording: Wording, form: str) -> None:
        self._wording, self._form = wording, form

    def _print(self, form: str, features: Features) -> Printed:
        return self._wording._print(self._form if form == NAME else form, features)


def features_of(agree: object) -> Features:
    """Of a wording, a feature's own name, or a list of either."""
    if agree is None:
        return ()
    if isinstance(agree, Wording):
        return agree.features
    if isinstance(agree, str):
        return (agree,)
    if isinstance(agree, list | tuple):
        return tuple(feature for each in agree for feature in features_of(each))
    raise TypeError(f"nothing can agree with {agree}")
