"""One chain, and the samples that it gives."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from ontosift import Study
from ontosift_methods.arrays import Floats, Ints
from ontosift_methods.mgsa.moves import Plan, run_sweeps
from ontosift_methods.mgsa.state import EMPTY, Problem, empty_state, with_slots
from ontosift_methods.mgsa.weights import make_weights

_SWEEPS_AT_ONCE = 512  # bounds the rounding in the kernel's single-precision sums


class Sample(NamedTuple):
    """What some sweeps saw: the terms' summed probabilities, and a pair for each active term."""

    sweeps: int
    posterior_sum: Floats
    draw_sweep: Ints
    draw_term: Ints

    @property
    def posterior(self) -> Floats:
        return self.posterior_sum / self.sweeps


def join_samples(samples: Sequence[Sample]) -> Sample:
    first_sweeps = np.cumsum([0] + [sample.sweeps for sample in samples], dtype=np.int32)
    return Sample(
        int(first_sweeps[-1]),
        np.sum([sample.posterior_sum for sample in samples], axis=0),
        np.concatenate(
            [s.draw_sweep + first for s, first in zip(samples, first_sweeps, strict=False)]
        ),
        np.concatenate([sample.draw_term for sample in samples]),
    )


class Chain:
    def __init__(self, study: Study, p: float, rng: Generator) -> None:
        universe = study.universe
        self._problem = Problem(
            universe.term_genes,
            universe.gene_terms,
            study.mask,
            study.size,
            universe.gene_count - study.size,
        )
        self._state = empty_state(study, p)
        self._weights = make_weights(self._state)
        self._rng = rng

    @property
    def now(self) -> Any:
        """The number of `active` terms, the rates `p` and `q`, and the `work` so far."""
        return self._state.now

    def run(self, plan: Plan, sweeps: int) -> Sample:
        samples, growth = [], plan.growth()
        while sweeps:
            if (needed := self.now.active + growth) > len(self._state.slots):
                self._state = with_slots(self._state, 2 * needed)
            state = self._state
            posterior = np.zeros(state.counts.shape[2], np.float32)
            most_active = min(len(state.slots) - growth, 2 * self.now.active + 32)
            draws = np.full((min(sweeps, _SWEEPS_AT_ONCE), most_active), EMPTY, np.int32)
            done = run_sweeps(
                self._problem, state, self._weights, plan, self._rng, posterior, draws
            )
            sweeps -= done
            held = draws != EMPTY
            posterior_sum = posterior[: len(state.slot_of)].astype(np.float64)
            samples.append(
                Sample(done, posterior_sum, held.nonzero()[0].astype(np.int32), draws[held])
            )
        return join_samples(samples) if len(samples) > 1 else samples[0]
