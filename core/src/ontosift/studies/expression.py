"""Tables of differential expression, as DESeq2, edgeR, limma, Seurat and scanpy write them."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ontosift.base.arrays import Floats
from ontosift.base.errors import DataError
from ontosift.base.naming import named
from ontosift.files.columns import (
    ADJUSTED_P_TITLES,
    RAW_P_TITLES,
    gene_columns,
    label,
    numbers,
    plain,
    titled,
    to_number,
)
from ontosift.files.opening import StrPath
from ontosift.files.tables import Table, cell_at, column_number, frame_table, listed, open_table
from ontosift.index.matching import GeneMatcher
from ontosift.studies.gene_columns import GeneColumns
from ontosift.studies.options import StudyInputs

if TYPE_CHECKING:
    import pandas as pd

_FOLD_TITLES = ["log2foldchange", "logfc", "avglog2?fc", "log2fc|logfoldchanges?|lfc"]
_CLUSTER_TITLES = ["cluster(id)?", "celltype|group|contrast|comparison"]
# For titles with additions, such as padj_treated. They must fit one column only.
_LOOSE_ADJUSTED_P = r"(?!.*log).*(padj|fdr|adjp|adjustedp|pvals?(ue)?adj|qval).*"
_LOOSE_FOLD = r"(?!.*(se|stderr|error)$).*(log2?(fc|fold|ratio)|foldchange).*|fc"
_GALAXY_TITLES = ["gene", "baseMean", "log2FoldChange", "lfcSE", "stat", "pvalue", "padj"]


@dataclass(frozen=True, eq=False)
class Expression:
    """The columns that matter, for every row. A missing number is NaN."""

    source: str
    genes: GeneColumns
    padj: Floats
    p: Floats | None
    lfc: Floats | None  # as log2
    mean: Floats | None
    clusters: list[str] | None
    labels: dict[str, str | None]  # of padj, p, lfc and cluster
    from_seurat: bool


def read_expression(
    given: StrPath | pd.DataFrame, inputs: StudyInputs, matcher: GeneMatcher
) -> Expression:
    if not isinstance(given, str | os.PathLike):
        return _read(frame_table(given), inputs, matcher)
    with open_table(given, inputs.sheet, _has_p_values) as table:
        return _read(table, inputs, matcher)


def _has_p_values(table: Table) -> bool:
    return _header_row(table, None) is not None or _galaxy_start(table) is not None


def _read(table: Table, inputs: StudyInputs, matcher: GeneMatcher) -> Expression:
    needs_fold = bool(inputs.lfc_cutoff) or not inputs.pool_directions
    titles, start = _layout(table, inputs.padj_column)
    if start == len(table.head):
        raise DataError(f"{table.source}: the table has a header and no rows")
    shown = titles if titles is not _GALAXY_TITLES else []

    def find(option: str, exact: Sequence[str], loose: str) -> int | None:
        if (name := getattr(inputs, option)) is not None:
            return column_number(table, titles, name, option)
        for pattern in (*exact, loose):
            found = titled(titles, [pattern])
            if len(found) == 1:
                return found[0]
            if found and (needs_fold or option != "lfc_column"):
                rivals = listed(titles[column] for column in found)
                raise DataError(
                    f"{table.source}: {rivals} could each be meant; give {named(option)}"
                )
        return None

    padj = find("padj_column", ADJUSTED_P_TITLES, _LOOSE_ADJUSTED_P)
    if padj is None:
        has = f"it has {listed(titles)}" if titles else "it has no header that names one"
        raise DataError(
            f"{table.source}: no column of adjusted p-values found ({has}); name it with "
            f"{named('padj_column')} or, for a plain list, use {named('genes')}"
        )
    raw = titled(titles, RAW_P_TITLES)
    wanted = {
        "padj": padj,
        "mean": next(iter(titled(titles, ["basemean|logcpm|aveexpr"])), None),
        "p": raw[0] if len(raw) == 1 else None,
        "lfc": find("lfc_column", _FOLD_TITLES, _LOOSE_FOLD),
        "cluster": next(iter(titled(titles, _CLUSTER_TITLES)), None)
        if inputs.cluster_column is None
        else column_number(table, titles, inputs.cluster_column, "cluster_column"),
    }
    if inputs.gene_column is None:
        genes = gene_columns(table, titles, start)
        genes = {label(shown, c): c for c in genes.values() if c not in wanted.values()}
    else:
        column = column_number(table, titles, inputs.gene_column, "gene_column")
        genes = {label(shown, column): column}
    if not genes:
        raise DataError(
            f"{table.source}: no column of gene ids found; name it with {named('gene_column')}"
        )
    used = {role: column for role, column in wanted.items() if column is not None}
    lines, cells = _columns(table, shown, start, {*used.values(), *genes.values()})
    labels = {role: None if c is None else label(shown, c) for role, c in wanted.items()}
    values = {
        role: np.array(numbers(cells[column], lines, table.source, label(shown, column)))
        for role, column in used.items()
        if role != "cluster"
    }
    if (wrong := np.flatnonzero((values["padj"] < 0) | (values["padj"] > 1))).size:
        raise DataError(
            f"{table.source}, line {lines[wrong[0]]}: {cells[padj][wrong[0]]} in "
            f"{labels['padj']!r} is no p-value; name the right column with {named('padj_column')}"
        )
    clusters = cells[used["cluster"]] if "cluster" in used else None
    if (
        clusters
        and inputs.cluster_column is None
        and not plain(labels["cluster"] or "").startswith("clu")
    ):
        ids = cells[next(iter(genes.values()))]
        # Such a column splits the table only if it is what tells a gene's rows apart.
        if len(set(zip(ids, clusters, strict=True))) < 1.1 * len(set(ids)):
            clusters = labels["cluster"] = None
    return Expression(
        table.source,
        GeneColumns({name: cells[column] for name, column in genes.items()}, matcher),
        values["padj"],
        values.get("p"),
        _as_log2(values["lfc"], cell_at(titles, used["lfc"])) if "lfc" in used else None,
        values.get("mean"),
        clusters,
        labels,
        from_seurat=bool(titled(titles, ["pct1"])),
    )


def _layout(table: Table, padj_column: str | None) -> tuple[list[str], int]:
    """The titles, and the place of the first row of genes."""
    if not table.head:
        raise DataError(f"{table.source}: the table is empty")
    if (header := _header_row(table, padj_column)) is not None:
        return table.titles(header), header + 1
    if (start := _galaxy_start(table)) is not None:
        return _GALAXY_TITLES, start
    start = table.find_row(_has_number) or 0
    return (table.titles(start - 1) if start and len(table.head[start - 1][1]) > 1 else []), start


def _has_number(cells: list[str]) -> bool:
    return len(cells) > 1 and any(cell and to_number(cell) is not None for cell in cells)


def _header_row(table: Table, padj_column: str | None) -> int | None:
    """The last row above the numbers that names a p-value: a title may mention one too."""
    patterns = [*ADJUSTED_P_TITLES, *RAW_P_TITLES, _LOOSE_ADJUSTED_P]
    if padj_column and not padj_column.isdecimal():
        patterns.append(re.escape(plain(padj_column)))

    def is_header(cells: list[str]) -> bool:
        mostly_text = 2 * sum(bool(c) and to_number(c) is not None for c in cells) < len(cells)
        return len(cells) > 1 and mostly_text and bool(titled(cells, patterns))

    found = None
    for place, (_, cells) in enumerate(table.head[:100]):
        if is_header(cells) and not any(map(_is_decimal, cells)):
            found = place
        elif found is not None and _has_number(cells) and not cells[0].startswith("#"):
            break
    return found


def _is_decimal(cell: str) -> bool:
    return bool(re.search(r"\d[.,eE]-?\d", cell)) and to_number(cell) is not None


def _galaxy_start(table: Table) -> int | None:
    """Galaxy's DESeq2 writes no header. Its numbers tell it: a mean, a fold change, and so on."""
    start = table.find_row(lambda cells: len(cells) >= 7 and _has_number(cells))
    if start is None or (start and len(table.head[start - 1][1]) >= 6):
        return None
    for _, cells in table.head[start:]:
        values = [to_number(cell_at(cells, column)) for column in range(1, 7)]
        known = [value for value in values if value is not None]
        if len(known) < 6:
            return None
        mean, _fold, error, _statistic, p, padj = known
        if mean < 0 or error < 0 or p < 0 or padj > 1 or padj < 0.99 * p:
            return None
    return start


def _columns(
    table: Table, titles: Sequence[str], start: int, wanted: set[int]
) -> tuple[list[int], dict[int, list[str]]]:
    lines: list[int] = []
    columns: dict[int, list[str]] = {column: [] for column in wanted}
    header = table.head[start - 1][1] if titles else None
    widths = sorted(len(cells) for _, cells in table.head[start:])
    widest = max(len(titles), widths[len(widths) // 2] if widths else 0)
    # Between tabs a longer row has a remark; otherwise a separator in a cell has shifted it.
    may_shift = table.separator != "\t" and titles
    for line, cells in table.rows(start):
        if (cells[0].startswith("#") and not _has_number(cells)) or cells == header:
            continue
        if may_shift and (len(cells) > widest or widest > len(titles)):
            raise DataError(
                f"{table.source}, line {line}: {len(cells)} cells under {len(titles)} titles; "
                f"a cell that holds {table.separator!r} must be in quotes"
            )
        lines.append(line)
        for column, kept in columns.items():
            kept.append(cells[column] if column < len(cells) else "")
    return lines, columns


def _as_log2(values: Floats, title: str) -> Floats:
    """Plain fold changes are ratios (0.5) or signed (-2); the title and the values must agree."""
    name = plain(title)
    if re.search("log|lfc|l2", name) or not re.search("fold|fc|ratio", name):
        return values
    if (values < 0).any() and (np.abs(values) < 1).any():
        return values
    with np.errstate(divide="ignore"):
        return np.where(values < 0, -1, 1) * np.log2(np.abs(values))
