"""Flags for the methods' own options, made from their declarations."""

from typing import Any

import click

from ontosift import Option
from ontosift.scoring.plugins import load_plugin, method_names

_GIVEN = "ontosift.method_options"
_ARGUMENTS = "ontosift.arguments"


def flag_for(method: str, option: Option) -> str:
    """`--elim-cutoff` for the option `cutoff` of `elim`."""
    return f"--{method}-{option.name}".replace("_", "-")


def given_method_options() -> dict[str, dict[str, str]]:
    """The running command's method flags, as text, by method and option."""
    given: dict[str, dict[str, str]] = click.get_current_context().meta.setdefault(_GIVEN, {})
    return given


class CommandWithMethods(click.Command):
    """A command that takes every method's flags, yet imports only the plugins that they name."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta[_ARGUMENTS] = list(args)
        return super().parse_args(ctx, args)

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        args = ctx.meta.get(_ARGUMENTS, [])
        flags = []
        for name in method_names():
            prefix = f"--{name}-".replace("_", "-")
            wanted = any(arg.startswith(prefix) or arg in ctx.help_option_names for arg in args)
            if wanted and (method := load_plugin(name).method):
                flags += [_flag(name, option) for option in method.options()]
        return [*super().get_params(ctx), *flags]


def _flag(method: str, option: Option) -> click.Option:
    def keep(ctx: click.Context, param: click.Parameter, text: Any) -> None:
        if text is not None:
            given_method_options().setdefault(method, {})[option.name] = text

    types: dict[type | None, list[str]] = {
        bool: ["true|false"],
        int: ["INTEGER"],
        float: ["NUMBER"],
        str: ["TEXT"],
        None: [],
    }
    default = "" if option.default is None else f"  [default: {option.default}]"
    return click.Option(
        [flag_for(method, option)],
        metavar="|".join([*types[option.type], *option.choices]),
        help=option.help + default,
        expose_value=False,
        callback=keep,
    )
