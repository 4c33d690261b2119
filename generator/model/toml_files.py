"""Reading TOML as people save it."""

import tomllib
from pathlib import Path
from typing import Any

from statwire.generator.model.errors import StatwireError

MAX_BYTES = 2**20


def read_toml(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise StatwireError(f"{path} is over {MAX_BYTES >> 20} MB, too large for a TOML file.")
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise StatwireError(f"Cannot read {path}: {error.strerror}.") from error
    except (ValueError, RecursionError) as error:
        raise StatwireError(f"{path} is not TOML in UTF-8: {error}.") from error
