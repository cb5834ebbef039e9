"""The options that give a run's genes."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from ontosift.base.option_groups import OptionGroup
from ontosift.base.options import input_file, option
from ontosift.scoring.settings import DEFAULT_PADJ_CUTOFF

if TYPE_CHECKING:
    import pandas as pd

    from ontosift.files.opening import StrPath

Genes = str | os.PathLike[str] | Iterable[str]
ScoreOrder = Literal["low", "high"]


def _column(content: str, more: str = "") -> Any:
    text = f"The title or number of the column with {content}{more}."
    return option(None, metavar="TITLE|N", label=f"Column of {content}", help=text)


@dataclass(frozen=True, eq=False)
class StudyInputs(OptionGroup):
    """The genes of a run. A string is a path; the background may also be the word `all`."""

    genes: Genes | None = input_file(
        objects=True, label="Genes of interest", help="The genes of interest, one on each line."
    )
    table: StrPath | pd.DataFrame | None = input_file(
        objects=True,
        label="Differential expression table",
        help="Results of DESeq2, edgeR, limma or Seurat, as TSV, CSV or xlsx.",
    )
    lists: StrPath | Mapping[str, Iterable[str]] | None = input_file(
        objects=True, label="Gene lists", help="Any number of gene lists, as a GMT."
    )
    scores: StrPath | Mapping[str, float] | pd.Series[float] | None = input_file(
        objects=True, label="Genes and scores", help="Every gene and its score, for the ks test."
    )
    score_order: ScoreOrder | None = option(
        None,
        label="The interesting genes have",
        help="Which scores come first: low for p-values.",
        choice_labels={"low": "Low scores", "high": "High scores"},
    )
    background: Genes | None = input_file(
        objects=True,
        choices=("all",),
        help="All genes that were measured, or 'all' for every annotated gene.",
        default_text="the tested genes of `table`",
    )
    covariates: StrPath | Mapping[str, float] | pd.DataFrame | None = input_file(
        objects=True,
        choices=("none",),
        label="Covariates",
        help="What may bias the choice of genes: a table of genes and numbers such as their "
        "length, or a GTF.",
        default_text="the mean expression in `table`",
    )
    name: str | None = option(
        None, label="Name of the study", help="The study's name.", default_text="the file's stem"
    )
    sheet: str | None = option(None, help="The sheet to read, if a workbook has several.")
    gene_column: str | None = _column("the gene ids")
    padj_column: str | None = _column("the adjusted p-values")
    lfc_column: str | None = _column("the log2 fold changes")
    cluster_column: str | None = _column("the clusters", ", each a study")
    score_column: str | None = _column("the scores")
    padj_cutoff: float = option(
        DEFAULT_PADJ_CUTOFF,
        above=0,
        maximum=1,
        label="Adjusted p-value cutoff",
        help="A table's study genes have an adjusted p-value under this.",
    )
    lfc_cutoff: float = option(
        0.0,
        minimum=0,
        label="Log2 fold change cutoff",
        help="They also have a log2 fold change at least this far from 0; 1 means twofold.",
    )
    pool_directions: bool = option(
        False, label="Pool up and down", help="One study, not one for up and one for down."
    )
