"""A warm-up settles the plan and the length of a run; the run alone gives the answer and its error.

Were sampling to stop at the first low estimate of its error, that estimate would be too low.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from ontosift import Floats, Scores, Study, Universe
from ontosift_methods.mgsa.chain import Chain, Sample
from ontosift_methods.mgsa.moves import Plan
from ontosift_methods.mgsa.rivals import find_signals, find_trades, twin_groups

# A chain runs until more work would remove too little of the largest variance of any posterior.
# Work is counted in array operations.
_WORK_WORTH_A_VARIANCE_OF_ONE = 9e8
_MOST_WORK = 4e7  # bounds the time of a list whose chains never agree
_LEAST_WORK, _LEAST_TRIALS = 4e6, 20  # of all chains together; the latter counts first trials
_PRECISE, _DOUBTFUL = 0.015, 0.1  # as standard errors
_FIRST_STEPS, _FIRST_SWEEPS = 50, 3  # of a chain's first trial; a step redraws one term
_FEWEST_BATCHES = 8  # of all chains together

# Each chain starts at its own odds ratio of p to q. Some take in small terms first: merging
# children into their parent is easy for a chain, and the way back is not.
_STARTS = ((4000, (15, 50, 200)), (200, ()), (60, (30, 300)), (6, ()))
_FURTHER_STARTS = (
    *((2.5, ()), (3.5, ()), (5, ()), (10, ()), (20, ())),
    *((8, (1000,)), (14, (400,)), (30, (120,))),
)
_LOOSE_P = 0.3  # under it, explanations are many and far apart, and need the further starts
_LEAST_OBSERVED_ODDS_RATIO = 1.6  # a little under the least that the prior allows
_SPARE_JUMPS = 6  # beyond one for each active term, so that an empty chain moves too
_SURE_PLACES, _SURE_PLACES_PER_ACTIVE = 100, 4  # on each shortlist, for the most probable terms
_NEGLIGIBLE = 0.002  # a posterior that earns no sure place
_LEAST_CHANCE = 0.005  # so that every term is listed now and then
_RIVAL_GAIN, _RIVAL_CHANCE = 6.0, 0.2  # a term this good alone may be part of an unseen explanation


class Scorer:
    def __init__(self, universe: Universe, effort: float) -> None:
        self._effort = effort
        self._twin_group = twin_groups(universe, np.arange(universe.gene_count, dtype=np.int32))
        self._twin_share = 1 / np.bincount(self._twin_group)

    def score(self, study: Study, rng: Generator) -> Scores:
        chains, plan, sweeps = self._warm_up(study, rng)
        rounds = math.ceil(_FEWEST_BATCHES / len(chains))
        length = math.ceil(sweeps / rounds)
        batches = [[chain.run(plan, length) for chain in chains] for _ in range(rounds)]
        estimates = np.array([[self._shared(each.posterior) for each in row] for row in batches])
        # Chains show a slow drift that batches miss, but so few may agree by chance.
        error = max(_error(estimates.mean(axis=0)), _error(np.concatenate(estimates)))
        samples = [each for row in batches for each in row]
        sizes = np.concatenate([each.sizes for each in samples])
        posterior = np.minimum(estimates.mean(axis=(0, 1)), 1.0)
        p, q = np.mean([(chain.p, chain.q) for chain in chains], axis=0).tolist()
        warning = (
            f"the chains disagree on some terms (standard error {error:.2f}); "
            "raise its option effort for steadier probabilities"
        )
        return Scores(
            posterior=posterior,
            signals=find_signals(samples, posterior, study),
            diagnostics={
                "converged": error <= _DOUBTFUL,
                "largest_standard_error": round(error, 4),
                "chains": len(chains),
                "sweeps": len(sizes),
                "active_terms": round(float(sizes.mean()), 2),
                "p": round(p, 4),
                "q": round(q, 6),
            },
            warnings=[] if error <= _DOUBTFUL else [warning],
        )

    def _warm_up(self, study: Study, rng: Generator) -> tuple[list[Chain], Plan, float]:
        """Run ever longer trials until they are a fair share of the run; return its sweeps too."""
        count = study.universe.term_count
        chains = [Chain(study, ratio, rng) for ratio, _ in _STARTS]
        for chain, (_, limits) in zip(chains, _STARTS, strict=True):
            chain.take_in(np.ones(count, np.bool_), limits)
        plan = Plan(np.ones(count), _most_active(chains) + _SPARE_JUMPS)
        first = max(_FIRST_SWEEPS, _FIRST_STEPS / (_most_active(chains) + 2))
        sweeps, earned = first * self._effort, np.full(count, _LEAST_CHANCE)
        samples: list[Sample] = []
        while True:
            before, length = sum(chain.work for chain in chains), math.ceil(sweeps)
            trial = [chain.run(plan, length) for chain in chains]
            cost = max(sum(chain.work for chain in chains) - before, 1) / length / len(trial)

            is_first = not samples
            posterior = np.mean([each.posterior for each in trial], axis=0)
            if is_first and min(chain.p for chain in chains) < _LOOSE_P:
                chains += _further_chains(study, posterior, rng)
            samples += trial
            places = _SURE_PLACES + _SURE_PLACES_PER_ACTIVE * _most_active(chains)
            least_sure = max(np.sort(posterior)[-places:][0], _NEGLIGIBLE)
            # A chance never falls: on too low a chance, a term is seldom listed and then sticks.
            earned = np.maximum(earned, posterior / least_sure)
            plan = _new_plan(study, chains, samples, earned)

            error = _error([self._shared(each.posterior) for each in trial])
            needed = self._effort * _sweeps_needed(error, length, cost, len(trial), first)
            if not is_first and needed <= 8 * sweeps:
                return chains, plan, needed
            sweeps *= 2

    def _shared(self, posterior: Floats) -> Floats:
        """Terms with the same genes are equally probable; the most specific of them then leads."""
        group = self._twin_group
        return np.asarray((np.bincount(group, posterior) * self._twin_share)[group], np.float64)


def _further_chains(study: Study, posterior: Floats, rng: Generator) -> list[Chain]:
    """Where p is low, as in real lists, all first chains may miss an explanation."""
    chains = [Chain(study, ratio, rng) for ratio, _ in _FURTHER_STARTS]
    for chain, (_, limits) in zip(chains, _FURTHER_STARTS, strict=True):
        # Doing without some of the terms found so far brings out their rivals.
        chain.take_in(rng.random(len(posterior)) > np.sqrt(posterior) / 2, limits)
    # A chain that covers most genes to no purpose holds q down, and would never let go.
    return [each for each in chains if each.observed_odds_ratio >= _LEAST_OBSERVED_ODDS_RATIO]


def _new_plan(study: Study, chains: list[Chain], samples: list[Sample], earned: Floats) -> Plan:
    """One that fits what the chains have seen. No sample from before may be used after."""
    gains = np.max([chain.gains_alone() for chain in chains], axis=0)
    chances = (earned + _RIVAL_CHANCE * (gains > _RIVAL_GAIN)).clip(max=1)
    trades = find_trades(samples, study)
    chances[trades.terms] = 1
    return Plan(chances, _most_active(chains) + _SPARE_JUMPS, trades)


def _most_active(chains: list[Chain]) -> int:
    return max(len(chain.terms) for chain in chains)


def _sweeps_needed(error: float, length: int, cost: float, chains: int, first: float) -> float:
    """For each chain, given a trial's error and length, and the work in a sweep."""
    precise = length * (error / _PRECISE) ** 2
    worthwhile = error * math.sqrt(_WORK_WORTH_A_VARIANCE_OF_ONE * chains * length / cost)
    least = max(_LEAST_TRIALS * first, _LEAST_WORK / cost) / chains
    return max(least, min(precise, worthwhile, _MOST_WORK / cost))


def _error(estimates: Sequence[Floats] | Floats) -> float:
    return math.sqrt(np.var(estimates, axis=0, ddof=1).max() / len(estimates))
