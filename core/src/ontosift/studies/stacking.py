"""The columns that tell stacked contrasts or clusters apart, found by how the genes recur."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import compress, groupby
from unicodedata import normalize

import numpy as np

from ontosift.base.arrays import Mask
from ontosift.base.errors import DataError
from ontosift.base.naming import named
from ontosift.files.columns import is_numeric, plain, titled
from ontosift.files.grid import Grid
from ontosift.index.matching import GeneMatcher
from ontosift.studies.gene_lists import joined_name
from ontosift.studies.scales import verdicts

MODULE_TITLES = "(merged|dynamic|gene)?(modules?|colou?rs?)(colou?rs?|labels?|ids?|names?)?"
NO_CLUSTERS = "none"

_SURE = ["(seurat)?clusters?(id|name|label)?", "(contrast|comparison)s?(id|name|group1group2)?"]
CLUSTER_TITLES = [*_SURE, MODULE_TITLES, "celltypes?"]  # in a list, which has no other evidence
_LIKELY = (
    "celltype|group|cluster|condition|label|treatment|time|day|tissue|contrast|comparison|"
    "coef|genotype|leiden|louvain|ident|set|list|signature|sample|experiment|dataset"
)
# A gene's own properties, in which its few duplicates may well differ.
_OF_A_GENE = "chr|seqname|strand|biotype|genetype|transcript|probe|description|^go|^type$"
_MOST_LEVELS = 200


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


def cluster_columns(
    grid: Grid,
    ids: Sequence[str],
    taken: Collection[int],
    option: str | None,
    declared: Sequence[str] = (),
    *,
    measurements: int | None = None,
    selected: bool = False,
) -> list[int]:
    """The user's `option`, the layout's `declared` titles, and all that the genes recur under.

    `measurements` counts the different rows of a table of numbers; a plain list has none. Where
    the genes were `selected`, they need not recur for blocks under a title such as `group`.
    """
    found = titled_clusters(grid, option, declared, of_list=measurements is None)
    if option is not None and not found:
        return []
    if option is None:
        found = [column for column in found if column not in taken]
        if len(found) > len(declared):
            found = _without_synonyms(grid, found)
        # A lone cluster keeps its name, which a lone contrast does not need.
        is_cluster = measurements is not None and set(found) & set(titled(grid.titles, _SURE[:1]))
        if not is_cluster and len(set(_keys(grid, found))) <= 1:
            found = []
    others = grid.columns_but({*taken, *found})
    likely = [c for c in others if re.search(_LIKELY, grid.plain_title(c))]
    if selected and not found:
        exact = titled(grid.titles, [f"(cell)?({_LIKELY})(point|id|name)?"])
        few = (c for c in exact if c in others and _has_levels(grid, c))
        found = [c for c in few if _in_blocks(grid, [c]) and not _is_remark(grid, c)][:1]
    genes = len(set(ids))
    # Rows that only repeat a gene's numbers come from a join with its annotations.
    unlikely = [c for c in others if c not in likely] if (measurements or 0) >= 1.01 * genes else []
    for column in likely + unlikely if genes < len(ids) else ():
        if _has_levels(grid, column) and _tells_apart(grid, ids, found, column, column in likely):
            found.append(column)
    return found


def _without_synonyms(grid: Grid, columns: Sequence[int]) -> list[int]:
    """A module's colour adds nothing to its number."""
    kept = list(columns[:1])
    for column in columns[1:]:
        if len(set(_keys(grid, [*kept, column]))) > len(set(_keys(grid, kept))):
            kept.append(column)
    return kept


def _keys(grid: Grid, columns: Sequence[int], *more: Sequence[str]) -> Iterable[tuple[str, ...]]:
    return zip(*map(grid.cells, columns), *more, strict=True)


def _in_blocks(grid: Grid, columns: Sequence[int]) -> bool:
    """Do the rows of each value stand together, as those of tables that were joined do?"""
    return sum(1 for _ in groupby(_keys(grid, columns))) == len(set(_keys(grid, columns)))


def _has_levels(grid: Grid, column: int) -> bool:
    """Does it have a few values, each in many rows?"""
    most = min(_MOST_LEVELS, len(grid) / 2)
    return len(set(grid.sample(column))) <= most and 1 < len(set(grid.cells(column))) <= most


def _is_remark(grid: Grid, column: int) -> bool:
    """Does it seem to describe the gene, or to judge its change, as up and down do?"""
    levels = list(set(grid.cells(column)))
    is_verdict = max(map(len, levels)) > 1 and verdicts(levels) is not None
    return is_verdict or bool(re.search(_OF_A_GENE, grid.plain_title(column)))


def _tells_apart(
    grid: Grid, ids: Sequence[str], found: Sequence[int], column: int, is_likely: bool
) -> bool:
    before = len({key for key in _keys(grid, found, ids) if key[-1]})
    after = len({key for key in _keys(grid, [*found, column], ids) if key[-1]})
    rows = sum(map(bool, ids))
    gain, explains_all = after / max(1, before), after - before >= 0.9 * (rows - before)
    levels = len(set(grid.cells(column)))
    if _is_remark(grid, column):
        return explains_all and gain >= 1.8
    if is_likely or _in_blocks(grid, [*found, column]):
        return gain >= (1.1 if is_likely else 1.5) or (explains_all and gain >= 1.02)
    is_text = not is_numeric(grid.sample(column))
    return gain >= max(1.5, 0.8 * levels) or (is_text and explains_all and gain >= 1.1)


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
        raise DataError(f"{grid.source}: two contrasts have one name; take the dots out of theirs")
    rows_of: dict[str, list[int]] = {}
    for row in np.flatnonzero(usable).tolist():
        rows_of.setdefault(name_of[keys[row]], []).append(row)
    return {name: np.array(rows) for name, rows in rows_of.items()}


def _folded(label: str) -> str:
    """A name that was typed in two ways is one cluster, though `a` and `A` may be two."""
    return normalize("NFKC", label).casefold().rstrip(".") if len(label) > 1 else label


def check_one_contrast(grid: Grid, ids: Sequence[str], has_finer_ids: bool) -> None:
    """Refuse rows that are several contrasts with nothing to tell them apart."""
    ids = list(filter(None, ids))
    times = Counter(Counter(ids).values())
    [(usual, count)], genes = times.most_common(1), times.total()
    if grid.header_repeats and times[1] < 0.9 * genes:
        raise several_contrasts(grid, "the header and genes recur")
    if usual > 1 and count >= max(10, 0.8 * genes) and not has_finer_ids:
        raise several_contrasts(grid, f"most genes occur {usual} times")
    # A gene's probes lie together or anywhere, but not all below a first pass of the genes.
    is_second_pass = len(set(ids[:genes])) > 0.98 * genes and not has_finer_ids
    if is_second_pass and len(ids) - genes >= max(50, 0.1 * genes):
        raise several_contrasts(grid, "the genes start again further down")


def check_not_renamed(grid: Grid, ids: Sequence[str], matcher: GeneMatcher) -> None:
    """R's rbind makes row names unique by a number, which hides that they recur."""
    sample = list(filter(None, ids[:: 1 + len(ids) // 200]))
    unknown = compress(sample, (matcher.match(sample).genes < 0).tolist())
    stems = {id_: re.sub(r"\.?\d$", "", id_) for id_ in unknown if not id_.isdecimal()}
    known = compress(stems.values(), (matcher.match(list(stems.values())).genes >= 0).tolist())
    there = set(known).intersection(ids)
    renamed = [id_ for id_, stem in stems.items() if stem in there]
    if len(renamed) >= max(10, 0.25 * len(sample)):
        raise DataError(
            f"{grid.source}: many ids, such as {renamed[0]!r}, are others with a number added, as "
            "R does when it joins tables; save the genes as a column"
        )


def several_contrasts(grid: Grid, cause: str) -> DataError:
    return DataError(
        f"{grid.source}: {cause}, as in stacked contrasts; name the column that parts them "
        f"with {named('cluster_column')}, or give {named('cluster_column', NO_CLUSTERS)} to pool"
    )
