"""`ontosift batch`"""

from __future__ import annotations

import logging
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from os.path import realpath
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

import click

from ontosift import DataError, OntosiftError, UsageError
from ontosift.base.errors import NoGenesError
from ontosift.scoring.settings import Statistic
from ontosift_tools.analysis_options import analysis_options, top_option
from ontosift_tools.commands.enrich import read_request
from ontosift_tools.method_options import CommandWithMethods
from ontosift_tools.params import take
from ontosift_tools.sources import source_options
from ontosift_tools.study_options import study_options

if TYPE_CHECKING:
    from ontosift.studies.gene_lists import PendingGroups
    from ontosift.studies.inputs import StudyInputs

log = logging.getLogger("ontosift")

_EXAMPLE = """\b
A line has enrich's options for one sample, quoted as in a shell:
  --genes liver.txt --background measured.txt -o liver.tsv
  --table 'day 2.csv' --padj-cutoff 0.01 -o day2.tsv"""


@dataclass(frozen=True)
class _Sample:
    place: str
    inputs: StudyInputs
    statistic: Statistic
    output: str


@click.command("batch", cls=CommandWithMethods, epilog=_EXAMPLE)
@click.argument("samples", type=click.File(encoding="utf-8-sig", errors="replace"))
@source_options
@analysis_options
@top_option
@click.option("--threads", default=1, show_default=True, help="Cores for each sample's lists.")
def command(samples: IO[str], threads: int, **options: Any) -> None:
    """Run enrich for each line of SAMPLES (- for stdin), starting up only once.

    Samples in a row that have the same background also share its universes.
    """
    from ontosift.enrichment.run import Enrichment
    from ontosift.files.outputs import staged_outputs
    from ontosift.results.record import record_path_for

    planned = list(_read_samples(samples, options))
    if not planned:
        raise DataError(f"{samples.name}: there is no sample")
    if len({sample.statistic for sample in planned}) > 1:
        raise UsageError("samples with --scores take another test; give them a batch of their own")
    sources, _, settings, methods = read_request(options | vars(planned[0].inputs))
    read = [path for sample in planned for path in sample.inputs.files().values()]
    protected = set(map(realpath, [samples.name, *sources.files(), *read]))

    index, run = sources.load(), None
    for sample in planned:
        log.info(f"{sample.place}:")
        files = sample.inputs.files() | ({"index": sources.index} if sources.index else {})
        targets = (Path(sample.output), record_path_for(sample.output))
        endangered = protected.intersection(map(realpath, targets))
        with _blaming(sample.place), staged_outputs(endangered) as outputs:
            table, record = map(outputs.open, targets)
            run = Enrichment(index, methods, settings, threads=threads, inputs=files, after=run)
            run.write(_groups(sample.inputs), table, record)


@click.command("sample", add_help_option=False)
@study_options
@click.option("-o", "--output", required=True)
def _line() -> None:
    """Only parses."""


def _read_samples(stream: IO[str], shared: dict[str, Any]) -> Iterator[_Sample]:
    from ontosift.files.outputs import is_stream
    from ontosift.studies.inputs import StudyInputs

    line_of: dict[str, int] = {}
    for number, line in enumerate(stream, 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        with _blaming(f"{stream.name}, line {number}"):
            try:
                own = _line.make_context("sample", shlex.split(line)).params
            except ValueError as error:
                raise UsageError(str(error).lower()) from error
            except click.ClickException as error:
                raise UsageError(error.format_message()) from error
            inputs, output = take(StudyInputs, shared | own), own["output"]
            if is_stream(output):
                raise UsageError("each sample's -o must be a file")
            if (earlier := line_of.setdefault(realpath(output), number)) != number:
                raise UsageError(f"line {earlier} also writes {output}")
            statistic = inputs.statistic(shared["statistic"])
        place = f"Sample {inputs.name!r}" if inputs.name else f"Sample of line {number}"
        yield _Sample(place, inputs, statistic, output)


def _groups(inputs: StudyInputs) -> PendingGroups:
    """Among many contrasts, one without a gene is a result, not a mistake."""
    genes = Path(str(inputs.genes))
    try:
        if inputs.genes is None or not _is_empty_vector(genes):
            return inputs.groups()
    except NoGenesError as error:
        if error.path != inputs.genes:  # an empty background is a mistake
            raise
    return replace(inputs, genes=[], name=inputs.name or genes.stem).groups()


def _is_empty_vector(path: Path) -> bool:
    """R saves a vector of no genes as its title alone, which reads as a gene named x."""
    is_tiny = path.is_file() and path.stat().st_size < 16
    return is_tiny and path.read_bytes().strip(b'",;\t\r\n') == b"x"


@contextmanager
def _blaming(place: str) -> Iterator[None]:
    try:
        yield
    except OntosiftError as error:
        error.args = (f"{place}: {error}",)
        raise
