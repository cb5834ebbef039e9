import math

from ontosift import Scores, Study
from ontosift_methods.elim import eliminate


def score(study: Study, rng: object) -> Scores:
    """It is elim without a cutoff, and with genes taken from parents alone."""
    return eliminate(study, study.universe.parents, study.universe.children, math.inf)
