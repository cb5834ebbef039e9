"""`ontosift simulate`"""

from pathlib import Path
from typing import Any

import click

import ontosift
from ontosift import ScenarioParameters, SimulationOptions, Sources, UsageError
from ontosift_tools.flags import flags


@click.command("simulate")
@flags(Sources, SimulationOptions, ScenarioParameters)
@click.option("-o", "--output", metavar="DIR", help="The folder for lists.gmt and truth.tsv.")
@click.option("--lists", metavar="FILE", help="The gene lists.  [default: DIR/lists.gmt]")
@click.option("--truth", metavar="FILE", help="Their true terms.  [default: DIR/truth.tsv]")
def command(output: str | None, lists: str | None, truth: str | None, **options: Any) -> None:
    """Make gene lists with known true terms, to compare methods."""
    if output is None and not (lists and truth):
        raise UsageError("give -o DIR, or both --lists FILE and --truth FILE")
    folder = Path(output or "")
    paths = lists or folder / "lists.gmt", truth or folder / "truth.tsv"
    ontosift.check_outputs(*paths)
    ontosift.Simulator(**options).save(*paths)
