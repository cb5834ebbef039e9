"""A finished run as the report sees it: each study's answer, checked against the index."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ontosift.base.errors import DataError
from ontosift.index.model import Index
from ontosift.reporting.findings import Finding, find_findings, group_rows
from ontosift.results.columns import ResultRow
from ontosift.results.model import Results
from ontosift.results.record import StudyRecord


@dataclass(frozen=True)
class Answer:
    """For one study. `rows` are those of the run's first method, which the findings come from."""

    name: str
    rows: list[ResultRow]
    by_method: dict[str, list[ResultRow]]
    record: StudyRecord | None

    @cached_property
    def findings(self) -> list[Finding]:
        return find_findings(self.rows)

    @cached_property
    def significant(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.significant]

    @cached_property
    def explained(self) -> set[str]:
        enriched = [finding.lead for finding in self.significant if not finding.lead.depleted]
        return {gene for row in enriched for gene in row.genes}

    @cached_property
    def unexplained(self) -> list[str]:
        """The genes in no finding. Without the record's list, those that the table names."""
        genes = (self.record and self.record.used_ids) or {
            gene for rows in self.by_method.values() for row in rows for gene in row.genes
        }
        return sorted({" ".join(gene.split()) for gene in genes} - self.explained)

    @property
    def size(self) -> int:
        """The genes that were tested; without a record, the fewest that there can have been."""
        if self.record:
            return self.record.genes["used"]
        named = len(self.explained) + len(self.unexplained)
        return max([named, *(row.study_size or 0 for row in self.rows)])


class Analysis:
    def __init__(self, results: Results, index: Index) -> None:
        self.rows, self.record, self.index = list(results.rows()), results.record, index
        self.methods = list(dict.fromkeys(row.method for row in self.rows))
        by_study = group_rows(self.rows, "study")
        described = {study.name: study for study in self.record.studies} if self.record else {}
        used = {row.namespace for row in self.rows}
        if self.record:
            strangers = [name for name in by_study if name not in described]
            strangers += [name for name in self.methods if name not in self.record.methods]
            if strangers:
                raise DataError(
                    f"the results have {strangers[0]!r}, but the run record has not; "
                    "give the record of the same run"
                )
            # The first method may have chosen nothing, and so have no row.
            self.methods = list(self.record.methods)
            used.update(*(background.universes for background in self.record.backgrounds))
        self._check_index()
        self.namespaces = [name for name in index.ontology.namespaces if name in used]
        self.answers = []
        for name in described or by_study:
            by_method = group_rows(by_study.get(name, ()), "method")
            own = by_method.get(self.methods[0], [])
            self.answers.append(Answer(name, own, by_method, described.get(name)))

    def _check_index(self) -> None:
        if self.record and _origin(self.index.provenance) != _origin(self.record.index):
            raise DataError(
                "the index was made from other files or filters than the run record's; "
                "give the index that enrich used"
            )
        ontology = self.index.ontology
        for term, namespace in dict.fromkeys((row.term, row.namespace) for row in self.rows):
            if term not in ontology.number_of or namespace not in ontology.namespaces:
                raise DataError(f"the index has no term {term}; give the index that enrich used")

    @cached_property
    def has_probabilities(self) -> bool:
        """Does the first method answer with probabilities rather than p-values?"""
        return any(row.posterior is not None for answer in self.answers for row in answer.rows[:1])

    @cached_property
    def ranked(self) -> bool:
        """Were gene scores tested, with no list of study genes?"""
        if self.record:
            scored = self.record.options.statistic == "ks"
            return scored and not any(answer.size for answer in self.answers)
        return bool(self.rows) and all(row.hits is None for row in self.rows)


def _origin(provenance: Mapping[str, Any]) -> list[object]:
    files = [provenance.get("ontology") or {}, *provenance.get("annotations", ())]
    return [provenance.get("filters"), *(file.get("sha256") for file in files)]
