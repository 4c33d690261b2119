"""The web application behind `statwire serve`."""
