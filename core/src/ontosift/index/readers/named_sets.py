"""The one reader of named sets of genes, be they studies, gene sets or annotations.

An option, titles or marks declare a layout. Without them, a file is read if its first rows fit
exactly one, and otherwise the user is asked.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, compress, filterfalse, pairwise, zip_longest

from ontosift.base.errors import DataError, UsageError, listed, named
from ontosift.files.cells import FRACTION, GENE_TITLES, cell_at, repeats, share, titled
from ontosift.files.grid import Grid
from ontosift.files.headers import Headed
from ontosift.files.other_tables import holds_regions, refuse_results
from ontosift.files.tables import TITLE_ROWS, Table
from ontosift.index.matching import How
from ontosift.index.readers.long_tables import (
    PATHWAY_ID,
    SET_ID,
    SET_TITLES,
    GeneSet,
    LongTable,
    SetOptions,
    gene_ids,
    is_header,
    packs_genes,
    unpacked,
)

GMT, BARE, COLUMNS, LONG, MATRIX = "gmt", "gmt-bare", "columns", "long", "matrix"
NO_DESCRIPTION = re.compile(r"(?i)|na|n/a|-|.*://.*")

Lines = Sequence[Sequence[str]]  # for each set its name, perhaps a description, and its genes

_SAMPLE = 200  # rows, and cells of each
_NO_ID = re.compile(rf"{NO_DESCRIPTION.pattern}|.* .*")
_NO_MEMBER = re.compile(rf".* .*|.*://.*|{FRACTION.pattern}")
_NUMBER = re.compile(r"\d+")
_DESCRIPTIONS = (PATHWAY_ID, SET_ID, _NUMBER, re.compile(r".*[a-z]{5}.*"))
_MEMBER_TITLES = [r"(gene(symbol|id|name)?|member|symbol)s?"]
_MARKED = re.compile(r"(?i)-?1(\.0)?|true|t|yes|y|x|up|down")
_MARK = re.compile(rf"{_MARKED.pattern}|0(\.0)?|false|f|no|n|ns|na|")


class NamedSets:
    """The `layouts` that fit a table's first `rows`, and its sets."""

    def __init__(self, table: Table, options: SetOptions) -> None:
        refuse_results(table)
        self._table, self._options = table, options
        self._start = _first_row(table, options)
        first, *below = [cells[:2000] for cells in table.first_rows[self._start :]] or [[""]]
        self.rows = [first, *(cells for cells in below if cells[0][:1] != "#")][:_SAMPLE]
        self.columns = list(zip_longest(*self.rows, fillvalue=""))
        self.layouts = self._fitting_layouts()

    def _fitting_layouts(self) -> list[str]:
        options = self._options
        if not self._table.head or holds_regions(self._table):
            return []
        if options.layout:
            return [options.layout]
        if len(self.columns) == 1:  # a GMT of empty lists has tabs, which a single list has not
            return [GMT] * ("\t" in "".join(self._table.opening))
        if options.set_column is None and self._is_matrix():
            return [MATRIX]
        if options.gene_column or options.set_column or is_header(self.rows[0], options):
            return [LONG]
        if all(self.columns[0]) and share(NO_DESCRIPTION, self.columns[1]) == 1:
            return [GMT]
        fits = {GMT: self._fits_lines(), COLUMNS: self._fits_columns()}
        layouts = list(filter(fits.get, fits)) or [LONG]
        lines: dict[str, Lines] = {GMT: self.rows, COLUMNS: self.columns}
        for check in (_are_unbroken, self._have_names):
            if len(layouts) > 1:
                layouts = [each for each in layouts if check(lines[each])] or layouts
        return layouts

    @cached_property
    def _as_columns(self) -> Headed:
        return Headed(self._table, self._start + 1, has_header=True)

    def _is_matrix(self) -> bool:
        """Under their titles, have two or more columns only marks, and one the genes?"""
        marks = sum(all(map(_MARK.fullmatch, cells[1:])) for cells in self.columns)
        titles = self._as_columns.titles[1:]
        has_titles = share(NO_DESCRIPTION, titles) == 0 and not titled(titles[:50], SET_TITLES)
        return len(self.rows) > 2 and has_titles and marks >= max(2, len(titles) - 1)

    def _fits_lines(self) -> bool:
        names = self.columns[0]
        is_narrow = len(self.columns) < 7 and len(set(map(len, self.rows))) == 1
        is_long = is_narrow and any(repeats(cells[1:]) for cells in self.columns)
        is_numbered = self._as_columns.may_be_numbered
        are_named = all(names) and not repeats(names) and not is_numbered
        return are_named and not is_long and _are_members(_members(self.rows))

    def _fits_columns(self) -> bool:
        titles, is_numbered = self._as_columns.titles, self._as_columns.may_be_numbered
        columns = [_genes(cells[2:] or cells[1:]) for cells in self.columns[is_numbered:]]
        if len(self.columns) > len(titles) or not all(titles[is_numbered:]) or not any(columns[1:]):
            return False
        # Only an index tells two full columns from a set and a gene on each row.
        is_pair = len(titles) == 2 and all(chain(*self.columns))
        could_be_pair = self._options.matcher is None or self._are_genes(titles, self.columns, 0)
        if is_pair and could_be_pair and share(_NO_ID, self.rows[1]) < 1:
            return False
        return not any(map(repeats, columns)) and all(map(_are_members, filter(None, columns)))

    def _have_names(self, lines: Lines) -> bool:
        """Turned on their side, sets would be named by genes."""
        names = [cells[0] for cells in lines]
        return not self._are_genes(names[2:] or names, lines)

    def _are_genes(self, cells: Sequence[str], lines: Lines, least: float = 0.5) -> bool:
        """Are over that share of them genes, of the index or else of the sets?"""
        members, matcher = _members(lines), self._options.matcher
        ids = list(filterfalse(_NO_ID.fullmatch, cells))
        if share(_NUMBER, members) < 0.5:  # any small number is an Entrez id
            ids = list(filterfalse(str.isdecimal, ids))
        if matcher is None:
            return sum(map(set(members).__contains__, ids)) > least * len(cells)
        match = matcher.match(ids)
        return bool(((match.genes >= 0) & (match.how != How.SYNONYM)).sum() > least * len(cells))

    def _are_described(self, lines: Lines) -> bool | None:
        """Are the second cells descriptions, or genes? None if that is unclear."""
        lines = [cells for cells in lines if len(cells) > 1]
        seconds = ["" if _describes(*cells) else cells[1].removesuffix(",1.0") for cells in lines]
        if share(_NO_ID, seconds) >= 0.75:
            return True
        if self._are_genes(seconds, lines, 0.25):
            is_mixed = any(_NO_ID.fullmatch(cells[1]) for cells in lines)
            return None if is_mixed or len(set(seconds)) == 1 < len(seconds) else False
        ids, members = list(filterfalse(_NO_ID.fullmatch, seconds)), _members(lines)
        unlike = (share(kind, ids) > 0.5 > 5 * share(kind, members) for kind in _DESCRIPTIONS)
        are_few = 2 * len(set(ids)) <= len(seconds)
        return True if self._options.matcher or are_few or any(unlike) else None

    def _refusal(self, problem: str) -> DataError:
        return DataError(problem, place=self._table.source)

    def _option(self, layout: str) -> str:
        return named(self._options.layout_option, layout)

    @property
    def layout(self) -> str:
        if not self.layouts:
            raise self._refusal(
                "no gene sets found; expected a GMT, a column for each set, "
                f"or a set and a gene on each row. One list to study goes to {named('genes')}"
            )
        if len(self.layouts) > 1:
            raise self._refusal(
                f"each row or each column could be a set; give {self._option(COLUMNS)} or, for "
                f"rows, {self._option(GMT)}, or {BARE} if no description follows the name"
            )
        return self.layouts[0]

    @cached_property
    def long_table(self) -> LongTable:
        return LongTable(self._table, self._start, self._options)

    def read(self) -> tuple[str, Iterator[GeneSet]]:
        """How they are read, in words for the user, and the sets. A GMT's stream."""
        options, layout = self._options, self.layout
        if layout == LONG:
            return f"long table ({self.long_table})", self.long_table.sets()
        if options.set_column or (options.gene_column and layout != MATRIX):
            raise UsageError(f"{self._option(layout)} has no column to name; leave that out")
        if layout == COLUMNS:
            return "GMX", self._from_columns()
        if layout == MATRIX:
            return MATRIX, self._from_matrix()
        is_described = layout == GMT and (options.layout or self._are_described(self.rows))
        if is_described is None:
            raise self._refusal(
                f"its second column could hold descriptions or genes; give {self._option(GMT)} if "
                f"each line has a description, or {BARE} if none has: {listed(self.columns[1], 3)}"
            )
        if is_described:
            return "GMT", self._from_lines(2)
        return "GMT without descriptions", self._from_lines(1)

    def _from_lines(self, first_gene: int) -> Iterator[GeneSet]:
        table, start = self._table, self._start
        thirds = gene_ids(cell_at(cells, 2) for cells in self.rows)
        later = _members([cells[1:] for cells in self.rows])
        if thirds[2:] and later and share(_NUMBER, thirds) == 1 > 2 * share(_NUMBER, later):
            raise self._refusal("a GMT's third column has genes, not numbers; delete the column")
        is_packed = len(self.columns) == first_gene + 1 and packs_genes(self.columns[-1])
        while start and re.fullmatch(r"[^#\s]+", " ".join(table.first_rows[start - 1])):
            start -= 1  # no title, but a list without genes
        has_header = bool(titled([cell_at(self.rows[0], first_gene)], _MEMBER_TITLES))
        for line, cells in table.rows(start + has_header):
            if "\t" in cells[0]:
                raise DataError("remove its quotation marks", place=f"{table.source}, line {line}")
            genes = (
                unpacked(cell_at(cells, first_gene)) if is_packed else gene_ids(cells[first_gene:])
            )
            if genes[-2:] == ["NA", "NA"]:
                genes = _genes(genes)
            if genes or not cells[0].startswith("#"):
                yield GeneSet(cells[0], "".join(cells[1:first_gene]), genes)

    def _from_columns(self) -> Iterator[GeneSet]:
        grid = Grid(self._table, self._start + 1, has_header=True)
        named_columns = compress(range(grid.width), grid.titles)
        lines = [[grid.titles[column], *grid.cells(column)] for column in named_columns]
        lines = list(filterfalse(_is_remark, lines))
        names = [cells[0] for cells in lines]
        if not self._options.layout and self._are_genes(names, lines, 0.6):
            raise self._refusal(
                "its first row holds genes; give each column a title or, if these are the titles, "
                f"give {self._option(COLUMNS)}: {listed(names, 3)}"
            )
        is_described = self._are_described(lines)
        for name, second, *genes in (cells + [""] * (len(cells) == 1) for cells in lines):
            if is_described or _NO_ID.fullmatch(second):
                yield GeneSet(name, second, _genes(genes))
            else:
                yield GeneSet(name, "", _genes([second, *genes]))

    def _from_matrix(self) -> Iterator[GeneSet]:
        options = self._options
        grid = Grid(self._table, self._start + 1, has_header=True)
        marks = [c for c in range(len(grid.titles)) if share(_MARK, set(grid.cells(c))) == 1]
        genes = grid.columns_but(marks)
        if grid.may_be_numbered and genes[1:]:
            genes = genes[1:]
        genes = grid.titled(*GENE_TITLES[:3], but=marks)[:1] or genes
        if options.gene_column is not None:
            genes = [grid.column(options.gene_column, options.gene_option)]
        elif len(genes) != 1 or len(marks) > len(grid) or titled(grid.titles[:1], SET_TITLES[:1]):
            raise self._refusal(
                "a table of 0 and 1 needs a gene on each row and a set in "
                f"each column; if so, name the genes' column with {named(options.gene_option)}"
            )
        for column in marks:
            members = compress(grid.cells(genes[0]), map(_MARKED.fullmatch, grid.cells(column)))
            yield GeneSet(grid.titles[column], "", gene_ids(members))


def _genes(cells: Sequence[str]) -> list[str]:
    """Without the `NA` with which R pads."""
    return gene_ids(filter("NA".__ne__, cells))


def _members(lines: Lines) -> list[str]:
    """Some of the cells that are genes, with or without descriptions."""
    return gene_ids(chain.from_iterable(cells[2:_SAMPLE] for cells in lines[:_SAMPLE]))


def _are_members(cells: Sequence[str]) -> bool:
    return bool(cells) and share(_NO_MEMBER, cells[:2000]) < 0.1


def _are_unbroken(lines: Lines) -> bool:
    """Turned on their side, sets would have gaps, and the second would be their descriptions."""
    has_gaps = any(not all(cells[2 : 2 + len(gene_ids(cells[2:]))]) for cells in lines[2:])
    return not (has_gaps or share(_NO_ID, lines[1]) == 1 or repeats(lines[1]))


def _is_remark(column: Sequence[str]) -> bool:
    """Beside lists may stand their scores, or one text on every row."""
    cells = _genes(column[1:_SAMPLE])
    return share(FRACTION, cells) > 0.5 or len(set(cells)) == 1 < len(cells)


def _describes(name: str, second: str, *genes: str) -> bool:
    """A regulator's name may describe its targets, and a number may count them."""
    return second in (*genes, str(len(genes)), name, *re.split(r"[ _.(]", name))


def _first_row(table: Table, options: SetOptions) -> int:
    """The first below any comments and titles. A header may be written as a comment."""
    rows = table.first_rows[:TITLE_ROWS]
    for place, (cells, below) in enumerate(pairwise([*rows, []])):
        # A title is split if it has a comma.
        is_sentence = " " in cells[0] and " " in cells[-1]
        is_title = is_sentence and (2 * len(cells) < len(below) or is_header(below, options))
        is_remark = is_title or (cells[0].startswith("#") and not is_header(cells, options))
        if len(cells) > 1 and not is_remark:
            return place
    return 0
