"""From truth and results to metrics and curves."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import pandas as pd

from ontosift.base.errors import named
from ontosift.base.option_groups import takes
from ontosift.evaluation.incomplete import measure_findings
from ontosift.evaluation.inputs import Labelled, Truth, read_truth
from ontosift.evaluation.measuring import measure_scores
from ontosift.evaluation.options import EvaluationOptions
from ontosift.evaluation.tables import PathOrFrame, save_all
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

    def save(
        self,
        folder: StrPath | None = None,
        figure_format: str = "svg",
        *,
        metrics: StrPath | None = None,
        inputs: Iterable[StrPath] = (),
    ) -> None:
        """Write the tables and plots, but never over one of `inputs`.

        `metrics` gives that table a path of its own. Without a `folder`, it alone is written.
        """
        tables, figures = {Path(metrics or Path(folder or "", "metrics.tsv")): self.metrics}, {}
        # Incomplete labels give no curves.
        if folder is not None and "findings" not in set(self.metrics["metric"]):
            for name, figure in self.figures().items():
                tables[Path(folder, f"{name}.tsv")] = getattr(self, name)
                figures[Path(folder, f"{name}.{figure_format}")] = figure
        save_all(tables, figures, inputs)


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
        rows = measure_scores(known, index, asked)
    frames = (
        pd.DataFrame(rows.get(name), columns=["method", "scenario", *columns])
        for name, columns in _COLUMNS.items()
    )
    evaluation = Evaluation(
        *(frame.sort_values("method", kind="stable", ignore_index=True) for frame in frames)
    )
    _warn_of_gaps(evaluation, known)
    return evaluation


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
