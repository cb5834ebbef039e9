"""A finished run as the report sees it: each study's answer, checked against the index."""

from __future__ import annotations

import math
from array import array
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import zip_longest
from typing import Any

import numpy as np

from ontosift.base.arrays import Floats, Ints
from ontosift.base.errors import DataError
from ontosift.index.model import Index
from ontosift.reporting.content import Gene
from ontosift.reporting.findings import Theme, find_themes, group_rows
from ontosift.reporting.hierarchy import Hierarchy
from ontosift.results.columns import ResultRow
from ontosift.results.details import StudyGenes, unpack_details
from ontosift.results.model import Results, as_gene
from ontosift.results.record import AnswerRecord, StudyRecord

# Up to these counts, studies are shown in full; are compared, and kept in memory; are listed.
FEW_STUDIES, KEPT_STUDIES, LISTED_STUDIES = 3, 60, 250
UNNAMED_EFFECT = "effect"


class ReportedRun:
    """`methods` and `studies` leave out what was filtered out of the table."""

    def __init__(self, results: Results, index: Index) -> None:
        self.results, self.record, self.index = results, results.record, index
        self.provenance = self.record.index if self.record else index.provenance
        # Gene sets may have been given beside the index, which then lacks them.
        self.collections = {each["namespace"]: each for each in self.provenance.get("sets", ())}
        self._check_index()
        self.row_numbers: dict[str, array[int]] = {}
        for number, study in enumerate(results.values("study")):
            self.row_numbers.setdefault(study, array("i")).append(number)
        self.described = {each.name: each for each in self.record.studies} if self.record else {}
        self._kept: dict[str, StudyAnswer] = {}
        self.methods = list(dict.fromkeys(results.values("method")))
        self.studies = list(self.row_numbers)
        namespaces = set(results.values("namespace"))
        self.recorded = [answer for each in self.described.values() for answer in each.results]
        significant = sum(each.significant for each in self.recorded)
        self.filtered_out = significant - sum(results.values("significant"))
        if self.record and (self.filtered_out <= 0 or not results.row_count):
            # What found nothing may have no row.
            self.methods, self.studies = list(self.record.methods), list(self.described)
            namespaces = {answer.namespace for answer in self.recorded}
        known = dict.fromkeys([*index.ontology.namespaces, *self.collections])
        self.namespaces = [name for name in known if name in namespaces]
        self.is_small = len(self.studies) <= FEW_STUDIES
        only_sets = bool(namespaces) and namespaces <= self.collections.keys()
        self.leaves_out_ontology = only_sets and bool(self.provenance.get("annotations"))

    def _check_index(self) -> None:
        if _origin(self.index.provenance) != _origin(self.provenance):
            raise DataError(
                "the index was made from other files or filters than the run record's; "
                "give the index that enrich used"
            )
        ontology = self.index.ontology
        terms, namespaces = self.results.values("term"), self.results.values("namespace")
        for term, namespace in dict.fromkeys(zip(terms, namespaces, strict=True)):
            known = term in ontology.number_of and namespace in ontology.namespaces
            if not known and namespace not in self.collections:
                raise DataError(f"the index has no term {term}; give the index that enrich used")

    def answers(self, most: int | None = None) -> Iterator[StudyAnswer]:
        for name in self.studies[:most]:
            answer = self._kept.get(name) or StudyAnswer(self, name, self.methods[0])
            if len(self.studies) <= KEPT_STUDIES:
                self._kept[name] = answer
            yield answer

    def answers_of_every_method(self) -> Iterator[StudyAnswer]:
        for answer in self.answers():
            yield answer
            yield from (replace(answer, method=method) for method in self.methods[1:])

    @cached_property
    def hierarchy(self) -> Hierarchy:
        return Hierarchy(self.index)

    @cached_property
    def details(self) -> dict[str, StudyGenes]:
        return unpack_details(self.record, self.index) if self.record else {}

    def knows(self, namespace: str) -> bool:
        return namespace in self.index.ontology.namespaces

    def term_genes(self, row: ResultRow) -> Ints:
        return self.hierarchy.genes(row.namespace, row.term)


@dataclass(frozen=True, eq=False)
class StudyAnswer:
    """One method's, for one study."""

    run: ReportedRun
    name: str
    method: str
    _places: dict[str, Floats] = field(default_factory=dict, init=False)

    @property
    def record(self) -> StudyRecord | None:
        return self.run.described.get(self.name)

    @cached_property
    def every_row(self) -> list[ResultRow]:
        return list(self.run.results.take(self.run.row_numbers.get(self.name, [])).rows())

    @cached_property
    def rows(self) -> list[ResultRow]:
        own = (row for row in self.every_row if row.method == self.method)
        groups = group_rows(own, "namespace")
        return [row for namespace in self.run.namespaces for row in groups.get(namespace, ())]

    @cached_property
    def findings(self) -> list[ResultRow]:
        return [row for row in self.rows if row.significant]

    @cached_property
    def themes(self) -> list[Theme]:
        return [theme for theme in find_themes(self.rows) if theme.lead.significant]

    @cached_property
    def recorded(self) -> dict[str, AnswerRecord]:
        """By namespace."""
        results = self.record.results if self.record else []
        return {each.namespace: each for each in results if each.method == self.method}

    @property
    def vetoed(self) -> int:
        return sum(each.vetoed for each in self.recorded.values())

    @property
    def filtered_out(self) -> int:
        return max(0, sum(each.significant for each in self.recorded.values()) - len(self.findings))

    @cached_property
    def ranked(self) -> bool:
        """Was a ranking tested, rather than a list?"""
        by_rows = bool(self.rows) and all(row.hits is None for row in self.rows)
        return by_rows or any(each.ranked for each in self.recorded.values())

    @property
    def effect(self) -> str:
        """What the column `effect` measures, where it takes the place of the fold enrichment."""
        record = self.run.record
        title = record.methods[self.method].effect if record else ""
        if any(row.effect_alone for row in self.rows[:1]):
            return title or UNNAMED_EFFECT
        return title if self.ranked else ""

    @property
    def details(self) -> StudyGenes | None:
        return self.run.details.get(self.name)

    @cached_property
    def _known_genes(self) -> dict[str, Gene]:
        """The tested genes that can be named, by the user's ids."""
        ids = [as_gene(each) for each in (self.record and self.record.used_ids) or ()]
        if (details := self.details) is None:
            return {name: Gene(name, name) for name in ids}
        symbols = [self.run.index.genes[n] if n >= 0 else "" for n in details.genes.tolist()]
        folds = [] if details.fold_changes is None else details.fold_changes.round(4).tolist()
        changes = [change if math.isfinite(change) else None for change in folds]
        genes = zip_longest(symbols, ids, changes)
        return {id_: Gene(symbol or id_, id_, change) for symbol, id_, change in genes}

    def genes_of(self, rows: Sequence[ResultRow]) -> list[Gene]:
        """The largest change first."""
        symbols = {id_: s for row in rows for id_, s in zip(row.genes, row.symbols, strict=False)}
        known = self._known_genes
        changes = {id_: known[id_].change for id_ in symbols if id_ in known}
        genes = (Gene(symbol, id_, changes.get(id_)) for id_, symbol in symbols.items())
        return sorted(genes, key=lambda gene: (gene.id not in known, -abs(gene.change or 0)))

    @cached_property
    def explained(self) -> set[str]:
        """The study's genes that its findings hold."""
        genes = {gene for row in self.findings if not row.depleted for gene in row.genes}
        return genes.intersection(self._known_genes or genes)

    @cached_property
    def unexplained_genes(self) -> list[Gene]:
        """Without the record's list of genes, only those that the table names."""
        genes = self._known_genes.values() or self.genes_of(self.every_row)
        left = (gene for gene in genes if gene.id not in self.explained)
        return sorted(left, key=lambda gene: (-abs(gene.change or 0), gene.symbol))

    @property
    def size(self) -> int:
        """The genes that were tested; without a record, the fewest that there can have been."""
        if self.record:
            return self.record.genes["used"]
        named = len({gene for row in self.every_row for gene in row.genes})
        return max([named, *(row.study_size or 0 for row in self.rows)])

    def places(self, namespace: str) -> Floats | None:
        """Each gene's place among those that the method ranked, from 0 to 1, or NaN."""
        if self.details is None or self.details.signed is None or not self.run.knows(namespace):
            return None
        if namespace not in self._places:
            genes = self.run.hierarchy.genes(namespace)
            counted = (row.background_size for row in self.rows if row.namespace == namespace)
            if next(counted, 0) > self.details.background[genes].sum():  # unannotated ones too
                genes = np.arange(len(self.details.signed), dtype=np.int32)
            genes = genes[~np.isnan(self.details.signed[genes])]
            # Ties are scattered: in the index's order, a family of genes would seem to gather.
            scattered = np.random.default_rng(0).permutation(genes)
            order = scattered[np.argsort(-self.details.signed[scattered], kind="stable")]
            self._places[namespace] = np.full(len(self.details.signed), np.nan)
            self._places[namespace][order] = (np.arange(len(order)) + 0.5) / len(order)
        return self._places[namespace]

    @property
    def ranking_order(self) -> str:
        orders = {"up": "from most up to most down", "down": "from most down to most up"}
        return orders.get(self.record.direction if self.record else "", "from first to last")

    def term_places(self, row: ResultRow) -> Floats:
        """The places of those of the term's genes that were ranked."""
        places = self.places(row.namespace)
        own = np.empty(0) if places is None else places[self.run.term_genes(row)]
        return own[~np.isnan(own)]


def _origin(provenance: Mapping[str, Any]) -> list[object]:
    files = [provenance.get("ontology") or {}, *provenance.get("annotations", ())]
    return [provenance.get("filters"), *(file.get("sha256") for file in files)]
