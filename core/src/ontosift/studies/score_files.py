"""Files of genes, each with a score."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ontosift.base.errors import DataError
from ontosift.base.naming import named
from ontosift.files.columns import (
    ADJUSTED_P_TITLES,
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
from ontosift.files.opening import StrPath
from ontosift.files.tables import Table, cell_at, column_number, listed, open_table
from ontosift.index.matching import GeneMatcher
from ontosift.studies.gene_columns import GeneColumns
from ontosift.studies.options import StudyInputs


@dataclass(frozen=True)
class ScoreColumn:
    """A score for each id, NaN where it is missing, and the scores' title if any."""

    source: str
    ids: Sequence[str]
    scores: list[float]
    title: str
    notes: Sequence[str] = ()


def read_score_file(path: StrPath, inputs: StudyInputs, matcher: GeneMatcher) -> ScoreColumn:
    """Genes and their scores, from a table with one column of numbers or a named one."""
    gene_column, score_column = inputs.gene_column, inputs.score_column
    with open_table(path, inputs.sheet, _has_scores) as table:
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
            number = column_number(table, titles, gene_column, "gene_column")
            columns = {label(titles, number): number}
        if score_column is None:
            scored = _only_numbers(table, titles, start, set(columns.values()))
        else:
            scored = column_number(table, titles, score_column, "score_column")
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
    genes = GeneColumns(ids, matcher)
    return ScoreColumn(
        str(path), genes.ids, scores, cell_at(titles, scored), genes.notes(str(path))
    )


def _has_scores(table: Table) -> bool:
    return table.find_row(_has_score) is not None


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
        raise DataError(
            f"{table.source}: {cause}; name one with {named('score_column')}, "
            f"or use {named('table')}"
        )
    return found[0]


def is_p_value_title(title: str) -> bool:
    return bool(titled([title], ADJUSTED_P_TITLES + RAW_P_TITLES))
