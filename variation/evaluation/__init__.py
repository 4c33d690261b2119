"""Measuring variation, beside the rules of the paper that it grew from."""
