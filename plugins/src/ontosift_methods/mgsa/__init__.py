"""A warm-up settles the plan and the length of a run; the run alone gives the answer and its error.

Were sampling to stop at the first low estimate of its error, that estimate would be too low.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from ontosift import Floats, Scores, Study, Universe
from ontosift_methods.mgsa.ensemble import Ensemble
from ontosift_methods.mgsa.overlap import twin_groups
from ontosift_methods.mgsa.samples import join_samples
from ontosift_methods.mgsa.signals import find_signals

# A chain runs until more work would remove too little of the largest variance of any posterior.
# Work is counted in array operations.
_WORK_WORTH_A_VARIANCE_OF_ONE = 9e8
_MOST_WORK = 4e7  # bounds the time of a list whose chains never agree
_LEAST_WORK, _LEAST_TRIALS = 4e6, 20  # of all chains together; the latter counts first trials
_PRECISE, _DOUBTFUL = 0.015, 0.1  # as standard errors
_FIRST_STEPS, _FIRST_SWEEPS = 50, 3  # of a chain's first trial; a step redraws one term
_FEWEST_BATCHES = 8  # of all chains together


class Scorer:
    def __init__(self, universe: Universe, effort: float) -> None:
        self._effort = effort
        self._twin_group = twin_groups(universe, np.arange(universe.gene_count, dtype=np.int32))
        self._twin_share = 1 / np.bincount(self._twin_group)

    def score(self, study: Study, rng: Generator) -> Scores:
        ensemble = Ensemble(study, rng)
        sweeps = self._warm_up(ensemble)
        rounds = math.ceil(_FEWEST_BATCHES / len(ensemble.chains))
        batches = [ensemble.run(math.ceil(sweeps / rounds)) for _ in range(rounds)]
        estimates = np.array([[self._shared(each.posterior) for each in row] for row in batches])
        # Chains show a slow drift that batches miss, but so few may agree by chance.
        error = max(_error(estimates.mean(axis=0)), _error(np.concatenate(estimates)))
        sample = join_samples([each for row in batches for each in row])
        posterior = np.minimum(estimates.mean(axis=(0, 1)), 1.0)
        p, q = np.mean([(chain.p, chain.q) for chain in ensemble.chains], axis=0).tolist()
        warning = (
            f"the chains disagree on some terms (standard error {error:.2f}); "
            "raise its option effort for steadier probabilities"
        )
        return Scores(
            posterior=posterior,
            signals=find_signals(sample, posterior, study),
            diagnostics={
                "converged": error <= _DOUBTFUL,
                "largest_standard_error": round(error, 4),
                "chains": len(ensemble.chains),
                "sweeps": sample.sweeps,
                "active_terms": round(len(sample.draw_term) / sample.sweeps, 2),
                "p": round(p, 4),
                "q": round(q, 6),
            },
            warnings=[] if error <= _DOUBTFUL else [warning],
        )

    def _warm_up(self, ensemble: Ensemble) -> float:
        """Run ever longer trials until they are a fair share of the run. Return its sweeps."""
        first = max(_FIRST_SWEEPS, _FIRST_STEPS / (ensemble.most_active + 2))
        sweeps, trials = first * self._effort, 0
        while True:
            before, length = ensemble.work, math.ceil(sweeps)
            trial = ensemble.run(length)
            cost = max(ensemble.work - before, 1) / length / len(trial)
            ensemble.adapt(trial)
            error = _error([self._shared(each.posterior) for each in trial])
            needed = self._effort * _sweeps_needed(error, length, cost, len(trial), first)
            trials += 1
            if trials > 1 and needed <= 8 * sweeps:
                return needed
            sweeps *= 2

    def _shared(self, posterior: Floats) -> Floats:
        """Terms with the same genes are equally probable; the most specific of them then leads."""
        group = self._twin_group
        return np.asarray((np.bincount(group, posterior) * self._twin_share)[group], np.float64)


def _sweeps_needed(error: float, length: int, cost: float, chains: int, first: float) -> float:
    """For each chain, given a trial's error and length, and the work in a sweep."""
    precise = length * (error / _PRECISE) ** 2
    worthwhile = error * math.sqrt(_WORK_WORTH_A_VARIANCE_OF_ONE * chains * length / cost)
    least = max(_LEAST_TRIALS * first, _LEAST_WORK / cost) / chains
    return max(least, min(precise, worthwhile, _MOST_WORK / cost))


def _error(estimates: Sequence[Floats] | Floats) -> float:
    return math.sqrt(np.var(estimates, axis=0, ddof=1).max() / len(estimates))
