"""`ontosift robustness`"""

from pathlib import Path
from typing import Any, Literal

import click

from ontosift import UsageError
from ontosift.evaluation import DEFAULT_CUTOFFS, DEFAULT_FOLLOWED
from ontosift.scoring.settings import DEFAULT_METHOD, Settings
from ontosift_tools.analysis_options import universe_options
from ontosift_tools.commands.evaluate import figure_format_option
from ontosift_tools.params import CommaList, take
from ontosift_tools.sources import Sources, source_options


@click.command("robustness")
@source_options
@click.option("--scores", metavar="FILE", required=True, help="Every measured gene and its score.")
@click.option(
    "--score-order", type=click.Choice(["low", "high"]), help="Whether low or high scores are best."
)
@click.option("--sheet", help="The sheet to read, if a workbook has several.")
@click.option("--gene-column", metavar="TITLE|N", help="The column with the gene ids.")
@click.option("--score-column", metavar="TITLE|N", help="The column with the scores.")
@click.option(
    "--cutoffs",
    type=CommaList(),
    default="",
    help="A list is made at each; the first is the reference.  "
    f"[default: {','.join(map(str, DEFAULT_CUTOFFS))}]",
)
@click.option("--sizes", type=CommaList(), default="", help="Or take this many of the best genes.")
@click.option(
    "--method", metavar="A,B,...", default=DEFAULT_METHOD, show_default=True, help="As in enrich."
)
@universe_options
@click.option(
    "--top", default=DEFAULT_FOLLOWED, show_default=True, help="How many top terms to follow."
)
@click.option("--seed", default=Settings.seed, show_default=True, help="For methods that sample.")
@click.option("--threads", default=1, show_default=True, help="Cores to spread the cutoffs over.")
@click.option("-o", "--output", metavar="DIR", required=True, help="For the tables and the plot.")
@figure_format_option
def command(
    scores: str,
    score_order: Literal["low", "high"] | None,
    cutoffs: tuple[str, ...],
    sizes: tuple[str, ...],
    output: str,
    figure_format: str,
    **options: Any,
) -> None:
    """Show how the top terms move with the gene cutoff, and how methods agree."""
    from ontosift.evaluation.cutoffs import robustness
    from ontosift.evaluation.plots import plot_ranks
    from ontosift.evaluation.tables import write_table
    from ontosift.files.figures import save_figure
    from ontosift.files.outputs import staged_outputs

    try:
        at_scores, at_sizes = list(map(float, cutoffs)), list(map(int, sizes))
    except ValueError:
        raise UsageError("--cutoffs takes numbers, and --sizes whole numbers") from None
    sources = take(Sources, options)
    ranks, agreement = robustness(
        sources.load(),
        scores,
        score_order=score_order,
        sheet=options["sheet"],
        gene_column=options["gene_column"],
        score_column=options["score_column"],
        cutoffs=at_scores,
        sizes=at_sizes,
        method=options["method"],
        namespace=options["namespaces"],
        min_size=options["min_size"],
        max_size=options["max_size"],
        keep_unannotated=options["keep_unannotated"],
        top=options["top"],
        seed=options["seed"],
        threads=options["threads"],
    )
    with staged_outputs([*sources.files(), scores]) as outputs:
        write_table(ranks, outputs.open(Path(output, "ranks.tsv")))
        write_table(agreement, outputs.open(Path(output, "agreement.tsv")))
        plot = outputs.open(Path(output, f"ranks.{figure_format}"))
        save_figure(plot_ranks(ranks), plot, figure_format)
