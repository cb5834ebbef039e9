"""A finished run, put back together from its table, its record and its index."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ontosift.base.errors import DataError
from ontosift.files.opening import StrPath, open_text
from ontosift.index.model import Index
from ontosift.reporting.findings import Finding, Row, find_findings, group_rows
from ontosift.results.record import RECORD_FORMAT

Record = Mapping[str, Any]

_RECORD_KEYS = {"versions", "options", "methods", "index", "studies", "backgrounds"}


def read_record(path: StrPath) -> Record:
    with open_text(path) as stream:
        try:
            record = json.load(stream)
        except ValueError:
            record = None
    complete = isinstance(record, dict) and record.keys() >= _RECORD_KEYS
    if not complete or record.get("format") != RECORD_FORMAT:
        raise DataError(f"{path}: not a run record of ontosift enrich")
    return dict(record)


@dataclass(frozen=True)
class StudyResult:
    """One list. `rows` are those of the run's first method, which the findings come from."""

    name: str
    rows: list[Row]
    by_method: dict[str, list[Row]]
    record: Record  # empty without a run record

    @cached_property
    def findings(self) -> list[Finding]:
        return find_findings(self.rows)

    @cached_property
    def significant(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.significant]

    @cached_property
    def explained(self) -> set[str]:
        enriched = [finding.lead for finding in self.significant if not finding.lead.depleted]
        return {gene for row in enriched for gene in row.gene_list}

    @cached_property
    def unexplained(self) -> list[str]:
        """The genes in no finding. Without the record's list, those that the table names."""
        genes = self.record.get("used_ids") or {
            gene for rows in self.by_method.values() for row in rows for gene in row.gene_list
        }
        return sorted({" ".join(gene.split()) for gene in genes} - self.explained)

    @property
    def size(self) -> int:
        """The genes that were tested; without a record, the fewest that there can have been."""
        if self.record:
            return int(self.record["genes"]["used"])
        named = len(self.explained) + len(self.unexplained)
        return max([named, *(row.study_size or 0 for row in self.rows)])


class Run:
    """Rows by study, checked against the record and the index."""

    def __init__(self, rows: Sequence[Row], record: Record, index: Index) -> None:
        self.rows, self.record, self.index = rows, record, index
        self.methods = list(dict.fromkeys(row.method for row in rows))
        by_study = group_rows(rows, "study")
        described = {study["name"]: study for study in record.get("studies", ())}
        self._check(list(by_study), described)
        if record:
            # The first method may have chosen nothing, and so have no row.
            self.methods = list(record["methods"])
        self.studies = []
        for name in described or by_study:
            by_method = group_rows(by_study.get(name, ()), "method")
            own = by_method.get(self.methods[0], [])
            self.studies.append(StudyResult(name, own, by_method, described.get(name, {})))
        used = {row.namespace for row in rows}
        for background in record.get("backgrounds", ()):
            used.update(background["universes"])
        self.namespaces = [name for name in index.ontology.namespaces if name in used]

    def _check(self, studies: Sequence[str], described: Mapping[str, Record]) -> None:
        if self.record:
            strangers = [name for name in studies if name not in described]
            strangers += [name for name in self.methods if name not in self.record["methods"]]
            if strangers:
                raise DataError(
                    f"the results have {strangers[0]!r}, but the run record has not; "
                    "give the record of the same run"
                )
            ours, theirs = self.index.provenance, self.record["index"]
            if _origin(ours) != _origin(theirs):
                raise DataError(
                    "the index was made from other files or filters than the run record's; "
                    "give the index that enrich used"
                )
        ontology = self.index.ontology
        for term, namespace in dict.fromkeys((row.term, row.namespace) for row in self.rows):
            if term not in ontology.number_of or namespace not in ontology.namespaces:
                raise DataError(f"the index has no term {term}; give the index that enrich used")

    def recorded(self, key: str) -> list[Any]:
        """The record's values for a key: a record merged from several runs has one for each."""
        return [part[key] for part in (self.record, *self.record.get("parts", ())) if key in part]

    @cached_property
    def has_probabilities(self) -> bool:
        """Does the first method answer with probabilities rather than p-values?"""
        if self.record:
            return bool(self.record["methods"][self.methods[0]]["kind"] == "posterior")
        return bool(self.rows) and self.rows[0].posterior is not None

    @cached_property
    def ranked(self) -> bool:
        """Were gene scores tested, with no list of study genes?"""
        if self.record:
            scored = self.record["options"]["statistic"] == "ks"
            return scored and not any(study.size for study in self.studies)
        return bool(self.rows) and all(row.hits is None for row in self.rows)


def _origin(provenance: Record) -> list[object]:
    files = [provenance.get("ontology") or {}, *provenance.get("annotations", ())]
    return [provenance.get("filters"), *(file.get("sha256") for file in files)]
