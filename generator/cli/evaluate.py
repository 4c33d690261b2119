"""statwire evaluate"""

from statwire.generator.cli.lazy import LazyGroup

# Each is a module here, named evaluate_NAME, with a `command`.
EVALUATIONS = {
    "stories": "Length, kinds of statement, repetition and failed checks, over many stories.",
}

command = LazyGroup("evaluate", EVALUATIONS, prefix="evaluate_", help="Measure the system.")
