"""Sandboxed Jinja whose output is spans, not text."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, ClassVar

from jinja2 import (
    FileSystemBytecodeCache,
    FunctionLoader,
    StrictUndefined,
    Template,
    TemplateSyntaxError,
    Undefined,
    nodes,
)
from jinja2.bccache import Bucket
from jinja2.ext import Extension
from jinja2.nativetypes import NativeCodeGenerator
from jinja2.parser import Parser
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

from statwire.generator.model.constituents import Seam
from statwire.generator.model.errors import StatwireError
from statwire.generator.model.folders import home
from statwire.generator.model.spans import Fact, Gap, Span, Spans, Text, Word
from statwire.generator.realisation.bounds import FILTERS, TEXT_METHODS, refuse_unbounded
from statwire.generator.realisation.wording import NAME, MissingFormError, Wording

_SPANS = frozenset({Text, Seam, Fact, Word, Gap})
_BLANKS = re.compile(r"[ \t\r\n]+")
_BLANK_BEFORE_MARK = re.compile(r" (?=[,.;:)])")
# Raise it when a tag compiles differently, since Jinja only knows when a source changes.
_BYTECODE_VERSION = 1


class Choose(Extension):
    """{% choose %} one frame {% or if condition %} another {% endchoose %}"""

    tags: ClassVar[set[str]] = {"choose"}  # type: ignore[misc]

    def parse(self, parser: Parser) -> list[nodes.Node]:
        line = next(parser.stream).lineno
        conditions: list[nodes.Expr] = []
        frames: list[list[nodes.Node]] = []
        while not frames or next(parser.stream).value == "or":
            is_conditional = parser.stream.skip_if("name:if")
            conditions.append(parser.parse_expression() if is_conditional else nodes.Const(True))
            frames.append(parser.parse_statements(("name:or", "name:endchoose")))
        # Frames are told apart by their place in the file, which moves less than a line number.
        name = parser.free_identifier(line).name
        key = nodes.Const(f"{Path(parser.name or '').stem}:{name}")
        call = nodes.Call(nodes.Name("pick", "load"), [key, nodes.List(conditions)], [], None, None)
        branches = [
            nodes.If(
                nodes.Compare(nodes.Name(name, "load"), [nodes.Operand("eq", nodes.Const(number))]),
                frame,
                [],
                [],
            )
            for number, frame in enumerate(frames)
        ]
        statements = [nodes.Assign(nodes.Name(name, "store"), call), *branches]
        return [statement.set_lineno(line) for statement in statements]


class Free(Extension):
    """{% free %} a part that may move {% and %} another {% fixed %} the rest {% endfree %}"""

    tags: ClassVar[set[str]] = {"free"}  # type: ignore[misc]

    def parse(self, parser: Parser) -> list[nodes.Node]:
        line = parser.stream.current.lineno
        statements: list[nodes.Node] = []
        parts: list[nodes.Expr] = []
        while (tag := next(parser.stream).value) != "endfree":
            body = parser.parse_statements(("name:and", "name:fixed", "name:endfree"))
            name = parser.free_identifier(line).name
            statements.append(nodes.AssignBlock(nodes.Name(name, "store"), None, body))
            parts.append(
                nodes.Tuple([nodes.Name(name, "load"), nodes.Const(tag != "fixed")], "load")
            )
        statements.append(
            nodes.Output([nodes.Call(nodes.Name("free", "load"), parts, [], None, None)])
        )
        return [statement.set_lineno(line) for statement in statements]


def flattened(output: Iterable[object]) -> Spans:
    spans: list[Span] = []
    for item in output:
        if isinstance(item, str):
            if item:
                spans.append(_text(item))
            continue
        if isinstance(item, Wording):
            item = item[NAME]
        if type(item) in _SPANS:
            spans.append(item)  # type: ignore[arg-type]
        elif isinstance(item, tuple):
            spans += flattened(item)
        else:
            shown = str(item) if isinstance(item, Undefined) else type(item).__name__
            raise TypeError(f"a {shown} cannot be printed")
    return tuple(spans)


@lru_cache(maxsize=4096)
def _text(raw: str) -> Text:
    return Text(_BLANK_BEFORE_MARK.sub("", _BLANKS.sub(" ", raw)))


class _Environment(ImmutableSandboxedEnvironment):
    code_generator_class = NativeCodeGenerator
    concat = staticmethod(flattened)  # type: ignore[assignment]
    _is_safe: ClassVar[dict[tuple[type, str], bool]] = {}

    def _parse(self, source: str, name: str | None, filename: str | None) -> nodes.Template:
        template = super()._parse(source, name, filename)
        refuse_unbounded(template)
        return template

    # Left to Jinja, these two take a third of a template's time.

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        """The sandbox goes by an object's class and the attribute's name, so it is asked once."""
        key = type(obj), attr
        if key not in self._is_safe:
            is_costly = isinstance(obj, str) and attr not in TEXT_METHODS
            self._is_safe[key] = not is_costly and super().is_safe_attribute(obj, attr, value)
        return self._is_safe[key]

    def call(self, context: Context, callee: Any, /, *args: Any, **kwargs: Any) -> Any:
        """Nothing that a template can reach needs to be handed the context."""
        if not self.is_safe_callable(callee):
            return super().call(context, callee, *args, **kwargs)
        kwargs.pop("_block_vars", None)
        kwargs.pop("_loop_vars", None)
        return callee(*args, **kwargs)


class Templates:
    """A language's blocks by name. A later folder's block replaces an earlier one's."""

    def __init__(self, folders: Sequence[Path]) -> None:
        self._paths = [path for folder in folders for path in sorted(folder.glob("*.j2"))]

    @cached_property
    def blocks(self) -> dict[str, Template]:
        environment = _Environment(
            loader=FunctionLoader(lambda name: Path(name).read_text(encoding="utf-8-sig")),
            undefined=StrictUndefined,
            extensions=[Choose, Free],
            bytecode_cache=_BytecodeCache(str(home() / "cache" / f"templates-{_BYTECODE_VERSION}")),
        )
        environment.filters = {name: environment.filters[name] for name in FILTERS}
        templates = []
        for path in self._paths:
            try:
                templates.append(environment.get_template(str(path)))
            except TemplateSyntaxError as error:
                raise StatwireError(f"{path}, line {error.lineno}: {error.message}") from error
            except (SyntaxError, RecursionError, ValueError) as error:
                raise StatwireError(f"{path} is not a template in UTF-8: {error}.") from error
            except OSError as error:
                raise StatwireError(f"Cannot read {path}: {error.strerror}.") from error
        # The loader reads any path, and no template may use it.
        environment.loader = None
        return {name: template for template in templates for name in template.blocks}

    def lacks(self, block: str) -> StatwireError:
        folder = self._paths[0].parent if self._paths else "the language's folder"
        return StatwireError(f"No .j2 file in {folder} has a {{% block {block} %}}. Add one.")

    def render(self, block: str, variables: dict[str, Any]) -> Spans:
        template = self.blocks.get(block)
        if template is None:
            raise self.lacks(block)
        context = Context(template.environment, variables, template.name, {})
        try:
            return flattened(template.blocks[block](context))
        except MissingFormError as error:
            raise error.needed_by(f"block {block} of {template.name}") from None
        except StatwireError:
            raise
        except Exception as error:  # a user's template can misuse any filter or function
            raise StatwireError(f"{template.name}, block {block}: {error}.") from error


class _BytecodeCache(FileSystemBytecodeCache):
    """A read-only home or a full disk only makes the start slower."""

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(parents=True, exist_ok=True)
            super().dump_bytecode(bucket)
