"""What options and commands are called on the command line and on each platform."""

import shlex
from importlib import import_module
from typing import Any

import click

from ontosift.base.errors import Naming
from ontosift.base.options import Option


class Flag(click.Option):
    """A flag that knows its declaration."""

    def __init__(self, *args: Any, declared: Option, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.declared = declared


def as_flag(name: str, value: object = None) -> str:
    """`--min-size` for `min_size`."""
    return _as_parameter(name.replace("_", "-"), value)


def _as_parameter(name: str, value: object) -> str:
    return f"--{name}" + ("" if value is None else f" {shlex.quote(str(value))}")


def _as_field(name: str, value: object) -> str:
    """On the running tool's form or, if only another tool has the option, on that one's."""
    from ontosift_tools.galaxy_forms import field_name

    context = click.get_current_context()
    for other in ("", "prepare", "enrich"):
        command = import_module(f"ontosift_tools.commands.{other}") if other else context
        for flag in command.command.params:
            if isinstance(flag, Flag) and flag.declared.name == name:
                return field_name(flag.declared, value, command.command.name or "", bool(other))
    return f"“{name}”"


def _as_tool(command: str) -> str:
    if command == "explain":
        return "“Term to explain” (under “Output options”)"
    return f"the tool “ontosift {command}”"


NAMINGS = {
    "shell": Naming(as_flag, "`ontosift {}`".format),
    "nextflow": Naming(_as_parameter, "`ontosift {}`".format),
    "galaxy": Naming(_as_field, _as_tool),
}
