import math

import numpy as np
from numpy.random import Generator

from ontosift import Floats, Ints, Mask, Rows, Scores, Study, fisher_log_p, ranking_weights
from ontosift_methods.gsea.null import Null
from ontosift_methods.gsea.running_sum import Ranked, extremes

# Where most genes score 0, a term can owe a high score to how few of its genes changed. So if
# chance fills a leading edge as well this often, the term's p is no smaller than this.
LOG_BY_CHANCE, LOG_NOT_CALLED = math.log(0.3), math.log(0.05)


def score(study: Study, rng: Generator, power: float, effort: float) -> Scores:
    """Only terms that lean the study's way are tested; those that lean the other get p = 1."""
    assert study.signed is not None
    scored = np.flatnonzero(~np.isnan(study.signed)).astype(np.int32)
    order = scored[np.argsort(-study.signed[scored], kind="stable")]
    values = study.signed[order]
    two_sided = bool(study.direction or ((values > 0).any() and (values < 0).any()))
    weights, warning = ranking_weights(values, power, two_sided)
    ranked = ranked_genes(values, weights)
    sets = study.universe.places_among(order)
    peak, trough, before_peak, after_trough = extremes(sets, ranked)
    lead = peak - trough * two_sided
    ends = [lead > 1e-12, lead < -1e-12]
    es, leading = np.select(ends, [peak, -trough]), np.select(ends, [before_peak, after_trough])
    nes, log_p = np.zeros(len(es)), np.zeros(len(es))
    if (tested := es != 0).any():
        null = Null(ranked, two_sided, effort, rng)
        mean, log_p[tested] = null.test(es[tested], sets.sizes()[tested])
        nes[tested] = es[tested] / mean
    for term in np.flatnonzero(log_p < LOG_NOT_CALLED).tolist():
        edge, members = int(leading[term]), sets.row(term)
        depth, factorials = int(ranked.tie_end[members[edge - 1]]), study.universe.log_factorial
        if fisher_log_p(edge, len(members), depth, len(order), factorials) > LOG_BY_CHANCE:
            log_p[term] = LOG_NOT_CALLED
    sign = -1 if study.direction == "down" else 1
    return Scores(
        log_p=log_p,
        effect=nes,
        direction=np.sign(es).astype(np.int32),
        genes=_leading_edges(sets, leading, es < 0, order),
        columns={"es": sign * es + 0.0, "nes": sign * nes + 0.0},
        warnings=[f"gsea {warning}"] if warning else [],
    )


def ranked_genes(values: Floats, weights: Floats) -> Ranked:
    start, end = (np.searchsorted(-values, -values, side) for side in ("left", "right"))
    return Ranked(weights, start.astype(np.int32), end.astype(np.int32))


def _leading_edges(sets: Rows, counts: Ints, from_bottom: Mask, order: Ints) -> Rows:
    """So many genes of each set, from its end of the ranking inwards."""
    start = np.concatenate([[0], counts.cumsum()])
    steps = np.arange(start[-1]) - start[:-1].repeat(counts)
    first = np.where(from_bottom, sets.start[1:] - 1, sets.start[:-1]).repeat(counts)
    return Rows(
        start, order[sets.items[first + np.where(from_bottom.repeat(counts), -steps, steps)]]
    )
