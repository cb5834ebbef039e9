"""A file of many lists: a GMT, lists side by side, or genes with the list that each is in."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, compress, islice
from pathlib import PurePath

import numpy as np

from ontosift.base import limits
from ontosift.base.errors import DataError, UsageError
from ontosift.base.naming import named
from ontosift.files.columns import GENE_TITLES, counts_rows, is_numeric, titled
from ontosift.files.gmt import gmt_rows, lacks_descriptions
from ontosift.files.grid import Grid
from ontosift.files.opening import StrPath, as_text, check_size, lines_of, open_bytes
from ontosift.files.tables import (
    Table,
    cell_at,
    choose_sheets,
    first_lines,
    is_workbook,
    listed,
    sheet_tables,
    text_table,
)
from ontosift.index.matching import GeneMatcher, How
from ontosift.studies import stacking
from ontosift.studies.gene_columns import GeneColumns
from ontosift.studies.gene_lists import GeneList, joined_name
from ontosift.studies.list_files import (
    Lists,
    check_length,
    flags,
    gene_grid,
    list_columns,
    lists_in_rows,
    looks_like_ids,
    read_gene_lists,
)
from ontosift.studies.options import StudyInputs


def stream_lists(
    path: StrPath, inputs: StudyInputs, matcher: GeneMatcher, notes: list[str]
) -> Iterator[GeneList]:
    """A GMT streams. Of any other file, `notes` is told how it was read."""
    with open_bytes(path) as stream:
        if is_workbook(stream):
            tables = sheet_tables(stream, path)
        else:
            lines = lines_of(as_text(stream), path)
            opening = first_lines(lines)
            if _is_gmt(opening, matcher):
                yield from _gmt_lists(chain(opening, lines), path, inputs, matcher, notes)
                return
            tables = {"": text_table(_within_limit(chain(opening, lines), path), path)}
        tables = choose_sheets(tables, path, inputs.sheet, looks_like_ids)
        several = len(tables) > 1
        if not several and (saved := _saved_gmt(next(iter(tables.values())), matcher)):
            yield from _gmt_lists(saved, path, replace(inputs, sheet=None), matcher, notes)
            return
        read = {
            sheet: table_lists(t, inputs, matcher, may_be_one=several)
            for sheet, t in tables.items()
        }
    notes += (note for lists in read.values() for note in lists.notes)
    for sheet, lists in read.items():
        for name, ids in lists.ids.items():
            yield GeneList(joined_name(sheet * several, name) or "(none)", ids)


def _within_limit(lines: Iterator[str], path: StrPath) -> Iterator[str]:
    size = 0
    for line in lines:
        check_size(size := size + len(line), limits.LIST_SIZE, path)
        yield line


def _saved_gmt(table: Table, matcher: GeneMatcher) -> Iterator[str] | None:
    """The lines of a GMT that has a title, or that a spreadsheet has saved."""
    start = table.find_row(lambda cells: len(cells) > 1)
    rows = [row for _, row in table.head[start or 0 :][:200]]
    has_genes = _known_share([cell for row in rows for cell in row[2:12]], matcher) > 0.5
    if start is None or not has_genes or not _is_gmt(list(map("\t".join, rows)), matcher):
        return None
    return ("\t".join(row) + "\t" for _, row in table.rows(start))


def _gmt_lists(
    lines: Iterator[str], path: StrPath, inputs: StudyInputs, matcher: GeneMatcher, notes: list[str]
) -> Iterator[GeneList]:
    for option in ("sheet", "gene_column", "cluster_column"):
        if getattr(inputs, option) is not None:
            raise UsageError(f"{path} is a GMT; leave out {named(option)}")
    rows = gmt_rows(lines, path)
    if not (head := list(islice(rows, 40))):
        raise DataError(f"{path}: the file has no gene lists")
    if bare := lacks_descriptions(head, path, partial(_known_alike, head, matcher)):
        notes.append(f"{PurePath(path).name} is a GMT without descriptions.")
    for cells in chain(head, rows):
        genes = cells[1 if bare else 2 :]
        check_length(len(genes), str(path))
        yield GeneList(cells[0], genes if all(genes) else list(filter(None, genes)))


def _known_share(cells: Sequence[str], matcher: GeneMatcher) -> float:
    ids = list(filter(None, cells))
    return float((matcher.match(ids).genes >= 0).mean()) if ids else 0.0


def _known_alike(rows: Sequence[list[str]], matcher: GeneMatcher, ids: list[str]) -> list[str]:
    """The ids that match as the rows' genes mostly do: many a word is some gene's synonym."""
    ways = Counter(matcher.match([id_ for cells in rows for id_ in cells[2:12]]).how.tolist())
    usual = [How.SYMBOL, *(how for how, count in ways.items() if 5 * count > ways.total())]
    match = matcher.match(ids)
    return list(compress(ids, (np.isin(match.how, usual) & (match.genes >= 0)).tolist()))


def _is_gmt(opening: Sequence[str], matcher: GeneMatcher) -> bool:
    """A GMT's lines start with a name of their own, and have their genes from the third cell on."""
    filled = (line for line in opening[:200] if line.strip() and not line.startswith("#"))
    rows = [line.rstrip("\t ").split("\t", 12)[:12] for line in filled]
    if not rows or 2 * sum("\t" in line for line in opening[:200]) < len(rows):
        return not rows
    names = [row[0] for row in rows]
    has_header = titled(rows[0], GENE_TITLES[:3]) and _known_share(rows[0][2:], matcher) < 0.5
    if has_header or not names[0]:
        return False
    parts = [
        [cell for row in rows[1:] for cell in row[part] if cell]
        for part in (slice(0, 1), slice(1, 2), slice(2, None))
    ]
    # Beside symbols, a number is no Entrez id.
    first, second, rest = (
        _known_share(cells, matcher) * (not is_numeric(cells) or is_numeric(parts[2] or cells))
        for cells in parts
    )
    is_long = 2 * len(set(names)) <= len(names) > 2 and len(set(map(len, rows[1:]))) == 1
    if is_long and (len(rows[-1]) <= 3 or rest < 0.5):
        return False
    # Lists may be named after genes.
    is_headed = not _known_share(rows[0][2:], matcher) > rest / 2 or counts_rows(rows[0])
    return not (max(first, second) > rest / 2 and (is_headed or min(first, second) > rest / 2))


def table_lists(
    table: Table, inputs: StudyInputs, matcher: GeneMatcher, *, may_be_one: bool = False
) -> Lists:
    """Each column of genes is a list, or else each value of the column that groups them."""
    if may_be_one and all(len(cells) == 1 for _, cells in table.head):
        return read_gene_lists(table, inputs, matcher)
    start = table.find_row(lambda cells: len(cells) > 1 and not cells[0].startswith("#")) or 0
    below = [cells for _, cells in table.head[start + 1 :]]
    width = min(max(map(len, below), default=0), 2000)
    samples = [list(filter(None, (cell_at(row, c) for row in below[:100]))) for c in range(width)]
    varied = {
        c: cells
        for c, cells in enumerate(samples)
        if 2 * len(set(cells) | {"NA"}) > len(cells) - cells.count("NA")
    }
    known = [column for column, cells in varied.items() if _known_share(cells, matcher) >= 0.1]
    titles = table.titles(start) if below else []
    is_named = inputs.gene_column or inputs.cluster_column or titled(titles, GENE_TITLES[:3])
    if len(known) < 2 or is_named:
        return _grouped(gene_grid(table, inputs), inputs, matcher, may_be_one=may_be_one)
    grid = Grid(table, titles, start + 1, strict=True)
    check_length(len(grid), grid.source)
    genes = GeneColumns(grid, matcher, known)
    if not genes.rivals(genes.choose()):  # the same genes by other ids
        return _grouped(grid, inputs, matcher, may_be_one=may_be_one)
    are_numbers = is_numeric(samples[genes.choose()])
    others = [
        c
        for c in range(len(titles))
        if titles[c]
        and (c in varied or not grid.sample(c))
        and is_numeric(grid.sample(c)) <= are_numbers
    ]
    columns = sorted({*genes.columns, *others} - set(genes.numbering))
    return _side_by_side(grid, columns, matcher)


def _side_by_side(grid: Grid, columns: Sequence[int], matcher: GeneMatcher) -> Lists:
    check_length(len(grid) * len(columns) // limits.CELLS_IN_A_LINE, grid.source)
    titles = [grid.label(column) for column in columns]
    if _known_share(grid.titles, matcher) > 0.6 and not is_numeric(titles):
        raise DataError(
            f"{grid.source}: its first row holds genes ({listed(titles, 3)}); give each column a "
            "title or, if each row is a list, save it as a GMT with tabs"
        )
    # A GMX has a row of descriptions.
    first = int(not _known_share([grid.cells(column)[0] for column in columns], matcher))
    ids = [list(filter(None, grid.cells(column)[first:])) for column in columns]
    lists = {
        title: [id_ for id_ in each if id_ != "NA"] for title, each in zip(titles, ids, strict=True)
    }
    return Lists(lists, [f"{grid.name}: a list from each of the columns {listed(titles)}."])


def _grouped(grid: Grid, inputs: StudyInputs, matcher: GeneMatcher, *, may_be_one: bool) -> Lists:
    genes = list_columns(grid, inputs, matcher)
    column = genes.choose()
    lists = lists_in_rows(grid, genes, column, inputs)
    if list(lists.ids) != [""] or may_be_one or inputs.cluster_column == stacking.NO_CLUSTERS:
        return lists
    others = grid.columns_but({column, *genes.numbering})
    marks = {grid.label(c): flags(grid.cells(c)) for c in others}
    if len(others) > 1 and all(each is not None for each in marks.values()):
        cells = grid.cells(column)
        marked = {
            name: list(compress(cells, each.tolist()))
            for name, each in marks.items()
            if each is not None
        }
        return Lists(marked, [f"{grid.name}: a list from each of the columns {listed(marks)}."])
    groupings = [c for c in others if len(set(grid.cells(c))) <= max(1, len(grid) / 2)]
    if len(groupings) != 1:
        raise DataError(
            f"{grid.source} is no GMT, and no one column says which list a gene is in; name it "
            f"with {named('cluster_column')} or, for one list, use {named('genes')}"
        )
    return lists_in_rows(grid, genes, column, inputs, groupings)
