"""`ontosift generate`"""

import pkgutil
from importlib import import_module

import click

from ontosift import DataError, get_method
from ontosift.files.opening import open_text
from ontosift.files.outputs import staged_outputs
from ontosift.scoring.plugins import method_names
from ontosift_tools import generators

_PLATFORMS = [module.name for module in pkgutil.iter_modules(generators.__path__)]


@click.command("generate")
@click.argument("platform", type=click.Choice(_PLATFORMS))
@click.argument("file")
@click.option("--check", is_flag=True, help="Change nothing; fail if FILE is out of date.")
def command(platform: str, file: str, check: bool) -> None:
    """Write the installed methods and their options into a wrapper's FILE."""
    with open_text(file) as stream:
        text = stream.read()
    methods = [get_method(name) for name in method_names()]
    updated = import_module(f"{generators.__name__}.{platform}").update(text, methods)
    if updated == text:
        return
    if check:
        raise DataError(f"{file} is out of date; run: ontosift generate {platform} {file}")
    with staged_outputs() as outputs:
        outputs.open(file).write(updated.encode())
