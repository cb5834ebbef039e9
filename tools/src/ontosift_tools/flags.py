"""Command-line flags, made from declared options."""

from collections.abc import Callable, Collection
from typing import Any, TypeVar

import click

from ontosift import Option, OptionGroup, options_in, using_names
from ontosift_tools.names import NAMINGS, Flag, as_flag

_Command = TypeVar("_Command", bound=Callable[..., Any])

_METAVARS: dict[type | None, str] = {bool: "true|false", int: "N", float: "NUMBER", str: "TEXT"}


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
    is_switch, is_repeated = option.type is bool, bool(option.file and option.many)

    def keep(ctx: click.Context, param: click.Parameter, given: Any) -> None:
        if given not in (None, (), False):
            value = given if is_switch or is_repeated else option.parse(given)
            ctx.params[option.name] = option.check(value)

    return click.option(
        *(["-o"] if option.name == "output" else []),
        as_flag(option.name),
        cls=Flag,
        declared=option,
        is_flag=is_switch or None,  # False would make the value optional
        multiple=is_repeated,
        required=required,
        expose_value=False,
        callback=keep,
        **described(option),
    )
