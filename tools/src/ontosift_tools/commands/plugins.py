"""The commands about the installed methods."""

from pathlib import Path

import click

from ontosift import DataError, get_method, list_methods
from ontosift.files.outputs import staged_outputs
from ontosift.scoring.plugins import method_names
from ontosift.scoring.settings import DEFAULT_METHOD
from ontosift_tools.flags import flag_for
from ontosift_tools.generators import galaxy, nextflow

_UPDATES = {
    "galaxy": galaxy.update,
    "nextflow": nextflow.update,
    "workflow": galaxy.update_workflow,
}


@click.command
def methods() -> None:
    """List the installed methods and their options."""
    for plugin in list_methods():
        if (method := plugin.method) is None:
            click.echo(f"{plugin.name}: broken, from {plugin.owner}: {plugin.problem}")
            continue
        default = " (default)" if plugin.name == DEFAULT_METHOD else ""
        sets = "needs a graph" if method.needs_graph else "graph or flat sets"
        click.echo(f"{plugin.name}{default}: {method.summary()}")
        takes = "a list or a ranking" if method.takes == "either" else f"a {method.takes}"
        click.echo(f"    {method.kind.value}; {takes}; {sets}; from {plugin.owner}")
        for option in method.options():
            value = "" if option.default is None else f" (default {option.default})"
            click.echo(f"    {flag_for(plugin.name, option)}: {option.expected}{value}")


@click.command
def compile() -> None:
    """Compile every method now, for an image or a shared install."""
    from ontosift.enrichment.precompile import compile_methods

    if (folder := compile_methods()) is None:
        raise DataError("no folder can keep the compiled code; set NUMBA_CACHE_DIR to one of yours")
    click.echo(f"The compiled code is in {folder}", err=True)


@click.command
@click.argument("platform", type=click.Choice(list(_UPDATES)))
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--check", is_flag=True, help="Change nothing; fail if FILE is out of date.")
def generate(platform: str, file: Path, check: bool) -> None:
    """Write the installed methods and options into a wrapper's FILE."""
    text = file.read_text("utf-8", errors="replace")
    updated = _UPDATES[platform](text, [get_method(name) for name in method_names()])
    if updated == text:
        return
    if check:
        raise DataError(f"{file} is out of date; run: ontosift generate {platform} {file}")
    with staged_outputs() as outputs:
        outputs.open(file).write(updated.encode())
