"""What every kind of statement builds on."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self, TypeVar, dataclass_transform

from statwire.generator.content.angle import Angle
from statwire.generator.model.figures import Field, Figure
from statwire.generator.model.message import About, Message
from statwire.generator.model.places import Bloc

_Kind = TypeVar("_Kind", bound=type)


@dataclass_transform(frozen_default=True, kw_only_default=True, eq_default=False)
def statement(kind: _Kind) -> _Kind:
    return dataclass(frozen=True, kw_only=True, eq=False, repr=False)(kind)  # type: ignore[return-value]


@statement
class Statement(Message):
    @classmethod
    def find(cls, angle: Angle) -> Iterator[Self]:
        """The statements of this kind that are valid for the place and period."""
        raise NotImplementedError


@statement
class OnFigure(Statement):
    """A statement about one place's figure."""

    figure: Figure

    @cached_property
    def about(self) -> About:
        return About.of(self.figure)


@statement
class OnField(Statement):
    """A statement about the member states, or about regions, side by side."""

    names_other_places = True

    field: Field

    @cached_property
    def about(self) -> About:
        return About(self.field.indicator, Bloc.EU.value, self.field.period)
