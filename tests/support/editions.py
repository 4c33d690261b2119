"""The editions that have been kept under a name."""

from statwire.generator.data import editions


def all_editions(name):
    """Oldest first."""
    return [editions._load(folder) for folder in editions._edition_folders(name)]
