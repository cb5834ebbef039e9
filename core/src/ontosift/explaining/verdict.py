"""What the test and each method made of a tested term, in sentences."""

import math
from collections.abc import Iterator, Sequence

from ontosift.base.errors import named
from ontosift.reporting import wording
from ontosift.reporting.hierarchy import Hierarchy
from ontosift.results.columns import ResultRow
from ontosift.results.outcome import Outcome
from ontosift.scoring.hookspec import Kind
from ontosift.scoring.study import Study

_MOST_NAMED = 3


def on_its_own(outcome: Outcome, term: int) -> Iterator[str]:
    """What holds of the term whatever the method, in paragraphs."""
    studies = (answer.study for answer in outcome.answers)
    study = min(studies, key=lambda each: each.scores is not None)  # a list, if any
    universe, place = study.universe, study.universe.index_terms.tolist().index(term)
    if study.scores is None and study.size:
        expected = int(universe.term_sizes[place]) * study.size / universe.gene_count
        yield (
            f"The study has {study.size:,} of the {universe.gene_count:,} genes that count in "
            f"{universe.namespace}, so chance would put {expected:.1f} in this term: it has "
            f"{study.hits[place] / expected:.1f} times as many, and on its own "
            f"p = {wording.p_value(math.exp(study.log_p[place]))} "
            f"before correction for {wording.counted(universe.term_count, 'term')}."
        )
    if regions := outcome.gene_list.regions:
        bias = f"That leaves out each gene's {wording.listed(list(regions.covariates))}."
        yield " ".join([bias, *outcome.bias_warnings()])
    if (samples := study.samples) and not math.isnan(samples.difference[place]):
        yield (
            f"Between the samples, its score differs by {samples.difference[place]:+.2f}, with "
            f"an adjusted p-value of {wording.p_value(samples.p_adjusted[place])}."
        )


def judge(
    graph: Hierarchy, term: int, genes: set[str], study: Study, rows: list[ResultRow], kind: Kind
) -> Iterator[str]:
    """`genes` are the study's in the term, and `rows` all that the method ranked."""
    row = next((row for row in rows if row.term == graph.ontology.ids[term]), None)
    findings = [each for each in rows if each.significant]
    if row and row.significant:
        yield f"It is in the answer, at rank {row.rank:,}: {_score(row)}."
        if row.signal and (related := sum(each.signal == row.signal for each in rows) - 1):
            yield f"It has {wording.counted(related, 'related term')}."
        return
    if study.scores is None and not genes:
        reason = ": it holds no study gene"
    elif row:
        reason = _reason(study.universe.term_ids.index(row.term), row, study, findings, kind)
    elif kind is Kind.SELECTION:
        reason = ": the method did not choose it"
    else:
        reason = ": its genes lie at the other end of the ranking"
    yield f"It is not in the answer{reason}."
    weighs_rivals = kind in (Kind.CONDITIONAL_P_VALUE, Kind.POSTERIOR, Kind.SELECTION)
    if weighs_rivals or (row and (row.signal or row.unexplained)):
        yield from _holders(graph, term, set(row.genes) if row else genes, findings)


def _reason(place: int, row: ResultRow, study: Study, findings: list[ResultRow], kind: Kind) -> str:
    passes = row.p_adjusted <= study.alpha if row.posterior is None else row.posterior >= 0.5
    if passes and study.samples and not study.samples.differs[place]:
        return (
            f": {_score(row)}, but the samples veto it, since its score does not clearly go "
            f"{study.direction} between their groups"
        )
    for lead in findings:
        if row.signal and lead.signal == row.signal:
            return f": {_score(row)}, but it is related to the finding {_named(lead)}"
    if row.unexplained:
        weighed = wording.listed(["the genes of any findings", *study.covariates])
        return (
            f": {_score(row)}, but it has too little evidence after allowing for {weighed}. "
            "It is unexplained, since no one finding holds half of its genes"
        )
    if kind is Kind.POSTERIOR:
        return f": {_score(row)}, which is too uncertain" if row.signal else f": {_score(row)}"
    above = f"{_score(row)}, above {named('alpha', study.alpha)}"
    if kind is Kind.FINDINGS:
        test = "Fisher's test" if study.scores is None else "the method's test of the ranking"
        return f", since it fails {test}: {above}"
    if kind is Kind.CONDITIONAL_P_VALUE and row.p_value > 1.001 * math.exp(study.log_p[place]):
        before, after = map(wording.p_value, (math.exp(study.log_p[place]), row.p_value))
        return f": {above}. Allowing for related terms raises its p-value from {before} to {after}"
    return f": it was chosen, but {above}" if kind is Kind.SELECTION else f": {above}"


def _score(row: ResultRow) -> str:
    if row.posterior is None:
        return f"its adjusted p-value is {wording.p_value(row.p_adjusted)}"
    score = f"its probability is {wording.percent(row.posterior)}"
    together = wording.percent(row.signal_probability or row.posterior)
    is_alike = together == wording.percent(row.posterior)
    return score if is_alike else f"{score} alone, and {together} with its related terms"


def _named(row: ResultRow) -> str:
    return f"{row.term} ({row.name})" if row.name not in ("", row.term) else row.term


def _holders(
    hierarchy: Hierarchy, term: int, genes: set[str], findings: Sequence[ResultRow]
) -> Iterator[str]:
    """The findings that hold most of the term's genes."""
    left = set(genes)

    def merit(finding: ResultRow) -> float:
        # A huge term holds many genes by chance, so the count is weighed by the enrichment.
        return len(left.intersection(finding.genes)) * math.log(finding.fold_enrichment or math.e)

    for number in range(_MOST_NAMED if findings else 0):
        best = max(findings, key=merit)
        if len(shared := left.intersection(best.genes)) <= len(genes) / 20:
            return
        name, other = _named(best), hierarchy.ontology.number_of[best.term]
        if (is_below := term in hierarchy.ancestors(other)) or other in hierarchy.ancestors(term):
            name += f", a more {'specific' if is_below else 'general'} term,"
        share = "more" if number else f"of its {len(genes):,} genes"
        yield f"The finding {name} holds {len(shared):,} {share}."
        left -= shared
