"""The finished text against its claims, read with the language's data files alone."""
