"""`ontosift evaluate`"""

from pathlib import Path
from typing import get_args

import click

from ontosift import UsageError
from ontosift.evaluation import DEFAULT_K, DEFAULT_RESAMPLES
from ontosift.reporting.files import FigureFormat, ReportFiles
from ontosift.scoring.settings import Settings
from ontosift_tools.params import CommaList

figure_format_option = click.option(
    "--figure-format",
    type=click.Choice(get_args(FigureFormat)),
    default=ReportFiles.figure_format,
    show_default=True,
    help="The format of the plots.",
)


@click.command("evaluate")
@click.option(
    "--truth", metavar="FILE", multiple=True, required=True, help="From simulate. Repeatable."
)
@click.option(
    "--results",
    metavar="FILE",
    multiple=True,
    required=True,
    help="From enrich --brief, or any table with study, term and score (high first). Repeatable.",
)
@click.option(
    "--label",
    multiple=True,
    help="One for each --results: its method, if it has no such column.  [default: its stem]",
)
@click.option("--index", metavar="FILE", help="Adds the scores that count parents and children.")
@click.option("--namespace", help="Count only its rows.  [default: that of the true terms]")
@click.option("--merge-identical", is_flag=True, help="Count terms with the same genes as one.")
@click.option("--background", metavar="FILE|all", help="For --merge-identical: that of enrich.")
@click.option(
    "--absent-as-empty",
    is_flag=True,
    help="Take a list without rows as run with no finding, not as never run.",
)
@click.option(
    "--k",
    type=CommaList(),
    default=",".join(map(str, DEFAULT_K)),
    show_default=True,
    help="Count the true terms among this many top terms.",
)
@click.option(
    "--resamples", default=DEFAULT_RESAMPLES, show_default=True, help="For bootstrap intervals."
)
@click.option("--seed", default=Settings.seed, show_default=True, help="Fixes the resamples.")
@click.option("-o", "--output", metavar="DIR", help="The folder for the metrics, curves and plots.")
@click.option("--metrics", metavar="FILE", help="The metrics.  [default: DIR/metrics.tsv]")
@figure_format_option
def command(
    truth: tuple[str, ...],
    results: tuple[str, ...],
    label: tuple[str, ...],
    index: str | None,
    namespace: str | None,
    merge_identical: bool,
    background: str | None,
    absent_as_empty: bool,
    k: tuple[str, ...],
    resamples: int,
    seed: int,
    output: str | None,
    metrics: str | None,
    figure_format: str,
) -> None:
    """Measure how well methods recover the true terms of simulated lists."""
    from ontosift.evaluation.evaluator import evaluate
    from ontosift.evaluation.tables import write_table
    from ontosift.files.outputs import staged_outputs

    if output is None and metrics is None:
        raise UsageError("give -o DIR, or --metrics FILE for the metrics alone")
    if label and len(label) != len(results):
        raise UsageError("give one --label for each --results, or none")
    folder = Path(output or "")
    with staged_outputs([*truth, *results, *filter(None, (index, background))]) as outputs:
        metrics_stream = outputs.open(metrics or folder / "metrics.tsv")
        evaluation = evaluate(
            truth,
            list(zip(label, results, strict=True)) if label else results,
            index,
            namespace=namespace,
            merge_identical=merge_identical,
            background=background,
            absent_as_empty=absent_as_empty,
            k=[int(text) if text.isdecimal() else 0 for text in k],
            resamples=resamples,
            seed=seed,
        )
        write_table(evaluation.metrics, metrics_stream)
        if output is not None:
            from ontosift.evaluation.plots import plot_evaluation
            from ontosift.files.figures import save_figure

            for name, figure in plot_evaluation(evaluation).items():
                write_table(getattr(evaluation, name), outputs.open(folder / f"{name}.tsv"))
                save_figure(figure, outputs.open(folder / f"{name}.{figure_format}"), figure_format)
