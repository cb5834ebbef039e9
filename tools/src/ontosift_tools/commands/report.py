"""`ontosift report`"""

from typing import Any

import click

import ontosift
from ontosift_tools.flags import flags


@click.command("report")
@flags(ontosift.SavedRun, required=["results", "index"])
@click.option("-o", "--output", "report", metavar="FILE", help="The HTML page.")
@flags(ontosift.ReportFiles.without("report"))
def command(results: str, index: str, record: str | None = None, **options: Any) -> None:
    """Make a page, PDF, figures or spreadsheet of saved results."""
    if not (files := ontosift.ReportFiles.pick(options)).wanted:
        raise ontosift.UsageError(
            "say what to write, with -o, --pdf, --findings, --figures or --xlsx"
        )
    ontosift.check_outputs(
        files.report, files.findings, files.pdf, files.xlsx, folder=files.figures
    )
    page, style = options.pop("report"), options.pop("report_style", "interactive")
    ontosift.report(results, index, record).save(page, style=style, **options)
