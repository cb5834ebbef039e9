"""One method in one scenario: sums of counts, and the metrics with their intervals."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from ontosift.base.arrays import Floats
from ontosift.evaluation.options import EvaluationOptions
from ontosift.evaluation.per_list import Counts

# Past this many lists, they are dealt into groups, and the groups are resampled.
MOST_GROUPS = 250
# Curves and resamples use at most this many thresholds. The average precision itself uses all.
_MOST_STEPS = 2000
# The suffixes of Alexa's score_k: how many steps, and p if only to the listed terms' parents.
_LEVELS = ("", "_1p", "_2p", "_1", "_2")

_RATIOS = {
    "precision": ("true_significant", "significant"),
    "recall": ("true_significant", "true"),
    "significant_per_list": ("significant", "lists"),
    "false_alarm_rate": ("false_alarms", "null_lists"),
    "signals_per_list": ("signals", "lists"),
    "signal_precision": ("true_signals", "signals"),
    "signal_recall": ("true_in_signals", "true"),
    "terms_per_signal": ("signal_terms", "signals"),
    "repeats": ("repeated", "later_findings"),
}


class PooledCurve:
    """Precision and recall over the pooled rows of lists, given the scores of each list.

    Rows are counted at each score of a true row: only there does recall change.
    """

    def __init__(self, true_scores: Sequence[Floats], scores: Iterable[Floats]) -> None:
        # Thresholds are negated, so that the best comes first.
        self._thresholds = np.unique(-np.concatenate([[], *true_scores]))
        self._stride = max(1, -(-len(self._thresholds) // _MOST_STEPS))
        self._true, self._true_by_group = self._count(true_scores)
        self._rows, self._rows_by_group = self._count(scores)

    def _count(self, lists: Iterable[Floats]) -> tuple[Floats, Floats]:
        counts = np.zeros(len(self._thresholds))
        by_group = np.zeros((MOST_GROUPS, -(-len(counts) // self._stride)))
        for number, scores in enumerate(lists if len(counts) else ()):
            steps = np.searchsorted(self._thresholds, -scores[scores >= -self._thresholds[-1]])
            np.add.at(counts, steps, 1.0)
            np.add.at(by_group[number % MOST_GROUPS], steps // self._stride, 1.0)
        return counts, by_group

    def precision_sums(self, weights: Floats) -> Floats:
        """The sum of the precision at each true row, for each row of weights on the groups.

        The first row of weights must be all ones.
        """
        used = slice(weights.shape[1])
        true, rows = weights @ self._true_by_group[used], weights @ self._rows_by_group[used]
        coarse, exact = _precision_sum(true, rows), _precision_sum(self._true, self._rows)
        return coarse * (exact / coarse[0]) if self._stride > 1 else coarse

    def points(self) -> tuple[Floats, Floats, Floats]:
        """Thresholds, best first, with the true rows and the precision down to each."""
        shown = np.arange(len(self._thresholds))[:: -self._stride][::-1]
        found = self._true.cumsum()[shown]
        return 0.0 - self._thresholds[shown], found, found / self._rows.cumsum()[shown]


def _precision_sum(true: Floats, rows: Floats) -> Floats:
    precision = true.cumsum(axis=-1) / np.maximum(rows.cumsum(axis=-1), 1)
    return np.asarray((true * precision).sum(axis=-1))


class Tally:
    def __init__(self) -> None:
        self.lists = self.not_run = 0
        self.sums: dict[str, Floats] = {}  # by group
        self.true_scores: list[Floats] = []

    def add(self, counts: Counts | None) -> None:
        """Add the next list. One that was not run has no counts."""
        if counts is None:
            self.not_run += 1
            return
        self.true_scores.append(counts.pop("true_scores", ()))
        for name, count in (counts | {"lists": 1}).items():
            if name not in self.sums:
                self.sums[name] = np.zeros((MOST_GROUPS, *np.shape(count)))
            self.sums[name][self.lists % MOST_GROUPS] += count
        self.lists += 1

    def tables(
        self, options: EvaluationOptions, scores: Iterable[Floats]
    ) -> Iterator[tuple[str, Iterable[Any]]]:
        """The rows of the metrics and of each plot, given all scores of each list that was run."""
        curve = PooledCurve(self.true_scores, scores)
        yield "metrics", self.metrics(options, curve)
        totals = {name: by_group.sum(axis=0) for name, by_group in self.sums.items()}
        if "found" in totals:
            thresholds, found, precision = curve.points()
            yield "precision_recall", np.transpose([thresholds, found / totals["true"], precision])
            yield "score_k", enumerate(totals["found"][0] / (self.lists - totals["null_lists"]), 1)
        if "bin_rows" in totals:
            bins = zip(totals["bin_rows"], totals["bin_expected"], totals["bin_true"], strict=True)
            yield "calibration", [(int(n), mean / n, true / n) for n, mean, true in bins if n]

    def metrics(
        self, options: EvaluationOptions, curve: PooledCurve | None = None
    ) -> Iterator[tuple[Any, ...]]:
        """Each defined metric's name, its value, and the middle 95% of its resampled values."""
        if self.lists:
            yield "lists", self.lists, np.nan, np.nan
            yield "lists_without_finding", self.sums["empty"].sum(), np.nan, np.nan
        yield "lists_not_run", self.not_run, np.nan, np.nan
        if not (groups := min(self.lists, MOST_GROUPS)):
            return
        draws = np.random.default_rng(options.seed).multinomial(
            groups, np.full(groups, 1 / groups), options.resamples if groups > 1 else 0
        )
        weights = np.vstack([np.ones(groups), draws])
        for name, above, below in self._fractions(weights, curve, options.ks):
            if below[0]:
                values = above[below > 0] / below[below > 0]
                resampled = values[1:] if len(values) > 1 else [np.nan]
                yield name, values[0], *np.quantile(resampled, [0.025, 0.975])

    def _fractions(
        self, weights: Floats, curve: PooledCurve | None, ks: Sequence[int]
    ) -> Iterator[tuple[str, Floats, Floats]]:
        by_group = {name: each[: weights.shape[1]] for name, each in self.sums.items()}
        found = by_group.pop("found", np.empty((0, 0)))
        sums = {name: weights @ each for name, each in by_group.items()}
        if curve:
            yield "average_precision", curve.precision_sums(weights), sums["true"]
        tops = {f"top{k}": (f"top{k}", "labelled") for k in ks}
        for metric, (above, below) in (tops | _RATIOS).items():
            if above in sums:
                yield metric, sums[above], sums[below]
        if "bin_rows" in sums:
            # The first bin holds nearly all rows, and would hide any error in the others.
            error = abs(sums["bin_expected"] - sums["bin_true"])[:, 1:].sum(axis=1)
            yield "calibration_error", error, sums["bin_rows"][:, 1:].sum(axis=1)
        for number, level in enumerate(_LEVELS[: found.shape[1]]):
            planted = sums["lists"] - sums["null_lists"]
            for k in ks:
                yield f"score_{k}{level}", weights @ found[:, number, k - 1], planted
        for name in sorted(sums):
            if name.startswith("rank_correlation:"):
                yield name, sums[name][:, 0], sums[name][:, 1]
