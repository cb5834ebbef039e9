"""The enrich stage: a request's lists stream through the methods, and results come out."""

import platform
import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import partial
from importlib.metadata import version
from itertools import islice
from typing import IO, NamedTuple

import numpy as np

from ontosift import __version__
from ontosift.base.progress import progress_bar
from ontosift.base.workers import map_in_order
from ontosift.enrichment.analysis import Workspace
from ontosift.enrichment.engine import Score, read_groups
from ontosift.enrichment.request import Request
from ontosift.enrichment.totals import Totals, warnings_of
from ontosift.files.opening import describe_file
from ontosift.index.model import Index
from ontosift.results.columns import BRIEF_COLUMNS
from ontosift.results.details import numberings_of
from ontosift.results.mapping import MAPPING_HEADER, REGIONS_HEADER, format_mapping
from ontosift.results.model import Results
from ontosift.results.options import ResultStreams
from ontosift.results.record import (
    RECORD_FORMAT,
    MethodRecord,
    RecordWriter,
    RunRecord,
    StudyRecord,
)
from ontosift.results.writing import format_header, format_rows
from ontosift.scoring.plugins import method_owner
from ontosift.scoring.ranking import correction_for
from ontosift.studies.gene_lists import GivenStudy, Reading

EVERY_LIST = sys.maxsize
_LARGEST_CHUNK = 16

_Chunk = list[tuple[int, GivenStudy]]  # each list with its number in the run


class _Wanted(NamedTuple):
    columns: Sequence[str]
    rows: bool
    mapping: bool
    kept_lists: int


class _Output(NamedTuple):
    """What comes back from a worker for one list, ready to write."""

    rows: list[bytes]
    mapping: bytes
    kept: list[Results]
    record: StudyRecord
    warnings: list[str]


def run_request(
    request: Request, workspace: Workspace, streams: ResultStreams, kept_lists: int = 0
) -> Results:
    """Write to `streams`, and return the results of the first `kept_lists` lists."""
    reading, groups = read_groups(request, workspace)
    record, totals = _new_record(request, workspace.index, reading), Totals(workspace.index)
    writer = RecordWriter(streams.record, record, keep_studies=kept_lists == EVERY_LIST)
    kept, columns, threads = [], request.columns, request.run.threads
    wanted = _Wanted(columns, bool(streams.table), bool(streams.mapping), kept_lists)
    _write(streams.table, format_header(columns))
    _write(streams.mapping, REGIONS_HEADER if request.inputs.regions else MAPPING_HEADER)
    with progress_bar("Scoring", "lists") as advance:
        for number, (lists, analysis, score) in enumerate(groups):
            record.backgrounds.append(analysis.describe())
            totals.warn(analysis.notes)
            numbered = enumerate(map(totals.admit, lists), totals.counts["studies"])
            work = partial(_outputs, score, wanted, number)
            for outputs in map_in_order(work, _chunks(numbered, threads), threads):
                for output in outputs:
                    _write(streams.table, *output.rows)
                    _write(streams.mapping, output.mapping)
                    kept += output.kept
                    writer.add_study(output.record)
                    totals.add(output.record, output.warnings)
                advance(len(outputs))
            own = analysis.background.own_ids(analysis.tested) if streams.mapping else None
            if own and not request.inputs.regions:
                name = f"(background {number + 1})" if number else "(background)"
                _write(streams.mapping, format_mapping(name, own, analysis.background.index))
    record.warnings = totals.conclude(reading, record.backgrounds)
    record.totals, record.matched_by = dict(totals.counts), dict(totals.matched_by)
    writer.finish()
    return Results.joined(kept, columns, record)


def _chunks(lists: Iterator[tuple[int, GivenStudy]], workers: int) -> Iterator[_Chunk]:
    # Chunks start small, so that even a few slow lists are shared between workers.
    done = 0
    while chunk := list(islice(lists, min(_LARGEST_CHUNK, 1 + done // (8 * workers)))):
        yield chunk
        done += len(chunk)


def _outputs(score: Score, wanted: _Wanted, background: int, chunk: _Chunk) -> list[_Output]:
    """`background` is the number of the lists' background in the run."""
    outputs, (numbers, lists) = [], zip(*chunk, strict=True)
    for number, outcome in zip(numbers, score(lists), strict=True):
        parts, mapping = list(outcome.results(wanted.columns)), b""
        if wanted.mapping:
            index, regions = outcome.background.index, outcome.gene_list.regions
            mapping = format_mapping(outcome.name, outcome.genes, index, regions)
        rows = list(map(format_rows, parts)) if wanted.rows else []
        kept = parts if number < wanted.kept_lists else []
        record = outcome.describe(number, background, brief=wanted.columns == BRIEF_COLUMNS)
        outputs.append(_Output(rows, mapping, kept, record, list(warnings_of(outcome))))
    return outputs


def _new_record(request: Request, index: Index, reading: Reading) -> RunRecord:
    # The index's provenance has the files that it was made from.
    sources = request.sources.files().keys() - {"index"}
    files = {role: path for role, path in request.files().items() if role not in sources}
    return RunRecord(
        format=RECORD_FORMAT,
        versions={
            "ontosift": __version__,
            "python": platform.python_version(),
            "numpy": np.__version__,
            "numba": version("numba"),
        },
        options=request.settings,
        methods={
            label: MethodRecord(
                name=method.name,
                package=method_owner(method.name),
                kind=method.kind,
                options=asdict(method),
                correction=correction_for(method, request.settings),
                citation=method.citation,
                sentence=method.sentence,
                effect=method.effect,
                columns={column.name: column.help for column in method.columns},
            )
            for label, method in request.methods.items()
        },
        inputs={role: describe_file(path) for role, path in files.items()},
        index=index.provenance,
        table=reading.table,
        tables=list(reading.tables) if len(reading.tables) > 1 else [],
        ranked_by=list(reading.ranked_by),
        notes=list(reading.notes),
        gene_numberings=numberings_of(index),
        studies=[],
        backgrounds=[],
    )


def _write(stream: IO[bytes] | None, *texts: bytes) -> None:
    if stream:
        stream.writelines(texts)
