"""The options that give a run's genes."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from ontosift.base.option_groups import OptionGroup
from ontosift.base.options import input_file, option
from ontosift.index.options import LAYOUT_LABELS, SetLayout
from ontosift.scoring.settings import DEFAULT_PADJ_CUTOFF
from ontosift.studies.layouts import Scale

if TYPE_CHECKING:
    import pandas as pd

    from ontosift.files.opening import StrPath

Genes = str | os.PathLike[str] | Iterable[str]
ScoreOrder = Literal["low", "high"]

_FOR_TABLES = ("table",)
TABLE_RULES = ("padj_column", "lfc_column", "lfc_scale", "padj_cutoff", "lfc_cutoff")


def is_collection(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _column(content: str, more: str = "", only_with: tuple[str, ...] = ()) -> Any:
    text = f"The title or number of the column with {content}{more}."
    return option(
        None, metavar="TITLE|N", label=f"Column of {content}", help=text, only_with=only_with
    )


@dataclass(frozen=True, eq=False)
class StudyInputs(OptionGroup):
    """The genes of a run. A string is a path; the background may also be the word `all`."""

    genes: tuple[Any, ...] = input_file(
        many=True,
        objects=True,
        label="Genes of interest",
        help="The genes of interest, as a list or a column. Repeat it for several studies.",
    )
    table: tuple[Any, ...] = input_file(
        many=True,
        objects=True,
        label="Differential expression table",
        help="Results of DESeq2, edgeR, limma, Seurat or the like, as TSV, CSV or xlsx. "
        "Repeat it for several contrasts.",
    )
    lists: StrPath | Mapping[str, Iterable[str]] | None = input_file(
        objects=True,
        label="Gene lists",
        help="Any number of lists: a GMT, a column for each, or genes with their clusters.",
    )
    list_layout: SetLayout | None = option(
        None,
        only_with=("lists",),
        label="Layout of the lists",
        help="How the file of `lists` holds them.",
        default_text="the only one that fits",
        choice_labels=LAYOUT_LABELS,
    )
    scores: tuple[Any, ...] = input_file(
        many=True,
        objects=True,
        label="Genes and scores",
        help="Every gene and its score, as a ranking. It may be repeated.",
    )
    regions: tuple[StrPath, ...] = input_file(
        many=True,
        label="Regions",
        help="Peaks or other regions, as BED, narrowPeak or broadPeak. Each goes to the gene "
        "that starts nearest. Repeat it for several studies.",
    )
    gene_positions: StrPath | None = input_file(
        only_with=("regions",),
        label="Gene positions",
        help="A GTF or GFF3 of the genes, on the same assembly as the regions.",
    )
    max_distance: int | None = option(
        None,
        minimum=1,
        only_with=("regions",),
        label="Greatest distance to a gene's start",
        help="Regions whose middle is more bases than this from every start are left out.",
        default_text="no limit",
    )
    score_order: ScoreOrder | None = option(
        None,
        only_with=("scores", "score_column"),
        label="The interesting genes have",
        help="Which scores come first: low for p-values.",
        default_text="both directions, if the scores are signed",
        choice_labels={"low": "Low scores", "high": "High scores"},
    )
    background: Genes | None = input_file(
        objects=True,
        choices=("all",),
        help="All genes that were measured, or 'all' for every annotated gene. With `regions` it "
        "may be regions too, such as all open chromatin.",
        default_text="the tested genes of `table`; the genome for `regions`",
    )
    covariates: StrPath | Mapping[str, float] | pd.DataFrame | None = input_file(
        objects=True,
        choices=("none",),
        label="Covariates",
        help="What may bias the choice of genes: a table of genes and numbers such as their "
        "length, or a GTF.",
        default_text="the mean expression in `table`",
    )
    orthologs: StrPath | None = input_file(
        label="Orthologues",
        help="For genes of another species than the index or the sets: a table of orthologues "
        "from BioMart, MGI, NCBI or the Alliance, or two columns of ids.",
    )
    ortholog_taxon: int | None = option(
        None,
        minimum=1,
        only_with=("orthologs",),
        label="NCBI taxon of your genes",
        help="If the table of orthologues has many species, the number of yours, such as 10090 "
        "for the mouse.",
    )
    name: str | None = option(
        None,
        only_with=("table", "genes", "scores", "regions"),
        label="Name of the study",
        help="The study's name.",
        default_text="the file's stem",
    )
    sheet: str | None = option(
        None, help="The sheet of a workbook to read.", default_text="each that fits"
    )
    gene_column: str | None = _column("the gene ids")
    padj_column: str | None = _column("the adjusted p-values", only_with=_FOR_TABLES)
    lfc_column: str | None = _column("the fold changes", only_with=_FOR_TABLES)
    lfc_scale: Scale | None = option(
        None,
        only_with=_FOR_TABLES,
        label="Scale of the fold changes",
        help="How the table has them.",
        default_text="by their title and values",
        choice_labels={"ln": "Natural logarithm", "ratio": "Plain ratio"},
    )
    cluster_column: str | None = _column("the clusters", ", each a study; or none")
    score_column: str | None = _column(
        "the scores", ", by which `table` is then ranked", only_with=("scores", "table")
    )
    padj_cutoff: float = option(
        DEFAULT_PADJ_CUTOFF,
        above=0,
        maximum=1,
        only_with=_FOR_TABLES,
        label="Adjusted p-value cutoff",
        help="A table's study genes have an adjusted p-value under this.",
    )
    lfc_cutoff: float = option(
        0.0,
        minimum=0,
        only_with=_FOR_TABLES,
        label="Log2 fold change cutoff",
        help="They also have a log2 fold change at least this far from 0; 1 means twofold.",
    )
    pool_directions: bool = option(
        False,
        only_with=("table", "scores"),
        label="Pool up and down",
        help="One study, not one for up and one for down.",
    )
    top_genes: int | None = option(
        None,
        minimum=1,
        only_with=("table", "genes", "lists"),
        label="Best genes of each study",
        help="Keep this many: a table's surest, or a list's first.",
        default_text="all",
    )
    matrix: Any = input_file(
        objects=True,
        only_with=("table", "scores"),
        label="Expression matrix",
        help="The counts or logarithms behind the table or ranking, genes by samples; or cells, "
        "as an .h5ad file. A finding must then also differ between the samples.",
    )
    samples: StrPath | pd.DataFrame | None = input_file(
        objects=True,
        only_with=("matrix",),
        label="Sample sheet",
        help="A table with a row for each sample of `matrix`: its name, its group and so on.",
        default_text="an .h5ad file's own",
    )
    compare: tuple[str, ...] = option(
        (),
        repeated=True,
        only_with=("matrix",),
        metavar="COLUMN=A,B",
        label="Groups to compare",
        help="The sheet's column and two of its groups, as in condition=treated,control. Positive "
        "changes are higher in the first. Repeat it for each contrast, in their order.",
    )
    block: str | None = option(
        None,
        only_with=("matrix",),
        metavar="COLUMN",
        label="Column of pairs or batches",
        help="The sheet's column that tells which samples belong together, such as the donor.",
    )
    sample_column: str | None = option(
        None,
        only_with=("matrix",),
        metavar="COLUMN",
        label="Column of each cell's sample",
        help="For cells: the column that names the animal or culture, by which they are summed.",
    )

    def __post_init__(self) -> None:
        for name in ("genes", "table", "scores"):
            object.__setattr__(
                self, name, _each_input(getattr(self, name), holds_ids=name == "genes")
            )
        super().__post_init__()

    @property
    def is_scored(self) -> bool:
        """A table with a score column counts as scores."""
        return bool(self.scores) or self.score_column is not None

    @property
    def needs_folds(self) -> bool:
        return not self.is_scored and (bool(self.lfc_cutoff) or not self.pool_directions)


def _each_input(given: Any, *, holds_ids: bool) -> tuple[Any, ...]:
    """One input or several. Among genes, text in a sequence is an id, and a file is a `Path`."""
    if isinstance(given, str):
        return (Path(given),)
    if not isinstance(given, list | tuple):
        return () if given is None else (given,)
    is_several = given and all(is_collection(v) or isinstance(v, os.PathLike) for v in given)
    return (given,) if holds_ids and given != () and not is_several else tuple(given)
