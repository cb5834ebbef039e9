"""The tools whose tables the usual titles would misread, each as a small declaration."""

from dataclasses import dataclass
from typing import Literal

Scale = Literal["log2", "ln", "log10", "ratio"]


@dataclass(frozen=True, kw_only=True)
class Layout:
    """One tool's table. A column that is not declared is found as in any other table.

    Titles may have a contrast's name added. Punctuation is ignored, and so is case, except in
    a single letter that identifies the layout.
    """

    name: str
    identified_by: tuple[str, ...]
    """A table that has all these titles has this layout."""
    gene: str = ""
    padj: str = ""
    p: str = ""
    lfc: str = ""
    lfc_scale: Scale | None = None
    statistic: str = ""
    """A signed statistic, which gives the direction where there is no fold change."""
    mean: str = ""
    clusters: tuple[str, ...] = ()
    """The columns whose values tell stacked contrasts apart."""
    tested: tuple[str, str] | None = None
    """A title, and its value in the rows that were tested."""
    has_direction: bool = True
    drops_small_changes: bool = False


LAYOUTS = (
    Layout(
        name="Cuffdiff",
        identified_by=("test_id", "status", "q_value"),
        clusters=("sample_1", "sample_2"),
        tested=("status", "OK"),
    ),
    Layout(name="EBSeq", identified_by=("PPEE", "PostFC"), padj="PPEE", lfc="PostFC"),
    Layout(name="limma's F-test", identified_by=("AveExpr", "F", "P.Value"), has_direction=False),
    Layout(name="MAST", identified_by=("primerid", "coef"), gene="primerid"),
    Layout(
        name="Monocle 3",
        identified_by=("normalized_effect", "q_value"),
        lfc="normalized_effect",
        clusters=("term",),
    ),
    Layout(name="MSstats", identified_by=("Protein", "Label", "log2FC"), clusters=("Label",)),
    Layout(name="muscat", identified_by=("p_adj.loc",), padj="p_adj.loc"),
    *(
        Layout(
            name="Perseus",
            identified_by=(f"{test} Difference",),
            padj=f"{test} q-value",
            p=f"{test} p-value",
            lfc=f"{test} Difference",
            lfc_scale="log2",
        )
        for test in ("Student's T-test", "Welch's T-test")
    ),
    Layout(
        name="presto",
        identified_by=("feature", "auc", "pct_in"),
        lfc_scale="ln",
        clusters=("group",),
    ),
    Layout(
        name="Proteome Discoverer",
        identified_by=("Abundance Ratio Adj. P-Value",),
        padj="Abundance Ratio Adj. P-Value",
        p="Abundance Ratio P-Value",
        lfc="Abundance Ratio",
    ),
    Layout(name="scanpy", identified_by=("names", "scores"), clusters=("group",)),
    Layout(name="scran", identified_by=("summary.logFC", "FDR"), lfc="summary.logFC"),
    Layout(name="Seurat", identified_by=("avg_log2FC", "pct.1"), drops_small_changes=True),
    Layout(name="Seurat 3", identified_by=("avg_logFC",), lfc_scale="ln", drops_small_changes=True),
    Layout(name="Seurat", identified_by=("pct.1",), drops_small_changes=True),
    Layout(name="sleuth", identified_by=("qval", "b"), lfc="b", lfc_scale="ln"),
)
GENERAL = Layout(name="", identified_by=())

# Titles by which results of enrichment are told, whose p-values are of terms and not of genes.
ENRICHMENT_RESULTS = {
    "ontosift": ("study", "method", "namespace", "term"),
    "clusterProfiler": ("GeneRatio", "BgRatio"),
    "clusterProfiler's GSEA": ("setSize", "enrichmentScore"),
    "DAVID": ("Term", "Pop Hits"),
    "Enrichr": ("Term", "Overlap"),
    "fgsea": ("pathway", "NES"),
    "g:Profiler": ("term_id", "intersection_size"),
}
