"""A sentence's last pass, after variation: spacing, the language's own rules, the capital."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

from statwire.generator.model.errors import StatwireError
from statwire.generator.realisation.settings import Settings

_NO_SPACE_BEFORE = frozenset(",.;:)")
_FIRST_SIGN = re.compile(r"\w")


class Orthography:
    """Keeps a sentence's pieces apart, so that each edit can still be pointed at."""

    def __init__(self, settings: Settings, origin: str) -> None:
        self._quotes = settings.quotes
        self._rules = []
        for name, rule in settings.orthography.items():
            try:
                pattern = re.compile(rule.find)
                pattern.sub(rule.replace, "")
            except (re.error, IndexError, OverflowError, RecursionError) as error:
                raise StatwireError(f"{origin}: orthography.{name}: {error}.") from error
            self._rules.append((pattern, rule.replace))

    def __call__(self, pieces: Sequence[str]) -> list[str]:
        spaced = _spaced(pieces)
        text = "".join(spaced)
        for pattern, replacement in self._rules:
            if pattern.search(text):
                spaced = self._rewritten(spaced, text, pattern, replacement)
                text = "".join(spaced)
        for index, piece in enumerate(spaced):
            if first := _FIRST_SIGN.search(piece):
                if not self._is_quotation(piece):
                    at = first.start()
                    spaced[index] = piece[:at] + piece[at].upper() + piece[at + 1 :]
                break
        return spaced

    def _is_quotation(self, piece: str) -> bool:
        return piece.startswith(self._quotes[0]) and piece.endswith(self._quotes[1])

    def _rewritten(
        self, pieces: list[str], text: str, pattern: re.Pattern[str], replacement: str
    ) -> list[str]:
        edges = [0, *accumulate(map(len, pieces))]
        quoted = [
            (start, end)
            for piece, (start, end) in zip(pieces, pairwise(edges), strict=True)
            if self._is_quotation(piece)
        ]
        # From the end, so that the earlier matches keep their positions.
        for match in reversed(list(pattern.finditer(text))):
            start, end = match.span()
            if any(start < closing and end > opening for opening, closing in quoted):
                continue
            new = match.expand(replacement)
            text = text[:start] + new + text[end:]
            shift = len(new) - (end - start)
            edges = [
                edge if edge <= start else max(start, edge + shift) if edge < end else edge + shift
                for edge in edges
            ]
        edges[-1] = len(text)
        return [text[start:end] for start, end in pairwise(edges)]


def _spaced(pieces: Sequence[str]) -> list[str]:
    """Templates are laid out for reading, and many of their parts may be empty."""
    result: list[str] = []
    last = -1  # the latest piece that has any text
    for piece in pieces:
        if piece and (last < 0 or result[last][-1] in " (" or piece[1:2] in _NO_SPACE_BEFORE):
            piece = piece.lstrip(" ")
        if piece and last < 0:
            piece = piece.lstrip(", ")
        if piece and piece[0] in _NO_SPACE_BEFORE:
            while last >= 0 and not result[last].rstrip(" ,"):
                result[last] = ""
                last -= 1
            if last >= 0:
                result[last] = result[last].rstrip(" ,")
        result.append(piece)
        if piece:
            last = len(result) - 1
    if last >= 0:
        result[last] = result[last].rstrip(" ")
    return result
