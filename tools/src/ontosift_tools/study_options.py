"""The options that give a run's genes, named after the fields of `StudyInputs`."""

import click

from ontosift.scoring.settings import DEFAULT_PADJ_CUTOFF
from ontosift_tools.params import Decorator, option_group


def _column(flag: str, content: str) -> Decorator:
    return click.option(flag, metavar="TITLE|N", help=f"The column with {content}.")


study_options = option_group(
    click.option("--genes", metavar="FILE", help="The genes of interest, one on each line."),
    click.option(
        "--table",
        metavar="FILE",
        help="Results of DESeq2, edgeR, limma or Seurat, as TSV, CSV or xlsx.",
    ),
    click.option("--lists", metavar="FILE", help="Any number of gene lists, as a GMT."),
    click.option("--scores", metavar="FILE", help="Every gene and its score, for the ks test."),
    click.option(
        "--score-order",
        type=click.Choice(["low", "high"]),
        help="Which scores come first: low for p-values.",
    ),
    click.option(
        "--background",
        metavar="FILE|all",
        help="All genes that were measured, or 'all' for every annotated gene.  "
        "[default: the tested genes of --table]",
    ),
    click.option("--name", help="The study's name.  [default: the file's stem]"),
    click.option("--sheet", help="The sheet to read, if a workbook has several."),
    _column("--gene-column", "the gene ids"),
    _column("--padj-column", "the adjusted p-values of --table"),
    _column("--lfc-column", "the log2 fold changes of --table"),
    _column("--cluster-column", "the clusters of --table, each a study"),
    _column("--score-column", "the scores of --scores"),
    click.option(
        "--padj-cutoff",
        default=DEFAULT_PADJ_CUTOFF,
        show_default=True,
        help="A table's study genes have an adjusted p-value under this.",
    ),
    click.option(
        "--lfc-cutoff",
        default=0.0,
        show_default=True,
        help="And a log2 fold change at least this far from 0.",
    ),
    click.option(
        "--pool-directions", is_flag=True, help="One study, not one for up and one for down."
    ),
)
