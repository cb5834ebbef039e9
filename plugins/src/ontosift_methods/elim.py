import math
from typing import Literal

import numpy as np

from ontosift import Floats, Mask, Rows, Scores, Study, TermTest, kernel, log_p_without


def score(study: Study, rng: object, cutoff: float | Literal["bonferroni"]) -> Scores:
    if cutoff == "bonferroni":
        cutoff = 0.01 / study.universe.term_count
    log_cutoff = math.log(cutoff) if cutoff else -math.inf
    u, log_p = study.universe, study.log_p.copy()
    eliminate(study.test, study.relevant, u.ancestors, u.descendants, log_cutoff, log_p)
    return Scores(log_p=log_p)


@kernel
def eliminate(
    test: TermTest, relevant: Mask, above: Rows, below: Rows, log_cutoff: float, log_p: Floats
) -> None:
    """Test each term again, without the genes of the significant terms below it."""
    collected = np.empty(len(below.items), np.int32)  # each term has room for all below it
    count = np.zeros(len(log_p), np.int64)
    for term in range(len(log_p)):
        if count[term]:
            first = below.start[term]
            log_p[term] = log_p_without(test, term, collected[first : first + count[term]])
        if relevant[term] and log_p[term] <= log_cutoff:
            for other in above.items[above.start[term] : above.start[term + 1]]:
                collected[below.start[other] + count[other]] = term
                count[other] += 1
