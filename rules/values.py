"""The immutable, validated values that sheets, parameters and records are made of."""

import secrets
from collections.abc import Iterable
from typing import Annotated, Any, Self, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from rules.errors import Refusal
from rules.hints import Hidden, Long
from rules.translation import _

Name = Annotated[str, Field(min_length=1, max_length=120)]
Words = Annotated[str, Field(max_length=300)]
Text = Annotated[str, Field(max_length=4000), Long]


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True, defer_build=True)

    @classmethod
    def checked(cls, data: Any) -> Self:
        """Build from untrusted data, or refuse, naming the field at fault."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            fault = error.errors()[0]
            path = fault["loc"]
            title = _title(cls, path)
            reason = f"{title}: {_reason(fault)}" if title else _reason(fault)
            raise Refusal(reason, ".".join(map(str, path))) from None

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed, checked like a new one."""
        return self.checked({**self.__dict__, **changes})

    def stored(self) -> dict[str, Any]:
        return self.model_dump(mode="json")


def new_id() -> str:
    return secrets.token_hex(4)


class Listed(Value):
    """A row of a list. Its id lets an edit or an undo find it again, wherever it has moved."""

    id: Annotated[str, Field(pattern=r"^[a-z0-9_-]{1,40}$"), Hidden] = Field(default_factory=new_id)


def find[L: Listed](rows: Iterable[L], id: str) -> L:
    for row in rows:
        if row.id == id:
            return row
    raise Refusal(_("That is no longer on the sheet."))


def replaced[L: Listed](rows: Iterable[L], new: L) -> tuple[L, ...]:
    return tuple(new if row.id == new.id else row for row in rows)


def without[L: Listed](rows: Iterable[L], *ids: str) -> tuple[L, ...]:
    return tuple(row for row in rows if row.id not in ids)


def model_in(annotation: Any) -> type[Value] | None:
    """The model that a field holds, alone, optionally or in a list."""
    if isinstance(annotation, type) and issubclass(annotation, Value):
        return annotation
    return next(filter(None, map(model_in, get_args(annotation))), None)


def _title(root: type[Value], path: tuple[int | str, ...]) -> str:
    model: type[Value] | None = root
    titles: list[str] = []
    for step in path:
        if isinstance(step, int) and titles:
            titles[-1] += f" {step + 1}"
        elif model and (field := model.model_fields.get(str(step))):
            titles.append(_(field.title) if field.title else str(step))
            model = model_in(field.annotation)
        else:
            titles.append(str(step))
    return ", ".join(titles)


def _reason(fault: ErrorDetails) -> str:
    context = fault.get("ctx", {})
    match fault["type"]:
        case "missing" | "string_too_short":
            return _("this is needed.")
        case "string_too_long":
            return _("use {max_length} characters at most.").format_map(context)
        case "greater_than_equal":
            return _("must be {ge} or more.").format_map(context)
        case "less_than_equal":
            return _("must be {le} or less.").format_map(context)
        case "int_parsing" | "int_type" | "int_from_float" | "int_parsing_size":
            return _("must be a whole number.")
        case "literal_error":
            return _("must be {expected}.").format_map(context)
        case "too_short":
            return _("needs at least {min_length}.").format_map(context)
        case "too_long":
            return _("can have {max_length} at most.").format_map(context)
        case "extra_forbidden":
            return _("there is no such parameter.")
        case "value_error":
            return str(context["error"])
    return f"{fault['msg']}."
