"""goseq: the upper tail of Wallenius' distribution, with odds from the genes' covariates.

Let each gene wait an exponential time, at the rate `odds` in the term and 1 outside it; the first n
to arrive are the study. The term has k or more of them just if k of its genes arrive before the
(n - k + 1)th of the others. That is one integral, over the time at which the latter arrives.
"""

import math

import numpy as np

from ontosift import Floats, Ints, Scores, Study, kernel
from ontosift_methods.bias import EFFECTS, Response, design_of

NEGLIGIBLE = 25.0  # a part this far under the largest, in logs, ends a sum


def score(study: Study, rng: object) -> Scores:
    response = Response(study.mask.astype(np.float64))
    effects = response.fit(design_of(study.covariates.values()))
    chances = np.interp(effects, EFFECTS, response.mean)
    return score_with(study, chances)


def score_with(study: Study, chances: Floats) -> Scores:
    """A term's odds are its genes' mean chance of being in the study, over the others'."""
    universe, sizes = study.universe, study.universe.term_sizes
    inside = universe.sum_by_term(chances, np.arange(universe.gene_count, dtype=np.int32))
    others = universe.gene_count - sizes
    bias = np.divide(
        inside * others, (chances.sum() - inside) * sizes, np.ones(len(sizes)), where=others > 0
    )
    log_p = wallenius_each(study.hits, sizes, study.size, bias, universe.log_factorial)
    return Scores(log_p=log_p, columns={"bias": bias})


@kernel
def _log_arrived(count: int, total: int, time: float, log_factorial: Floats) -> float:
    """The chance that exactly `count` of `total` genes of rate 1 have arrived."""
    ways = log_factorial[total] - log_factorial[count] - log_factorial[total - count]
    return float(ways + count * math.log(-math.expm1(-time)) - (total - count) * time)


@kernel
def _log_at_least(count: int, total: int, time: float, log_factorial: Floats) -> float:
    """The same for `count` or more. It sums the tail that falls away from `count`."""
    odds, part, parts = math.expm1(time), 1.0, 1.0
    if count > -math.expm1(-time) * total:
        for arrived in range(count, total):
            part *= odds * (total - arrived) / (arrived + 1)
            parts += part
            if part < 1e-11:
                break
        return _log_arrived(count, total, time, log_factorial) + math.log(parts)
    for arrived in range(count - 1, 0, -1):
        part *= arrived / (odds * (total - arrived + 1))
        parts += part
        if part < 1e-11:
            break
    return math.log1p(-parts * math.exp(_log_arrived(count - 1, total, time, log_factorial)))


@kernel
def wallenius_each(
    hits: Ints, sizes: Ints, study_size: int, odds: Floats, log_factorial: Floats
) -> Floats:
    """log P(X >= hits) for each term. `log_factorial` reaches to the number of genes."""
    log_p = np.zeros(len(hits))
    # In log time the integrand has one peak, wider than this; so equal steps are all but exact.
    step = 0.6 / math.sqrt(study_size + 1)
    for term in range(len(hits)):
        inside, size = int(hits[term]), int(sizes[term])
        outside, others = study_size - inside, len(log_factorial) - 1 - size
        if inside == 0 or outside >= others:
            continue
        usual = math.log(-math.log1p(-(outside + 0.5) / others))
        peak, parts = -np.inf, 0.0
        for way in (step, -step):
            log_time = usual + way / 2
            while True:
                time = math.exp(log_time)
                part = (
                    log_time
                    + _log_arrived(outside, others, time, log_factorial)
                    + _log_at_least(inside, size, odds[term] * time, log_factorial)
                )
                if part > peak:
                    peak, parts = part, parts * math.exp(peak - part) + 1
                elif part > peak - NEGLIGIBLE:
                    parts += math.exp(part - peak)
                else:
                    break
                log_time += way
        log_p[term] = min(0.0, peak + math.log(parts * step * (others - outside)))
    return log_p
