"""One option of a stage or a method: how it is declared, and what values it takes.

The Python keyword, the flag, the Galaxy field and the Nextflow parameter all derive from it.
"""

import dataclasses
import functools
import math
import numbers
import os
import re
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from types import NoneType, SimpleNamespace, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from ontosift.base.errors import PluginError, UsageError, named

Value = bool | int | float | str | None

_TYPE_NAMES = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}
_ACCEPTED: dict[type, Any] = {
    bool: bool,
    int: numbers.Integral,
    float: numbers.Real,
    str: str | os.PathLike | numbers.Integral,  # a column, a sheet or a taxon may be a number
}


@dataclass(frozen=True)
class Option:
    """One declared option. It takes a value of `type` within the bounds, or one of `choices`."""

    name: str
    field: str  # the attribute that holds the value; mostly the name
    default: Any
    help: str  # other options stand in backticks
    type: type | None = str
    choices: tuple[str, ...] = ()
    optional: bool = False  # may be None
    many: bool = False  # its values stand between commas, unless it is:
    repeated: bool = False  # given once for each value
    file: Literal["input", "output"] | None = None
    objects: bool = False  # Python may also give something other than text, which is not checked
    only_with: tuple[str, ...] = ()  # it has no effect without one of these options
    minimum: float | None = None
    above: float | None = None
    maximum: float | None = None
    label: str = ""  # of its field in a form
    choice_labels: Mapping[str, str] = dataclasses.field(default_factory=dict)
    metavar: str = ""
    default_text: str = ""  # for a default that depends on the rest of the request

    @property
    def expected(self) -> str:
        """What the option takes, in words."""
        kinds = ["a path" if self.file else _TYPE_NAMES[self.type]] if self.type else []
        for word, bound in (("from", self.minimum), ("above", self.above), ("up to", self.maximum)):
            if bound is not None:
                kinds[0] += f" {word} {bound:g}"
        return " or ".join([*kinds, *self.choices])

    @property
    def description(self) -> str:
        """The help, with other options named as the reader knows them."""
        text = self.help + (f"  [default: {self.default_text}]" if self.default_text else "")
        return re.sub(r"`(\w+)(?:=(\w+))?`", lambda found: named(found[1], found[2]), text)

    @property
    def fixed_default(self) -> Any:
        """The default as one value; None if it is empty, or depends on the rest of the request."""
        default = ",".join(map(str, self.default)) if self.many else self.default
        return None if self.default_text or default == "" else default

    def choice_label(self, word: str) -> str:
        return self.choice_labels.get(word, word)

    def parse(self, text: str) -> Value:
        """The value that `text` spells, or the text itself for `check` to refuse."""
        if text in self.choices or self.type is None or self.many:
            return text
        if self.type is bool:
            return {"true": True, "false": False}.get(text.lower(), text)
        try:
            value: Value = self.type(text)
        except ValueError:
            return text
        return value

    def check(self, value: Any, method: str = "") -> Any:
        """The value in its usual form, or an error that names the option."""
        if value is None and self.optional:
            return None
        if not self.many:
            return self._check_one(value, method)
        if isinstance(value, str) and not self.repeated:
            one = dataclasses.replace(self, many=False)
            value = [one.parse(word.strip()) for word in value.split(",") if word.strip()]
        elif isinstance(value, str | Mapping) or hasattr(value, "columns"):
            value = [value]
        values = value if isinstance(value, Iterable) else [value]
        return tuple(self._check_one(each, method) for each in values)

    def _check_one(self, value: Any, method: str) -> Any:
        if self.objects or (isinstance(value, str) and value in self.choices):
            return value
        if self.type is None or not self._accepts(self.type, value):
            name = f"{method}: {self.name}" if method else named(self.name)
            raise UsageError(f"{name} must be {self.expected}, not {value!r:.60}")
        return value if self.file else self.type(value)

    def _accepts(self, kind: Any, value: Any) -> bool:
        accepted: Any = str | os.PathLike if self.file else _ACCEPTED[kind]
        if not isinstance(value, accepted) or isinstance(value, bool) != (kind is bool):
            return False
        return kind in (bool, str) or (
            math.isfinite(value)
            and (self.minimum is None or value >= self.minimum)
            and (self.above is None or value > self.above)
            and (self.maximum is None or value <= self.maximum)
        )


def option(default: Any, *, help: str, **details: Any) -> Any:
    """Declare a dataclass's field as an option. `details` are fields of `Option`, such as
    `minimum` and `maximum`, which are inclusive, and `label`.

    Its annotation is `bool`, `int`, `float`, `str` or a `Literal` of words, a union of one such
    type with a `Literal` or `None`, or, for a stage, `tuple[TYPE, ...]`.
    """
    return dataclasses.field(default=default, metadata={"help": help, **details})


def input_file(*, many: bool = False, **details: Any) -> Any:
    """Declare an option that names a file to read, or with `many` any number of them."""
    return option(() if many else None, file="input", many=many, repeated=many, **details)


def output_file(default: str | None = None, **details: Any) -> Any:
    """Declare an option that names a file or folder to write."""
    return option(default, file="output", **details)


def declared_options(owner: type) -> tuple[Option, ...]:
    return tuple(_describe(owner, field) for field in dataclasses.fields(owner))


@functools.cache
def _describe(owner: type, field: dataclasses.Field[Any]) -> Option:
    if "help" not in field.metadata:
        raise PluginError(f"declare the field {field.name} with ontosift.option()")
    details = {"name": field.name, "optional": field.default is None, **field.metadata}
    # Their annotations may name libraries that are not loaded.
    if not details.get("file") and not details.get("objects"):
        details = details | _read_annotation(owner, field)
    words = details["name"].replace("_", " ")
    details.setdefault("label", words.capitalize() if len(words) > 1 else words)
    return Option(field=field.name, default=field.default, **details)


def _read_annotation(owner: type, field: dataclasses.Field[Any]) -> dict[str, Any]:
    home = next(base for base in owner.__mro__ if field.name in base.__annotations__)
    alone = SimpleNamespace(__annotations__={"hint": field.type})
    hint = get_type_hints(alone, vars(sys.modules[home.__module__]))["hint"]
    if many := get_origin(hint) is tuple:
        hint = get_args(hint)[0]
    members = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    choices = [word for m in members if get_origin(m) is Literal for word in get_args(m)]
    types = [m for m in members if m is not NoneType and get_origin(m) is not Literal]
    if len(types) > 1 or not set(types) <= set(_TYPE_NAMES):
        raise PluginError(f"the option {field.name} has the unsupported type {hint}")
    kind = types[0] if types else None
    return {"type": kind, "choices": tuple(choices), "optional": NoneType in members, "many": many}
