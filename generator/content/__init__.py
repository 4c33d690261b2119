"""Content determination: what is true of the figures, and what is news."""
