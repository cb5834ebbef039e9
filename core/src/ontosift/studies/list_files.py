"""Gene lists: one to a file, many in a GMT, or genes with scores."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ontosift.base.errors import DataError, NoGenesError
from ontosift.files.columns import (
    ADJUSTED_P_TITLES,
    GENE_TITLES,
    RAW_P_TITLES,
    counts_rows,
    gene_columns,
    is_numeric,
    label,
    numbers,
    sample,
    titled,
    to_number,
)
from ontosift.files.gmt import gmt_rows
from ontosift.files.opening import StrPath, lines_of, open_text
from ontosift.files.tables import Table, cell_at, column_number, listed, open_table
from ontosift.studies.gene_lists import GeneColumns, GeneList

_R_TITLES = (["x"], ["", "x"], ["V1"], ["", "V1"], ["", "0"])


def read_gene_columns(
    path: StrPath, column: str | None = None, sheet: str | None = None, *, study: bool = False
) -> GeneColumns:
    """The ids in a file: one on each line, all on one line, or in a column of a table."""
    with open_table(path, sheet, _looks_like_ids) as table:
        titles, start = _list_header(table, column)
        if study and column is None:
            _refuse_whole_results(table, titles, start)
        rows = [cells for _, cells in table.rows(start) if not cells[0].startswith("#")]
        if column is not None:
            number = column_number(table, titles, column, "--gene-column")
            columns = {label(titles, number): number}
        elif len(rows) == 1 and len(titles) <= 1:
            words = re.split(r"[,;]?\s+|;", " ".join(rows[0]))
            return GeneColumns(str(path), {"": [word.strip("\"'[]") for word in words if word]})
        elif all(len(cells) == 1 for cells in rows):
            columns = {"": 0}
        elif not titles and all("".join(cells).isdecimal() for cells in rows):
            if table.separator == "\t" or max(map(len, rows)) < 4:
                raise DataError(
                    f"{path}: each column of numbers could hold Entrez ids; keep one, give them "
                    "titles, or name the study's with --gene-column"
                )
            return GeneColumns(str(path), {"": [cell for cells in rows for cell in cells if cell]})
        else:
            columns = gene_columns(table, titles, start) or {"column 1": 0}
    if not rows:
        raise NoGenesError(path)
    ids = {name: [cell_at(cells, number) for cells in rows] for name, number in columns.items()}
    # Without a header, `a, b, c` on each of several lines may be one list.
    wrapped = len(columns) > 1 and not titles and table.separator != "\t"
    every_cell = [cell for cells in rows for cell in cells if cell] if wrapped else None
    return GeneColumns(str(path), ids, every_cell, rows[0])


def read_gene_ids(path: StrPath) -> list[str]:
    """The ids in a file, from its likeliest column."""
    return read_gene_columns(path).ids(None)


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
        named = column is not None and not column.isdecimal() and column in cells
        return named or bool(titled(cells, patterns))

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
            "it as --table or, to take all its genes as the study, name the --gene-column"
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


@dataclass(frozen=True)
class ScoreFile:
    """A score for each row of `genes`, NaN where it is missing, and the scores' title if any."""

    genes: GeneColumns
    scores: list[float]
    title: str = ""


def read_scores(
    path: StrPath,
    gene_column: str | None = None,
    score_column: str | None = None,
    sheet: str | None = None,
) -> ScoreFile:
    """Genes and their scores, from a table with one column of numbers or a named one."""
    with open_table(path, sheet, lambda each: each.find_row(_has_score) is not None) as table:
        start = table.find_row(_has_score)
        if start is None:
            raise DataError(f"{path}: the file has no gene scores; expected a gene and a number")
        width = len(table.head[start][1])
        while start and _is_unscored(table.head[start - 1][1], width):
            start -= 1
        has_header = start and len(table.head[start - 1][1]) >= max(2, width - 1)
        titles = table.titles(start - 1) if has_header else []
        if gene_column is None:
            columns = gene_columns(table, titles, start) or {"column 1": 0}
        else:
            number = column_number(table, titles, gene_column, "--gene-column")
            columns = {label(titles, number): number}
        if score_column is None:
            scored = _only_numbers(table, titles, start, set(columns.values()))
        else:
            scored = column_number(table, titles, score_column, "--score-column")
        lines: list[int] = []
        cells: list[str] = []
        ids: dict[str, list[str]] = {name: [] for name in columns}
        for line, row in table.rows(start):
            if row[0].startswith("#") or row == titles:
                continue
            if len(row) > max(len(titles), width) and score_column is None:
                raise DataError(f"{path}, line {line}: the row has more cells than those above")
            lines.append(line)
            cells.append(cell_at(row, scored))
            for name, number in columns.items():
                ids[name].append(cell_at(row, number))
    scores = numbers(cells, lines, str(path), label(titles, scored))
    return ScoreFile(GeneColumns(str(path), ids), scores, cell_at(titles, scored))


def _has_score(cells: list[str]) -> bool:
    values = [to_number(cell) for cell in cells]
    found = any(value is not None and value == value for value in values)
    return len(cells) > 1 and found and not cells[0].startswith("#")


def _is_unscored(cells: list[str], width: int) -> bool:
    """Is this a gene whose score is missing or mistyped, and so not the header?"""
    if len(cells) != width:
        return len(cells) == 1 and " " not in cells[0]
    return to_number(cells[-1]) is not None or bool(
        re.search(r"(^|\s)\W*\d+[.,]\d", cells[-1][:100])
    )


def _only_numbers(table: Table, titles: list[str], start: int, taken: set[int]) -> int:
    width = max(len(cells) for _, cells in table.head[start:])
    samples = {c: sample(table, start, c) for c in range(min(width, 50)) if c not in taken}
    found = [column for column, cells in samples.items() if is_numeric(cells)]
    found = [column for column in found if column or not counts_rows(samples[0])]
    if len(found) != 1:
        names = listed(label(titles, column) for column in found)
        cause = f"{names} could each be the score" if found else "no column holds numbers"
        raise DataError(f"{table.source}: {cause}; name one with --score-column, or use --table")
    return found[0]


def is_p_value_title(title: str) -> bool:
    return bool(titled([title], ADJUSTED_P_TITLES + RAW_P_TITLES))
