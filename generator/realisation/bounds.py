"""What Jinja's sandbox allows, but would let one line of a template take hours or gigabytes."""

from jinja2 import TemplateSyntaxError, nodes

# How often one sentence may call `say`.
MOST_BLOCKS = 500
TEXT_METHODS = ("startswith", "endswith", "lower", "upper", "strip", "split")
FILTERS = (
    *("abs", "count", "d", "default", "first", "int", "last", "length", "list", "lower", "map"),
    *("max", "min", "reject", "rejectattr", "reverse", "select", "selectattr", "sort", "string"),
    *("unique", "upper"),
)
_DEEPEST_LOOP = 2


def refuse_unbounded(node: nodes.Node, loops: int = 0) -> None:
    loops += isinstance(node, nodes.For)
    if refusal := _refusal(node, loops):
        raise TemplateSyntaxError(refusal, node.lineno)
    for child in node.iter_child_nodes():
        refuse_unbounded(child, loops)


def _refusal(node: nodes.Node, loops: int) -> str:
    match node:
        case nodes.Mul() | nodes.Pow():
            return "a template cannot multiply. Every figure comes from a variable."
        case nodes.Macro() | nodes.CallBlock() | nodes.For(recursive=True):
            return "a template has no macros or recursive loops. Write a block, and use say()."
        case nodes.For() if loops > _DEEPEST_LOOP:
            return f"loops nest {_DEEPEST_LOOP} deep at most."
    return ""
