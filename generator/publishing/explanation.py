"""Why a story says what it says."""

from statwire.generator.model.report import Report

_COLUMNS = ("score", "weight", "unusualness", "recency", "closeness")


def explain(report: Report) -> str:
    """Each statement found, best first, then those that the data did not allow."""
    lines = [
        "News value = weight × (1 + unusualness) × recency × closeness",
        f"{'told':<5}{'kind':<17}{'series':<14}{'place':<11}{'  '.join(_COLUMNS)}",
    ]
    for each in sorted(report.candidates, key=lambda candidate: -candidate.value.score):
        scores = "  ".join(f"{getattr(each.value, name):{len(name)}.2f}" for name in _COLUMNS)
        told = "yes" if each.told else "no"
        lines.append(f"{told:<5}{each.kind:<17}{each.indicator:<13} {each.place:<11}{scores}")
    lines += ["", "Suppressed:" if report.suppressed else "Nothing was suppressed."]
    lines += [f"  {each.kind}: {each.reason}" for each in report.suppressed]
    return "\n".join(lines)
