"""The options that give a run's genes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from ontosift.files.opening import StrPath
from ontosift.scoring.settings import DEFAULT_PADJ_CUTOFF

if TYPE_CHECKING:
    import pandas as pd

Genes = StrPath | Iterable[str]
ScoreOrder = Literal["low", "high"]


@dataclass(frozen=True, eq=False)
class StudyInputs:
    """The genes of a run. A string is a path; the background may also be the word `all`."""

    genes: Genes | None = None
    lists: StrPath | Mapping[str, Iterable[str]] | None = None
    scores: StrPath | Mapping[str, float] | pd.Series[float] | None = None
    score_order: ScoreOrder | None = None
    background: Genes | None = None
    name: str | None = None
    table: StrPath | pd.DataFrame | None = None
    sheet: str | None = None
    gene_column: str | None = None
    score_column: str | None = None
    padj_column: str | None = None
    lfc_column: str | None = None
    cluster_column: str | None = None
    padj_cutoff: float = DEFAULT_PADJ_CUTOFF
    lfc_cutoff: float = 0.0
    pool_directions: bool = False
    subset: StrPath | None = None  # a setting, but one of the run's files if it names one
