"""The enrich stage: groups of lists go in; the results table and the run record come out."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import IO, Any

from ontosift.base.arrays import Mask
from ontosift.base.errors import DataError, UsageError
from ontosift.base.limits import LISTS_IN_DETAIL
from ontosift.base.progress import progress_bar
from ontosift.base.workers import map_in_order
from ontosift.enrichment.engine import Analysis
from ontosift.files.opening import StrPath
from ontosift.index.matching import GeneMatcher
from ontosift.index.model import Index
from ontosift.index.subsets import subset_mask
from ontosift.results.columns import header_line
from ontosift.results.mapping import MAPPING_HEADER, format_mapping
from ontosift.results.record import (
    RecordWriter,
    describe_background,
    describe_run,
    describe_study,
    to_json,
)
from ontosift.results.result_rows import format_rows
from ontosift.scoring.hookspec import Method
from ontosift.scoring.settings import Settings
from ontosift.studies.background import case_warning, check_known, describe_counts
from ontosift.studies.gene_lists import GeneList, ListGroup, Reading, settled

log = logging.getLogger("ontosift")

_LARGEST_CHUNK = 32
_WARNINGS_SHOWN = 10


@dataclass
class _Chunk:
    """What comes back from a worker: a few lists' output, ready to write."""

    rows: list[bytes] = field(default_factory=list)
    mappings: list[bytes] = field(default_factory=list)
    studies: list[str] = field(default_factory=list)
    totals: Counter[str] = field(default_factory=Counter)
    matched_by: Counter[str] = field(default_factory=Counter)
    examples: dict[str, list[str]] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _ChunkWork:
    analysis: Analysis
    background_number: int
    brief: bool
    mapped: bool

    def __call__(self, numbered: tuple[int, Sequence[GeneList]]) -> _Chunk:
        chunk, (first, gene_lists) = _Chunk(), numbered
        for number, outcome in enumerate(self.analysis.run(gene_lists), first):
            with_ids = number < LISTS_IN_DETAIL and not self.brief
            study = describe_study(outcome, self.background_number, with_ids)
            chunk.rows.append(format_rows(outcome, self.brief))
            if self.mapped:
                index = self.analysis.background.index
                chunk.mappings.append(format_mapping(outcome.name, outcome.genes, index))
            chunk.studies.append(to_json(study))
            chunk.totals.update(study["genes"])
            chunk.matched_by.update(study["matched_by"])
            chunk.examples = study["examples"] | chunk.examples
            chunk.totals["studies"] += 1
            chunk.totals["significant"] += sum(each["significant"] for each in study["results"])
            if all(block.ranking is None for block in outcome.blocks):
                chunk.warnings.append(f"{outcome.name} has no gene that can be tested.")
            for block in outcome.blocks:
                place = f"{outcome.name}, {block.method}, {block.study.universe.namespace}"
                chunk.warnings += [f"{place}: {warning}" for warning in block.warnings]
        return chunk


class Enrichment:
    """One run. `inputs` names the files, by their role, whose checksums the record keeps.

    `after` is an earlier run of the same index, methods and settings. If its last background is
    this run's first, the universes are not built again.
    """

    def __init__(
        self,
        index: Index,
        methods: Mapping[str, Method],
        settings: Settings,
        *,
        brief: bool = False,
        threads: int = 1,
        inputs: Mapping[str, StrPath] | None = None,
        after: "Enrichment | None" = None,
    ) -> None:
        if threads < 1:
            raise UsageError("--threads must be 1 or more")
        self._index, self._methods = index, methods
        self._settings = replace(settings, top="all") if brief else settings
        self._brief, self._threads, self._inputs = brief, threads, inputs or {}
        self._matcher: GeneMatcher = after._matcher if after else GeneMatcher(index)
        self._last: tuple[Sequence[str], Analysis] | None = after._last if after else None
        self._names: set[str] = set()
        self._example_ids: Sequence[str] = ()
        self._totals: Counter[str] = Counter()
        self._matched_by: Counter[str] = Counter()
        self._examples: dict[str, list[str]] = {}
        self._warning_count = 0

    def write(
        self,
        groups: Iterable[ListGroup],
        results: IO[bytes],
        record: IO[bytes],
        mapping: IO[bytes] | None = None,
    ) -> None:
        run = describe_run(self._index, self._methods, self._settings, self._inputs)
        reading = settled(groups, self._matcher, self._settings.statistic)
        subset = subset_mask(self._index.ontology, self._settings.subset)
        writer = RecordWriter(record, {**run, **reading.record})
        results.write(header_line(self._brief))
        if mapping:
            mapping.write(MAPPING_HEADER)
        backgrounds: list[dict[str, Any]] = []
        with progress_bar("Scoring", "lists") as advance:
            for number, group in enumerate(reading.groups):
                analysis = self._analysis(group, subset)
                backgrounds.append(describe_background(analysis))
                work = _ChunkWork(analysis, number, self._brief, bool(mapping))
                for chunk in map_in_order(work, self._chunks(group.lists), self._threads):
                    results.writelines(chunk.rows)
                    if mapping:
                        mapping.writelines(chunk.mappings)
                    for study in chunk.studies:
                        writer.add_study(study)
                    self._note(chunk)
                    advance(len(chunk.rows))
                if mapping and (own := analysis.background.own_ids()):
                    name = f"(background {number + 1})" if number else "(background)"
                    mapping.write(format_mapping(name, own, analysis.background.index))
        warnings = self._conclude(reading, backgrounds)
        totals = {"totals": self._totals, "matched_by": self._matched_by, "warnings": warnings}
        writer.finish({"backgrounds": backgrounds, **totals})

    def _analysis(self, group: ListGroup, subset: Mask | None) -> Analysis:
        if self._last is None or self._last[0] != group.background:
            analysis = Analysis(
                self._index, self._matcher, group.background, self._methods, self._settings, subset
            )
            self._last = group.background, analysis
        return self._last[1]

    def _chunks(self, gene_lists: Iterable[GeneList]) -> Iterator[tuple[int, list[GeneList]]]:
        # Chunks start small, so that even a few slow lists are shared between workers.
        named = map(self._checked_name, gene_lists)
        done = 0
        while chunk := list(islice(named, min(_LARGEST_CHUNK, 1 + done // (8 * self._threads)))):
            yield done, chunk
            done += len(chunk)

    def _checked_name(self, gene_list: GeneList) -> GeneList:
        name = " ".join(gene_list.name.encode(errors="replace").decode().split())
        if not name or name in self._names:
            problem = f"two lists are named {name!r}" if name else "a list has no name"
            raise DataError(f"{problem}; give each list a name of its own")
        self._names.add(name)
        self._example_ids = self._example_ids or gene_list.ids[:3]
        return gene_list if name == gene_list.name else replace(gene_list, name=name)

    def _note(self, chunk: _Chunk) -> None:
        self._totals.update(chunk.totals)
        self._matched_by.update(chunk.matched_by)
        self._examples = chunk.examples | self._examples
        for warning in chunk.warnings[: max(0, _WARNINGS_SHOWN - self._warning_count)]:
            log.warning(warning)
        self._warning_count += len(chunk.warnings)

    def _conclude(self, reading: Reading, backgrounds: Sequence[dict[str, Any]]) -> list[str]:
        """Tell the totals, and return the warnings that bear on the whole run."""
        totals = self._totals
        what = "the study" if totals["studies"] == 1 else "the lists"
        known = totals["ids"] - totals["unknown"] - totals["spreadsheet_damage"]
        # A table's few chosen genes may all be unknown, when its tested genes have been checked.
        if reading.record.get("table", {}).get("background") != "tested genes":
            check_known(self._index, what, known, totals["ids"], self._example_ids)
        if self._warning_count > _WARNINGS_SHOWN:
            log.warning(f"{self._warning_count - _WARNINGS_SHOWN:,} more warnings are not shown.")
        for note in reading.notes:
            log.info(note)
        given = [each for each in backgrounds if "status" in each]
        for each in given[:1]:
            which = "the background" if len(backgrounds) == 1 else "the first background"
            told = describe_counts(each["status"], each["matched_by"], each["examples"])
            log.info(f"Genes of {which}: {told}.")
        if totals["ids"]:
            told = describe_counts(totals, self._matched_by, self._examples)
            log.info(f"Genes of {what}: {told}.")
        log.info(f"Significant rows: {totals['significant']:,}.")
        ways = [self._matched_by, *(Counter(each["matched_by"]) for each in given)]
        warnings = list(filter(None, (case_warning(self._index, each) for each in ways)))[:1]
        for warning in warnings:
            log.warning(warning)
        return warnings
