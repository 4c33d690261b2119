"""Files, Eurostat and dataset definitions: from bytes to a panel of series."""
