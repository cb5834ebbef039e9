"""`ontosift merge`"""

import json
import os

import click


@click.command("merge")
@click.argument("results", nargs=-1, required=True)
@click.option("-o", "--output", metavar="FILE", required=True, help="The merged table.")
@click.option("--record", metavar="FILE", help="The merged record.  [default: OUTPUT.run.json]")
@click.option("--multiqc", metavar="FILE", help="Also write a summary; name it *_mqc.json.")
def command(results: tuple[str, ...], output: str, record: str | None, multiqc: str | None) -> None:
    """Join the RESULTS of several jobs, in order, with the run records that lie beside them."""
    from ontosift.files.outputs import is_stream, staged_outputs
    from ontosift.results.merging import merge_records, merge_tables
    from ontosift.results.multiqc import summarise
    from ontosift.results.record import record_path_for

    records = [record_path_for(path) for path in results]
    record_path = record or (os.devnull if is_stream(output) else record_path_for(output))
    with staged_outputs([*results, *records]) as outputs:
        table_stream, record_stream = outputs.open(output), outputs.open(record_path)
        merge_tables(results, table_stream)
        merge_records(records, record_stream)
        if multiqc:
            table_stream.seek(0)
            record_stream.seek(0)
            summary = summarise(json.load(record_stream), table_stream)
            outputs.open(multiqc).write(json.dumps(summary, indent=2).encode() + b"\n")
