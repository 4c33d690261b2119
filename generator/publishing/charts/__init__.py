"""A story's charts: what they may show, their words, their drawing and their CSV."""
