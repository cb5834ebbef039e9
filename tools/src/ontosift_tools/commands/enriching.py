"""`enrich`, and `example`, which runs it. No other command may delay their start."""

import os
import shlex
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

import click

import ontosift
from ontosift import UsageError, named
from ontosift.enrichment.options import RunOptions
from ontosift.files.outputs import staged_outputs
from ontosift.index.options import Sources
from ontosift.reporting.options import ReportFiles
from ontosift.results.options import ResultFiles
from ontosift.scoring.settings import MethodOptions, Settings
from ontosift.studies.options import StudyInputs
from ontosift_tools.flags import CommandWithMethods, flags

_LISTS_SUMMARISED = 9  # one more than the summary shows, so that it can tell of others
_FOLDER = Path("ontosift-example")
_OWN_TABLE = """
This annotation dates from January 2019. For your own table, fetch a current one:
  {0} fetch --organism human -o human.npz
  {0} enrich --index human.npz --table deseq2.csv -o results.tsv --report report.html"""


@click.command(cls=CommandWithMethods)
@flags(Sources, StudyInputs, MethodOptions, Settings, RunOptions, ResultFiles, ReportFiles)
def enrich(**options: Any) -> None:
    """Find the terms that explain gene lists."""
    summarised = sys.stderr.isatty() and not options.get("brief")
    if summary := _write_outputs(options, summarised):
        click.echo(summary, err=True)


@click.command
@click.option(
    "-o",
    "--output",
    metavar="DIR",
    help=f"The folder for the results.  [default: {_FOLDER}, or else a temporary one]",
)
def example(output: str | None) -> None:
    """Analyse the bundled leukemia list, offline."""
    if not (output or os.access(_FOLDER if _FOLDER.exists() else Path(), os.W_OK | os.X_OK)):
        output = tempfile.mkdtemp(prefix=f"{_FOLDER}-")
    data, folder = ontosift.example_data(), Path(output or _FOLDER)
    inputs = {"index": data.human_index, "genes": data.study, "background": data.background}
    files = {"output": folder / "results.tsv", "report": folder / "report.html"}
    options = {**inputs, **files, "namespace": "BP", "name": "leukemia"}
    summary = _write_outputs(options, summarised=True)
    click.echo("\nGenes that differ between B-cell and T-cell leukemia (Alexa et al. 2006)")
    click.echo(summary)
    click.echo(f"\nThe report is {files['report'].absolute()}; open it in a browser.")
    program = "ontosift" if shutil.which("ontosift") else shlex.quote(sys.argv[0])
    click.echo(_OWN_TABLE.format(program))


def _write_outputs(options: dict[str, Any], summarised: bool) -> str:
    """Write all that the options ask for. Return the findings, as wide as the terminal."""
    from ontosift.enrichment.analysis import Workspace
    from ontosift.enrichment.request import Request
    from ontosift.enrichment.run import EVERY_LIST, run_request

    request, report_files = Request.pick(options), ReportFiles.pick(options)
    if request.run.brief and report_files.wanted:
        raise UsageError(f"{named('brief')} leaves out what a report or a spreadsheet shows")
    kept_lists = EVERY_LIST if report_files.wanted else _LISTS_SUMMARISED * summarised
    with staged_outputs(request.files().values()) as outputs:
        streams, destination = ResultFiles.pick(options).open(outputs), report_files.open(outputs)
        workspace = Workspace(request)
        results = run_request(request, workspace, streams, kept_lists)
        if report_files.wanted:
            ontosift.report(results, workspace.index).write(destination)
    if not summarised:
        return ""
    from ontosift.reporting.formats.summaries import summarise

    return summarise(results, shutil.get_terminal_size((100, 24)).columns)
