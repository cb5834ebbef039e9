"""The plain enrichment of each finding in every study, whether or not a method chose it there."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ontosift.reporting.findings import group_rows, term_key
from ontosift.reporting.run import KEPT_STUDIES, ReportedRun, StudyAnswer
from ontosift.results.columns import ResultRow
from ontosift.scoring.classic_tests import fisher_each, log_factorials
from ontosift.scoring.settings import Settings

_MOST_CELLS = 20_000


class Cell(NamedTuple):
    """One term in one study. A ranking has no hits, and its `fold` is its shift in rank."""

    hits: int | None
    size: int
    fold: float
    log10_p: float
    information: float  # the hits that chance would give, or 1 over the variance of the shift
    finding: ResultRow | None = None

    @property
    def effect(self) -> float:
        return self.fold if self.hits is None else math.log2(max(self.fold, 1 / 16))

    @property
    def strength(self) -> float:
        """A ranking's test is two-sided, so genes that trail have a negative one."""
        return math.copysign(self.log10_p, self.fold)

    def p_of_exceeding(self, other: "Cell") -> float:
        """The chance of so large a lead, if the term were enriched alike in both studies."""
        if self.hits is None or other.hits is None:
            variance = 1 / self.information + 1 / other.information
            return math.erfc((self.fold - other.fold) / math.sqrt(2 * variance)) / 2
        # The hits of both would fall to each as their expected numbers do.
        share = self.information / (self.information + other.information)
        both = self.hits + other.hits
        own, factorials = np.arange(self.hits, both + 1), log_factorials(both)
        ways = factorials[both] - factorials[own] - factorials[both - own]
        return float(np.exp(ways + own * math.log(share) + (both - own) * math.log1p(-share)).sum())


_Measured = Iterator[tuple[ResultRow, Cell]]


class Comparison:
    """Of the first studies, and of as many terms as fit: every study's best, then its second..."""

    def __init__(self, run: ReportedRun) -> None:
        self.studies, self.ranked = run.studies[:KEPT_STUDIES], False
        turns: list[tuple[float, ResultRow]] = []
        for answer in run.answers(KEPT_STUDIES):
            # The first findings of themes take their turns before the others.
            for number, theme in enumerate(answer.themes):
                turns += ((number + 1000 * n, row) for n, row in enumerate(theme.findings))
            self.ranked |= answer.ranked
        leads: dict[tuple[str, str], ResultRow] = {}
        for _, row in sorted(turns, key=lambda each: (each[0], each[1].log10_p)):
            leads.setdefault(term_key(row), row)
        self.finding_count = len(leads)
        self.terms = list(leads.values())[: _MOST_CELLS // len(self.studies)]
        self._namespaces = run.namespaces
        self._cells: dict[tuple[str, str], dict[str, Cell]] = {key: {} for key in leads}
        for answer in run.answers(KEPT_STUDIES):
            found = {term_key(row): row for row in answer.findings}
            for rows in group_rows(self.terms, "namespace").values():
                for row, cell in (_in_ranking if answer.ranked else _in_list)(answer, rows):
                    key = term_key(row)
                    self._cells[key][answer.name] = cell._replace(finding=found.get(key))
        alpha = run.record.options.alpha if run.record else Settings.alpha
        self.cutoff = alpha / max(1, len(self.terms))  # Bonferroni's

    def cells(self, row: ResultRow) -> dict[str, Cell]:
        """By study, but for those of which the saved results cannot tell."""
        return self._cells.get(term_key(row), {})

    def is_enriched(self, cell: Cell) -> bool:
        return bool(cell.finding) or cell.strength >= -math.log10(self.cutoff)

    def enriched_in(self, row: ResultRow) -> dict[str, Cell]:
        return {study: cell for study, cell in self.cells(row).items() if self.is_enriched(cell)}

    def particular(self, row: ResultRow) -> str:
        """The study, if any, in which the term is significantly more enriched than in the next."""
        cells = {study: cell for study, cell in self.cells(row).items() if cell.information}
        order = sorted(cells, key=lambda each: (-cells[each].strength, -cells[each].information))
        if len(order) < 2 or len(self.cells(row)) < len(self.studies):
            return ""
        best, second, *rest = map(cells.__getitem__, order)
        rivals = [second, *filter(self.is_enriched, rest)]
        # Two-sided, since the data chose which study is the best.
        differs = all(2 * best.p_of_exceeding(each) <= self.cutoff for each in rivals)
        return order[0] if differs and self.is_enriched(best) else ""

    def arranged_terms(self, most: int | None = None) -> list[ResultRow]:
        """The best terms, by namespace, and there by the study in which each is strongest."""

        def place(row: ResultRow) -> tuple[int, int, int]:
            cells = self.cells(row)
            best = max(cells, key=lambda study: cells[study].strength, default=row.study)
            return self._namespaces.index(row.namespace), -side_of(best), self.studies.index(best)

        return sorted(self.terms[:most], key=place)


def side_of(study: str) -> int:
    """1 for a table's raised genes, -1 for its lowered ones, and 0 for any other list."""
    return study.endswith(".up") - study.endswith(".down")


def _in_list(answer: StudyAnswer, terms: Sequence[ResultRow]) -> _Measured:
    """By Fisher's test. Without the study's genes, only terms that have a row there can be told."""
    run, details, namespace = answer.run, answer.details, terms[0].namespace
    if details and namespace in answer.recorded and run.knows(namespace):
        assert answer.record and run.record
        chosen = np.isin(np.arange(len(details.background)), details.genes)
        members = map(run.term_genes, terms)
        counts = [(int(chosen[own].sum()), int(details.background[own].sum())) for own in members]
        study_size = answer.recorded[namespace].study_size
        total = run.record.backgrounds[answer.record.background].universes[namespace].genes
    else:
        wanted = set(map(term_key, terms))
        terms = [row for row in answer.every_row if term_key(row) in wanted and row.study_size]
        if not terms:
            return
        counts = [(row.hits or 0, row.term_size) for row in terms]
        study_size, total = terms[0].study_size or 0, terms[0].background_size
    all_hits, sizes = np.array(counts, np.int32).T
    tests = fisher_each(all_hits, sizes, study_size, total, log_factorials(total)) / math.log(10)
    for row, (hits, size), log10_p in zip(terms, counts, tests.tolist(), strict=True):
        expected = size * study_size / total
        yield row, Cell(hits, size, hits / expected if expected else 1, log10_p, expected)


def _in_ranking(answer: StudyAnswer, terms: Sequence[ResultRow]) -> _Measured:
    """By the rank-sum test. The shift is 1 if the term's genes lead, and -1 if they trail."""
    if not (total := len(answer.ranking(terms[0].namespace))):
        return
    for row in terms:
        size = len(own := answer.term_places(row))
        others = (total - size) / total
        information = 3 * size * others
        shift = (1 - 2 * float(own.mean())) / others if information else 0
        p = math.erfc(abs(shift) * math.sqrt(information / 2))
        yield row, Cell(None, size, shift, math.log10(max(p, 1e-300)), information)
