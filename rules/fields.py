"""What a model's fields ask for, read once from their annotations."""

from dataclasses import dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from rules.hints import Choices, Each, Hidden, Long, Shown
from rules.translation import _
from rules.values import Value, model_in


@dataclass(frozen=True)
class Asked:
    name: str
    info: FieldInfo
    type: Any  # of one value, with any tuple or `| None` taken off
    many: bool
    optional: bool
    hints: tuple[Any, ...]
    model: type[Value] | None

    @property
    def label(self) -> str:
        return _(self.info.title) if self.info.title else self.name.replace("_", " ").capitalize()

    @property
    def required(self) -> bool:
        return self.info.is_required()

    @property
    def default(self) -> Any:
        return None if self.required or self.info.default_factory else self.info.default

    @property
    def literals(self) -> tuple[Any, ...]:
        return get_args(self.type) if get_origin(self.type) is Literal else ()

    @property
    def hidden(self) -> bool:
        return Hidden in self.hints

    @property
    def long(self) -> bool:
        return Long in self.hints

    @property
    def choices(self) -> Choices | None:
        return next((hint for hint in self.hints if isinstance(hint, Choices)), None)

    @property
    def each(self) -> Each | None:
        return next((hint for hint in self.hints if isinstance(hint, Each)), None)

    @property
    def shown(self) -> Shown | None:
        return next((hint for hint in self.hints if isinstance(hint, Shown)), None)

    def limit(self, name: str) -> int | None:
        """A bound such as `ge` or `max_length` on one value."""
        hints = self.hints[len(self.info.metadata) :] if self.many else self.hints
        return next((getattr(hint, name) for hint in reversed(hints) if hasattr(hint, name)), None)

    def count_limit(self, name: str) -> int | None:
        """`min_length` or `max_length` of the whole tuple."""
        return next((getattr(hint, name) for hint in self.info.metadata if hasattr(hint, name)), None)


def _asked(name: str, info: FieldInfo) -> Asked:
    kind: Any = info.annotation
    hints = list(info.metadata)
    many = optional = False
    while (origin := get_origin(kind)) in (tuple, Annotated, UnionType):
        first, *rest = get_args(kind)
        many |= origin is tuple
        optional |= NoneType in rest
        if origin is Annotated:
            hints += [hint for extra in rest for hint in getattr(extra, "metadata", [extra])]
        kind = first
    return Asked(name, info, kind, many, optional, tuple(hints), model_in(kind))


@cache
def fields_of(model: type[Value]) -> tuple[Asked, ...]:
    return tuple(_asked(name, info) for name, info in model.model_fields.items())
