"""The commands that make other files of saved results."""

from typing import Any

import click

import ontosift
from ontosift import UsageError
from ontosift.exporting.options import ExportOptions
from ontosift.files.outputs import check_outputs
from ontosift.reporting.options import ReportFiles, SavedRun
from ontosift.results.options import ResultFiles
from ontosift_tools.flags import flags


@click.command
@flags(SavedRun, required=["results", "index"])
@click.option("-o", "--output", "report", metavar="FILE", help="The HTML page.")
@flags(ReportFiles.without("report"))
def report(results: str, index: str, record: str | None = None, **options: Any) -> None:
    """Make a page, PDF, figures or spreadsheet of saved results."""
    if not (files := ReportFiles.pick(options)).wanted:
        raise UsageError("say what to write, with -o, --pdf, --findings, --figures or --xlsx")
    check_outputs(files.report, files.findings, files.pdf, files.xlsx, folder=files.figures)
    page, style = options.pop("report"), options.pop("report_style", "interactive")
    ontosift.report(results, index, record).save(page, style=style, **options)


@click.command
@flags(SavedRun, required=["results", "index"])
@click.option("-o", "--output", metavar="FILE", required=True, help="The PDF to write.")
def pdf(output: str, **saved: str) -> None:
    """Make the report as a PDF, from saved results."""
    check_outputs(output)
    ontosift.report(**saved).save(pdf=output)


@click.command
@flags(SavedRun, ExportOptions, required=["index", "gmt"])
def export(**options: Any) -> None:
    """Write gene sets as a GMT, and results for EnrichmentMap."""
    from ontosift.exporting.export import export

    export(**options)


@click.command
@click.argument("results", nargs=-1, required=True)
@click.option("-o", "--output", metavar="FILE", required=True, help="The merged table.")
@flags(ResultFiles.only("record"))
@click.option("--multiqc", metavar="FILE", help="Also write a summary; name it *_mqc.json.")
def merge(results: tuple[str, ...], **options: Any) -> None:
    """Join the RESULTS of several jobs, and their run records."""
    ontosift.merge(results, **options)
