"""The final check and the output formats."""
