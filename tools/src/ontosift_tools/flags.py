"""Command-line flags, made from declared options."""

from collections.abc import Callable, Collection
from typing import Any, TypeVar

import click

from ontosift import UsageError, named
from ontosift.base.errors import using_names
from ontosift.base.option_groups import OptionGroup, options_in
from ontosift.base.options import Option
from ontosift_tools.names import NAMINGS, Flag, as_flag

_Command = TypeVar("_Command", bound=Callable[..., Any])

_METAVARS: dict[type | None, str] = {bool: "true|false", int: "N", float: "NUMBER", str: "TEXT"}


class _FileName(str):
    """A path as it was typed. In a sequence of genes, plain text would be an id."""

    def __fspath__(self) -> str:
        return str(self)


def flags(
    *groups: type[OptionGroup] | Collection[Option], required: Collection[str] = ()
) -> Callable[[_Command], _Command]:
    """Give a command these options. Its `**options` get those that the user gave, as keywords."""

    def decorate(command: _Command) -> _Command:
        for option in reversed(options_in(*groups)):
            command = _flag(option, option.name in required)(command)
        return command

    return decorate


def described(option: Option) -> dict[str, Any]:
    """The option's line in `--help`."""
    kind = "FILE" if option.file else "A,B,..." if option.many else _METAVARS.get(option.type)
    default = ",".join(map(str, option.default)) if option.many else option.default
    with using_names(NAMINGS["shell"]):
        text = option.description
    if not option.default_text and default not in (None, "") and default is not False:
        text += f"  [default: {default}]"
    return {
        "metavar": option.metavar or "|".join(filter(None, [kind, *option.choices])),
        "help": text,
    }


def _flag(option: Option, required: bool) -> Callable[[_Command], _Command]:
    def keep(ctx: click.Context, param: click.Parameter, given: Any) -> None:
        if given in (None, (), False):
            return
        if option.file and not option.many:
            # The last of other flags wins, so that a wrapper's user can override them.
            if len(set(given)) > 1:
                raise UsageError(f"{named(option.name)} takes one file, not {len(set(given))}")
            given = given[0]
        elif option.file:
            given = tuple(map(_FileName, given))
        ctx.params[option.name] = option.check(option.parse(given) if type(given) is str else given)

    return click.option(
        *(["-o"] if option.name == "output" else []),
        as_flag(option.name),
        cls=Flag,
        declared=option,
        is_flag=option.type is bool or None,  # False would make the value optional
        multiple=bool(option.file) or option.repeated,
        required=required,
        expose_value=False,
        callback=keep,
        **described(option),
    )
