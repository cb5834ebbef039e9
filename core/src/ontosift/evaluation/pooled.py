"""Precision and recall over the pooled rows of a scenario's lists."""

import numpy as np

from ontosift.base.arrays import Floats

# Curves and resamples use at most this many thresholds. The average precision itself uses all.
_MOST_STEPS = 2000


class PooledCurve:
    """Counts rows at each score of a true row: only there does recall change.

    `true_scores` and `true_groups` describe the true rows; `add` then takes all rows.
    """

    def __init__(
        self, true_scores: Floats, true_groups: np.typing.NDArray[np.int64], groups: int
    ) -> None:
        # Thresholds are negated, so that the best comes first.
        self._thresholds, true_steps = np.unique(-true_scores, return_inverse=True)
        count = len(self._thresholds)
        self._true = np.bincount(true_steps, minlength=count).astype(np.float64)
        self._rows = np.zeros(count)
        self._stride = max(1, -(-count // _MOST_STEPS))
        self._true_by_group = np.zeros((groups, -(-count // self._stride)))
        self._rows_by_group = np.zeros_like(self._true_by_group)
        np.add.at(self._true_by_group, (true_groups, true_steps // self._stride), 1.0)

    def add(self, scores: Floats, group: int) -> None:
        if len(self._thresholds):
            steps = np.searchsorted(self._thresholds, -scores[scores >= -self._thresholds[-1]])
            np.add.at(self._rows, steps, 1.0)
            np.add.at(self._rows_by_group[group], steps // self._stride, 1.0)

    def precision_sums(self, weights: Floats) -> Floats:
        """The sum of the precision at each true row, for each row of weights on the groups.

        The first row of weights must be all ones.
        """
        coarse = _precision_sum(weights @ self._true_by_group, weights @ self._rows_by_group)
        exact = _precision_sum(self._true, self._rows)
        return coarse * (exact / coarse[0]) if self._stride > 1 else coarse

    def points(self) -> tuple[Floats, Floats, Floats]:
        """Thresholds, best first, with the true rows and the precision down to each."""
        shown = np.arange(len(self._thresholds))[:: -self._stride][::-1]
        found = self._true.cumsum()[shown]
        return 0.0 - self._thresholds[shown], found, found / self._rows.cumsum()[shown]


def _precision_sum(true: Floats, rows: Floats) -> Floats:
    precision = true.cumsum(axis=-1) / np.maximum(rows.cumsum(axis=-1), 1)
    return np.asarray((true * precision).sum(axis=-1))
