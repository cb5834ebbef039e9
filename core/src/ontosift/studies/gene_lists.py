"""Users' genes as they were typed, before they are matched to an index."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

ALL: Literal["all"] = "all"

BackgroundIds = Sequence[str] | Literal["all"]


@dataclass(frozen=True)
class GeneList:
    """A named list. `scores` ranks genes for the ks test: the lowest comes first."""

    name: str
    ids: Sequence[str]
    scores: Mapping[str, float] | None = None


@dataclass(frozen=True)
class ListGroup:
    """Lists that share a background. `lists` may be a stream: it is read once."""

    lists: Iterable[GeneList]
    background: BackgroundIds


@dataclass(frozen=True)
class TableReading:
    """How a table was read: its columns by their titles, the cutoffs, and the counts of rows."""

    gene_column: str
    padj_column: str
    p_column: str | None
    lfc_column: str | None
    cluster_column: str | None
    padj_cutoff: float
    lfc_cutoff: float
    pool_directions: bool
    background: Literal["tested genes", "given"]
    rows: int
    tested: int
    selected: int


@dataclass(frozen=True)
class Reading:
    """How the inputs were understood: the lists, what to tell the user, and what to record."""

    groups: Sequence[ListGroup]
    notes: Sequence[str] = ()
    table: TableReading | None = None
