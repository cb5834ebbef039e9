"""The commands that make an index."""

from typing import Any

import click

import ontosift
from ontosift.files.outputs import check_outputs
from ontosift.index.options import FetchOptions, Sources
from ontosift_tools.flags import flags, input_files


@click.command
@flags(Sources)
@click.option("-o", "--output", metavar="FILE", required=True, help="The index to write.")
def prepare(output: str, **options: Any) -> None:
    """Build an index from your files, or add sets or ids to one."""
    check_outputs(output, inputs=input_files())
    ontosift.save_index(ontosift.prepare(**options), output)


@click.command
@flags(FetchOptions, Sources.filters(), required=["organism"])
@click.option("-o", "--output", metavar="FILE", required=True, help="The index to write.")
def fetch(output: str, **options: Any) -> None:
    """Download a model organism's annotation and build its index."""
    check_outputs(output)
    ontosift.save_index(ontosift.fetch(**options), output)
