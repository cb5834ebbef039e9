"""The columns that tell stacked contrasts or clusters apart, by their titles or as a key."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from unicodedata import normalize

import numpy as np

from ontosift.base.arrays import Mask
from ontosift.base.errors import DataError, named
from ontosift.files.columns import plain, titled
from ontosift.files.grid import Grid
from ontosift.studies.gene_lists import joined_name
from ontosift.studies.scales import says_up_or_down

MODULE_TITLES = "(merged|dynamic|gene)?(modules?|colou?rs?)(colou?rs?|labels?|ids?|names?)?"
NO_CLUSTERS = "none"

_SURE = ["(seurat)?clusters?(id|name|label)?", "(contrast|comparison)s?(id|name|group1group2)?"]
CLUSTER_TITLES = [*_SURE, MODULE_TITLES, "celltypes?"]  # in a list, which has no other evidence
_LIKELY = (
    "(cell)?(type|group|cluster|condition|label|treatment|time|day|tissue|contrast|comparison|"
    "coef|genotype|leiden|louvain|ident|set|list|signature|sample|experiment|dataset)"
    "(?<!^type)(point|id|name)?s?"
)
# A gene's own properties, in which its few duplicates may well differ.
_OF_A_GENE = "chr|seqname|strand|biotype|genetype|transcript|probe|description|^go|^type$"
_MOST_LEVELS = 200
_NO_CHANCE = 5  # where so many are expected, there are none less than once in a hundred


def titled_clusters(
    grid: Grid, option: str | None, declared: Sequence[str] = (), *, of_list: bool = False
) -> list[int]:
    """The column that the user's `option` names, or those whose titles leave no doubt."""
    if option is None:
        found = titled(
            grid.titles, [*map(plain, declared), *(CLUSTER_TITLES if of_list else _SURE)]
        )
        # Some call their genes clusters, and their fold changes a contrast.
        return [c for c in found if 0 < len(set(grid.cells(c)) - {""}) <= max(20, len(grid) / 2)]
    if option == NO_CLUSTERS and NO_CLUSTERS not in grid.titles:
        return []
    return [grid.column(option, "cluster_column")]


def find_clusters(
    grid: Grid, option: str | None, declared: Sequence[str], unknown: Sequence[int], ids: list[int]
) -> list[int]:
    """The columns that the user, the layout or a title names, and any under which the ids recur.

    `ids` are the column of ids and those of their numbers. A column with no telling title must be
    a key: within each of its values, no id recurs.
    """
    if option == NO_CLUSTERS and NO_CLUSTERS not in grid.titles:
        return []
    found = titled_clusters(grid, option, declared)
    if option is None:
        found = [column for column in found if column in unknown]
        # A lone cluster keeps its name, which a lone contrast does not need.
        if count_keys(grid, found) <= 1:
            found = [column for column in found if column in titled(grid.titles, _SURE[:1])]
    for column in _groupings(grid, unknown) if _recur(grid, ids[0]) else ():
        before, left = _repeats(grid, ids, found), _repeats(grid, ids, [*found, column])
        is_key = not left and _is_no_chance(grid, column, before, left)
        gain = count_keys(grid, [ids[0], *found, column]) - count_keys(grid, [ids[0], *found])
        if is_key or (_is_likely(grid, column) and gain > len(grid) / 10):
            found.append(column)
    return found


def doubtful_column(
    grid: Grid, found: Sequence[int], unknown: Sequence[int], ids: list[int], is_selected: bool
) -> str:
    """A further column that may part the rows. Selected genes need not recur under it."""
    is_open = is_selected and not found
    for column in _groupings(grid, unknown) if is_open or _recur(grid, ids[0]) else ():
        before, left = _repeats(grid, ids, found), _repeats(grid, ids, [*found, column])
        if _is_no_chance(grid, column, before, left) or (is_open and _is_likely(grid, column)):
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
    return "the genes start again further down" * (starts_again or grid.header_repeats)


def _recur(grid: Grid, column: int) -> bool:
    return grid.count_values(column) < len(grid)


def _repeats(grid: Grid, ids: list[int], within: Sequence[int]) -> int:
    """How often an id recurs with other numbers. With the same ones, it comes from a join."""
    rows = {key for key in _keys(grid, [*ids, *within]) if key[0]}
    return len(rows) - len({(key[0], *key[len(ids) :]) for key in rows})


def _is_no_chance(grid: Grid, column: int, before: int, left: int) -> bool:
    """Are far fewer repeats left within its values than if it were shuffled?"""
    shares = np.array(list(Counter(grid.cells(column)).values())) / len(grid)
    return before * float(shares @ shares) >= _NO_CHANCE * (1 + left)


def _is_likely(grid: Grid, column: int) -> bool:
    return bool(re.fullmatch(_LIKELY, grid.plain_title(column)))


def _groupings(grid: Grid, columns: Sequence[int]) -> list[int]:
    """Those with a few values, each in many rows, that neither describe a gene nor judge it."""
    most = min(_MOST_LEVELS, len(grid) / 2)
    found = [
        column
        for column in columns
        if len(set(grid.sample(column))) <= most and 1 < grid.count_values(column) <= most
        if not re.search(_OF_A_GENE, grid.plain_title(column))
        if not says_up_or_down(grid, column)
    ]
    return sorted(found, key=lambda column: not _is_likely(grid, column))


def _keys(grid: Grid, columns: Sequence[int]) -> Iterable[tuple[str, ...]]:
    return zip(*map(grid.cells, columns), strict=True)


def count_keys(grid: Grid, columns: Sequence[int]) -> int:
    return len(set(_keys(grid, columns)))


def rows_by_cluster(grid: Grid, columns: Sequence[int], usable: Mask) -> dict[str, np.ndarray]:
    """The usable rows of each cluster, in the order of their first rows."""
    if not columns:
        return {"": np.flatnonzero(usable)}
    keys = list(_keys(grid, columns))
    spelled: dict[tuple[str, ...], str] = {}
    name_of = {
        key: spelled.setdefault(tuple(map(_folded, key)), joined_name(*key))
        for key in dict.fromkeys(keys)
    }
    if len(set(spelled.values())) < len(spelled):
        raise DataError(
            "two contrasts have one name; take the dots out of theirs", place=grid.source
        )
    rows_of: dict[str, list[int]] = {}
    for row in np.flatnonzero(usable).tolist():
        rows_of.setdefault(name_of[keys[row]], []).append(row)
    return {name: np.array(rows) for name, rows in rows_of.items()}


def _folded(label: str) -> str:
    """A name that was typed in two ways is one cluster, though `a` and `A` may be two."""
    return normalize("NFKC", label).casefold().rstrip(".") if len(label) > 1 else label


def several_contrasts(cause: str) -> str:
    return (
        f"{cause}, as in stacked contrasts; name the column that parts them "
        f"with {named('cluster_column')}, or give {named('cluster_column', NO_CLUSTERS)} to pool"
    )
