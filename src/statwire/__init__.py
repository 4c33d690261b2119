"""Statwire turns Eurostat tables into news stories."""
