"""`ontosift fetch`"""

import click

from ontosift.index.organisms import GENE_INFO_URL, ORGANISMS
from ontosift_tools.sources import filter_options


@click.command("fetch")
@click.option("--organism", metavar="NAME", required=True, help=f"{', '.join(ORGANISMS)}.")
@click.option("--release", metavar="DATE", help="A GO release.  [default: the current one]")
@filter_options
@click.option(
    "--cache",
    metavar="DIR",
    envvar="ONTOSIFT_DOWNLOADS",
    help="Where downloads are kept.  [default: your cache folder]",
)
@click.option("--go-url", metavar="URL", help="A mirror of the GO release's folder.")
@click.option(
    "--ncbi-url", metavar="URL", default=GENE_INFO_URL, help="A mirror of NCBI's GENE_INFO folder."
)
@click.option("-o", "--output", metavar="FILE", required=True, help="The index to write.")
def command(
    organism: str,
    release: str | None,
    relations: tuple[str, ...],
    evidence: tuple[str, ...],
    exclude_evidence: tuple[str, ...],
    exclude_qualifiers: tuple[str, ...],
    cache: str | None,
    go_url: str | None,
    ncbi_url: str,
    output: str,
) -> None:
    """Download a model organism's annotation and build its index."""
    from ontosift import save_index
    from ontosift.index.fetching import fetch

    index = fetch(
        organism,
        release,
        cache=cache,
        go_url=go_url,
        ncbi_url=ncbi_url,
        relations=relations,
        evidence=evidence,
        exclude_evidence=exclude_evidence,
        exclude_qualifiers=exclude_qualifiers,
    )
    save_index(index, output)
