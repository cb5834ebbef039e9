"""Gene lists: one to a file, or many in a GMT."""

import re
from collections.abc import Iterator

from ontosift.base.errors import DataError, NoGenesError
from ontosift.base.naming import named
from ontosift.files.columns import (
    ADJUSTED_P_TITLES,
    GENE_TITLES,
    gene_columns,
    label,
    sample,
    titled,
    to_number,
)
from ontosift.files.gmt import gmt_rows
from ontosift.files.opening import StrPath, lines_of, open_text
from ontosift.files.tables import Table, cell_at, column_number, open_table
from ontosift.index.matching import GeneMatcher
from ontosift.studies.gene_columns import GeneColumns
from ontosift.studies.gene_lists import GeneList

_R_TITLES = (["x"], ["", "x"], ["V1"], ["", "V1"], ["", "0"])


def read_gene_file(
    path: StrPath,
    matcher: GeneMatcher,
    column: str | None = None,
    sheet: str | None = None,
    *,
    study: bool = False,
) -> tuple[list[str], list[str]]:
    """A file's ids, and notes. They are one on each line, all on one line, or in a column."""
    with open_table(path, sheet, _looks_like_ids) as table:
        titles, start = _list_header(table, column)
        if study and column is None:
            _refuse_whole_results(table, titles, start)
        rows = [cells for _, cells in table.rows(start) if not cells[0].startswith("#")]
        # R saves a vector of no genes as its title alone.
        if not rows or [list(filter(None, cells)) for cells in rows] == [["x"]]:
            raise NoGenesError(path)
        every_cell = [cell for cells in rows for cell in cells if cell]
        if column is not None:
            number = column_number(table, titles, column, "gene_column")
            columns = {label(titles, number): number}
        elif len(rows) == 1 and len(titles) <= 1:
            words = re.split(r"[,;]?\s+|;", " ".join(rows[0]))
            return list(filter(None, (word.strip("\"'[]") for word in words))), []
        elif all(len(cells) == 1 for cells in rows):
            return every_cell, []
        elif not titles and all("".join(cells).isdecimal() for cells in rows):
            if table.separator == "\t" or max(map(len, rows)) < 4:
                raise DataError(
                    f"{path}: each column of numbers could hold Entrez ids; keep one, give them "
                    f"titles, or name the study's with {named('gene_column')}"
                )
            return every_cell, []
        else:
            columns = gene_columns(table, titles, start) or {"column 1": 0}
    ids = {name: [cell_at(cells, number) for cells in rows] for name, number in columns.items()}
    genes = GeneColumns(ids, matcher)
    if not (rival := genes.rival()):
        return list(filter(None, genes.ids)), genes.notes(table.source)
    # Without a header, `a, b, c` on each of several lines may be one list.
    if not titles and table.separator != "\t" and (matcher.match(rows[0]).genes >= 0).any():
        return every_cell, []
    raise DataError(
        f"{path}: {genes.chosen!r} and {rival!r} hold different genes; keep one, name the study's "
        f"with {named('gene_column')}, or give several lists as a GMT with {named('lists')}"
    )


def _looks_like_ids(table: Table) -> bool:
    return 2 * sum(" " not in cells[0] for _, cells in table.head) > len(table.head) > 1


def _list_header(table: Table, column: str | None) -> tuple[list[str], int]:
    """The titles, if there are any, and the place of the first row of genes."""
    width = _usual_width(table)

    def is_header(cells: list[str]) -> bool:
        if len(cells) < width - 1 or (len(cells) == 1 < width and cells[0].startswith("#")):
            return False
        if cells == ["row"] or (len(cells) > 3 and cells is table.head[-1][1]):
            return False  # the fly's gene, or a line of ids with such a word in it
        patterns = GENE_TITLES + (ADJUSTED_P_TITLES[:4] if len(cells) > 1 else [])
        is_named = column is not None and not column.isdecimal() and column in cells
        return is_named or bool(titled(cells, patterns))

    start = 0
    while start < len(table.head) - 1 and _is_prose(table.head[start][1], width):
        start += 1
    header = table.find_row(is_header)
    # Further down, a word such as ID or orf is a gene.
    if header is not None and header <= start + (0 if width == 1 else 5):
        return table.titles(header), header + 1
    if table.head[start:-1] and table.head[start][1] in _R_TITLES:
        return table.titles(start), start + 1
    return [], start


def _usual_width(table: Table) -> int:
    widths = sorted(len(cells) for _, cells in table.head)
    return widths[len(widths) // 2] if widths else 0


def _is_prose(cells: list[str], width: int) -> bool:
    """Is this a comment or a title, such as `Genes up in tumours`?"""
    is_title = len(cells) == 1 and (" " in cells[0] or cells[0].endswith(":") or width > 2)
    return cells[0].startswith(("#", "sep=")) or (is_title and not re.match(r"[\d.]+S ", cells[0]))


def _refuse_whole_results(table: Table, titles: list[str], start: int) -> None:
    columns = titled(titles, ADJUSTED_P_TITLES)
    if not columns:
        return
    table.head += table.rest
    values = [to_number(cell) or 0 for cell in sample(table, start, columns[0])]
    if 4 * sum(value > 0.25 for value in values) > len(values):
        raise DataError(
            f"{table.source} has genes that are not significant by {titles[columns[0]]!r}; give "
            f"it as {named('table')} or, to take all its genes as the study, name the "
            f"{named('gene_column')}"
        )


def read_gmt(path: StrPath) -> Iterator[GeneList]:
    """Stream a GMT's lists: each line is a name, a description and the genes, between tabs."""
    found = False
    with open_text(path) as stream:
        for name, _, genes in gmt_rows(lines_of(stream, path), path):
            found = True
            yield GeneList(name, genes)
    if not found:
        raise DataError(f"{path}: the file has no gene lists")
