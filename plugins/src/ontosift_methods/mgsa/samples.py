"""The samples that chains give."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ontosift_methods.arrays import Floats, Ints, Mask


class Sample(NamedTuple):
    """What some sweeps saw: the terms' summed probabilities, and a pair for each active term."""

    sweeps: int
    posterior_sum: Floats
    draw_sweep: Ints
    draw_term: Ints

    @property
    def posterior(self) -> Floats:
        return self.posterior_sum / self.sweeps

    def held(self, terms: Ints) -> Mask:
        """For each sweep, which of these terms were active."""
        column = np.full(len(self.posterior_sum), len(terms))
        column[terms] = np.arange(len(terms))
        held = np.zeros((self.sweeps, len(terms) + 1), np.bool_)
        held[self.draw_sweep, column[self.draw_term]] = True
        return held[:, :-1]


def join_samples(samples: Sequence[Sample]) -> Sample:
    if len(samples) == 1:
        return samples[0]
    first_sweeps = np.cumsum([0] + [sample.sweeps for sample in samples], dtype=np.int32)
    return Sample(
        int(first_sweeps[-1]),
        np.sum([sample.posterior_sum for sample in samples], axis=0),
        np.concatenate(
            [s.draw_sweep + first for s, first in zip(samples, first_sweeps, strict=False)]
        ),
        np.concatenate([sample.draw_term for sample in samples]),
    )
