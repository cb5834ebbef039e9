"""Choosing among the columns that could hold a table's genes, by what the index knows."""

from collections.abc import Collection, Sequence
from functools import cache

import numpy as np

from ontosift.base.arrays import Ints
from ontosift.base.errors import named
from ontosift.files.cells import GENE_TITLES, is_numeric, repeats
from ontosift.files.grid import Grid
from ontosift.index.matching import GeneMatcher, How

_SAMPLE = 2000
_MOST_ROWS = 100_000  # any fair number of Entrez ids has a larger one
SAYS_NOTHING = rf"|x\d?|v1|0|1|no|nr|num(ber)?|level0|{GENE_TITLES[-1]}"
_EMPTY = -2  # where a gene is -1 for an unknown id


def are_row_numbers(ids: Sequence[str], matcher: GeneMatcher, *, is_titled: bool) -> bool:
    """R and pandas number the rows, and filtering and sorting leave gaps and any order."""
    if not "".join(ids).isdecimal() or max(map(len, ids)) > 9:
        return False
    numbers, match = set(map(int, ids)), matcher.match(ids[:: 1 + len(ids) // _SAMPLE])
    are_unknown = (match.genes >= 0).mean() < 0.8
    if len(numbers) >= 0.9 * max(numbers):
        return not is_titled or (len(numbers) >= 10 and are_unknown)
    # An organism whose genes are plain numbers may have any share of them annotated.
    if is_titled and (len(numbers) < 50 or (match.how == How.SYMBOL).any()):
        return False
    return len(numbers) >= 10 and max(numbers) < _MOST_ROWS and are_unknown


class GeneColumns:
    """The `columns` that could hold the genes, by preference, and those of row `numbering`."""

    def __init__(
        self,
        grid: Grid,
        matcher: GeneMatcher,
        taken: Collection[int] = (),
        wanted: str | None = None,
        titles: Sequence[str] = (),
        *,
        of_list: bool = False,
    ) -> None:
        """`wanted` is the user's choice, and `titles` come before the usual ones."""
        self._grid, self._matcher, self._genes = grid, matcher, cache(self._sampled_genes)
        self.named = None if wanted is None else grid.column(wanted, "gene_column")
        found = grid.titled(*titles, *GENE_TITLES, but=taken)
        others = list(filter(grid.sample, grid.columns_but({*found, *taken}, among=2000)))
        only_numbers = of_list and not found and all(map(grid.is_whole, others))
        found += [column for column in others if self._holds_ids(column, only_numbers)]
        found = found or [0] * of_list
        has_other = any(map(self._surely_holds_ids, found))
        self.numbering = [column for column in found if self._numbers_rows(column, has_other)]
        self.columns = [column for column in found if column not in self.numbering]
        if not self.columns and self.named is None:
            counted = [f": {grid.label(c)!r} seems to number the rows" for c in self.numbering]
            cause = "".join(["no column of gene ids found", *counted[:1]])
            raise grid.error(f"{cause}; name it with {named('gene_column')}")

    def _holds_ids(self, column: int, only_numbers: bool) -> bool:
        grid, cells = self._grid, self._grid.sample(column)
        if grid.is_whole(column):  # elsewhere, whole numbers are counts or places
            is_titled = grid.is_titled(column, ".*(entrez|geneid).*")
            return column == 0 or is_titled or (only_numbers and not repeats(cells))
        varied = 2 * len({cell for cell in cells if " " not in cell}) > len(cells)
        return (column == 0 or varied) and not is_numeric(cells[:50])

    def _surely_holds_ids(self, column: int) -> bool:
        has_text = bool(self._grid.sample(column)) and not self._grid.is_whole(column)
        return has_text or not self._grid.is_titled(column, SAYS_NOTHING)

    def _numbers_rows(self, column: int, has_other: bool) -> bool:
        if column == self.named or not self._grid.is_whole(column):
            return False
        ids = list(filter(None, self._grid.cells(column)))
        is_titled = self._grid.width == 1 or self._surely_holds_ids(column)
        if has_other and not is_titled and max(map(len, ids)) < len(str(_MOST_ROWS)):
            return True
        return are_row_numbers(ids, self._matcher, is_titled=is_titled)

    def choose(self, among: Sequence[int] = ()) -> int:
        """The first column of which the index knows nearly as many genes as of any."""
        if not among and self.named is not None:
            return self.named
        columns = (among or self.columns)[:8]
        if len(columns) == 1:
            return columns[0]
        known = np.array(list(map(self._known, columns)))
        return columns[int((known >= 0.9 * known.max()).argmax())]

    def rivals(self, chosen: int, among: Sequence[int] = ()) -> list[int]:
        """The columns that name other genes than the chosen one, not the same by other ids."""
        least = self._known_share(chosen) / 2
        others = (c for c in among or self.columns if c != chosen and self._known_share(c) > least)
        return [column for column in others if self._differ(chosen, column)]

    def _known(self, column: int) -> int:
        genes = self._genes(column)
        return len(set(genes[genes >= 0].tolist()))

    def _known_share(self, column: int) -> float:
        return self._known(column) / max(1, int((self._genes(column) != _EMPTY).sum()))

    def _differ(self, one: int, other: int) -> bool:
        ours, theirs = self._genes(one), self._genes(other)
        same = (ours == theirs)[(ours >= 0) & (theirs >= 0)]
        # A list of the same ids that just goes on, as a background does beside its study.
        short, long = sorted(map(self._grid.cells, (one, other)), key=lambda c: -c.count(""))
        length = len(short) - short.count("")
        goes_on = short[:length] == long[:length] and any(long[length:])
        return goes_on or 2 * same.sum() <= len(same)

    def _sampled_genes(self, column: int) -> Ints:
        ids = self._grid.cells(column)[:: 1 + len(self._grid) // _SAMPLE]
        return np.where(list(map(bool, ids)), self._matcher.match(ids).genes, _EMPTY)

    def finest(self, chosen: int) -> int:
        """Another column, such as of probes, if it tells a gene's rows apart; else `chosen`."""
        grid, count = self._grid, self._grid.count_values(chosen)
        for column in self.columns[:8] if 1.1 * count < len(grid) else ():
            # R makes row names unique by adding a number to the gene.
            renamed = sum(map(str.__eq__, grid.cells(chosen), grid.cells(column))) >= 0.9 * count
            if grid.count_values(column) > 1.1 * count and not renamed:
                return column
        return chosen
