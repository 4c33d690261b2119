"""A title as the subject of a sentence, where a language can tell that it reads as one."""

import re
from typing import Any

from statwire.generator.model.dataset import Dataset, Derivation, Indicator, Role
from statwire.generator.model.errors import StatwireError
from statwire.generator.realisation.settings import Settings
from statwire.generator.realisation.wording import filled

# Longer titles are quoted, which also bounds the time that a pattern can take.
_LONGEST = 70


def terms_from_title(settings: Settings, dataset: Dataset, indicator: Indicator) -> dict[str, Any]:
    """Empty unless a rule of [titles] fits; the title is then quoted in a neutral frame."""
    title = " ".join(dataset.title.split())
    if dataset.has_sides or not 0 < len(title) <= _LONGEST:
        return {}
    for name, rule in settings.titles.items():
        try:
            fits = dataset.main.measure in rule.measures and re.fullmatch(rule.find, title)
        except (re.error, OverflowError, RecursionError) as error:
            raise StatwireError(f"{settings.name}: titles.{name}.find: {error}.") from error
        if fits:
            is_acronym = title[:2].isupper()
            words = {"title": title, "lower": title if is_acronym else title[0].lower() + title[1:]}
            if indicator.role is Role.MAIN:
                return {key: _filled(entry, words) for key, entry in rule.terms.items()}
            if is_growth_of_main(indicator):
                return {key: _filled(entry, words) for key, entry in rule.growth.items()}
    return {}


def is_growth_of_main(indicator: Indicator) -> bool:
    is_growth = indicator.derivation is Derivation.GROWTH and indicator.role is Role.COMPARABLE
    return is_growth and not indicator.title


def _filled(entry: str | dict[str, str], words: dict[str, str]) -> str | dict[str, str]:
    if isinstance(entry, str):
        return filled(entry, words)
    return {form: filled(text, words) for form, text in entry.items()}
