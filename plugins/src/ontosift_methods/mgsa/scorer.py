"""Running several chains until they agree."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from ontosift import Scores, Study, Universe
from ontosift_methods.arrays import Floats, Ints
from ontosift_methods.mgsa.chain import Sample, join_samples
from ontosift_methods.mgsa.ensemble import Ensemble
from ontosift_methods.mgsa.overlap import StudyGenes
from ontosift_methods.mgsa.signals import find_signals

# The chains' disagreement is the largest standard error of any term's posterior.
_PRECISE = 0.02  # sampling stops here ...
_USUAL_WORK = 1e8  # ... or after this many array operations, about a tenth of a second,
_AGREED = 0.08  # unless the disagreement is still above this
_MOST_WORK = 1e9


class MGSAScorer:
    def __init__(self, universe: Universe, effort: float) -> None:
        self._effort = effort
        self._twin_group = _twin_groups(universe)

    def score(self, study: Study, rng: Generator) -> Scores:
        genes = StudyGenes(study)
        ensemble = Ensemble(study, genes, rng)
        for _ in range(2):
            ensemble.run(self._effort / 4)
        rounds: list[list[Sample]] = []
        while True:
            rounds.append(ensemble.run(self._effort * (1 + len(rounds) / 4)))
            # A run that has to go on was probably still settling at first.
            by_chain = [
                join_samples(each) for each in zip(*rounds[len(rounds) // 4 :], strict=True)
            ]
            error = _disagreement([sample.posterior_sum / sample.sweeps for sample in by_chain])
            work = ensemble.work / self._effort
            if error <= (_PRECISE if work < _USUAL_WORK else _AGREED) or work > _MOST_WORK:
                break

        sample = join_samples(by_chain)
        # Terms with the same genes are equally probable; the most specific of them then leads.
        group = self._twin_group
        shared = np.bincount(group, sample.posterior_sum) / np.bincount(group)
        posterior = np.minimum(shared[group] / sample.sweeps, 1.0)
        p, q = np.mean([chain.rates for chain in ensemble.chains], axis=0).tolist()
        warning = (
            f"the chains disagree on some terms (standard error {error:.2f}); "
            "raise its option effort for steadier probabilities"
        )
        return Scores(
            posterior=posterior,
            signals=find_signals(sample, posterior, genes),
            diagnostics={
                "converged": error <= _AGREED,
                "largest_standard_error": round(error, 4),
                "chains": len(by_chain),
                "rounds": len(rounds),
                "sweeps": sample.sweeps,
                "active_terms": round(len(sample.draw_term) / sample.sweeps, 2),
                "p": round(p, 4),
                "q": round(q, 6),
            },
            warnings=[] if error <= _AGREED else [warning],
        )


def _twin_groups(universe: Universe) -> Ints:
    """A number for each term, the same for terms with the same genes."""
    numbers: dict[bytes, int] = {}
    rows = map(universe.term_genes.row, range(universe.term_count))
    return np.array([numbers.setdefault(row.tobytes(), len(numbers)) for row in rows], np.int32)


def _disagreement(estimates: Sequence[Floats]) -> float:
    return math.sqrt(np.var(estimates, axis=0, ddof=1).max() / len(estimates))
