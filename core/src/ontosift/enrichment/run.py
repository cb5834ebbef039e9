"""The enrich stage: a request's lists stream through the methods, and results come out."""

import platform
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from itertools import islice
from typing import IO

import numba
import numpy as np

from ontosift import __version__
from ontosift.base.progress import progress_bar
from ontosift.base.workers import map_in_order
from ontosift.enrichment.engine import Analysis, ListScorer
from ontosift.enrichment.request import Request
from ontosift.enrichment.totals import Totals
from ontosift.files.opening import check_exists, describe_file
from ontosift.index.matching import GeneMatcher
from ontosift.index.subsets import subset_mask
from ontosift.results.columns import BRIEF_COLUMNS
from ontosift.results.details import numberings_of
from ontosift.results.mapping import MAPPING_HEADER, format_mapping
from ontosift.results.model import Results
from ontosift.results.options import ResultStreams
from ontosift.results.outcome import Outcome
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
from ontosift.studies.background import Background, split_by_rnas
from ontosift.studies.covariates import choose_covariates
from ontosift.studies.gene_lists import BackgroundIds, GeneList, Reading
from ontosift.studies.options import StudyInputs
from ontosift.studies.reading import read_studies

_LARGEST_CHUNK = 32
_NO_STREAMS = ResultStreams()


class Enrichment:
    """A request with its index loaded. Runs in a row on one background share its universes."""

    def __init__(self, request: Request) -> None:
        for path in request.files().values():
            check_exists(path)  # before the seconds that an ontology takes
        self._request = request
        self.index = request.sources.load()
        self._matcher = GeneMatcher(self.index)
        self._subset = subset_mask(self.index.ontology, request.settings.subset)
        # Lists may take turns between `all` with RNAs and without.
        self._recent: deque[tuple[BackgroundIds, Analysis]] = deque(maxlen=2)

    def run(
        self,
        streams: ResultStreams = _NO_STREAMS,
        *,
        keep: float = 0,
        inputs: StudyInputs | None = None,
    ) -> Results:
        """Write to `streams`, and return the results of the first `keep` lists.

        `inputs` take the place of the request's.
        """
        request = replace(self._request, inputs=inputs or self._request.inputs)
        reading, groups = self.read(request.inputs)
        record, totals = self._new_record(request, reading), Totals(self.index)
        writer = RecordWriter(streams.record, record, keep_studies=keep == np.inf)
        columns = request.columns
        _write(streams.table, [format_header(columns)])
        _write(streams.mapping, [MAPPING_HEADER])
        kept: list[Results] = []
        with progress_bar("Scoring", "lists") as advance:
            for number, (lists, scorer) in enumerate(groups):
                analysis = scorer.analysis
                record.backgrounds.append(analysis.describe())
                totals.warn(analysis.notes)
                work = _ChunkWork(
                    scorer, number, columns, keep, bool(streams.table), bool(streams.mapping)
                )
                admitted = map(totals.admit, lists)
                chunks = _chunks(admitted, totals.counts["studies"], request.run.threads)
                for chunk in map_in_order(work, chunks, request.run.threads):
                    _write(streams.table, chunk.rows)
                    _write(streams.mapping, chunk.mappings)
                    kept += chunk.kept
                    for study, warnings in chunk.studies:
                        writer.add_study(study)
                        totals.add(study, warnings)
                    advance(len(chunk.studies))
                if streams.mapping and (own := analysis.background.own_ids()):
                    name = f"(background {number + 1})" if number else "(background)"
                    streams.mapping.write(format_mapping(name, own, analysis.background.index))
        record.warnings = totals.conclude(reading, record.backgrounds)
        record.totals, record.matched_by = dict(totals.counts), dict(totals.matched_by)
        writer.finish()
        return replace(Results.joined(columns, kept), record=record)

    def read(
        self, inputs: StudyInputs
    ) -> tuple[Reading, Iterator[tuple[Iterable[GeneList], ListScorer]]]:
        """How the inputs are understood, and their lists with all that it takes to score them."""
        reading = read_studies(inputs, self._matcher, self._request.settings.statistic)
        covariates, notes = choose_covariates(inputs, reading, self._request.methods, self._matcher)
        if self._request.sources.allow_other_species:
            notes = [*notes, "Genes of another species were allowed, and matched by their symbols."]
        groups = (
            (group.lists, ListScorer(self._analysis(group.background), covariates, inputs))
            for whole in reading.groups
            for group in split_by_rnas(whole, self._matcher)
        )
        return replace(reading, notes=[*reading.notes, *notes]), groups

    def _analysis(self, ids: BackgroundIds) -> Analysis:
        for known, analysis in self._recent:
            if known == ids:
                return analysis
        request = self._request
        background = Background(
            self.index,
            self._matcher,
            ids,
            keep_unknown=request.settings.keep_unannotated,
            allow_other_species=request.sources.allow_other_species,
        )
        analysis = Analysis(background, request.methods, request.settings, self._subset)
        self._recent.append((ids, analysis))
        return analysis

    def _new_record(self, request: Request, reading: Reading) -> RunRecord:
        # The index's provenance has the files that it was made from.
        sources = request.sources.files().keys() - {"index"}
        files = {role: path for role, path in request.files().items() if role not in sources}
        return RunRecord(
            format=RECORD_FORMAT,
            versions={
                "ontosift": __version__,
                "python": platform.python_version(),
                "numpy": np.__version__,
                "numba": numba.__version__,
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
            index=self.index.provenance,
            table=reading.table,
            notes=list(reading.notes),
            gene_numberings=numberings_of(self.index),
            studies=[],
            backgrounds=[],
        )


def _write(stream: IO[bytes] | None, parts: Iterable[bytes]) -> None:
    if stream:
        stream.writelines(parts)


def _chunks(
    gene_lists: Iterator[GeneList], first: int, threads: int
) -> Iterator[tuple[int, list[GeneList]]]:
    """A few lists at a time, with the first one's number in the run."""
    # Chunks start small, so that even a few slow lists are shared between workers.
    done = 0
    while chunk := list(islice(gene_lists, min(_LARGEST_CHUNK, 1 + done // (8 * threads)))):
        yield first + done, chunk
        done += len(chunk)


@dataclass
class _Chunk:
    """What comes back from a worker: a few lists' output, ready to write."""

    rows: list[bytes] = field(default_factory=list)
    mappings: list[bytes] = field(default_factory=list)
    kept: list[Results] = field(default_factory=list)
    studies: list[tuple[StudyRecord, list[str]]] = field(default_factory=list)


@dataclass(frozen=True)
class _ChunkWork:
    scorer: ListScorer
    background_number: int
    columns: Sequence[str]
    keep: float
    with_rows: bool
    with_mappings: bool

    def __call__(self, numbered: tuple[int, Sequence[GeneList]]) -> _Chunk:
        chunk, (first, gene_lists) = _Chunk(), numbered
        for number, outcome in enumerate(self.scorer.score(gene_lists), first):
            parts = list(outcome.results(self.columns))
            if self.with_rows:
                chunk.rows.append(b"".join(map(format_rows, parts)))
            if number < self.keep:
                chunk.kept.append(Results.joined(self.columns, parts))
            if self.with_mappings:
                index = outcome.background.index
                chunk.mappings.append(format_mapping(outcome.name, outcome.genes, index))
            study = outcome.describe(number, self.background_number, self.columns == BRIEF_COLUMNS)
            chunk.studies.append((study, list(_warnings(outcome))))
        return chunk


def _warnings(outcome: Outcome) -> Iterator[str]:
    if all(answer.ranking is None for answer in outcome.answers):
        yield f"{outcome.name} has no gene that can be tested."
    for answer in outcome.answers:
        for warning in answer.warnings:
            yield f"{outcome.name}, {answer.method}, {answer.study.universe.namespace}: {warning}"
