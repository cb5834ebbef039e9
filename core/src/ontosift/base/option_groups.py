"""A stage's options as a dataclass, and public functions that take them as keywords."""

import functools
import inspect
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any, ParamSpec, Self, TypeVar

from ontosift.base.errors import UsageError, named
from ontosift.base.options import Option, declared_options

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


class OptionGroup:
    """Base of a frozen dataclass whose fields are declared options. It checks their values."""

    def __post_init__(self) -> None:
        for each in self.options():
            object.__setattr__(self, each.field, each.check(getattr(self, each.field)))
        for each in self.options():
            if each.only_with and self.has(each.name) and not any(map(self.has, each.only_with)):
                raise UsageError(
                    f"{named(each.name)} has no effect here; "
                    f"it is for {' or '.join(map(named, each.only_with))}"
                )

    def has(self, name: str) -> bool:
        """Whether an option differs from its default."""
        [option] = self.only(name)
        value = getattr(self, option.field)
        # A DataFrame has no truth value.
        return type(value) is not type(option.default) or bool(value != option.default)

    @classmethod
    def options(cls) -> tuple[Option, ...]:
        return declared_options(cls)

    @classmethod
    def only(cls, *names: str) -> list[Option]:
        by_name = {each.name: each for each in cls.options()}
        return [by_name[name] for name in names]

    @classmethod
    def without(cls, *names: str) -> list[Option]:
        return [each for each in cls.options() if each not in cls.only(*names)]

    @classmethod
    def pick(cls, keywords: Mapping[str, Any]) -> Self:
        """Take this group's options from `keywords`. None means the default."""
        given = {each.field: keywords.get(each.name) for each in cls.options()}
        return cls(**{field: value for field, value in given.items() if value is not None})

    def files(self) -> dict[str, str | os.PathLike[str]]:
        """The files to read, by their option's name; repeats are `name 2` and so on."""
        return {
            each.name if number == 1 else f"{each.name} {number}": value
            for each in self.options()
            if each.file == "input"
            for given in [getattr(self, each.field)]
            for number, value in enumerate(given if each.many else [given], 1)
            if isinstance(value, str | os.PathLike) and value not in each.choices
        }


Declared = type[OptionGroup] | Iterable[Option]


def options_in(*groups: Declared) -> list[Option]:
    """The options of whole groups, and of their parts from `only` and `without`."""
    parts = [group.options() if isinstance(group, type) else group for group in groups]
    return [each for part in parts for each in part]


def takes(
    *groups: Declared,
) -> Callable[[Callable[_Arguments, _Result]], Callable[_Arguments, _Result]]:
    """Make a function's `**options` stand for these options: it shows them, and refuses others."""

    def decorate(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
        written = inspect.signature(function)
        *own, _ = written.parameters.values()
        keywords = [
            inspect.Parameter(each.name, inspect.Parameter.KEYWORD_ONLY, default=each.default)
            for each in options_in(*groups)
            if each.name not in written.parameters
        ]
        signature = written.replace(parameters=[*own, *keywords])

        @functools.wraps(function)
        def checked(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
            signature.bind(*args, **kwargs)  # raises the TypeError of an unknown keyword
            return function(*args, **kwargs)

        checked.__signature__ = signature  # type: ignore[attr-defined]
        return checked

    return decorate
