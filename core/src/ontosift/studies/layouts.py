"""Each tool's table, as a small declaration."""

from dataclasses import dataclass
from typing import Literal

Scale = Literal["log2", "ln", "log10", "ratio"]
MEASURES = ("padj", "p", "lfc", "statistic", "mean")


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
    ignored: tuple[str, ...] = ()
    """Titles that look like p-values of the contrast, but are of something else."""
    padj_is_complement: bool = False
    """`padj` holds the probability of a change, so that 1 minus it stands for the p-value."""
    has_direction: bool = True
    """False if the test has none, or the fold changes give only a size."""
    drops_small_changes: bool = False

    def declared_titles(self) -> list[tuple[str, str]]:
        """Each with its role."""
        measures = [(role, getattr(self, role)) for role in MEASURES if getattr(self, role)]
        return [*measures, *(("ignored", title) for title in self.ignored)]


LAYOUTS = (
    Layout(
        name="Cuffdiff",
        identified_by=("test_id", "status", "q_value"),
        clusters=("sample_1", "sample_2"),
        tested=("status", "OK"),
    ),
    Layout(name="EBSeq", identified_by=("PPEE", "PostFC"), padj="PPEE", lfc="PostFC"),
    Layout(name="limma's F-test", identified_by=("AveExpr", "F", "P.Value"), has_direction=False),
    Layout(
        name="MAGeCK MLE",
        identified_by=("beta", "wald-fdr"),
        lfc="beta",
        lfc_scale="ln",
        ignored=("wald-fdr", "wald-p-value"),
    ),
    Layout(name="MAST", identified_by=("primerid", "coef"), gene="primerid"),
    Layout(
        name="Monocle 3",
        identified_by=("normalized_effect", "q_value"),
        lfc="normalized_effect",
        clusters=("term",),
    ),
    Layout(name="MSstats", identified_by=("Protein", "Label", "log2FC"), clusters=("Label",)),
    Layout(name="muscat", identified_by=("p_adj.loc",), padj="p_adj.loc", ignored=("p_adj.glb",)),
    Layout(name="NOISeq", identified_by=("theta", "prob"), padj="prob", padj_is_complement=True),
    Layout(
        name="NOISeq",
        identified_by=("M", "D", "prob"),
        padj="prob",
        padj_is_complement=True,
        lfc="M",
        lfc_scale="log2",
    ),
    *(
        Layout(
            name="Perseus",
            identified_by=(f"{test} Difference",),
            padj=f"{test} q-value",
            p=f"{test} p-value",
            lfc=f"{test} Difference",
            lfc_scale="log2",
            ignored=("Q-value",),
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
        name="Progenesis",
        identified_by=("Max fold change", "Highest mean condition"),
        lfc="Max fold change",
        lfc_scale="ratio",
        has_direction=False,
    ),
    Layout(
        name="Proteome Discoverer",
        identified_by=("Abundance Ratio Adj. P-Value",),
        padj="Abundance Ratio Adj. P-Value",
        p="Abundance Ratio P-Value",
        lfc="Abundance Ratio",
    ),
    Layout(
        name="scanpy",
        identified_by=("names", "scores"),
        lfc_scale="log2",
        statistic="scores",
        clusters=("group",),
    ),
    Layout(name="scran", identified_by=("summary.logFC", "FDR"), lfc="summary.logFC"),
    Layout(
        name="Seurat",
        identified_by=("avg_log2FC", "pct.1"),
        lfc_scale="log2",
        drops_small_changes=True,
    ),
    Layout(name="Seurat 3", identified_by=("avg_logFC",), lfc_scale="ln", drops_small_changes=True),
    Layout(name="Seurat", identified_by=("pct.1",), drops_small_changes=True),
    Layout(name="sleuth", identified_by=("qval", "b"), lfc="b", lfc_scale="ln"),
    # Last, since other tools borrow their titles.
    Layout(name="DESeq2", identified_by=("baseMean", "log2FoldChange", "padj"), padj="padj"),
    Layout(name="edgeR", identified_by=("logFC", "logCPM", "FDR"), padj="FDR", lfc="logFC"),
    Layout(name="limma", identified_by=("logFC", "AveExpr", "adj.P.Val"), padj="adj.P.Val"),
)
GENERAL = Layout(name="", identified_by=())
