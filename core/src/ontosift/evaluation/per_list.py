"""What one method's answer for one list adds to the metrics: counts, which sum over lists."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from ontosift.base.arrays import Floats, Ints, Mask
from ontosift.evaluation.store import ScoredTerms, TermSpace

CALIBRATION_BINS = 10
SURE_SIGNAL = 0.9
CORRELATED_TOP = 100

Counts = dict[str, Any]  # numbers and arrays


class RankedTerms:
    """Terms and their scores. A term without a score is below all others."""

    def __init__(self, terms: Ints, scores: Floats, term_count: int) -> None:
        self._ascending = np.sort(scores)
        self._score_of = np.full(term_count, np.nan)
        self._score_of[terms] = scores
        cut = len(scores) > CORRELATED_TOP
        self._top = terms[scores > self._ascending[-CORRELATED_TOP - 1]] if cut else terms

    def found_within(self, sets: Sequence[Ints], largest_k: int) -> Floats:
        """For each set and k = 1, 2, ...: the chance that the top k hold one of its terms.

        Tied terms are taken to be in random order.
        """
        sizes = np.array([len(terms) for terms in sets])
        starts = np.cumsum(sizes) - sizes
        scores = self._score_of[np.concatenate(sets)]
        best = np.fmax.reduceat(scores, starts)
        own = np.add.reduceat(scores == best.repeat(sizes), starts, dtype=np.int64)
        at_most = np.searchsorted(self._ascending, best, side="right")
        tied = at_most - np.searchsorted(self._ascending, best)
        places_taken = np.arange(largest_k) - (len(self._ascending) - at_most)[:, None]
        left = np.maximum(tied[:, None] - places_taken, 1)
        missed = np.where(places_taken < 0, 1.0, np.maximum(1 - own[:, None] / left, 0))
        return np.asarray(1 - missed.cumprod(axis=1), np.float64)

    def correlation(self, other: "RankedTerms") -> float:
        """Spearman's correlation over both top lists; NaN if either ties them all."""
        terms = np.union1d(self._top, other._top)
        ranks = [pd.Series(each._score_of[terms]).rank(na_option="top") for each in (self, other)]
        with np.errstate(invalid="ignore"):
            return float(np.corrcoef(ranks)[0, 1]) if len(terms) > 1 else np.nan


def count_list(
    study: str, true_ids: set[str], space: TermSpace, largest_k: int
) -> dict[str, Counts]:
    """For each method that was run on the list. Its `true_scores` are collected, not summed."""
    true_terms = np.unique(space.number[[space.store.term_number[id_] for id_ in true_ids]])
    relatives = [terms for term in true_terms.tolist() for terms in space.relatives(term)]
    ranked, counted = {}, {}
    for method in space.store.namespaces:
        if (rows := space.rows(method, study)) is None:
            continue
        counts = _count_signals(rows, true_terms)
        rows = space.merge(rows)
        true = np.isin(rows["term"], true_terms)
        counts |= {"true": len(true_terms), "null_lists": not true_ids, "empty": not len(rows)}
        counts |= _count_posteriors(rows, true)
        if method not in space.store.without_significance:
            counts["significant"] = rows["significant"].sum()
            counts["true_significant"] = rows["significant"][true].sum()
            counts["false_alarms"] = bool(rows["significant"].any() and not true_ids)
        ranked[method] = RankedTerms(rows["term"], rows["score"], space.count)
        if relatives:
            found = ranked[method].found_within(relatives, largest_k)
            counts["found"] = found.reshape(len(true_terms), -1, largest_k).sum(axis=0)
        counted[method] = counts | {"true_scores": rows["score"][true]}
    for one, other in combinations(ranked, 2):
        if not np.isnan(correlation := ranked[one].correlation(ranked[other])):
            counted[one][f"rank_correlation:{other}"] = np.array([correlation, 1])
            counted[other][f"rank_correlation:{one}"] = np.array([correlation, 1])
    return counted


def _count_posteriors(rows: ScoredTerms, true: Mask) -> Counts:
    """By bin of posterior: the rows, the true ones expected among them, and those found."""
    kept = rows["posterior"] > 0
    if not kept.any():
        return {}
    posterior = rows["posterior"][kept]
    bins = np.minimum(posterior * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(np.int64)
    weights = {"bin_rows": None, "bin_expected": posterior, "bin_true": true[kept]}
    return {name: np.bincount(bins, weight, CALIBRATION_BINS) for name, weight in weights.items()}


def _count_signals(rows: ScoredTerms, true_terms: Ints) -> Counts:
    """The sure signals, their terms, and those that hold a true term."""
    probability = rows["signal_probability"]
    if np.isnan(probability).all():
        return {}
    sure = rows[probability >= SURE_SIGNAL]
    members = set(zip(sure["signal"].tolist(), sure["term"].tolist(), strict=True))
    true = set(true_terms.tolist())
    return {
        "signals": len({signal for signal, _ in members}),
        "signal_terms": len(members),
        "true_signals": len({signal for signal, term in members if term in true}),
        "true_in_signals": len({term for _, term in members} & true),
    }
