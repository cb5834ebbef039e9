"""Command-line flags, made from the declared options of stages and of methods."""

import shlex
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any, TypeVar

import click

from ontosift import PluginError, UsageError, get_method, named
from ontosift.base.errors import Naming, using_names
from ontosift.base.option_groups import Declared, options_in
from ontosift.base.options import Option
from ontosift.enrichment.options import FlaggedMethods
from ontosift.scoring.plugins import method_names

_Command = TypeVar("_Command", bound=Callable[..., Any])

_METAVARS: dict[type | None, str] = {bool: "true|false", int: "N", float: "NUMBER", str: "TEXT"}


def as_parameter(name: str, value: object) -> str:
    return f"--{name}" + ("" if value is None else f" {shlex.quote(str(value))}")


def as_flag(name: str, value: object = None) -> str:
    """`--min-size` for `min_size`."""
    return as_parameter(name.replace("_", "-"), value)


IN_SHELL = Naming(as_flag, "`ontosift {}`".format)
IN_NEXTFLOW = Naming(as_parameter, IN_SHELL.command)


class _FileName(str):
    """A path as it was typed. In a sequence of genes, plain text would be an id."""

    def __fspath__(self) -> str:
        return str(self)


class Flag(click.Option):
    """The flag of a stage's option. The command gets its checked value, if it was given."""

    def __init__(self, names: list[str], declared: Option, required: bool) -> None:
        self.declared = declared
        super().__init__(
            names,
            is_flag=declared.type is bool or None,  # False would make the value optional
            multiple=bool(declared.file) or declared.repeated,
            required=required,
            expose_value=False,
            callback=self._keep,
            **_help_of(declared),
        )

    def _keep(self, ctx: click.Context, param: click.Parameter, given: Any) -> None:
        option = self.declared
        if given in (None, (), False):
            return
        if option.file == "input":
            ctx.meta.setdefault("ontosift.inputs", set()).update(set(given) - set(option.choices))
        if option.file and not option.many:
            # The last of other flags wins, so that a wrapper's user can override them.
            if len(set(given)) > 1:
                raise UsageError(f"{named(option.name)} takes one file, not {len(set(given))}")
            given = given[0]
        elif option.file:
            given = tuple(map(_FileName, given))
        ctx.params[option.name] = option.check(option.parse(given) if type(given) is str else given)


def flags(*groups: Declared, required: Collection[str] = ()) -> Callable[[_Command], _Command]:
    """Give a command these options. Its `**options` get those that the user gave, as keywords."""

    def decorate(command: _Command) -> _Command:
        for each in reversed(options_in(*groups)):
            names = ["-o", "--output"] if each.name == "output" else [as_flag(each.name)]
            click.option(*names, cls=Flag, declared=each, required=each.name in required)(command)
        return command

    return decorate


def input_files() -> set[str]:
    """The files that the running command's flags name to be read. No output may replace them."""
    return set(click.get_current_context().meta.get("ontosift.inputs", ()))


class CommandWithMethods(click.Command):
    """A command that takes every method's flags, yet imports only the plugins that they name."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        given: dict[str, dict[str, str]] = {}
        added = ctx.meta["ontosift.method_flags"] = []
        for name in method_names():
            prefix = as_flag(f"{name}_")
            if any(arg.startswith(prefix) or arg in ctx.help_option_names for arg in args):
                with suppress(PluginError):  # a broken plugin must not break the help
                    added += [_flag_of(name, each, given) for each in get_method(name).options()]
        rest = super().parse_args(ctx, args)
        if given:
            ctx.params["method"] = FlaggedMethods(ctx.params.get("method"), given)
        return rest

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        return [*super().get_params(ctx), *ctx.meta.get("ontosift.method_flags", [])]


def flag_for(method: str, option: Option) -> str:
    """`--elim-cutoff` for the option `cutoff` of `elim`."""
    return as_flag(f"{method}_{option.name}")


def _flag_of(method: str, option: Option, given: dict[str, dict[str, str]]) -> click.Option:
    def keep(ctx: click.Context, param: click.Parameter, text: str | None) -> None:
        if text is not None:
            given.setdefault(method, {})[option.name] = text

    names = [flag_for(method, option)]
    return click.Option(names, expose_value=False, callback=keep, **_help_of(option))


def _help_of(option: Option) -> dict[str, Any]:
    kind = "FILE" if option.file else "A,B,..." if option.many else _METAVARS.get(option.type)
    metavar = option.metavar or "|".join(filter(None, [kind, *option.choices]))
    with using_names(IN_SHELL):
        text = option.description
    if (default := option.fixed_default) is not None and default is not False:
        text += f"  [default: {default}]"
    return {"metavar": metavar, "help": text}
