"""Agreement: which of a word's listed forms fits some grammatical features."""

from collections.abc import Collection, Iterable


def most_specific(keys: Iterable[str], form: str, features: Collection[str]) -> str | None:
    """The key for `form` that names the most of `features` and no others: "past.plural"."""
    fitting = [
        key
        for key in keys
        if key.split(".")[0] == form and all(part in features for part in key.split(".")[1:])
    ]
    # Number outweighs any other single feature: a singular verb never fits a plural subject.
    return max(fitting, key=lambda key: (key.count("."), ".plural" in key), default=None)
