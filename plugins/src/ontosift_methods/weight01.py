import math

from ontosift import Scores, Study
from ontosift_methods.elim import eliminate


def score(study: Study, rng: object) -> Scores:
    """It is elim without a cutoff, and with genes taken from parents alone."""
    u, log_p = study.universe, study.log_p.copy()
    eliminate(study.test, study.relevant, u.parents, u.children, math.inf, log_p)
    return Scores(log_p=log_p)
