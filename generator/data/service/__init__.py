"""Everything that talks to Eurostat's dissemination API."""
