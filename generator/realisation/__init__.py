"""Realisation: a plan becomes spans of one language."""
