"""A method's options: declared once, for Python, the command line, Galaxy and Nextflow."""

import dataclasses
import functools
import math
import numbers
from dataclasses import dataclass
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from ontosift.base.errors import PluginError, UsageError

Value = bool | int | float | str | None

_TYPE_NAMES = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}
_ACCEPTED: dict[type, type] = {bool: bool, int: numbers.Integral, float: numbers.Real, str: str}


def option(
    default: Value, *, help: str, minimum: float | None = None, maximum: float | None = None
) -> Any:
    """Declare a field of a method as an option. The bounds are inclusive.

    Its annotation is `bool`, `int`, `float`, `str` or a `Literal` of words, or a union of one
    such type with a `Literal` or `None`.
    """
    details = {"help": help, "minimum": minimum, "maximum": maximum}
    return dataclasses.field(default=default, metadata=details)


@dataclass(frozen=True)
class Option:
    """One declared option. It takes a value of `type` within the bounds, or one of `choices`."""

    name: str
    type: type | None
    choices: tuple[str, ...]
    optional: bool  # may be None
    default: Value
    help: str
    minimum: float | None
    maximum: float | None

    @property
    def expected(self) -> str:
        """What the option takes, in words."""
        kinds = [_TYPE_NAMES[self.type]] if self.type else []
        if self.minimum is not None:
            kinds[0] += f" from {self.minimum:g}"
        if self.maximum is not None:
            kinds[0] += f" up to {self.maximum:g}"
        return " or ".join([*kinds, *self.choices])

    def accepts(self, value: object) -> bool:
        if value in self.choices or (value is None and self.optional):
            return True
        if self.type is None or not isinstance(value, _ACCEPTED[self.type]):
            return False
        if self.type in (bool, str):
            return True
        number = float(value)  # type: ignore[arg-type]
        above = self.minimum is None or number >= self.minimum
        below = self.maximum is None or number <= self.maximum
        return math.isfinite(number) and above and below and not isinstance(value, bool)

    def parse(self, text: str) -> Value:
        """The value that `text` spells, or the text itself for the method to refuse."""
        if text in self.choices or self.type is None:
            return text
        if self.type is bool:
            return {"true": True, "false": False}.get(text.lower(), text)
        try:
            value: Value = self.type(text)
        except ValueError:
            return text
        return value

    def check(self, value: object, method: str) -> None:
        if not self.accepts(value):
            raise UsageError(f"{method}: {self.name} must be {self.expected}, not {value!r}")


@functools.cache
def declared_options(method_class: type) -> tuple[Option, ...]:
    hints = get_type_hints(method_class)
    return tuple(_describe(field, hints[field.name]) for field in dataclasses.fields(method_class))


def _describe(field: dataclasses.Field[Any], hint: Any) -> Option:
    members = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    choices = [
        word for member in members if get_origin(member) is Literal for word in get_args(member)
    ]
    types = [m for m in members if m is not NoneType and get_origin(m) is not Literal]
    if "help" not in field.metadata:
        raise PluginError(f"declare the field {field.name} with ontosift.option()")
    if len(types) > 1 or not set(types) <= set(_TYPE_NAMES):
        raise PluginError(f"the option {field.name} has the unsupported type {hint}")
    return Option(
        name=field.name,
        type=types[0] if types else None,
        choices=tuple(choices),
        optional=NoneType in members,
        default=field.default,  # type: ignore[arg-type]
        **field.metadata,
    )
