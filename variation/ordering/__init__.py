"""Word order by generate-and-select: for dependency trees, and inside reports."""
