"""`ontosift enrich`"""

from __future__ import annotations

import json
import os
import sys
from typing import IO, TYPE_CHECKING, Any

import click

from ontosift import UsageError
from ontosift.reporting.files import ReportFiles
from ontosift.scoring.settings import Settings
from ontosift_tools.analysis_options import analysis_options, top_option
from ontosift_tools.method_options import CommandWithMethods, given_method_options
from ontosift_tools.params import take
from ontosift_tools.report_options import report_options, summary_of
from ontosift_tools.sources import Sources, source_options
from ontosift_tools.study_options import study_options

if TYPE_CHECKING:
    from ontosift import Index, Method
    from ontosift.reporting.report import Report
    from ontosift.studies.inputs import StudyInputs

NO_SUMMARY = object()  # the context's object, for a caller that shows the findings itself


@click.command("enrich", cls=CommandWithMethods)
@source_options
@study_options
@analysis_options
@top_option
@click.option("--brief", is_flag=True, help="Write every scored term, in the columns for evaluate.")
@click.option("--threads", default=1, show_default=True, help="Cores to spread the lists over.")
@click.option("-o", "--output", metavar="FILE", default="-", help="The table.  [default: stdout]")
@click.option("--record", metavar="FILE", help="The run record.  [default: OUTPUT.run.json]")
@click.option("--mapping", metavar="FILE", help="Also write what became of every input id.")
@click.option("--report", metavar="FILE", help="Also write a report, as one HTML page.")
@report_options
def command(
    brief: bool,
    threads: int,
    output: str,
    record: str | None,
    mapping: str | None,
    **options: Any,
) -> None:
    """Find the terms that explain gene lists."""
    from ontosift.enrichment.run import Enrichment
    from ontosift.files.outputs import is_stream, staged_outputs
    from ontosift.results.record import record_path_for

    sources, inputs, settings, methods = read_request(options)
    report_files = take(ReportFiles, options)
    if brief and report_files.wanted:
        raise UsageError("--brief leaves out what --report, --figures and --xlsx show")
    files = inputs.files() | ({"index": sources.index} if sources.index else {})
    record_path = record or (os.devnull if is_stream(output) else record_path_for(output))
    with staged_outputs([*sources.files(), *files.values()]) as outputs:
        table_stream, record_stream = outputs.open(output), outputs.open(record_path)
        destination = report_files.open(outputs)
        groups, index = inputs.groups(), sources.load()
        run = Enrichment(index, methods, settings, brief=brief, threads=threads, inputs=files)
        run.write(groups, table_stream, record_stream, outputs.open(mapping) if mapping else None)
        if report_files.wanted:
            _report(table_stream, record_stream, index).write(destination)
        summarised = sys.stderr.isatty() and click.get_current_context().obj is not NO_SUMMARY
        summary = summary_of(table_stream) if summarised and not brief else ""
    if summary:
        click.echo(summary, err=True)


def read_request(
    options: dict[str, Any],
) -> tuple[Sources, StudyInputs, Settings, dict[str, Method]]:
    """What the source, study and analysis options ask for. No file is read yet."""
    from ontosift.scoring.choice import choose_methods
    from ontosift.studies.inputs import StudyInputs

    inputs = take(StudyInputs, options)
    settings = take(Settings, options | {"statistic": inputs.statistic(options["statistic"])})
    methods = choose_methods(options["method"], settings, given_method_options())
    for unused in given_method_options().keys() - {each.name for each in methods.values()}:
        raise UsageError(f"options of {unused} are given, but it is not in --method")
    return take(Sources, options), inputs, settings, methods


def _report(table: IO[bytes], record: IO[bytes], index: Index) -> Report:
    from ontosift.reporting.findings import parse_rows
    from ontosift.reporting.report import Report
    from ontosift.reporting.run import Run

    table.seek(0)
    record.seek(0)
    rows = list(parse_rows(map(bytes.decode, table), "the results"))
    return Report(Run(rows, json.load(record), index))
