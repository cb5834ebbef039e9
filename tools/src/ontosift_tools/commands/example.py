"""`ontosift example`"""

import os
from pathlib import Path

import click

from ontosift import example_data
from ontosift_tools.commands.enrich import write_outputs

_FOLDER = Path("ontosift-example")


@click.command("example")
@click.option(
    "-o",
    "--output",
    metavar="DIR",
    help=f"The folder for the results.  [default: {_FOLDER}, or else a temporary one]",
)
def command(output: str | None) -> None:
    """Analyse the bundled leukemia list, offline."""
    data, folder = example_data(), Path(output) if output else _default_folder()
    report = folder / "report.html"
    options = {
        "index": data.human_index,
        "genes": data.study,
        "background": data.background,
        "namespace": "BP",
        "name": "leukemia",
        "output": folder / "results.tsv",
        "report": report,
    }
    summary = write_outputs(options, summarised=True)
    click.echo("\nGenes that differ between B-cell and T-cell leukemia (Alexa et al. 2006)")
    click.echo(summary)
    click.echo(f"\nThe report is {report.absolute()}; open it in a browser.")
    click.echo("This annotation dates from January 2019; use a current one for your own genes.")


def _default_folder() -> Path:
    import tempfile

    if os.access(_FOLDER if _FOLDER.exists() else Path(), os.W_OK | os.X_OK):
        return _FOLDER
    return Path(tempfile.mkdtemp(prefix=f"{_FOLDER}-"))
