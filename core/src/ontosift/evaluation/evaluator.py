"""From truth and results to metrics and curves."""

import logging
import math
import os
import re
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ontosift.base.arrays import Ints
from ontosift.base.errors import DataError, UsageError
from ontosift.base.progress import progress_bar
from ontosift.evaluation import DEFAULT_K, DEFAULT_RESAMPLES, per_list
from ontosift.evaluation.pooled import PooledCurve
from ontosift.evaluation.store import ROW, ResultStore, ScoredRows
from ontosift.evaluation.tables import Table, default_label, read_truth
from ontosift.evaluation.tally import MOST_GROUPS, Tally
from ontosift.evaluation.terms import TermSpace
from ontosift.files.opening import StrPath
from ontosift.index.model import Index
from ontosift.index.storage import load_index
from ontosift.scoring.settings import Settings
from ontosift.simulation.simulator import background_mask
from ontosift.studies.options import Genes

log = logging.getLogger("ontosift")

_LARGEST_K, _MOST_RESAMPLES = 1000, 10_000
_COLUMNS = {
    "metrics": ["metric", "value", "low", "high"],
    "precision_recall": ["threshold", "recall", "precision"],
    "score_k": ["k", "score"],
    "calibration": ["rows", "posterior", "true_share"],
}


class Evaluation(NamedTuple):
    """The metrics, and the points of the plots. Each table starts with `method` and `scenario`."""

    metrics: pd.DataFrame
    precision_recall: pd.DataFrame
    score_k: pd.DataFrame
    calibration: pd.DataFrame


def evaluate(
    truth: Table | Sequence[Table],
    results: Table | Sequence[Table | tuple[str, Table]] | Mapping[str, Table],
    index: Index | StrPath | None = None,
    *,
    namespace: str | None = None,
    merge_identical: bool = False,
    background: Genes | None = None,
    absent_as_empty: bool = False,
    k: Sequence[int] = DEFAULT_K,
    resamples: int = DEFAULT_RESAMPLES,
    seed: int = Settings.seed,
) -> Evaluation:
    """Measure how well each method in `results` recovers the terms in `truth`.

    Tables are paths or DataFrames. A mapping, or pairs of a label and a table, names the methods
    of tables that have no `method` column. The keywords are the options of `ontosift evaluate`.
    """
    rules = {
        f"--k takes whole numbers from 1 to {_LARGEST_K:,}": (
            len(k) and min(k) >= 1 and max(k) <= _LARGEST_K
        ),
        f"--resamples must be from 0 to {_MOST_RESAMPLES:,}": 0 <= resamples <= _MOST_RESAMPLES,
        "--seed must be 0 or more": seed >= 0,
        "--merge-identical needs --index and the --background that enrich had": (
            not merge_identical or (index is not None and background is not None)
        ),
        "--background serves only --merge-identical": merge_identical or background is None,
    }
    for rule in (rule for rule, holds in rules.items() if not holds):
        raise UsageError(rule)
    tables = _labelled(results)
    true_ids = read_truth([truth] if isinstance(truth, str | os.PathLike | pd.DataFrame) else truth)
    if not (tables and true_ids):
        raise UsageError("give at least one truth table and one results table")
    if index is not None and not isinstance(index, Index):
        index = load_index(index)
    identical_in = background_mask(index, background) if index and background is not None else None

    with tempfile.TemporaryFile() as spool:
        store = ResultStore(spool, true_ids)
        true_terms = {study: store.number_terms(sorted(ids)) for study, ids in true_ids.items()}
        planted = range(len(store.term_number))
        for label, table in tables:
            store.add(table, label)
        space = TermSpace(list(store.term_number), planted, index, namespace, identical_in)
        for term in np.flatnonzero(space.unknown[: len(planted)]).tolist():
            raise DataError(
                f"the true term {list(store.term_number)[term]} is not in the index; "
                "give the index that the lists were simulated from"
            )
        asked = index.ontology.find_namespace(namespace) if index and namespace else namespace
        namespaces = {each: _namespaces_of(each, store, planted, asked) for each in store.methods}
        run = _Run(store, space, namespaces, absent_as_empty, sorted(set(k)), resamples, seed)
        return run.measure(true_terms)


def _labelled(results: Any) -> list[tuple[str, Table]]:
    if isinstance(results, Mapping):
        results = results.items()
    elif isinstance(results, str | os.PathLike | pd.DataFrame):
        results = [results]
    return [each if isinstance(each, tuple) else (default_label(each), each) for each in results]


def _namespaces_of(method: str, store: ResultStore, planted: range, asked: str | None) -> set[str]:
    """Rows of a namespace in which nothing was planted are neither right nor wrong."""
    named = store.namespaces[method] - {""}
    if asked and named:
        chosen = {name for name in named if name.lower() == asked.lower()}
    elif len(named) > 1:
        chosen = {
            n for n in named if not store.terms_by_namespace.get(n, set()).isdisjoint(planted)
        }
    else:
        return named | {""}
    if not chosen:
        raise UsageError(
            f"the results of {method} are in {', '.join(sorted(named))}; "
            "say with --namespace in which of these the lists were simulated"
        )
    return chosen | {""}


def _by_scenario(studies: Iterable[str]) -> dict[str, list[str]]:
    """`lu-noisy.17` belongs to `lu-noisy`. The order does not depend on that of the files."""
    scenarios: dict[str, list[str]] = {}
    for study in sorted(studies, key=_numbers_in_order):
        scenarios.setdefault(re.sub(r"(?<=.)\.[0-9]+$", "", study), []).append(study)
    return {name: scenarios[name] for name in sorted(scenarios, key=_numbers_in_order)}


def _numbers_in_order(name: str) -> tuple[str, str]:
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(20), name), name


@dataclass(frozen=True)
class _Run:
    store: ResultStore
    space: TermSpace
    namespaces: Mapping[str, set[str]]  # of each method
    absent_as_empty: bool
    ks: Sequence[int]
    resamples: int
    seed: int

    def measure(self, true_terms: Mapping[str, list[int]]) -> Evaluation:
        tables: dict[str, list[tuple[Any, ...]]] = {name: [] for name in _COLUMNS}
        not_run = dict.fromkeys(self.namespaces, 0)
        with progress_bar("Evaluating", "lists", len(true_terms)) as advance:
            for scenario, studies in _by_scenario(true_terms).items():
                tallies = {method: Tally() for method in self.namespaces}
                for study in studies:
                    self._count(study, np.unique(self.space.number[true_terms[study]]), tallies)
                    advance(1)
                for method, tally in tallies.items():
                    not_run[method] += tally.not_run
                    for name, rows in self._summarise(method, studies, tally).items():
                        tables[name] += [(method, scenario, *row) for row in rows]
        for method, count in not_run.items():
            if count:
                log.warning(
                    f"{method} was not run on {count:,} of the {len(true_terms):,} lists, which "
                    "its metrics leave out. If it ran and found nothing, give --absent-as-empty."
                )
        blind = {row[0] for row in tables["score_k"]} - {
            row[0] for row in tables["precision_recall"]
        }
        for method in sorted(blind):
            log.warning(f"{method} has no row for any true term; check its term ids and namespace.")
        frames = (
            pd.DataFrame(tables[name], columns=["method", "scenario", *columns])
            for name, columns in _COLUMNS.items()
        )
        return Evaluation(
            *(f.sort_values("method", kind="stable", ignore_index=True) for f in frames)
        )

    def _rows(self, method: str, study: str) -> ScoredRows | None:
        rows = self.store.rows(method, study, self.namespaces[method])
        return np.empty(0, ROW) if rows is None and self.absent_as_empty else rows

    def _count(self, study: str, true_terms: Ints, tallies: Mapping[str, Tally]) -> None:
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
            tally.empty += not len(rows)
            ranked[method] = per_list.RankedTerms(rows["term"], rows["score"], self.space.count)
            own |= {"lists": 1, "true": len(true_terms), "null_lists": not len(true_terms)}
            own |= per_list.count_posteriors(rows, true)
            if method not in self.store.without_significance:
                own |= per_list.count_significant(rows, true, len(true_terms))
            if relatives:
                found = ranked[method].found_within(relatives, self.ks[-1])
                own["found"] = found.reshape(len(true_terms), -1, self.ks[-1]).sum(axis=0)
        for one, other in combinations(ranked, 2):
            if not math.isnan(correlation := ranked[one].correlation(ranked[other])):
                counts[one][f"rank_correlation:{other}"] = np.array([correlation, 1])
                counts[other][f"rank_correlation:{one}"] = np.array([correlation, 1])
        for method, own in counts.items():
            true_scores = ranked[method].scores_of(true_terms)
            tallies[method].add(own, true_scores[~np.isnan(true_scores)])

    def _refuse_repeats(self, rows: ScoredRows, method: str, study: str) -> None:
        terms = np.sort(rows["term"])
        for term in terms[1:][terms[1:] == terms[:-1]][:1].tolist():
            raise DataError(
                f"{method} scores {list(self.store.term_number)[term]} twice for {study}; give "
                "each run once, and different runs their own method names"
            )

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
            return {"metrics": [("lists_not_run", tally.not_run, np.nan, np.nan)]}
        curve = self._pool(method, studies, tally)
        tables: dict[str, Iterable[tuple[Any, ...]]] = {
            "metrics": tally.metrics(curve, self.space.levels, self.ks, self.resamples, self.seed)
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
