"""A finished run as the report sees it: each study's answer, checked against the index."""

from __future__ import annotations

import math
from array import array
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from ontosift.base.arrays import Floats, Ints
from ontosift.base.errors import DataError
from ontosift.index.model import Index
from ontosift.reporting.findings import Theme, best_of_namespaces, find_themes, group_rows
from ontosift.reporting.hierarchy import Hierarchy
from ontosift.reporting.wording import file_name, some_of
from ontosift.results.columns import ResultRow
from ontosift.results.details import unpack_details
from ontosift.results.model import Results, as_gene

# Up to these counts, studies are shown in full; are compared, and kept in memory; are listed.
FEW_STUDIES, KEPT_STUDIES, LISTED_STUDIES = 3, 60, 250
UNNAMED_EFFECT = "effect"


class Gene(NamedTuple):
    symbol: str
    id: str  # as the user spelled it
    change: float | None  # log2 of the fold change
    label: str  # the symbol, and the id too if the symbol is another species'


class ReportedRun:
    """`methods` and `studies` leave out what was filtered out of the table."""

    def __init__(self, results: Results, index: Index) -> None:
        self.results, self.record, self.index = results, results.record, index
        self.hierarchy = Hierarchy(index)
        self.details = unpack_details(self.record, index) if self.record else {}
        self.provenance = self.record.index if self.record else index.provenance
        # Gene sets may have been given beside the index, which then lacks them.
        self.collections = {each["namespace"]: each for each in self.provenance.get("sets", ())}
        self._check_index()
        self.row_numbers: dict[str, array[int]] = {}
        for number, study in enumerate(results.values("study")):
            self.row_numbers.setdefault(study, array("i")).append(number)
        self.described = {each.name: each for each in self.record.studies} if self.record else {}
        self.answer = lru_cache(KEPT_STUDIES)(partial(StudyAnswer, self))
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
        self.jobs = self.record.jobs if self.record else []
        self.has_orthologs = any("orthologs" in job.inputs for job in self.jobs)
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

    def answers(self, most: int | None = None, method: str = "") -> Iterator[StudyAnswer]:
        """By default the first method's."""
        return (self.answer(name, method or self.methods[0]) for name in self.studies[:most])

    def answers_of_every_method(self) -> Iterator[StudyAnswer]:
        return (self.answer(name, method) for name in self.studies for method in self.methods)

    def knows(self, namespace: str) -> bool:
        return namespace in self.index.ontology.namespaces

    def term_genes(self, row: ResultRow) -> Ints:
        return self.hierarchy.genes(row.namespace, row.term)


class StudyAnswer:
    """One method's, for one study."""

    def __init__(self, run: ReportedRun, name: str, method: str) -> None:
        self.run, self.name, self.method = run, name, method
        self.record, self.details = run.described.get(name), run.details.get(name)
        self.every_row = list(run.results.take(run.row_numbers.get(name, [])).rows())
        groups = group_rows((row for row in self.every_row if row.method == method), "namespace")
        self.rows = [row for namespace in run.namespaces for row in groups.get(namespace, ())]
        self.findings = [row for row in self.rows if row.significant]
        results = self.record.results if self.record else []
        self.recorded = {each.namespace: each for each in results if each.method == method}
        self.vetoed = sum(each.vetoed for each in self.recorded.values())
        # Was a ranking tested, rather than a list?
        without_hits = bool(self.rows) and all(row.hits is None for row in self.rows)
        self.ranked = without_hits or any(each.ranked for each in self.recorded.values())
        # The genes of a list that were tested, if that is known.
        self.size = self.record.genes["used"] if self.record and not self.ranked else None
        self._rankings: dict[str, Ints] = {}

    @cached_property
    def themes(self) -> list[Theme]:
        return find_themes(self.rows)

    def best(self, most: int) -> tuple[list[ResultRow], str]:
        """Every finding if they fit, or else the best that have a line; and words for that."""
        rows, count = self.findings, len(self.findings)
        if count > most:
            rows = best_of_namespaces([theme.lead for theme in self.themes], most)
        distinct = ", without those on the same genes" if len(self.themes) < count > most else ""
        return rows, f"{some_of(len(rows), count)}{distinct}."

    def titled(self, title: str) -> str:
        return f"{self.name}: {title}" if len(self.run.studies) > 1 else title

    def figure_name(self, kind: str, *more: str) -> str:
        """Among several studies it has this one's name, and a number if only case sets it apart."""
        studies, own = self.run.studies, self.name
        if [file_name(each).lower() for each in studies].count(file_name(own).lower()) > 1:
            own = f"{studies.index(own) + 1} {own}"
        return "-".join([kind, file_name(own), *more] if len(studies) > 1 else [kind, *more])

    @property
    def effect(self) -> str:
        """What the column `effect` measures, where it takes the place of the fold enrichment."""
        record = self.run.record
        title = record.methods[self.method].effect if record else ""
        if any(row.effect_alone for row in self.rows[:1]):
            return title or UNNAMED_EFFECT
        return title if self.ranked else ""

    @cached_property
    def _changes(self) -> dict[str, float]:
        """The log2 fold changes that are known, by id or, if the record has all, by symbol."""
        if (details := self.details) is None or details.fold_changes is None:
            return {}
        names, changes = list(map(as_gene, details.ids)), details.fold_changes
        if details.ranked_changes is not None:
            names += self.run.index.genes
            changes = np.append(changes, details.ranked_changes)
        pairs = zip(names, changes.round(4).tolist(), strict=False)
        return {name: change for name, change in pairs if math.isfinite(change)}

    def genes_of(self, row: ResultRow) -> list[Gene]:
        """The largest change first."""
        genes, by_symbol = [], self.details and self.details.ranked_changes is not None
        for id_, symbol in zip(row.genes, row.symbols, strict=False):
            is_foreign = self.run.has_orthologs and id_.upper() != symbol.upper()
            label = f"{symbol} ({id_})" if is_foreign else symbol
            genes.append(Gene(symbol, id_, self._changes.get(symbol if by_symbol else id_), label))
        return sorted(genes, key=lambda gene: -abs(gene.change or 0))

    @property
    def explained(self) -> int:
        """How many of the study's genes its findings hold."""
        genes = {gene for row in self.findings if not row.depleted for gene in row.genes}
        # A table of format 2 also names genes that just missed the cutoff.
        if self.record and self.record.used_ids:
            genes &= {as_gene(id_) for id_ in self.record.used_ids}
        return len(genes)

    def ranking(self, namespace: str) -> Ints:
        """The genes that the method ranked, in their order; none if the record lacks them."""
        if self.details is None or self.details.signed is None or not self.run.knows(namespace):
            return np.empty(0, np.int32)
        if namespace not in self._rankings:
            genes, scores = self.run.hierarchy.genes(namespace), self.details.signed
            counted = (row.background_size for row in self.rows if row.namespace == namespace)
            if next(counted, 0) > self.details.background[genes].sum():  # unannotated ones too
                genes = np.arange(len(scores), dtype=np.int32)
            # Ties are scattered: in the index's order, a family of genes would seem to gather.
            genes = np.random.default_rng(0).permutation(genes[~np.isnan(scores[genes])])
            self._rankings[namespace] = genes[np.argsort(-scores[genes], kind="stable")]
        return self._rankings[namespace]

    @property
    def ranking_order(self) -> str:
        orders = {"up": "from most up to most down", "down": "from most down to most up"}
        return orders.get(self.record.direction if self.record else "", "from first to last")

    def term_places(self, row: ResultRow) -> Floats:
        """Where the term's genes lie in the ranking, from 0 to 1."""
        if not len(order := self.ranking(row.namespace)):
            return np.empty(0)
        return (np.flatnonzero(np.isin(order, self.run.term_genes(row))) + 0.5) / len(order)


def _origin(provenance: Mapping[str, Any]) -> list[object]:
    files = [provenance.get("ontology") or {}, *provenance.get("annotations", ())]
    return [provenance.get("filters"), *(file.get("sha256") for file in files)]
