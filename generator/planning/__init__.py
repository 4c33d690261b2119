"""Document planning: what is told, in which order, joined and named how."""
