"""Variation for sentences from any generator, which come with no senses and no data."""
