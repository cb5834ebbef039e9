"""The columns that tell stacked contrasts or clusters apart, by their titles or as a key.

`ids` are always a column of ids, and those of the numbers that tell whether two rows are the same.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import compress
from unicodedata import normalize

import numpy as np

from ontosift.base.arrays import Mask
from ontosift.base.errors import named
from ontosift.files.cells import cell_at, repeats
from ontosift.files.grid import Grid
from ontosift.studies.gene_lists import joined_name
from ontosift.studies.scales import says_up_or_down

NO_CLUSTERS = "none"
MODULE_TITLES = "(merged|dynamic|gene)?(modules?|colou?rs?)(colou?rs?|labels?|ids?|names?)?"
_CLUSTER = "(seurat)?clusters?(id|name|label)?"
SURE_TITLES = [_CLUSTER, "(contrast|comparison)s?(id|name|group1group2)?"]
CLUSTER_TITLES = [*SURE_TITLES, MODULE_TITLES, "celltypes?"]  # in a list, which has no more to show
_GROUP = (
    "(gene|cell)?(group|cluster|condition|label|treatment|time(point)?|day|tissue|contrast|coef"
    "|comparison|genotype|leiden|louvain|ident|set|list|signature|sample|experiment|dataset"
    "|celltype)s?(id|name)?s?"
)
_GROUP_IN_A_LIST = "(gene)?(category|class|pathway|study|stage)s?(id|name)?"
# A gene's own properties, in which its few duplicates may well differ.
_OF_A_GENE = ".*(chr|seqname|strand|biotype|genetype|transcript|probe|description).*|go.*|type"
_MOST_LEVELS = 200
_NO_CHANCE = 5  # where so many are expected, there are none less than once in a hundred


def titled_clusters(grid: Grid, option: str | None, titles: Sequence[str]) -> list[int]:
    """The column that the user's `option` names, or else those with such titles."""
    if option is None:
        # Some call their genes clusters, and their fold changes a contrast.
        most = max(20, len(grid) / 2)
        return [c for c in grid.titled(*titles) if 0 < len(set(grid.cells(c)) - {""}) <= most]
    return [] if _is_pooled(grid, option) else [grid.column(option, "cluster_column")]


def _is_pooled(grid: Grid, option: str | None) -> bool:
    return option == NO_CLUSTERS and NO_CLUSTERS not in grid.titles


def clusters_of_list(
    grid: Grid, genes: int, titled: Sequence[int], taken: Collection[int]
) -> list[int]:
    """Those of `titled` that part the rows, as a module's colour does not after its number.

    It asks about any other column that may part them, by its title or as genes recur under it.
    """
    found: list[int] = []
    for column in titled:
        parts = grid.count_values(*found, column) > max(1, grid.count_values(*found))
        if parts and column not in taken:
            found.append(column)
    for column in with_few_values(grid, {genes, *found}):
        recur = grid.count_values(*found, column, genes) >= 1.1 * grid.count_values(*found, genes)
        if recur or (not found and grid.is_titled(column, _GROUP, _GROUP_IN_A_LIST)):
            name = cell_at(grid.titles, column) or column + 1
            raise grid.error(
                f"{grid.label(column)!r} may part the genes into studies; give "
                f"{named('cluster_column', str(name))} for a study of each value, or "
                f"{named('cluster_column', NO_CLUSTERS)} for one of all"
            )
    return found


def with_few_values(grid: Grid, taken: Collection[int]) -> list[int]:
    few = (column for column in grid.columns_but(taken, 50) if repeats(grid.sample(column)))
    return [column for column in few if grid.count_values(column) > 1]


def clusters_of_table(
    grid: Grid, option: str | None, declared: Sequence[str], unknown: Sequence[int], ids: list[int]
) -> list[int]:
    """The columns that the user, the layout or a title names, and any under which the ids recur.

    A column with no telling title must be a key: within each of its values, no id recurs.
    """
    found = titled_clusters(grid, option, [*declared, *SURE_TITLES])
    if option is None:
        found = list(filter(unknown.__contains__, found))
        # A lone cluster keeps its name, which a lone contrast does not need.
        if grid.count_values(*found) == 1:
            found = list(filter(found.__contains__, grid.titled(_CLUSTER)))
    if _is_pooled(grid, option) or grid.count_values(ids[0]) == len(grid):
        return found
    for column in _groupings(grid, unknown):
        is_key = not _repeats(grid, ids, [*found, column]) and _parts(grid, column, ids, found)
        gain = grid.count_values(ids[0], *found, column) - grid.count_values(ids[0], *found)
        if is_key or (gain > len(grid) / 10 and grid.is_titled(column, _GROUP)):
            found.append(column)
    return found


def doubtful_column(
    grid: Grid, found: Sequence[int], unknown: Sequence[int], ids: list[int], is_selected: bool
) -> str:
    """A further column that may part the rows. Selected genes need not recur under it."""
    titles = grid.titled(_GROUP) if is_selected and not found else []
    recur = grid.count_values(ids[0]) < len(grid)
    for column in _groupings(grid, unknown) if recur or titles else ():
        if column in titles or _parts(grid, column, ids, found):
            return f"{grid.label(column)!r} groups the rows"
    return ""


def regular_repeats(grid: Grid, rows: np.ndarray, ids: list[int]) -> str:
    """What shows that these rows are several contrasts, though no column says so."""
    if len(grid) - grid.count_values(ids[0]) <= len(rows) / 11:
        return ""
    columns = (map(grid.cells(column).__getitem__, rows.tolist()) for column in ids)
    names = [key[0] for key in dict.fromkeys(zip(*columns, strict=True))]
    times = Counter(Counter(names).values())
    if len(names) <= 1.1 * (genes := times.total()):
        return ""
    [(usual, count)] = times.most_common(1)
    if usual > 1 and count >= max(10, 0.8 * genes):
        return f"most genes occur {usual} times"
    # A gene's probes lie together or anywhere, but not all below a first pass of the genes.
    starts_again = len(set(names[:genes])) > 0.98 * genes and len(names) - genes >= 50
    return "the genes start again further down" if starts_again or grid.header_repeats else ""


def _repeats(grid: Grid, ids: list[int], within: Sequence[int]) -> int:
    """How often an id recurs with other numbers. With the same ones, it comes from a join."""
    rows = set(compress(grid.keys(*ids, *within), grid.cells(ids[0])))
    return len(rows) - len({(key[0], *key[len(ids) :]) for key in rows})


def _parts(grid: Grid, column: int, ids: list[int], found: Sequence[int]) -> bool:
    """Are far fewer repeats left within its values than if it were shuffled?"""
    before, left = _repeats(grid, ids, found), _repeats(grid, ids, [*found, column])
    shares = np.array(list(Counter(grid.cells(column)).values())) / len(grid)
    return before * float(shares @ shares) >= _NO_CHANCE * (1 + left)


def _groupings(grid: Grid, columns: Sequence[int]) -> list[int]:
    """Those with a few values, each in many rows, that neither describe a gene nor judge it."""
    most, found = min(_MOST_LEVELS, len(grid) / 2), []
    for column in columns:
        has_few = len(set(grid.sample(column))) <= most and 1 < grid.count_values(column) <= most
        if has_few and not grid.is_titled(column, _OF_A_GENE) and not says_up_or_down(grid, column):
            found.append(column)
    return sorted(found, key=lambda column: not grid.is_titled(column, _GROUP))


def rows_by_cluster(grid: Grid, columns: Sequence[int], usable: Mask) -> dict[str, np.ndarray]:
    """The usable rows of each cluster, in the order of their first rows."""
    if not columns:
        return {"": np.flatnonzero(usable)}
    keys = list(grid.keys(*columns))
    spelled: dict[tuple[str, ...], str] = {}
    name_of = {
        key: spelled.setdefault(tuple(map(folded, key)), joined_name(*key))
        for key in dict.fromkeys(keys)
    }
    if len(set(spelled.values())) < len(spelled):
        raise grid.error("two contrasts have one name; take the dots out of theirs")
    rows_of: dict[str, list[int]] = {}
    for row in np.flatnonzero(usable).tolist():
        rows_of.setdefault(name_of[keys[row]], []).append(row)
    return {name: np.array(rows) for name, rows in rows_of.items()}


def folded(label: str) -> str:
    """A name that was typed in two ways is one cluster, though `a` and `A` may be two."""
    return normalize("NFKC", label).casefold().rstrip(".") if len(label) > 1 else label


def several_contrasts(cause: str) -> str:
    return (
        f"{cause}, as in stacked contrasts; name the column that parts them "
        f"with {named('cluster_column')}, or give {named('cluster_column', NO_CLUSTERS)} to pool"
    )
