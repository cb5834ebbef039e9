"""One chain, which draws a shortlist and sweeps it, in turn; and the samples that it gives."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from ontosift import Floats, Ints, Mask, Study
from ontosift_methods.mgsa.moves import Plan, run_sweeps
from ontosift_methods.mgsa.state import EMPTY, empty_state, gene_gains, listed_terms_of_genes

_SWEEPS_PER_SHORTLIST = 32  # enough to repay the drawing of one


class Sample(NamedTuple):
    posterior: Floats
    sizes: Ints  # the number of active terms in each sweep
    terms: Ints  # those terms, sweep after sweep


def held_in(samples: Sequence[Sample], group_of: Ints, groups: Ints) -> Mask:
    """For each sweep, which of these groups had an active term."""
    sizes = np.concatenate([sample.sizes for sample in samples])
    drawn = group_of[np.concatenate([sample.terms for sample in samples])]
    column = np.full(len(group_of), len(groups))
    column[groups] = np.arange(len(groups))
    held = np.zeros((len(sizes), len(groups) + 1), np.bool_)
    held[np.arange(len(sizes)).repeat(sizes), column[drawn]] = True
    return held[:, :-1]


class Chain:
    def __init__(self, study: Study, odds_ratio: float, rng: Generator) -> None:
        """It starts at this odds ratio of p to q, as if terms explained half of the study."""
        self._study, self._rng = study, rng
        self.terms: Ints = np.empty(0, np.int32)  # the active ones
        q = (study.size + 1) / (study.universe.gene_count + 2) / 2
        self.p, self.q = odds_ratio * q / (1 - q + odds_ratio * q), q
        self.work = self._hits = self._misses = 0

    @property
    def observed_odds_ratio(self) -> float:
        """Of being in the study, for the genes that it covers against the others."""
        hits = self._study.size - self._hits
        misses = len(self._study.mask) - self._study.size - self._misses
        return (self._hits + 1) / (self._misses + 1) * (misses + 1) / (hits + 1)

    def gains_alone(self) -> Floats:
        """What each enriched term would add to the log likelihood as the only one."""
        hits, sizes = self._study.hits, self._study.universe.term_sizes
        genes = self._study.universe.gene_count
        rate = self._study.size / genes
        variance = sizes * rate * (1 - rate) * (1 - sizes / genes)
        # At a low p and q, nearly all large terms would gain, and they are slow to weigh.
        enriched = hits > sizes * rate + 1.5 * np.sqrt(variance)
        miss_gain, hit_gain = gene_gains(self.p, self.q)
        return np.asarray(enriched * (hits * hit_gain + (sizes - hits) * miss_gain))

    def take_in(self, usable: Mask, size_limits: Sequence[int]) -> None:
        """Find a first explanation among the usable terms, up to each size in turn."""
        universe = self._study.universe
        chances = (usable & (self.gains_alone() > 1)).astype(np.float64)
        for limit in size_limits or (universe.gene_count,):
            small = universe.term_sizes <= limit
            self.run(Plan(chances * small, jumps=24, learn_rates=False), sweeps=2)
        # Go on for as long as the set grows, so that no number of terms is too many.
        size = 0
        while len(self.terms) > 1.1 * size + 8:
            size = len(self.terms)
            self.run(Plan(chances, jumps=size + 16), sweeps=3)

    def run(self, plan: Plan, sweeps: int) -> Sample:
        study, chances = self._study, plan.chances
        # A shortlist's cost is spread over its sweeps, so that a short trial tells a long run's.
        self.work += sweeps * (len(chances) + len(study.mask)) // 4
        growth = plan.jumps + len(set(plan.trades.terms.tolist()))  # in a sweep, at most
        total, sizes, drawn = np.zeros(len(chances)), [], []
        for first in range(0, sweeps, _SWEEPS_PER_SHORTLIST):
            listed = self._rng.random(len(chances)) < chances
            listed[self.terms] = True
            terms = np.flatnonzero(listed).astype(np.int32)
            gene_terms = listed_terms_of_genes(study.universe, terms)
            trades = plan.trades._replace(terms=terms.searchsorted(plan.trades.terms))
            local, left = plan._replace(trades=trades), min(sweeps - first, _SWEEPS_PER_SHORTLIST)
            while left:  # once, unless the active terms outgrow their room
                room, active = len(self.terms) + 16, terms.searchsorted(self.terms)
                state = empty_state(
                    study, terms, gene_terms, chances, room + growth, self.p, self.q
                )
                posterior = np.zeros(len(terms), np.float32)
                draws = np.full((left, room), EMPTY, np.int32)
                done = run_sweeps(state, active, local, self._rng, posterior, draws)
                left -= done
                count, self._hits, self._misses, self.p, self.q, work = state.now.item()
                self.terms = terms[state.term_in[state.slots[:count]]]
                self.work += work
                total[terms] += posterior
                sizes.append(np.count_nonzero(draws[:done] != EMPTY, axis=1))
                drawn.append(terms[draws[draws != EMPTY]])
        return Sample(total / sweeps, np.concatenate(sizes), np.concatenate(drawn))
