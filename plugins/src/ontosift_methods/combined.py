import numpy as np
from numpy.random import Generator

from ontosift import Scores, Study, Universe, make_method


class Scorer:
    def __init__(self, universe: Universe, methods: str) -> None:
        self._members = [make_method(spec.strip()).prepare(universe) for spec in methods.split(",")]

    def score(self, study: Study, rng: Generator) -> Scores:
        log_p = np.array([member.score(study, rng).log_p for member in self._members])
        return Scores(log_p=log_p.mean(axis=0))
