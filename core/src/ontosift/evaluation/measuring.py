"""Going through the lists of each scenario, and counting what each method found."""

import logging
import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from operator import itemgetter
from typing import Any

import numpy as np
import pandas as pd

from ontosift.base.progress import progress_bar
from ontosift.evaluation import per_list
from ontosift.evaluation.options import EvaluationOptions
from ontosift.evaluation.pooled import PooledCurve
from ontosift.evaluation.store import SCORED_TERM, ResultStore, ScoredTerms
from ontosift.evaluation.tables import repeat_error
from ontosift.evaluation.tally import MOST_GROUPS, Tally
from ontosift.evaluation.terms import TermSpace

log = logging.getLogger("ontosift")

_COLUMNS = {
    "metrics": ["metric", "value", "low", "high"],
    "precision_recall": ["threshold", "recall", "precision"],
    "score_k": ["k", "score"],
    "calibration": ["rows", "posterior", "true_share"],
}


def as_frames(tables: Mapping[str, Iterable[tuple[Any, ...]]]) -> dict[str, pd.DataFrame]:
    """Every table of an evaluation, from the rows of those that have any."""
    return {
        name: pd.DataFrame(
            sorted(tables.get(name, ()), key=itemgetter(0)),
            columns=["method", "scenario", *columns],
        )
        for name, columns in _COLUMNS.items()
    }


class Measurement:
    def __init__(self, store: ResultStore, space: TermSpace, options: EvaluationOptions) -> None:
        self.store, self.space, self.options = store, space, options
        self.largest_k = max(options.ks)
        self.namespaces = {
            method: store.counted_namespaces(method, space.namespace) for method in store.methods
        }

    def tables(self) -> dict[str, pd.DataFrame]:
        true_terms = self.store.true_terms
        tables: dict[str, list[tuple[Any, ...]]] = {name: [] for name in _COLUMNS}
        not_run = dict.fromkeys(self.namespaces, 0)
        with progress_bar("Evaluating", "lists", len(true_terms)) as advance:
            for scenario, studies in self.store.truth.scenarios.items():
                tallies = {method: Tally() for method in self.namespaces}
                for study in studies:
                    self._count(study, tallies)
                    advance(1)
                for method, tally in tallies.items():
                    not_run[method] += tally.not_run
                    for name, rows in self._summarise(method, studies, tally).items():
                        tables[name] += [(method, scenario, *row) for row in rows]
        for method, count in not_run.items():
            self.store.truth.warn_not_run(method, count)
        blind = {row[0] for row in tables["score_k"]} - {
            row[0] for row in tables["precision_recall"]
        }
        for method in sorted(blind):
            log.warning(f"{method} has no row for any true term; check its term ids and namespace.")
        return as_frames(tables)

    def _rows(self, method: str, study: str) -> ScoredTerms | None:
        rows = self.store.scored(method, study, self.namespaces[method])
        return np.empty(0, SCORED_TERM) if rows is None and self.options.absent_as_empty else rows

    def _count(self, study: str, tallies: Mapping[str, Tally]) -> None:
        true_terms = np.unique(self.space.number[self.store.true_terms[study]])
        is_true = np.zeros(self.space.count, np.bool_)
        is_true[true_terms] = True
        relatives = [terms for term in true_terms.tolist() for terms in self.space.relatives(term)]
        ranked: dict[str, per_list.RankedTerms] = {}
        counts: dict[str, per_list.Counts] = {}
        for method, tally in tallies.items():
            rows = self._rows(method, study)
            if rows is None:
                tally.not_run += 1
                continue
            self._refuse_repeats(rows, method, study)
            rows = self.space.renumber(rows)
            own = counts[method] = per_list.count_signals(rows, true_terms)
            rows = self.space.merge(rows)
            true = is_true[rows["term"]]
            ranked[method] = per_list.RankedTerms(rows["term"], rows["score"], self.space.count)
            own |= {"lists": 1, "true": len(true_terms), "null_lists": not len(true_terms)}
            own["empty"] = not len(rows)
            own |= per_list.count_posteriors(rows, true)
            if method not in self.store.without_significance:
                own |= per_list.count_significant(rows, true, len(true_terms))
            if relatives:
                found = ranked[method].found_within(relatives, self.largest_k)
                own["found"] = found.reshape(len(true_terms), -1, self.largest_k).sum(axis=0)
        for one, other in combinations(ranked, 2):
            if not math.isnan(correlation := ranked[one].correlation(ranked[other])):
                counts[one][f"rank_correlation:{other}"] = np.array([correlation, 1])
                counts[other][f"rank_correlation:{one}"] = np.array([correlation, 1])
        for method, own in counts.items():
            true_scores = ranked[method].scores_of(true_terms)
            tallies[method].add(own)
            tallies[method].true_scores.append(true_scores[~np.isnan(true_scores)])

    def _refuse_repeats(self, rows: ScoredTerms, method: str, study: str) -> None:
        terms = np.sort(rows["term"])
        if len(repeated := terms[1:][terms[1:] == terms[:-1]]):
            raise repeat_error(method, list(self.store.term_number)[repeated[0]], study)

    def _pool(self, method: str, studies: Sequence[str], tally: Tally) -> PooledCurve:
        curve = tally.start_curve()
        run = (rows for study in studies if (rows := self._rows(method, study)) is not None)
        for number, rows in enumerate(run):
            curve.add(self.space.merge(self.space.renumber(rows))["score"], number % MOST_GROUPS)
        return curve

    def _summarise(
        self, method: str, studies: Sequence[str], tally: Tally
    ) -> dict[str, Iterable[tuple[Any, ...]]]:
        if not tally.lists:
            return {"metrics": tally.metrics(self.options)}
        curve = self._pool(method, studies, tally)
        tables: dict[str, Iterable[tuple[Any, ...]]] = {
            "metrics": tally.metrics(self.options, curve, self.space.levels)
        }
        if "found" in (totals := tally.totals()):
            thresholds, found, precision = curve.points()
            tables["precision_recall"] = zip(
                thresholds, found / totals["true"], precision, strict=True
            )
            tables["score_k"] = enumerate(
                totals["found"][0] / (tally.lists - totals["null_lists"]), 1
            )
        if "bin_rows" in totals:
            bins = zip(totals["bin_rows"], totals["bin_expected"], totals["bin_true"], strict=True)
            tables["calibration"] = [(int(n), mean / n, true / n) for n, mean, true in bins if n]
        return tables
