"""Several chains: started far apart, and following one plan, which a warm-up works out."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from ontosift import Study
from ontosift_methods.arrays import Floats
from ontosift_methods.mgsa.chain import Chain, Sample
from ontosift_methods.mgsa.moves import Plan
from ontosift_methods.mgsa.overlap import StudyGenes
from ontosift_methods.mgsa.trades import Trade, Trades, find_trades

# Each chain starts at its own odds ratio of p to q. Some take in small terms first: merging
# children into their parent is easy for a chain, and the way back is not.
_STARTS = ((2000.0, (15, 50, 200)), (100.0, ()), (30.0, (30, 300)), (3.0, ()))
_FURTHER_STARTS = ((12.0, ()), (7.0, (500,)))
_LOOSE_P = 0.3
_SPARE_JUMPS = 6
_TRADES_KEPT = 100


class Ensemble:
    def __init__(self, study: Study, genes: StudyGenes, rng: Generator) -> None:
        self._study, self._genes, self._rng = study, genes, rng
        self._trades: dict[bytes, Trade] = {}  # by their terms; the most recently seen last
        self.chains = [_start(study, ratio, limits, rng) for ratio, limits in _STARTS]
        self._plan = self._new_plan()

    @property
    def work(self) -> int:
        return sum(int(chain.now.work) for chain in self.chains)

    @property
    def most_active(self) -> int:
        return max(int(chain.now.active) for chain in self.chains)

    @property
    def is_loose(self) -> bool:
        """Is p low, as in real lists? Rival explanations then differ in p, and starts matter."""
        return min(float(chain.now.p) for chain in self.chains) < _LOOSE_P

    def add_chains(self) -> None:
        self.chains += [
            _start(self._study, ratio, limits, self._rng) for ratio, limits in _FURTHER_STARTS
        ]

    def run(self, sweeps: int) -> list[Sample]:
        """A sample from each chain."""
        return [chain.run(self._plan, sweeps) for chain in self.chains]

    def adapt(self, posteriors: Sequence[Floats]) -> None:
        """Fit the plan to what each chain has seen. No sample from before may be used after."""
        for trade in find_trades(posteriors, self._genes):
            self._trades.pop(trade.terms.tobytes(), None)
            self._trades[trade.terms.tobytes()] = trade
        self._plan = self._new_plan()

    def _new_plan(self) -> Plan:
        trades = Trades.of(list(self._trades.values())[-_TRADES_KEPT:])
        return Plan(
            self.most_active + _SPARE_JUMPS,
            trades,
            self._study.universe.term_count,
            learn_rates=True,
        )


def _start(study: Study, odds_ratio: float, size_limits: tuple[int, ...], rng: Generator) -> Chain:
    universe, no_trades = study.universe, Trades.of([])
    odds = odds_ratio * (study.size + 1) / (universe.gene_count - study.size + 1)
    chain = Chain(study, odds / (1 + odds), rng)
    for limit in size_limits:
        if candidates := int(np.searchsorted(universe.term_sizes, limit, side="right")):
            chain.run(Plan(24, no_trades, candidates, learn_rates=False), sweeps=2)
    chain.run(Plan(16, no_trades, universe.term_count, learn_rates=False), sweeps=2)
    # Go on for as long as the set grows, so that no number of terms is too many.
    size = -math.inf
    while chain.now.active > 1.1 * size + 1:
        size = int(chain.now.active)
        chain.run(Plan(size + 16, no_trades, universe.term_count, learn_rates=True), sweeps=2)
    return chain
