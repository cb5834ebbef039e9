"""`ontosift pdf`"""

import click


@click.command("pdf")
@click.option("--results", metavar="FILE", required=True, help="A table that enrich wrote.")
@click.option("--record", metavar="FILE", help="Its run record.  [default: RESULTS.run.json]")
@click.option("--index", metavar="FILE", required=True, help="The index that enrich used.")
@click.option("-o", "--output", metavar="FILE", required=True, help="The PDF to write.")
def command(results: str, record: str | None, index: str, output: str) -> None:
    """Make the report as a PDF, from saved results."""
    from ontosift.files.outputs import staged_outputs
    from ontosift.reporting.pdf import write_pdf
    from ontosift.reporting.report import report
    from ontosift.results.record import record_path_for

    with staged_outputs([results, record or record_path_for(results), index]) as outputs:
        write_pdf(report(results, index, record), outputs.open(output))
