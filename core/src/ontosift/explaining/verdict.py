"""What one method made of a tested term, in sentences."""

import math
from collections.abc import Callable, Iterator, Sequence

from ontosift.base.errors import named
from ontosift.reporting import wording
from ontosift.results.columns import ResultRow
from ontosift.scoring.hookspec import Kind
from ontosift.scoring.study import Study

_MOST_NAMED = 3


def judge(term: int, study: Study, rows: Sequence[ResultRow], kind: Kind) -> str:
    """`rows` are all that the method ranked."""
    row = next((row for row in rows if row.term == study.universe.term_ids[term]), None)
    if row and row.significant:
        findings = sum(each.significant for each in rows)
        place = f"as finding {row.rank} of {findings}" if kind is Kind.FINDINGS else None
        said = f"It is in the answer, {place or f'at rank {row.rank:,}'}: {_score(row)}."
        if row.signal and (related := sum(each.signal == row.signal for each in rows) - 1):
            said += f" It has {wording.counted(related, 'related term')}."
        return said
    if study.scores is None and not study.hits[term]:
        return "It is not in the answer: it holds no study gene."
    if row is None and kind is Kind.SELECTION:
        return "It is not in the answer: the method did not choose it."
    if row is None:
        return "It is not in the answer: its genes lie at the other end of the ranking."
    return f"It is not in the answer{_reason(term, row, study, rows, kind)}."


def _reason(term: int, row: ResultRow, study: Study, rows: Sequence[ResultRow], kind: Kind) -> str:
    passes = row.p_adjusted <= study.alpha if row.posterior is None else row.posterior >= 0.5
    if passes and study.samples and not study.samples.differs[term]:
        return (
            f": {_score(row)}, but the samples veto it, since its score does not clearly go "
            f"{study.direction} between their groups"
        )
    for lead in rows:
        if row.signal and lead.signal == row.signal and lead.significant:
            return f": {_score(row)}, but it is related to the finding {_named(lead)}"
    if row.unexplained:
        weighed = wording.listed(["the genes of all findings", *study.covariates])
        return (
            f": {_score(row)}, but it has too little evidence after allowing for {weighed}. "
            "It is unexplained, since no one finding holds half of its genes"
        )
    if kind is Kind.POSTERIOR:
        return f": {_score(row)}, which is too uncertain"
    above = f"{_score(row)}, above {named('alpha', study.alpha)}"
    if kind is Kind.FINDINGS:
        test = "Fisher's test" if study.scores is None else "the method's test of the ranking"
        return f", since it fails {test}: {above}"
    own_log10_p = float(study.log_p[term]) / math.log(10)
    if kind is Kind.CONDITIONAL_P_VALUE and row.log10_p > own_log10_p + 1e-4:
        before, after = map(wording.from_log10, (own_log10_p, row.log10_p))
        return f": {above}. Allowing for related terms raises its p-value from {before} to {after}"
    return f": it was chosen, but {above}" if kind is Kind.SELECTION else f": {above}"


def _score(row: ResultRow) -> str:
    if row.posterior is None:
        return f"its adjusted p-value is {wording.p_value(row.p_adjusted)}"
    score = f"its probability is {wording.percent(row.posterior)}"
    if row.signal_probability is None:
        return score
    return f"{score} alone, and {wording.percent(row.signal_probability)} with its related terms"


def _named(row: ResultRow) -> str:
    return f"{row.term} ({row.name})" if row.name not in ("", row.term) else row.term


def holders(
    genes: set[str], findings: Sequence[ResultRow], kinship: Callable[[str], str]
) -> Iterator[str]:
    """The findings that hold most of a term's genes. `kinship` tells how one is related to it."""
    left = set(genes)

    def merit(finding: ResultRow) -> float:
        # A huge term holds many genes by chance, so the count is weighed by the enrichment.
        return len(left.intersection(finding.genes)) * math.log(finding.fold_enrichment or math.e)

    for number in range(_MOST_NAMED if findings else 0):
        best = max(findings, key=merit)
        if len(shared := left.intersection(best.genes)) <= len(genes) / 20:
            return
        share = "more" if number else f"of its {len(genes):,} genes"
        yield f"The finding {_named(best)}{kinship(best.term)} holds {len(shared):,} {share}."
        left -= shared
