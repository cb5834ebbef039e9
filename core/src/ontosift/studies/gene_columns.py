"""Choosing among the columns that could hold a table's genes, by what the index knows."""

import re
from collections.abc import Collection, Sequence

from ontosift.base.errors import DataError, named
from ontosift.files.columns import GENE_TITLES, is_numeric, plain, titled
from ontosift.files.grid import Grid
from ontosift.index.matching import GeneMatcher, How

_SAMPLE = 2000
_MOST_ROWS = 100_000  # any fair number of Entrez ids has a larger one
_SAYS_NOTHING = rf"|x\d?|v1|0|1|no|nr|num(ber)?|level0|{GENE_TITLES[-1]}"


def id_columns(
    grid: Grid, taken: Collection[int] = (), preferred: str = "", *, of_list: bool = False
) -> list[int]:
    """The columns whose first cells look like ids, in the order of preference."""
    titles = [*filter(None, [plain(preferred)]), *GENE_TITLES]
    found = [column for column in titled(grid.titles, titles) if column not in taken]
    rest = grid.columns_but({*found, *taken}, among=2000)
    samples = {column: cells for column in rest if (cells := grid.sample(column))}
    only_numbers = of_list and not found and all(map(_is_whole, samples.values()))
    for column, cells in samples.items():
        if _is_whole(cells):
            # Elsewhere, whole numbers are counts or places.
            says_so = re.search("entrez|geneid", grid.plain_title(column))
            is_ids = bool(
                column == 0 or says_so or (only_numbers and 2 * len(set(cells)) > len(cells))
            )
        else:
            varied = 2 * len({cell for cell in cells if " " not in cell}) > len(cells)
            is_ids = (column == 0 or varied) and not is_numeric(cells[:50])
        found += [column] * is_ids
    return found


def _is_whole(cells: Sequence[str]) -> bool:
    return "".join(cell.removesuffix(".0") for cell in cells).isdecimal()


def are_row_numbers(ids: Sequence[str], matcher: GeneMatcher, *, is_titled: bool) -> bool:
    """R and pandas number the rows, and filtering and sorting leave gaps and any order."""
    if not ids or not all(id_.isdecimal() and len(id_) < 10 for id_ in ids):
        return False
    numbers = set(map(int, ids))
    is_dense = len(numbers) >= 0.9 * max(numbers)
    if is_dense and not is_titled:
        return True
    if len(numbers) < (50 if is_titled and not is_dense else 10):
        return False
    match = matcher.match(ids[:: 1 + len(ids) // _SAMPLE])
    # An organism whose genes are plain numbers may have any share of them annotated.
    if is_titled and not is_dense and (match.how == How.SYMBOL).any():
        return False
    return (is_dense or max(numbers) < _MOST_ROWS) and (match.genes >= 0).mean() < 0.8


class GeneColumns:
    """The columns that could hold the genes, without those that number the rows."""

    def __init__(
        self, grid: Grid, matcher: GeneMatcher, columns: Sequence[int], option: str | None = None
    ) -> None:
        """The user's `option` names the one to take."""
        self._grid, self._matcher = grid, matcher
        self.named = None if option is None else grid.column(option, "gene_column")
        has_text = any(not _is_whole(grid.sample(c)) for c in columns if grid.sample(c))
        has_title = any(not self._says_nothing(column) for column in columns)
        self.numbering = [c for c in columns if self._numbers_rows(c, has_text or has_title)]
        self.columns = [column for column in columns if column not in self.numbering]
        if not self.columns and self.named is None:
            counted = [f": {grid.label(c)!r} seems to number the rows" for c in self.numbering]
            raise DataError(
                f"no column of gene ids found{''.join(counted[:1])}; "
                f"name it with {named('gene_column')}",
                place=grid.source,
            )
        self._samples: dict[int, list[int | None]] = {}

    def _says_nothing(self, column: int) -> bool:
        return bool(re.fullmatch(_SAYS_NOTHING, self._grid.plain_title(column)))

    def _numbers_rows(self, column: int, has_other: bool) -> bool:
        if column == self.named or not _is_whole(self._grid.sample(column)):
            return False
        ids = list(filter(None, self._grid.cells(column)))
        is_titled = self._grid.width == 1 or not self._says_nothing(column)
        if has_other and not is_titled and max(map(len, ids)) < len(str(_MOST_ROWS)):
            return True
        return are_row_numbers(ids, self._matcher, is_titled=is_titled)

    def choose(self, among: Sequence[int] | None = None) -> int:
        """The first column of which the index knows nearly as many genes as of any."""
        if among is None and self.named is not None:
            return self.named
        columns = (among or self.columns)[:8]
        if len(columns) == 1:
            return columns[0]
        known = {column: len(set(self._genes(column)) - {-1, None}) for column in columns}
        return next(c for c, count in known.items() if count >= 0.9 * max(known.values()))

    def rivals(self, chosen: int, among: Sequence[int] | None = None) -> list[int]:
        """The columns that name other genes than the chosen one, not the same by other ids."""
        return [
            column
            for column in (self.columns if among is None else among)
            if column != chosen
            and 2 * self._known_share(column) > self._known_share(chosen)
            and self._differ(chosen, column)
        ]

    def _known_share(self, column: int) -> float:
        genes = [gene for gene in self._genes(column) if gene is not None]
        return len(set(genes) - {-1}) / max(1, len(genes))

    def _differ(self, one: int, other: int) -> bool:
        pairs = list(zip(self._genes(one), self._genes(other), strict=True))
        same = [a == b for a, b in pairs if a not in (-1, None) and b not in (-1, None)]
        # A list of the same ids that just goes on, as a background does beside its study.
        cells = sorted((self._grid.cells(c) for c in (one, other)), key=lambda c: -c.count(""))
        length = len(cells[0]) - cells[0].count("")
        goes_on = cells[0][:length] == cells[1][:length] and any(cells[1][length:])
        return goes_on or 2 * sum(same) <= len(same)

    def _genes(self, column: int) -> list[int | None]:
        """Of a sample of the rows: -1 for an unknown id, and None for an empty cell."""
        if column not in self._samples:
            ids = self._grid.cells(column)[:: 1 + len(self._grid) // _SAMPLE]
            genes = self._matcher.match(ids).genes.tolist()
            self._samples[column] = [g if id_ else None for g, id_ in zip(genes, ids, strict=True)]
        return self._samples[column]

    def finest(self, chosen: int) -> int:
        """Another column, such as of probes, if it tells a gene's rows apart; else `chosen`."""
        grid, count = self._grid, self._grid.count_values(chosen)
        for column in self.columns[:8] if 1.1 * count < len(grid) else ():
            # R makes row names unique by adding a number to the gene.
            renamed = sum(map(str.__eq__, grid.cells(chosen), grid.cells(column))) >= 0.9 * count
            if grid.count_values(column) > 1.1 * count and not renamed:
                return column
        return chosen
