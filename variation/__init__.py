"""Variation: a draft becomes a draft with other words and the same facts."""
