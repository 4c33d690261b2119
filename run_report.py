#!/usr/bin/env python3
"""`python run_report.py ARGS` is `statwire report ARGS`. With no arguments it is the demo."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent


def run(arguments: list[str]) -> None:
    # With this folder on the path, transformers would take datasets/ for a library.
    sys.path[:] = [entry for entry in sys.path if Path(entry).resolve() != ROOT]
    if find_spec("statwire") is None:
        python = ROOT / ".venv" / "bin" / "python"
        if not python.exists() or Path(sys.prefix) == ROOT / ".venv":
            sys.exit(
                "Statwire is not installed. Run `make demo`, or `pip install .` in this folder."
            )
        os.execv(python, [str(python), __file__, *arguments])

    from statwire.generator.cli.main import main

    main(["report", *arguments] if arguments else ["demo"])


if __name__ == "__main__":
    run(sys.argv[1:])
