"""From truth and results to metrics and curves."""

import tempfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import pandas as pd

from ontosift.base.option_groups import takes
from ontosift.evaluation.incomplete import measure_findings
from ontosift.evaluation.measuring import Measurement, as_frames
from ontosift.evaluation.options import EvaluationOptions
from ontosift.evaluation.store import ResultStore
from ontosift.evaluation.tables import PathOrFrame, default_label, read_truth, save_all
from ontosift.evaluation.terms import TermSpace
from ontosift.files.opening import StrPath
from ontosift.index.model import Index

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Labelled = tuple[str, PathOrFrame]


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
    labelled = [
        each if isinstance(each, tuple) else (default_label(each), each) for each in asked.results
    ]
    if asked.incomplete:
        return Evaluation(**as_frames({"metrics": measure_findings(labelled, asked)}))
    with tempfile.TemporaryFile() as spool:
        store = ResultStore(spool, read_truth(asked.truth))
        for label, table in labelled:
            store.add(table, label)
        return Evaluation(**Measurement(store, TermSpace(store, asked), asked).tables())
