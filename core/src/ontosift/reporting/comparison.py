"""The plain enrichment of each finding in every study, whether or not a method chose it there."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from ontosift.base.arrays import Floats, read_only
from ontosift.reporting import wording
from ontosift.reporting.findings import group_rows
from ontosift.reporting.run import KEPT_STUDIES, ReportedRun, StudyAnswer
from ontosift.results.columns import ResultRow
from ontosift.scoring.kernels.stats import fisher_log_p, log_factorials
from ontosift.scoring.settings import Settings

_MOST_CELLS = 20_000


class Cell(NamedTuple):
    """One term in one study. A ranking has no hits, and its `fold` is its shift in rank."""

    hits: int | None
    size: int
    fold: float
    log10_p: float
    is_finding: bool = False

    @property
    def effect(self) -> float:
        return self.fold if self.hits is None else math.log2(max(self.fold, 1 / 16))

    @property
    def amount(self) -> str:
        return f"{self.fold:+.2f}" if self.hits is None else wording.times(self.fold)

    @property
    def description(self) -> str:
        genes = wording.share(self.hits, self.size)
        return f"{genes} genes, {self.amount}, p = {wording.from_log10(self.log10_p)}"


class Comparison:
    """Of the first studies, and of as many terms as fit: every study's best, then its second..."""

    def __init__(self, run: ReportedRun) -> None:
        self.studies, self.ranked = run.studies[:KEPT_STUDIES], False
        turns: list[tuple[float, ResultRow]] = []
        for answer in run.answers(KEPT_STUDIES):
            turns += _by_turns(answer)
            self.ranked |= answer.ranked
        leads: dict[str, ResultRow] = {}
        for _, row in sorted(turns, key=lambda each: (each[0], each[1].log10_p)):
            leads.setdefault(row.term, row)
        self.finding_count = len(leads)
        self.terms = list(leads.values())[: _MOST_CELLS // len(self.studies)]
        self._namespaces = run.namespaces
        self._cells = {each.name: _measure(each, self.terms) for each in run.answers(KEPT_STUDIES)}
        alpha = run.record.options.alpha if run.record else Settings.alpha
        self.cutoff = alpha / max(1, len(self.terms))  # Bonferroni's

    def cell(self, study: str, term: str) -> Cell | None:
        """None if the saved results cannot tell."""
        return self._cells.get(study, {}).get(term)

    def is_enriched(self, cell: Cell) -> bool:
        clear = cell.log10_p <= math.log10(self.cutoff) and (cell.effect > 0 or self.ranked)
        return cell.is_finding or clear

    def enriched_in(self, term: str) -> list[str]:
        cells = ((study, self.cell(study, term)) for study in self.clustered_studies)
        return [study for study, cell in cells if cell and self.is_enriched(cell)]

    @cached_property
    def strong_effect(self) -> float:
        """One that nine in ten findings stay under."""
        cells = (cell for own in self._cells.values() for cell in own.values())
        return float(
            np.quantile([abs(cell.effect) for cell in cells if cell.is_finding] or [0], 0.9)
        )

    @property
    def complete(self) -> bool:
        return all(len(cells) == len(self.terms) for cells in self._cells.values())

    def _strengths(self, terms: Sequence[ResultRow], studies: Sequence[str]) -> Floats:
        cells = [[self.cell(study, row.term) for study in studies] for row in terms]
        return np.array(
            [
                [math.copysign(abs(c.log10_p) ** 0.5, c.effect) if c else 0 for c in line]
                for line in cells
            ]
        )

    @cached_property
    def clustered_studies(self) -> list[str]:
        if len(self.studies) < 3 or not self.terms:
            return self.studies
        from scipy.cluster.hierarchy import leaves_list, linkage

        profiles = self._strengths(self.terms, self.studies).T.clip(0)
        profiles /= np.linalg.norm(profiles, axis=1, keepdims=True) + 1e-9
        order = leaves_list(linkage(profiles, "average", optimal_ordering=True))
        return [self.studies[number] for number in order]

    def clustered_terms(self, most: int | None = None) -> list[ResultRow]:
        """The best terms, by namespace, and there under the study in which each is strongest."""
        terms = self.terms[:most]
        strengths = self._strengths(terms, self.clustered_studies).clip(0) + 1e-9
        middles = strengths**2 @ np.arange(len(self.studies)) / (strengths**2).sum(axis=1)
        places = [self._namespaces.index(row.namespace) for row in terms]
        return [terms[n] for n in np.lexsort((middles, strengths.argmax(axis=1), places))]


def _by_turns(answer: StudyAnswer) -> Iterator[tuple[float, ResultRow]]:
    """The first findings of themes take their turns before the others."""
    for number, theme in enumerate(answer.themes):
        for place, finding in enumerate(theme.findings):
            yield number + 1000 * place, finding.lead


def _measure(answer: StudyAnswer, terms: Sequence[ResultRow]) -> dict[str, Cell]:
    measure = _in_ranking if answer.ranked else _in_list
    cells = _from_rows(answer, terms)
    if answer.details:
        cells.update(measure(answer, [row for row in terms if answer.run.knows(row.namespace)]))
    found = {finding.lead.term for finding in answer.findings}
    return {term: cell._replace(is_finding=term in found) for term, cell in cells.items()}


def _from_rows(answer: StudyAnswer, terms: Sequence[ResultRow]) -> dict[str, Cell]:
    wanted = {row.term for row in terms}
    return {
        row.term: _counted(row.hits, row.term_size, row.study_size, row.background_size)
        for row in answer.every_row
        if row.term in wanted and row.hits is not None and row.study_size and not answer.ranked
    }


def _in_list(answer: StudyAnswer, terms: Sequence[ResultRow]) -> Iterator[tuple[str, Cell]]:
    run, details = answer.run, answer.details
    assert details and answer.record and run.record
    universes = run.record.backgrounds[answer.record.background].universes
    chosen = np.isin(np.arange(len(details.background)), details.genes)
    for row in (each for each in terms if each.namespace in answer.recorded):
        genes = run.term_genes(row)
        hits, size = int(chosen[genes].sum()), int(details.background[genes].sum())
        totals = answer.recorded[row.namespace].study_size, universes[row.namespace].genes
        yield row.term, _counted(hits, size, *totals)


@lru_cache(8)
def _log_factorials(total: int) -> Floats:
    return read_only(log_factorials(total))  # as the compiled test takes it


def _counted(hits: int, size: int, study_size: int, total: int) -> Cell:
    log_p = fisher_log_p(hits, size, study_size, total, _log_factorials(total))
    fold = hits * total / (size * study_size) if size * study_size else 1
    return Cell(hits, size, fold, log_p / math.log(10))


def _in_ranking(answer: StudyAnswer, terms: Sequence[ResultRow]) -> Iterator[tuple[str, Cell]]:
    """By the rank-sum test. The shift is 1 if the term's genes lead, and -1 if they trail."""
    for namespace, rows in group_rows(terms, "namespace").items():
        if (places := answer.places(namespace)) is None:
            return
        total = np.count_nonzero(~np.isnan(places))
        for row in rows:
            size = len(own := answer.term_places(row))
            shift, p = 0.0, 1.0
            if 0 < size < total:
                lead, others = 0.5 - float(own.mean()), (total - size) / total
                shift = 2 * lead / others
                p = math.erfc(abs(lead) / math.sqrt(others / (6 * size)))
            yield row.term, Cell(None, size, shift, math.log10(max(p, 1e-300)))
