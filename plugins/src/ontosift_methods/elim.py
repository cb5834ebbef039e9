import math
from typing import Literal

import numpy as np

from ontosift import (
    Floats,
    Mask,
    Rows,
    Scores,
    Study,
    TermTest,
    fisher_log_p,
    kernel,
    log_p_without,
)


def score(study: Study, rng: object, cutoff: float | Literal["bonferroni"]) -> Scores:
    if cutoff == "bonferroni":
        cutoff = 0.01 / study.universe.term_count
    log_cutoff = math.log(cutoff) if cutoff else -math.inf
    return eliminate(study, study.universe.ancestors, study.universe.descendants, log_cutoff)


def eliminate(study: Study, above: Rows, below: Rows, log_cutoff: float) -> Scores:
    """A list's terms are tested only when their turn comes, since many lose genes before."""
    log_p = np.zeros(study.universe.term_count) if study.scores is None else study.log_p.copy()
    _eliminate(study.test, study.relevant, above, below, log_cutoff, log_p)
    return Scores(log_p=log_p)


@kernel
def _eliminate(
    test: TermTest, relevant: Mask, above: Rows, below: Rows, log_cutoff: float, log_p: Floats
) -> None:
    """Test each term without the genes of the significant terms below it."""
    collected = np.empty(len(below.items), np.int32)  # each term has room for all below it
    count = np.zeros(len(log_p), np.int64)
    start, hits, factorials, total = (
        test.gene_start,
        test.hits,
        test.log_factorial,
        len(test.in_study),
    )
    for term in range(len(log_p)):
        if count[term]:
            first = below.start[term]
            log_p[term] = log_p_without(test, term, collected[first : first + count[term]])
        elif hits[term] and not test.ranked:
            size = start[term + 1] - start[term]
            log_p[term] = fisher_log_p(hits[term], size, test.study_size, total, factorials)
        if relevant[term] and log_p[term] <= log_cutoff:
            for other in above.items[above.start[term] : above.start[term + 1]]:
                collected[below.start[other] + count[other]] = term
                count[other] += 1
