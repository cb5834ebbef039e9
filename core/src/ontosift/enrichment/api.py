"""Running requests from Python: one, as a DataFrame, or a batch of them with one start-up."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from os.path import realpath
from typing import TYPE_CHECKING, Any

from ontosift.base.errors import NoGenesError, OntosiftError, UsageError, named
from ontosift.base.option_groups import takes
from ontosift.enrichment.analysis import Workspace
from ontosift.enrichment.options import RunOptions
from ontosift.enrichment.request import Request
from ontosift.enrichment.run import EVERY_LIST, run_request
from ontosift.files.opening import StrPath
from ontosift.files.outputs import check_outputs, is_stream, staged_outputs
from ontosift.index.model import Index
from ontosift.index.options import Sources
from ontosift.results.options import ResultFiles, ResultStreams
from ontosift.scoring.settings import MethodOptions, Settings
from ontosift.studies.options import Genes, StudyInputs
from ontosift.studies.sources import named_sources

if TYPE_CHECKING:
    import pandas as pd

log = logging.getLogger("ontosift")

_Keywords = Mapping[str, Any]
_Sample = tuple[str, Request, ResultFiles]  # the text names it in messages


@takes(StudyInputs, MethodOptions, Settings, RunOptions, Sources)
def enrich(
    index: Index | StrPath | None = None, genes: Genes | None = None, **options: Any
) -> pd.DataFrame:
    """Find the terms that explain `genes`, each of `lists`, a `table`, or a ranking by `scores`.

    The keywords are the options of `ontosift enrich`. Genes are a path or the ids themselves;
    `table` may be a DataFrame, and `scores` a Series.
    `background` is required with lists: the genes that were measured, or `"all"`. `method` takes
    names (`"elim,weight:ratio=log"`) or objects (`get_method("elim")(cutoff=0.05)`).
    The run record is the result's `attrs["run"]`.
    """
    request = Request.pick(options | {"index": index, "genes": genes})
    return run_request(request, Workspace(request), ResultStreams(), EVERY_LIST).to_frame()


@takes(MethodOptions, Settings, RunOptions.only("threads"), Sources)
def batch(
    index: Index | StrPath | None,
    samples: Sequence[_Keywords] | Mapping[str, _Keywords],
    *,
    inputs: Iterable[StrPath] = (),
    **options: Any,
) -> None:
    """Run `enrich` for each sample, and write the tables and records when all are done.

    A sample holds the keywords that give its genes, and `output`. If samples have keys, messages
    name them so. Samples in a row that have the same background share its universes. No output
    replaces a file that a sample reads, or one of `inputs`.
    """
    if not isinstance(samples, Mapping):
        samples = {f"sample {number}": each for number, each in enumerate(samples, 1)}
    planned = list(_plan(samples, options | {"index": index}))
    if not (requests := [request for _, request, _ in planned]):
        raise UsageError("there is no sample")
    if len({request.settings.ranked for request in requests}) > 1:
        raise UsageError(
            f"samples with {named('scores')} take another test; give them a batch of their own"
        )
    read = [path for request in requests for path in request.files().values()]
    protected = set(map(realpath, [*inputs, *read]))
    for place, _, files in planned:
        endangered = protected.intersection(realpath(path) for path in files.paths() if path)
        with _blaming(place):
            check_outputs(*files.paths(), inputs=endangered)
    workspace = Workspace(replace(requests[0], inputs=StudyInputs()))
    with staged_outputs() as outputs:
        for place, request, files in planned:
            log.info(f"{place}:")
            with _blaming(place):
                _run_sample(request, workspace, files.open(outputs))
            outputs.close_files()  # a process may have only so many open


def _run_sample(request: Request, workspace: Workspace, streams: ResultStreams) -> None:
    own = request.inputs
    try:
        run_request(request, workspace, streams)
    except NoGenesError as error:
        # Among many contrasts, one without a gene is a result; an empty background is not.
        if error.path != own.files().get("genes"):
            raise
        [(name, _)] = named_sources(own, "genes")
        empty = replace(own, genes=([],), name=name, sheet=None, gene_column=None)
        run_request(replace(request, inputs=empty), workspace, streams)


def _plan(samples: Mapping[str, _Keywords], shared: dict[str, Any]) -> Iterator[_Sample]:
    known = {"output", *(each.name for each in StudyInputs.options())}
    writer_of: dict[str, str] = {}
    for key, own in samples.items():
        with _blaming(key):
            if unknown := sorted(own.keys() - known):
                raise UsageError(f"a sample has no option {named(unknown[0])}")
            request, files = Request.pick({**shared, **own}), ResultFiles.pick(own)
            if is_stream(files.output):
                raise UsageError(f"each sample's {named('output')} must be a file")
            if (earlier := writer_of.setdefault(realpath(files.output), key)) != key:
                raise UsageError(f"{earlier} also writes {files.output}")
        yield f"Sample {own['name']!r}" if own.get("name") else key, request, files


@contextmanager
def _blaming(place: str) -> Iterator[None]:
    try:
        yield
    except OntosiftError as error:
        error.place = f"{place}: {error.place}" if error.place else place
        raise
