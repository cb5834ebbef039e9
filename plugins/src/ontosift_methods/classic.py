from numpy.random import Generator

from ontosift import Scores, Study


def score(study: Study, rng: Generator, direction: str) -> Scores:
    if direction == "depleted":  # which a term is just when the other genes are enriched in it
        reversed_scores = None if study.scores is None else -study.scores
        study = Study(study.universe, ~study.mask, reversed_scores)
    return Scores(log_p=study.log_p)
