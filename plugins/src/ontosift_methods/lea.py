import math

import numpy as np

from ontosift import Floats, Mask, Rows, Scores, Study, TermTest, kernel, log_p_without

_LOG_HOPELESS = math.log(0.9)


def score(study: Study, rng: object) -> Scores:
    children = study.universe.children
    return Scores(log_p=_test_locally(study.test, study.relevant, children, study.log_p))


@kernel
def _test_locally(test: TermTest, relevant: Mask, children: Rows, classic: Floats) -> Floats:
    log_p = np.empty(len(classic))
    better = np.empty(len(children.items), np.int32)
    for term in range(len(classic)):
        log_p[term] = own = classic[term]
        if own > _LOG_HOPELESS:
            continue
        count = 0
        for child in children.items[children.start[term] : children.start[term + 1]]:
            if relevant[child] and classic[child] <= own:
                better[count] = child  # its genes include those of its own children
                count += 1
                continue
            for grandchild in children.items[children.start[child] : children.start[child + 1]]:
                if relevant[grandchild] and classic[grandchild] <= own:
                    better[count] = grandchild
                    count += 1
        if count:
            log_p[term] = max(own, log_p_without(test, term, better[:count]))
    return log_p
