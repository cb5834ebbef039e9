"""What one method made of a tested term, in sentences."""

import math
from collections.abc import Callable, Sequence

from ontosift.base.errors import named
from ontosift.explaining.term import MORE_GENERAL
from ontosift.reporting import wording
from ontosift.reporting.findings import find_themes
from ontosift.results.columns import ResultRow
from ontosift.scoring.hookspec import Kind
from ontosift.scoring.study import Study

_MOST_NAMED = 3


def judge(
    term: int, study: Study, rows: Sequence[ResultRow], kind: Kind, kinship: Callable[[str], str]
) -> list[str]:
    """`rows` are all that the method ranked. `kinship` tells how another term is related."""
    term_id = study.universe.term_ids[term]
    row = next((row for row in rows if row.term == term_id), None)
    if row and study.samples and not study.samples.differs[term] and _is_strong(row, study.alpha):
        return [
            f"It is not in the answer: {_score(row)}, but the samples veto it, since its score "
            f"does not clearly go {study.direction} between their groups."
        ]
    if row and kind is Kind.FINDINGS and (row.significant or row.signal or row.unexplained):
        return _among_findings(row, rows, study, kinship)
    if row and row.significant:
        return [f"It is in the answer, at rank {row.rank:,}: {_score(row)}.", *_signal(row, rows)]
    if study.scores is None and not study.hits[term]:
        return ["It is not in the answer: it holds no study gene."]
    if row and row.signal:
        return _signal(row, rows)

    sentences = [f"It is not in the answer{_reason(row, study, kind)}."]
    if kind is Kind.CONDITIONAL_P_VALUE and row:
        own_log10_p = float(study.log_p[term]) / math.log(10)
        if row.log10_p <= own_log10_p + 1e-4:
            return sentences
        before, after = map(wording.from_log10, (own_log10_p, row.log10_p))
        sentences.append(f"Allowing for related terms raises its p-value from {before} to {after}.")
        rivals = [other for other in rows if other.score > row.score and kinship(other.term)]
    elif kind is Kind.POSTERIOR and row:
        rivals = [other for other in rows if other.signal]
    elif kind is Kind.SELECTION and not row:
        rivals = list(rows)
    else:
        return sentences
    return sentences + _explained_by(term, study, rivals, kinship)


def _reason(row: ResultRow | None, study: Study, kind: Kind) -> str:
    if row is None:
        unranked = ": its genes lie at the other end of the ranking"
        return ": the method did not choose it" if kind is Kind.SELECTION else unranked
    test = "Fisher's test" if study.scores is None else "the method's test of the ranking"
    lead = {Kind.SELECTION: ": it was chosen, but", Kind.FINDINGS: f", since it fails {test}:"}
    above = f", above {named('alpha', study.alpha)}" * (kind is not Kind.POSTERIOR)
    return f"{lead.get(kind, ':')} {_score(row)}{above}"


def _among_findings(
    row: ResultRow, rows: Sequence[ResultRow], study: Study, kinship: Callable[[str], str]
) -> list[str]:
    findings = [each for each in rows if each.significant]
    if row.significant:
        others = sum(each.signal == row.signal for each in rows) - 1
        return [
            f"It is in the answer, as finding {row.rank} of {len(findings)}: {_score(row)}. "
            f"It explains {wording.counted(others, 'other term')} that the test calls."
        ]
    genes = set(row.genes)

    def share_of(finding: ResultRow) -> str:
        name = ", ".join(filter(None, [_named(finding), kinship(finding.term)]))
        shared = len(genes.intersection(finding.genes))
        return f"finding {finding.rank}, {name}, which holds {shared:,} of its {len(genes):,} genes"

    called = f"The test calls it: {_score(row)}."
    if row.signal:
        own = next(each for each in findings if each.signal == row.signal)
        return [f"{called} It is explained by {share_of(own)}."]
    sentences = [f"{called} It is unexplained: no one finding holds half of its genes."]
    nearest = max(findings, key=lambda each: len(genes.intersection(each.genes)), default=None)
    if nearest and genes.intersection(nearest.genes):
        sentences.append(f"The nearest is {share_of(nearest)}.")
    weighed = ["the genes of all findings"] * bool(findings) + list(study.covariates)
    allowing = f" after allowing for {wording.listed(weighed)}" * bool(weighed)
    source = " in the ranking" * (study.signed is not None)
    return [*sentences, f"It is no finding, since it has too little evidence{source}{allowing}."]


def _is_strong(row: ResultRow, alpha: float) -> bool:
    return row.p_adjusted <= alpha if row.posterior is None else row.posterior >= 0.5


def _score(row: ResultRow) -> str:
    if row.posterior is None:
        return f"its adjusted p-value is {wording.p_value(row.p_adjusted)}"
    return f"its probability is {wording.percent(row.posterior)}"


def _named(row: ResultRow) -> str:
    return f"{row.term} ({row.name})" if row.name not in ("", row.term) else row.term


def _signal(row: ResultRow, rows: Sequence[ResultRow]) -> list[str]:
    if not row.signal:
        return []
    finding = next(each for each in find_themes(rows) if each.lead.signal == row.signal)
    others = wording.listed([_named(other) for other in finding.related[:_MOST_NAMED]])
    if len(finding.related) > _MOST_NAMED:
        others += f", among {len(finding.related)} others"
    signal = f"a signal with a probability of {wording.certainty(row)}"
    if row.significant:
        return [f"It leads {signal}, which it shares with {others}."] if others else []
    uncertain = "" if finding.lead.significant else " That signal is too uncertain to be a finding."
    if row == finding.lead:
        return [f"It is not in the answer: it leads {signal}.{uncertain}"]
    return [
        f"It is an alternative to {_named(finding.lead)}, which explains the same genes and leads "
        f"{signal}. On its own, {_score(row)}.{uncertain}"
    ]


def _explained_by(
    term: int, study: Study, rivals: Sequence[ResultRow], kinship: Callable[[str], str]
) -> list[str]:
    def study_genes(number: int) -> set[int]:
        genes = study.universe.term_genes.row(number)
        return set(genes[study.mask[genes]].tolist())

    left = study_genes(term)
    if not (total := len(left)):  # scores alone
        return []
    numbers = {term_id: number for number, term_id in enumerate(study.universe.term_ids)}
    enriched = (rival for rival in rivals if (rival.fold_enrichment or 0) > 1)
    genes_of = {rival: study_genes(numbers[rival.term]) for rival in enriched}
    sentences: list[str] = []

    def merit(rival: ResultRow) -> tuple[bool, bool, float]:
        # A huge term holds many genes by chance, so the count is weighed by the enrichment.
        weight = len(left & genes_of[rival]) * math.log(rival.fold_enrichment or 1)
        return rival.significant, kinship(rival.term) != MORE_GENERAL, weight

    while len(sentences) < _MOST_NAMED:
        useful = [rival for rival, genes in genes_of.items() if len(left & genes) >= total / 20]
        if not useful:
            break
        best = max(useful, key=merit)
        shared = left & genes_of[best]
        share = f"{len(shared):,} " + ("more" if sentences else f"of its {total:,} study genes")
        notes = [kinship(best.term), "a finding" if best.significant else "not itself a finding"]
        sentences.append(f"{_named(best)}, {' and '.join(filter(None, notes))}, explains {share}.")
        left -= shared
    if not sentences:
        return ["No other term explains many of its genes: they are too weak a sign of this one."]
    if len(left) > total / 2:
        sentences.append(f"The other {len(left):,} are not enough to make it a finding.")
    return sentences
