"""Users' genes as they were typed, before they are matched to an index."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from ontosift.base.arrays import Bases, Floats, Ints, Mask

ALL: Literal["all"] = "all"

BackgroundIds = Sequence[str] | Literal["all"]
Direction = Literal["", "up", "down"]
SIGNS: dict[Direction, int] = {"up": 1, "down": -1}


def joined_name(*parts: str | None) -> str:
    return ".".join(filter(None, parts))


class Measured(NamedTuple):
    """What a table or a score file says of every tested id; NaN for no value. Ids may recur."""

    ids: Sequence[str]
    signed: Floats  # high in the list's direction; a gene has its highest
    lfc: Floats | None = None  # log2, with the table's own sign
    covariates: Mapping[str, Floats] = {}


class Regions(NamedTuple):
    chromosomes: list[str]
    starts: Bases
    ends: Bases


class Assignment(NamedTuple):
    """Each region's nearest gene, as its place in `ids`, or -1 on a chromosome without genes."""

    regions: Regions
    ids: Sequence[str]
    genes: Ints
    distances: Bases  # from the gene's start to the region's middle; negative upstream
    is_near: Mask  # it has a gene within the greatest distance


class RegionCounts(Struct, frozen=True):
    """What a run record keeps of a study's regions."""

    regions: int
    assigned: int
    max_distance: int | None
    background_regions: int | None
    kilobases: dict[str, tuple[float, float]]  # the regions' share at each distance, and chance's


class GivenRegions(NamedTuple):
    assigned: Assignment
    counts: RegionCounts
    covariates: Mapping[str, Floats]  # for each gene of the index


class GivenStudy(NamedTuple):
    """A study as the user gave it: a list, a ranking, or both."""

    name: str
    ids: Sequence[str]
    measured: Measured | None = None
    direction: Direction = ""
    has_list: bool = True  # false for a ranking alone, from which nothing chose genes
    can_be_ranked: bool = False  # a cutoff chose the genes from a table of all tested ones
    regions: GivenRegions | None = None  # whose genes the ids are
    contrast: int = 0  # which comparison of the samples it belongs to


def capped(lists: Iterable[GivenStudy], most: int | None) -> Iterator[GivenStudy]:
    """Without numbers to go by, a list's first genes are its best."""
    for each in lists:
        yield each if most is None else each._replace(ids=list(dict.fromkeys(each.ids))[:most])


class ListGroup(NamedTuple):
    """Lists that share a background. `lists` may be a stream: it is read once."""

    lists: Iterable[GivenStudy]
    background: BackgroundIds


class TableReading(Struct, frozen=True):
    """How a table was read: its columns by their titles, the cutoffs, and the counts of rows."""

    gene_column: str
    padj_column: str | None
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
    name: str = ""  # with which its studies' names start
    layout: str | None = None
    lfc_scale: str | None = None  # as the table has it
    score_column: str | None = None
    mean_column: str | None = None
    top_genes: int | None = None


class Reading(NamedTuple):
    """How the inputs were understood: the lists, what to tell the user, and what to record."""

    groups: Sequence[ListGroup]
    notes: Sequence[str] = ()
    tables: Sequence[TableReading] = ()  # one for each file, sheet and contrast side by side
    ranked_by: Sequence[str] = ()  # each column of scores, with its order

    @property
    def table(self) -> TableReading | None:
        return self.tables[0] if self.tables else None
