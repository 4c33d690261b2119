"""Measuring the stories."""
