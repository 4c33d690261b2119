"""Where Statwire keeps things."""

import os
from importlib.resources import files
from pathlib import Path

from platformdirs import user_data_path

# A path, as a caller may give it.
Location = str | os.PathLike[str]


def home() -> Path:
    """The user's folder: fetched editions, caches, and their own datasets and languages."""
    chosen = os.environ.get("STATWIRE_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("statwire", appauthor=False)


def bundled(name: str) -> Path:
    """A folder that ships in the package: `datasets` or `templates`."""
    return Path(str(files("statwire"))) / name
