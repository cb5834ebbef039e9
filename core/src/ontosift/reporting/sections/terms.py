"""The rows of the results table: all of them to search, and each method's best side by side."""

from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import Any

import numpy as np

from ontosift.reporting import wording
from ontosift.reporting.content import Block, Fold, Paragraph, Span, Tabulation, Words
from ontosift.reporting.findings import group_rows, numbered_genes, top_rows
from ontosift.reporting.run import ReportedRun
from ontosift.results.columns import ResultRow

# These keep a page small and quick to open, whatever the run's size.
_BYTES_FOR_ONE, _BYTES_FOR_MANY, _BYTES_OF_A_ROW, _BYTES_OF_A_GENE = 1_000_000, 3_000_000, 260, 5
_PLAIN_ROWS, _COMPARED_STUDIES = 300, 30
# Each with the way to write it, and with 1 if its lowest value is the best.
_NUMBERS: list[tuple[str, str, Callable[[float], str], int]] = [
    ("Genes", "hits", "{:,}".format, -1),
    ("Size", "term_size", "{:,}".format, -1),
    ("Fold", "fold_enrichment", wording.times, -1),
    ("Effect", "effect", "{:.2f}".format, -1),
    ("Probability", "signal_probability", wording.percent, -1),
    ("Term alone", "posterior", wording.percent, -1),
    ("p", "p_value", wording.p_value, 1),
    ("Adjusted p", "p_adjusted", wording.p_value, 1),
    ("In the samples", "sample_p_adjusted", wording.p_value, 1),
]


def term_name(row: ResultRow, linked: bool = True) -> Words:
    url = wording.term_url(row.term) if linked else ""
    name = Span(row.label, "strong" if row.significant else "", url, hint=row.term)
    remark = wording.remark(row)
    return [name, " ", Span(remark, "tag")] if remark else name


def all_terms(run: ReportedRun) -> Iterator[Block]:
    if rows := _rows_that_fit(run):
        columns = list(_columns(rows))
        genes, members = numbered_genes(rows)
        symbol_of = {g: s for row in rows for g, s in zip(row.genes, row.symbols, strict=False)}
        data = {
            "columns": columns,
            "significant": [row.significant for row in rows],
            "links": {row.term: wording.term_url(row.term) for row in rows},
            "genes": [(symbol_of.get(gene, gene), gene) for gene in genes],
            "members": members,
        }
        cells = list(zip(*(column["texts"][:_PLAIN_ROWS] for column in columns), strict=True))
        numbers = sum("keys" in column for column in columns)
        yield Tabulation([(each["title"], 1) for each in columns], cells, numbers, searchable=data)
    if len(rows) < (whole := run.results.row_count):
        note = f"To stay small, this page holds the best {len(rows):,} of the {whole:,} rows."
        yield Paragraph(f"{note} The results file has them all.", "note")


def _rows_that_fit(run: ReportedRun) -> list[ResultRow]:
    """Chosen by significance and rank, with the significant ones first."""
    results = run.results
    later = ~np.array(results.values("significant"), np.bool_)
    order = np.lexsort((results.values("rank"), later))
    genes = np.array([hits or 0 for hits in results.values("hits")], np.int64)
    sizes = (_BYTES_OF_A_ROW + _BYTES_OF_A_GENE * genes)[order].cumsum()
    kept = np.sort(order[sizes <= (_BYTES_FOR_ONE if len(run.studies) == 1 else _BYTES_FOR_MANY)])
    return list(results.take(kept[np.argsort(later[kept], kind="stable")]).rows())


def _columns(rows: Sequence[ResultRow]) -> Iterator[dict[str, Any]]:
    """As the page's script takes them. It sorts numbers by their `keys`."""
    for title, field in (("List", "study"), ("Method", "method"), ("Namespace", "namespace")):
        if len(names := list(group_rows(rows, field))) > 1:
            label = dict(zip(names, wording.distinct_labels(names, 40), strict=True))
            texts = [label[getattr(row, field)] for row in rows]
            yield {"title": title, "texts": texts, "role": "choice"}
    if any(row.term != row.label or wording.term_url(row.term) for row in rows):
        yield {"title": "Term", "texts": [row.term for row in rows], "role": "term"}
    yield {"title": "Name", "texts": [row.label for row in rows], "role": "name"}
    yield {"title": "Verdict", "texts": list(map(_verdict, rows))}
    for title, field, write, sign in _NUMBERS:
        values = [getattr(r, field) if field != "effect" or r.effect_alone else None for r in rows]
        if any(value is not None for value in values):
            texts = ["" if value is None else write(value) for value in values]
            keys = [value and float(f"{value:.5g}") for value in values]
            yield {"title": title, "texts": texts, "keys": keys, "first": sign}


def _verdict(row: ResultRow) -> str:
    verdicts = {"finding": row.significant, "related": row.signal, "unexplained": row.unexplained}
    verdict = next((word for word, holds in verdicts.items() if holds), "")
    return f"{verdict} {wording.remark(row)}".strip()


def side_by_side(run: ReportedRun) -> Iterator[Block]:
    if len(run.methods) < 2:
        return
    count = 10 if len(run.namespaces) == 1 else 5
    for number, study in enumerate(run.studies[:_COMPARED_STUDIES]):
        best = (top_rows(run.answer(study, method).rows) for method in run.methods)
        groups = [group_rows(rows, "namespace") for rows in best]
        blocks: list[Block] = []
        for namespace in run.namespaces:
            columns = [list(map(_entry, each.get(namespace, [])[:count])) for each in groups]
            cells = list(zip_longest(*(each or ["None"] for each in columns), fillvalue=""))
            blocks.append(Paragraph(wording.namespace_title(namespace), "heading"))
            blocks.append(Tabulation([(method, 1) for method in run.methods], cells))
        yield Fold(study, blocks, open=not number)
    some = f" in the first {_COMPARED_STUDIES} lists" if run.studies[_COMPARED_STUDIES:] else ""
    about = f"Each method's top terms{some}, with adjusted p or probability; findings are in bold."
    yield Paragraph(about, "note")


def _entry(row: ResultRow) -> Words:
    genes, _, certainty = wording.number_cells(row, "")
    return [term_name(row), Span(f"{genes} genes · {certainty}", "aside")]
