"""Beside `enrich`: many samples at once, the fate of one term, and terms' scores in samples."""

import shlex
from typing import IO, Any

import click

import ontosift
from ontosift import DataError, UsageError
from ontosift.enrichment.options import RunOptions
from ontosift.files.outputs import STDOUT, staged_outputs
from ontosift.index.options import Sources
from ontosift.results.options import ResultFiles
from ontosift.samples.options import SCORE_OPTIONS
from ontosift.scoring.settings import MethodOptions, Settings
from ontosift.studies.options import StudyInputs
from ontosift_tools.flags import CommandWithMethods, flags, input_files

_BATCH_EXAMPLE = """\b
A line has enrich's options for one sample, quoted as in a shell:
  --genes liver.txt --background measured.txt -o liver.tsv
  --table 'day 2.csv' --padj-cutoff 0.01 -o day2.tsv"""


@click.command(cls=CommandWithMethods, epilog=_BATCH_EXAMPLE)
@click.argument("samples", type=click.File(encoding="utf-8-sig", errors="replace"))
@flags(Sources, MethodOptions, Settings, RunOptions.only("threads"))
def batch(samples: IO[str], index: str | None = None, **options: Any) -> None:
    """Run enrich for many samples, starting up only once.

    SAMPLES (- for stdin) has one on each line. Neighbours with one background share its universes.
    """
    parsed = {}
    for number, line in enumerate(map(str.strip, samples), 1):
        place = f"{samples.name}, line {number}"
        try:
            if line and not line.startswith("#"):
                parsed[place] = _sample.make_context("sample", shlex.split(line)).params
        except click.ClickException as error:
            raise UsageError(error.format_message(), place=place) from error
        except (UsageError, ValueError) as error:
            raise UsageError(str(error), place=place) from error
    if not parsed:
        raise DataError("there is no sample", place=samples.name)
    ontosift.batch(index, parsed, inputs=[samples.name], **options)


@click.command(add_help_option=False)
@flags(StudyInputs, ResultFiles.only("output"), required=["output"])
def _sample() -> None:
    """Only parses a line of a batch."""


@click.command(cls=CommandWithMethods)
@click.argument("term")
@click.option("--study", metavar="NAME", help="Explain only this list.  [default: every list]")
@flags(Sources, StudyInputs, MethodOptions, Settings.without("top"))
def explain(term: str, index: str | None = None, **options: Any) -> None:
    """Say why a term is or is not in the answer.

    TERM is an id or a whole name. Give the same options as to enrich.
    """
    click.echo(ontosift.explain(index, term, **options))


@click.command
@flags(SCORE_OPTIONS, ResultFiles.only("output"))
def score(output: str = STDOUT, **options: Any) -> None:
    """Score terms in each sample or cell of a matrix."""
    from ontosift.samples.stage import score_matrix

    with staged_outputs(input_files()) as outputs:
        stream = outputs.open(output)
        score_matrix(options).write(stream)
