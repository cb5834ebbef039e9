"""How a gene's response depends on an effect, and the effects that covariates account for."""

from collections.abc import Iterable

import numpy as np

from ontosift import Floats, Ints

STEP = 0.1
LOWEST = -60
EFFECTS = STEP * np.arange(LOWEST, 260)
"""The effects that a gene can have, as log odds. A *level* is a position among them."""

# Closer at the ends, where few genes differ much: ribosomal proteins, say, by their expression.
_KNOTS = np.array([0, 0.05, 0.25, 0.5, 0.75, 0.95, 1])
_RIDGE = 0.1  # keeps the fit finite where no gene responds
_MOST_ROUNDS = 25


class Response:
    """A gene with the effect η draws its value y from those of all genes, with odds exp(η y).

    With values of 0 and 1, that is logistic regression. Values should be few, from 0 to 1.
    """

    def __init__(self, values: Floats) -> None:
        self.values = values
        # Most values of a list are 0, and need no sorting.
        distinct, counts = np.unique(values[values > 0], return_counts=True)
        distinct, counts = np.append(0, distinct), np.append(len(values) - counts.sum(), counts)
        odds = np.exp(np.outer(EFFECTS, distinct)) * (counts / len(values))
        total = odds.sum(axis=1)
        self.log_total: Floats = np.log(total)
        self.mean: Floats = odds @ distinct / total
        self.variance: Floats = odds @ distinct**2 / total - self.mean**2

    def fit(self, design: Floats) -> Floats:
        """Each gene's effect, as a weighted sum of the rows of `design_of`."""
        weights = np.zeros(len(design))
        for _ in range(_MOST_ROUNDS):
            effects = weights @ design
            levels = levels_of(effects)
            variance = self.variance.take(levels)  # which is also the mean's slope
            means = self.mean.take(levels) + variance * (effects - EFFECTS.take(levels))
            residuals = self.values - means
            curvature = (design * variance) @ design.T + _RIDGE * np.eye(len(weights))
            step = np.linalg.solve(curvature, design @ residuals - _RIDGE * weights)
            longest = np.abs(step).max()
            weights += step / max(longest, 1)
            if longest < STEP / 2:
                break
        return weights @ design


def levels_of(effects: Floats) -> Ints:
    return (np.rint(effects / STEP) - LOWEST).clip(0, len(EFFECTS) - 1).astype(np.int32)


def rank_shares(values: Floats) -> Floats:
    """The share of the values that are lower than each, counting half of its ties."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    shares: Floats = (counts.cumsum() - (counts + 1) / 2) / len(values)
    return shares.take(places)


def design_of(covariates: Iterable[Floats]) -> Floats:
    """Rows whose weighted sums are the piecewise linear functions of the covariates' ranks."""
    return np.vstack([_basis(covariate) for covariate in covariates])


def _basis(covariate: Floats) -> Floats:
    """A row for each knot, and one for the genes without a value."""
    basis = np.zeros((len(_KNOTS) + 1, len(covariate)))
    basis[-1] = missing = np.isnan(covariate)
    known = (~missing).nonzero()[0]
    places = np.interp(rank_shares(covariate[known]), _KNOTS, np.arange(len(_KNOTS)))
    below = places.astype(np.int64)
    basis[below, known], basis[below + 1, known] = 1 - (places - below), places - below
    return basis
