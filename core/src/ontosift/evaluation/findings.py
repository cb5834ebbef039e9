"""What each method reports for each study: its significant rows of one namespace, best first."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pandas as pd

from ontosift.evaluation.tables import PathOrFrame, Truth, read_chunks, repeat_error
from ontosift.index.ontology import Ontology
from ontosift.results.columns import BRIEF_COLUMNS, GENE_SEPARATOR
from ontosift.results.reading import find_record

_GENE_SEPARATORS = (GENE_SEPARATOR, ";", "/", ",", " ")


class RankedFinding(NamedTuple):
    place: float  # low first
    term: str
    genes: frozenset[str] | None  # None if the table does not name them


@dataclass
class Findings:
    count: int = 0
    first: list[RankedFinding] = field(default_factory=list)


class FindingStore:
    """Keeps the first `kept` findings of each method and study, and counts the others."""

    def __init__(self, truth: Truth, ontology: Ontology, namespace: str, kept: int) -> None:
        self._truth, self._ontology, self._namespace, self._kept = truth, ontology, namespace, kept
        self.by_method: dict[str, dict[str, Findings]] = defaultdict(lambda: defaultdict(Findings))

    def add(self, table: PathOrFrame, label: str) -> None:
        """Take in a table. `label` is the method of rows that name none."""
        studies, methods = set(), set()
        for chunk in read_chunks(table, ("study", "term"), (*BRIEF_COLUMNS, "rank", "genes")):
            rows = self._tidied(chunk)
            studies.update(chunk["study"].unique())
            for (method, study), own in rows.groupby(["method", "study"], observed=True):
                methods.add(method or label)
                if study in self._truth.terms:
                    self._keep(str(method or label), str(study), own[own["significant"]])
        # A table that was cut to its significant rows has none for a study without findings.
        record = find_record(table)
        for entry in record.studies if record else ():
            for each in entry.results:
                run = each.namespace == self._namespace and each.method in (
                    methods or [each.method]
                )
                if run and not each.significant:
                    studies.add(entry.name)
                    self.by_method[each.method].setdefault(entry.name, Findings())
        self._truth.match(table, studies)

    def _tidied(self, chunk: pd.DataFrame) -> pd.DataFrame:
        """The rows of the namespace, with every column that `_keep` reads."""
        ontology, terms = self._ontology, chunk["term"].cat
        homes = [
            ontology.namespaces[ontology.namespace_of[ontology.number_of[term]]]
            if term in ontology.number_of
            else ""
            for term in terms.categories
        ]
        home = np.array(homes, object)[terms.codes]
        home = np.where(home == "", chunk.get("namespace", ""), home)
        # A brief table's rows are in rank order, which need not be that of their scores.
        by_score = "score" in chunk and not set(BRIEF_COLUMNS) <= set(chunk)
        place = chunk.get("rank", -chunk["score"] if by_score else 0.0)
        return chunk.assign(
            method=chunk.get("method", ""),
            significant=(chunk["term"] != "") & chunk.get("significant", True),
            place=pd.Series(place, chunk.index).fillna(np.inf),
        ).iloc[np.flatnonzero((home == self._namespace) | (home == ""))]

    def _keep(self, method: str, study: str, rows: pd.DataFrame) -> None:
        findings = self.by_method[method][study]
        findings.count += len(rows)
        rows = rows.iloc[np.argsort(rows["place"].to_numpy(), kind="stable")[: self._kept]]
        genes = _split(rows["genes"].tolist()) if "genes" in rows else [None] * len(rows)
        for finding in map(RankedFinding, rows["place"], rows["term"], genes):
            if any(finding.term == earlier.term for earlier in findings.first):
                raise repeat_error(method, finding.term, study)
            findings.first.append(finding)
        findings.first = sorted(findings.first, key=lambda each: each.place)[: self._kept]


def _split(cells: list[str]) -> list[frozenset[str] | None]:
    used = (each for each in _GENE_SEPARATORS if any(each in cell for cell in cells))
    separator = next(used, GENE_SEPARATOR)
    return [frozenset(map(str.strip, cell.split(separator))) - {""} or None for cell in cells]
