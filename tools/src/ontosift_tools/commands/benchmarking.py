"""The commands that compare methods."""

from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

import click

import ontosift
from ontosift import UsageError
from ontosift.evaluation.options import ROBUSTNESS_OPTIONS, EvaluationOptions
from ontosift.files.outputs import check_outputs, staged_outputs
from ontosift.index.options import Sources
from ontosift.reporting.options import ReportFiles
from ontosift.simulation.options import ScenarioParameters, SimulationOptions
from ontosift_tools.flags import flags, input_files

if TYPE_CHECKING:
    import pandas as pd


@click.command
@flags(Sources, SimulationOptions, ScenarioParameters)
@click.option("-o", "--output", metavar="DIR", help="The folder for lists.gmt and truth.tsv.")
@click.option("--lists", metavar="FILE", help="The gene lists.  [default: DIR/lists.gmt]")
@click.option("--truth", metavar="FILE", help="Their true terms.  [default: DIR/truth.tsv]")
def simulate(output: str | None, lists: str | None, truth: str | None, **options: Any) -> None:
    """Make gene lists with known true terms, to compare methods."""
    from ontosift.simulation.simulator import write_simulation

    if output is None and not (lists and truth):
        raise UsageError("give -o DIR, or both --lists FILE and --truth FILE")
    with staged_outputs(input_files()) as outputs:
        gmt = outputs.open(lists or Path(output or "", "lists.gmt"))
        write_simulation(options, gmt, outputs.open(truth or Path(output or "", "truth.tsv")))


@click.command
@flags(EvaluationOptions, required=["truth", "results"])
@click.option(
    "--label",
    multiple=True,
    help="One for each --results: its method, if it has no such column.  [default: its stem]",
)
@click.option("-o", "--output", metavar="DIR", help="The folder for the metrics, curves and plots.")
@click.option("--metrics", metavar="FILE", help="The metrics.  [default: DIR/metrics.tsv]")
@flags(ReportFiles.only("figure_format"))
def evaluate(label: list[str], output: str | None, metrics: str | None, **options: Any) -> None:
    """Measure how well methods recover known terms."""
    figure_format = options.pop("figure_format", ReportFiles.figure_format)
    if output is None and metrics is None:
        raise UsageError("give -o DIR, or --metrics FILE for the metrics alone")
    if label:
        if len(label) != len(options["results"]):
            raise UsageError("give one --label for each --results, or none")
        options["results"] = list(zip(label, options["results"], strict=True))
    check_outputs(folder=output)
    with staged_outputs(input_files()) as outputs:
        stream = outputs.open(metrics or Path(output or "", "metrics.tsv"))
        evaluation = ontosift.evaluate(**options)
        _write_table(evaluation.metrics, stream)
        if output is not None and not options.get("incomplete"):
            from ontosift.files.figures import save_figure

            for name, plot in evaluation.figures().items():
                _write_table(getattr(evaluation, name), outputs.open(Path(output, f"{name}.tsv")))
                stream = outputs.open(Path(output, f"{name}.{figure_format}"))
                save_figure(plot, stream, figure_format)


@click.command
@flags(ROBUSTNESS_OPTIONS, required=["scores"])
@click.option("-o", "--output", metavar="DIR", required=True, help="For the tables and the plot.")
@flags(ReportFiles.only("figure_format"))
def robustness(output: str, figure_format: str = ReportFiles.figure_format, **options: Any) -> None:
    """Show how the top terms move with the cutoff and the method."""
    from ontosift.files.figures import save_figure

    with staged_outputs(input_files()) as outputs:
        names = "ranks.tsv", "agreement.tsv", f"ranks.{figure_format}"
        ranks, agreement, plot = (outputs.open(Path(output, name)) for name in names)
        found = ontosift.robustness(**options)
        _write_table(found.ranks, ranks)
        _write_table(found.agreement, agreement)
        save_figure(found.figure(), plot, figure_format)


def _write_table(table: "pd.DataFrame", stream: IO[bytes]) -> None:
    table.to_csv(stream, sep="\t", index=False, float_format="%.8g", lineterminator="\n")
