"""From truth and results to metrics and curves."""

import logging
import tempfile
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import pandas as pd

from ontosift.base.errors import named
from ontosift.base.option_groups import takes
from ontosift.base.progress import progress_bar
from ontosift.evaluation.incomplete import measure_findings
from ontosift.evaluation.inputs import Labelled, Truth, read_truth, result_chunks
from ontosift.evaluation.options import EvaluationOptions
from ontosift.evaluation.per_list import count_list
from ontosift.evaluation.store import ResultStore, TermSpace
from ontosift.evaluation.tables import PathOrFrame
from ontosift.evaluation.tally import Tally
from ontosift.files.opening import StrPath
from ontosift.index.loading import index_from
from ontosift.index.model import Index
from ontosift.index.options import Sources

if TYPE_CHECKING:
    from matplotlib.figure import Figure

log = logging.getLogger("ontosift")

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

    def figures(self) -> dict[str, "Figure"]:
        """The plots, by the name of the table that each shows."""
        from ontosift.evaluation.plots import plot_evaluation

        return plot_evaluation(self._asdict())


@takes(EvaluationOptions)
def evaluate(
    truth: PathOrFrame | Sequence[PathOrFrame],
    results: PathOrFrame | Sequence[PathOrFrame | Labelled] | Mapping[str, PathOrFrame],
    index: Index | StrPath | None = None,
    **options: Any,
) -> Evaluation:
    """Measure how well each method in `results` recovers the terms in `truth`.

    Tables are paths or DataFrames. A mapping, or pairs of a label and a table, names the methods
    of tables that have no `method` column. The keywords are the options of `ontosift evaluate`.
    """
    tables = list(results.items()) if isinstance(results, Mapping) else results
    asked = EvaluationOptions.pick(options | {"truth": truth, "results": tables, "index": index})
    known = read_truth(asked.truth)
    index = None if index is None else index_from(Sources(index))
    if index and asked.incomplete:
        rows = {"metrics": list(measure_findings(known, index, asked))}
    else:
        rows = _measure_scores(known, index, asked)
    frames = (
        pd.DataFrame(rows.get(name), columns=["method", "scenario", *columns])
        for name, columns in _COLUMNS.items()
    )
    evaluation = Evaluation(
        *(frame.sort_values("method", kind="stable", ignore_index=True) for frame in frames)
    )
    _warn_of_gaps(evaluation, known)
    return evaluation


def _measure_scores(
    truth: Truth, index: Index | None, options: EvaluationOptions
) -> dict[str, list[tuple[Any, ...]]]:
    """The rows of the metrics and of each plot."""
    tables: dict[str, list[tuple[Any, ...]]] = defaultdict(list)
    with tempfile.TemporaryFile() as spool:
        store = ResultStore(spool, truth)
        with progress_bar("Reading", "rows") as advance:
            for table in options.results:
                for chunk in result_chunks(table, truth, whole=True):
                    store.add(chunk)
                    advance(len(chunk))
        space = TermSpace(store, index, options)
        with progress_bar("Evaluating", "lists", len(truth.terms)) as advance:
            for scenario, studies in truth.scenarios.items():
                tallies = {method: Tally() for method in store.namespaces}
                for study in studies:
                    counts = count_list(study, truth.terms[study], space, max(options.ks))
                    for method, tally in tallies.items():
                        tally.add(counts.get(method))
                    advance(1)
                for method, tally in tallies.items():
                    run = (space.rows(method, study) for study in studies)
                    scores = (space.merge(rows)["score"] for rows in run if rows is not None)
                    for name, rows in tally.tables(options, scores):
                        tables[name] += [(method, scenario, *row) for row in rows]
    return tables


def _warn_of_gaps(evaluation: Evaluation, truth: Truth) -> None:
    metrics = evaluation.metrics[evaluation.metrics["scenario"].isin(truth.scenarios)]
    not_run = metrics[metrics["metric"] == "lists_not_run"].groupby("method")["value"].sum()
    for method, count in not_run[not_run > 0].items():
        log.warning(
            f"{method} was not run on {count:,.0f} of the {len(truth.terms):,} lists, which its "
            f"metrics leave out. If it ran and found nothing, give {named('absent_as_empty')}."
        )
    blind = set(evaluation.score_k["method"]) - set(evaluation.precision_recall["method"])
    for method in sorted(blind):
        log.warning(f"{method} has no row for any true term; check its term ids and namespace.")
