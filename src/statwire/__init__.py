"""Statwire turns Eurostat tables into checked news stories in several languages."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from statwire.generator.api import load, report
    from statwire.generator.model.errors import StatwireError, StoryWithheldError
    from statwire.generator.model.report import Report
    from statwire.generator.pipeline import Reporter
    from statwire.generator.publishing.document import as_dict
    from statwire.generator.publishing.explanation import explain
    from statwire.generator.publishing.formats import render
    from statwire.generator.varying import vary

__all__ = [
    "Report",
    "Reporter",
    "StatwireError",
    "StoryWithheldError",
    "as_dict",
    "explain",
    "load",
    "render",
    "report",
    "vary",
]

# Imported on first use, so that `statwire --help` starts at once.
_MODULES = {
    "load": "generator.api",
    "report": "generator.api",
    "StatwireError": "generator.model.errors",
    "StoryWithheldError": "generator.model.errors",
    "Report": "generator.model.report",
    "Reporter": "generator.pipeline",
    "as_dict": "generator.publishing.document",
    "explain": "generator.publishing.explanation",
    "render": "generator.publishing.formats",
    "vary": "generator.varying",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'statwire' has no attribute {name!r}")
    return getattr(import_module(f"statwire.{_MODULES[name]}"), name)
