"""The one reader of named sets of genes, be they studies, gene sets or annotations.

An option, titles or marks declare a layout. Without them, a file is read if its first rows fit
exactly one, and otherwise the user is asked.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, compress, filterfalse, pairwise, starmap, zip_longest

from ontosift.base.errors import DataError, UsageError, listed, named
from ontosift.files.cells import FRACTION, GENE_TITLES, cell_at, repeats, share, titled
from ontosift.files.grid import Grid
from ontosift.files.headers import Headed, is_comment
from ontosift.files.other_tables import holds_regions, refuse_results
from ontosift.files.tables import TITLE_ROWS, Table, trimmed
from ontosift.index.matching import GeneMatcher, How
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

_SAMPLE = 200  # rows, and cells of each
_NO_ID = re.compile(rf"{NO_DESCRIPTION.pattern}|.* .*")
_NO_MEMBER = re.compile(rf".* .*|.*://.*|{FRACTION.pattern}")
_NUMBER = re.compile(r"\d+")
_DESCRIPTIONS = (PATHWAY_ID, SET_ID, _NUMBER, re.compile(r".*[a-z]{5}.*"))
_MEMBER_TITLES = [r"(gene(symbol|id|name)?|member|symbol)s?"]
_MARKED = re.compile(r"(?i)-?1(\.0)?|true|t|yes|y|x|up|down")
_MARK = re.compile(rf"{_MARKED.pattern}|0(\.0)?|false|f|no|n|ns|na|")


class Lines:
    """The first rows or columns, taken for sets: each a name, perhaps a description, and genes."""

    def __init__(self, lines: Sequence[Sequence[str]], matcher: GeneMatcher | None) -> None:
        self.lines, self._matcher = lines, matcher
        self.across = list(zip_longest(*lines, fillvalue=""))
        self.names, self.seconds, *_ = *self.across, (), ()

    @cached_property
    def members(self) -> list[str]:
        """Some of the cells that are genes, with or without descriptions."""
        return gene_ids(chain.from_iterable(self.across[2:_SAMPLE]))

    def are_genes(self, cells: Sequence[str], least: float) -> bool:
        """Are over that share of them genes, of the index or else of the sets?"""
        ids = list(filterfalse(_NO_ID.fullmatch, cells))
        if share(_NUMBER, self.members) < 0.5:  # any small number is an Entrez id
            ids = list(filterfalse(str.isdecimal, ids))
        if self._matcher is None:
            return sum(map(set(self.members).__contains__, ids)) > least * len(cells)
        match = self._matcher.match(ids)
        return bool(((match.genes >= 0) & (match.how != How.SYNONYM)).sum() > least * len(cells))

    def have_names(self) -> bool:
        """Turned on their side, sets would be named by genes."""
        return not self.are_genes(self.names[2:] or self.names, 0.5)

    def are_unbroken(self) -> bool:
        """Turned on their side, sets would have gaps, and the second would be descriptions."""
        has_gaps = any("" in trimmed(cells)[2:] for cells in self.lines[2:])
        return not (has_gaps or share(_NO_ID, self.lines[1]) == 1 or repeats(self.lines[1]))

    def are_described(self) -> bool | None:
        """Are the second cells descriptions, or genes? None if that is unclear."""
        lines = [cells for cells in self.lines if cells[1:]]
        seconds = list(starmap(_unless_describing, lines))
        if share(_NO_ID, seconds) >= 0.75:
            return True
        if self.are_genes(seconds, 0.25):
            is_mixed = any(_NO_ID.fullmatch(cells[1]) for cells in lines)
            return None if is_mixed or len(set(seconds)) == 1 < len(seconds) else False
        ids = list(filterfalse(_NO_ID.fullmatch, seconds))
        unlike = (share(kind, ids) > 0.5 > 5 * share(kind, self.members) for kind in _DESCRIPTIONS)
        return True if self._matcher or 2 * len(set(ids)) <= len(seconds) or any(unlike) else None


class NamedSets:
    """The `layouts` that fit a table's first `rows` and their `columns`, and its sets."""

    def __init__(self, table: Table, options: SetOptions) -> None:
        refuse_results(table)
        self._table, self._options, self._start = table, options, _first_row(table, options)
        self._headed = Headed(table, self._start + 1, has_header=bool(table.head))
        rows = table.first_rows[self._start :]
        first = [*rows[:1], *filterfalse(is_comment, rows[1:_SAMPLE])]
        self.rows = Lines([cells[:2000] for cells in first], options.matcher)
        self.layouts = self._fitting_layouts() if first and not holds_regions(table) else []

    @cached_property
    def columns(self) -> Lines:
        return Lines(self.rows.across, self._options.matcher)

    def _fitting_layouts(self) -> list[str]:
        options, rows = self._options, self.rows
        if options.layout:
            return [options.layout]
        if not rows.seconds:  # a GMT of empty lists has tabs, which a single list has not
            return [GMT] if "\t" in "".join(self._table.opening) else []
        if options.set_column is None and self._is_matrix():
            return [MATRIX]
        if options.names_a_column or is_header(rows.lines[0], options):
            return [LONG]
        if all(rows.names) and share(NO_DESCRIPTION, rows.seconds) == 1:
            return [GMT]
        layouts = list(compress([GMT, COLUMNS], [self._fits_rows(), self._fits_columns()]))
        for check in (Lines.are_unbroken, Lines.have_names):
            if len(layouts) > 1:
                layouts = list(compress(layouts, map(check, [rows, self.columns]))) or layouts
        return layouts or [LONG]

    def _is_matrix(self) -> bool:
        """Under their titles, have two or more columns only marks, and one the genes?"""
        marks = sum(all(map(_MARK.fullmatch, cells[1:])) for cells in self.rows.across)
        titles = self._headed.titles[1:]
        has_titles = share(NO_DESCRIPTION, titles) == 0 and not titled(titles[:50], SET_TITLES)
        return len(self.rows.lines) > 2 and has_titles and marks >= max(2, len(titles) - 1)

    def _fits_rows(self) -> bool:
        rows = self.rows
        is_narrow = len(rows.across) < 7 and len(set(map(len, rows.lines))) == 1
        if is_narrow and any(repeats(cells[1:]) for cells in rows.across):  # as in a long table
            return False
        are_named = all(rows.names) and not (repeats(rows.names) or self._headed.may_be_numbered)
        return are_named and _are_members(rows.members)

    def _fits_columns(self) -> bool:
        titles, first, columns = self._headed.titles, self._headed.may_be_numbered, self.columns
        members = [_genes(cells[2:] or cells[1:]) for cells in columns.lines[first:]]
        if len(columns.lines) > len(titles) or not all(titles[first:]) or not any(members[1:]):
            return False
        # Only an index tells two full columns from a set and a gene on each row.
        is_pair = len(titles) == 2 and all(chain(*columns.lines))
        could_be_pair = self._options.matcher is None or columns.are_genes(titles, 0)
        if is_pair and could_be_pair and share(_NO_ID, columns.seconds) < 1:
            return False
        return not any(map(repeats, members)) and all(map(_are_members, filter(None, members)))

    def _option(self, layout: str) -> str:
        return named(self._options.layout_option, layout)

    @property
    def layout(self) -> str:
        if not self.layouts:
            raise self._headed.error(
                "no gene sets found; expected a GMT, a column for each set, "
                f"or a set and a gene on each row. One list to study goes to {named('genes')}"
            )
        if len(self.layouts) > 1:
            raise self._headed.error(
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
        if layout == MATRIX and not options.set_column:
            return MATRIX, self._from_matrix()
        if options.names_a_column:
            raise UsageError(f"{self._option(layout)} has no column to name; leave that out")
        if layout == COLUMNS:
            return "GMX", self._from_columns()
        is_described = layout == GMT if options.layout else self.rows.are_described()
        if is_described is None:
            raise self._headed.error(
                f"its second column could hold descriptions or genes; give {self._option(GMT)} if "
                f"each line has a description, or {BARE} if none has: "
                + listed(self.rows.seconds, 3)
            )
        if is_described:
            return "GMT", self._from_rows(2)
        return "GMT without descriptions", self._from_rows(1)

    def _from_rows(self, first_gene: int) -> Iterator[GeneSet]:
        table, start, across = self._table, self._start, self.rows.across
        thirds, later = gene_ids(chain(*across[2:3])), gene_ids(chain(*across[3:20]))
        if thirds[2:] and later and share(_NUMBER, thirds) == 1 > 2 * share(_NUMBER, later):
            problem = "a GMT's third column has genes, not numbers; delete the column"
            raise self._headed.error(problem)
        is_packed = len(across) == first_gene + 1 and packs_genes(across[-1])
        while start and re.fullmatch(r"[^#\s]+", " ".join(table.first_rows[start - 1])):
            start -= 1  # no title, but a list without genes
        has_header = bool(titled([cell_at(self.rows.lines[0], first_gene)], _MEMBER_TITLES))
        for line, cells in table.rows(start + has_header):
            if "\t" in cells[0]:
                raise DataError("remove its quotation marks", place=f"{table.source}, line {line}")
            rest = cells[first_gene:]
            genes = unpacked("".join(rest)) if is_packed else gene_ids(rest)
            if genes[-2:] == ["NA", "NA"]:
                genes = _genes(genes)
            if genes or not cells[0].startswith("#"):
                yield GeneSet(cells[0], "".join(cells[1:first_gene]), genes)

    def _from_columns(self) -> Iterator[GeneSet]:
        grid = Grid(self._table, self._start + 1, has_header=True)
        lines = [[title, *grid.cells(at), ""] for at, title in enumerate(grid.titles) if title]
        columns = Lines(list(filterfalse(_is_remark, lines)), self._options.matcher)
        if not self._options.layout and columns.are_genes(columns.names, 0.6):
            raise grid.error(
                "its first row holds genes; give each column a title or, if these are the titles, "
                f"give {self._option(COLUMNS)}: {listed(columns.names, 3)}"
            )
        is_described = columns.are_described()
        for name, second, *genes in columns.lines:
            if is_described or _NO_ID.fullmatch(second):
                yield GeneSet(name, second, _genes(genes))
            else:
                yield GeneSet(name, "", _genes([second, *genes]))

    def _from_matrix(self) -> Iterator[GeneSet]:
        options, grid = self._options, Grid(self._table, self._start + 1, has_header=True)
        marks = [c for c in range(len(grid.titles)) if share(_MARK, set(grid.cells(c))) == 1]
        others = grid.columns_but(marks)
        genes = (
            grid.titled(*GENE_TITLES[:3], but=marks)[:1] or others[grid.may_be_numbered :] or others
        )
        if options.gene_column is not None:
            genes = [grid.column(options.gene_column, options.gene_option)]
        elif len(genes) != 1 or len(marks) > len(grid) or grid.is_titled(0, SET_TITLES[0]):
            raise grid.error(
                "a table of 0 and 1 needs a gene on each row and a set in "
                f"each column; if so, name the genes' column with {named(options.gene_option)}"
            )
        for column in marks:
            members = compress(grid.cells(genes[0]), map(_MARKED.fullmatch, grid.cells(column)))
            yield GeneSet(grid.titles[column], "", gene_ids(members))


def _genes(cells: Sequence[str]) -> list[str]:
    """Without the `NA` with which R pads."""
    return gene_ids(filter("NA".__ne__, cells))


def _are_members(cells: Sequence[str]) -> bool:
    return bool(cells) and share(_NO_MEMBER, cells[:2000]) < 0.1


def _is_remark(column: Sequence[str]) -> bool:
    """Beside lists may stand their scores, or one text on every row."""
    cells = _genes(column[1:_SAMPLE])
    return share(FRACTION, cells) > 0.5 or len(set(cells)) == 1 < len(cells)


def _unless_describing(name: str, second: str, *genes: str) -> str:
    """A regulator's name may describe its targets, and a number may count them."""
    describes = second in (*genes, str(len(genes)), name, *re.split(r"[ _.(]", name))
    return "" if describes else second.removesuffix(",1.0")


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
