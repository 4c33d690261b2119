"""statwire evaluate"""

from statwire.generator.cli.lazy import LazyGroup

# Each is a module here, named evaluate_NAME, with a `command`.
EVALUATIONS = {
    "stories": "Length, kinds of statement, repetition and failed checks, over many stories.",
    "ablation": "What the language model adds to variation, against a constant scorer.",
    "models": "Masked language models against each other, on right and wrong word forms.",
    "traps": "Words that would change a fact, and the guard that stops each.",
    "swords": "English replacements against annotators, beside the paper's rules.",
    "treebank": "Finnish replacements against gold features, beside the paper's rules.",
    "vectors": "Cross-lingual vectors against a dictionary and a wordnet.",
    "realisation": "Portuguese sentences from their trees: the paper's Table 1.",
    "inflection": "Unseen Spanish verbs, by cross-validation, beside a nearest-suffix baseline.",
    "questionnaire": "Export the paper's questionnaire for a study with human judges.",
}

command = LazyGroup("evaluate", EVALUATIONS, prefix="evaluate_", help="Measure the system.")
