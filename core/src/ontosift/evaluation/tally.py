"""One method in one scenario: sums of counts, and the metrics with their intervals."""

from collections.abc import Iterator, Sequence

import numpy as np

from ontosift.base.arrays import Floats
from ontosift.evaluation.options import EvaluationOptions
from ontosift.evaluation.per_list import Counts
from ontosift.evaluation.pooled import PooledCurve

# Past this many lists, they are dealt into groups, and the groups are resampled.
MOST_GROUPS = 250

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

Metric = tuple[str, float, float, float]  # its name, its value and its interval


class Tally:
    def __init__(self) -> None:
        self.lists = self.not_run = 0
        self._sums: dict[str, Floats] = {}
        self.true_scores: list[Floats] = []

    def add(self, counts: Counts) -> None:
        """Add the next list."""
        for name, count in counts.items():
            if name not in self._sums:
                self._sums[name] = np.zeros((MOST_GROUPS, *np.shape(count)))
            self._sums[name][self.lists % MOST_GROUPS] += count
        self.lists += 1

    def totals(self) -> dict[str, Floats]:
        return {name: by_group.sum(axis=0) for name, by_group in self._sums.items()}

    def start_curve(self) -> PooledCurve:
        groups = (np.arange(self.lists) % MOST_GROUPS).repeat(list(map(len, self.true_scores)))
        return PooledCurve(np.concatenate(self.true_scores), groups, min(self.lists, MOST_GROUPS))

    def metrics(
        self,
        options: EvaluationOptions,
        curve: PooledCurve | None = None,
        levels: Sequence[str] = (),
    ) -> Iterator[Metric]:
        """Every metric that is defined, with the middle 95% of its values in resampled lists."""
        if self.lists:
            yield "lists", self.lists, np.nan, np.nan
            yield "lists_without_finding", self._sums["empty"].sum(), np.nan, np.nan
        yield "lists_not_run", self.not_run, np.nan, np.nan
        if not self.lists:
            return
        groups = min(self.lists, MOST_GROUPS)
        draws = np.random.default_rng(options.seed).multinomial(
            groups, np.full(groups, 1 / groups), options.resamples if groups > 1 else 0
        )
        weights = np.vstack([np.ones(groups), draws])
        for name, above, below in self._fractions(weights, curve, levels, options.ks):
            if below[0]:
                values = above[below > 0] / below[below > 0]
                interval = (
                    np.quantile(values[1:], [0.025, 0.975]) if values[1:].size else [np.nan] * 2
                )
                yield name, float(values[0]), float(interval[0]), float(interval[1])

    def _fractions(
        self, weights: Floats, curve: PooledCurve | None, levels: Sequence[str], ks: Sequence[int]
    ) -> Iterator[tuple[str, Floats, Floats]]:
        by_group = {name: each[: weights.shape[1]] for name, each in self._sums.items()}
        found = by_group.pop("found", None)
        sums = {name: weights @ each for name, each in by_group.items()}
        if curve:
            yield "average_precision", curve.precision_sums(weights), sums["true"]
        for k in ks if "labelled" in sums else ():
            yield f"top{k}", sums[f"top{k}"], sums["labelled"]
        for metric, (above, below) in _RATIOS.items():
            if above in sums:
                yield metric, sums[above], sums[below]
        if "bin_rows" in sums:
            # The first bin holds nearly all rows, and would hide any error in the others.
            error = abs(sums["bin_expected"] - sums["bin_true"])[:, 1:].sum(axis=1)
            yield "calibration_error", error, sums["bin_rows"][:, 1:].sum(axis=1)
        if found is not None:
            planted = sums["lists"] - sums["null_lists"]
            for number, level in enumerate(levels):
                for k in ks:
                    yield f"score_{k}{level}", weights @ found[:, number, k - 1], planted
        for name in sorted(sums):
            if name.startswith("rank_correlation:"):
                yield name, sums[name][:, 0], sums[name][:, 1]
