"""The rows of the results table: all of them to search, and each method's best side by side."""

from collections.abc import Iterator
from itertools import zip_longest

from ontosift.reporting import wording
from ontosift.reporting.analysis import Analysis, Answer
from ontosift.reporting.content import (
    Block,
    Column,
    Fold,
    Grid,
    Heading,
    Paragraph,
    Searchable,
    Section,
    Span,
    Words,
)
from ontosift.reporting.findings import group_rows, top_rows
from ontosift.results.columns import ResultRow

# These keep a page small and quick to open, whatever the run's size.
_BYTES_FOR_ONE, _BYTES_FOR_MANY = 900_000, 3_000_000
_PLAIN_ROWS, _COMPARED_STUDIES = 300, 30


def term_link(row: ResultRow) -> Span:
    return Span(
        row.label, "strong" if row.significant else "", wording.term_url(row.term), row.term
    )


def terms_section(analysis: Analysis) -> Section:
    rows = _rows_that_fit(analysis)
    blocks: list[Block] = [Paragraph("The results table has no rows.")]
    if rows:
        blocks = [Searchable(rows, list(_plain_table(rows)))]
    if any(row.posterior is not None for row in rows):
        note = "“Signal” is the probability that the term or one of its alternatives is at work."
        blocks.append(Paragraph(note, "note"))
    if len(rows) < len(analysis.rows):
        note = f"This page holds the best {len(rows):,} of the {len(analysis.rows):,} rows."
        blocks.append(Paragraph(f"{note} The results file has them all.", "note"))
    return Section("table", "All terms", "All terms", blocks, on_paper=False)


def _rows_that_fit(analysis: Analysis) -> list[ResultRow]:
    """Chosen by significance and rank, with the significant ones first."""
    room = _BYTES_FOR_ONE if len(analysis.answers) == 1 else _BYTES_FOR_MANY
    rows, kept = analysis.rows, []
    for number in sorted(range(len(rows)), key=lambda n: (not rows[n].significant, rows[n].rank)):
        row = rows[number]
        room -= 160 + len(
            ",,,".join([row.study, row.method, row.term, row.name, *row.genes]).encode()
        )
        if room < 0:
            break
        kept.append(number)
    return [rows[n] for n in sorted(kept, key=lambda n: (not rows[n].significant, n))]


def _plain_table(rows: list[ResultRow]) -> Iterator[Block]:
    titles = "List", "Method", "Term", "Name", "Genes", "Fold", "Adjusted p or probability"
    cells = [
        [
            r.study,
            r.method,
            f"{r.namespace} {r.term}",
            term_link(r),
            wording.gene_share(r),
            wording.fold(r),
            wording.certainty(r),
        ]
        for r in rows[:_PLAIN_ROWS]
    ]
    yield Grid([Column(title) for title in titles], cells)
    yield Paragraph(f"The first {len(cells):,} rows. Significant terms are in bold.", "note")


def side_by_side_section(analysis: Analysis) -> Section:
    answers, blocks = analysis.answers[:_COMPARED_STUDIES], list[Block]()
    if len(analysis.methods) > 1:
        about = "Each method's top terms, with the adjusted p-value or the probability."
        blocks.append(Paragraph(f"{about} Significant terms are in bold."))
        for answer in answers:
            own = list(_side_by_side(analysis, answer))
            blocks += own if len(answers) == 1 else [Fold(answer.name, own, answer is answers[0])]
        if len(answers) < len(analysis.answers):
            blocks.append(Paragraph(f"These are the first {len(answers)} lists.", "note"))
    return Section("compare", "Methods compared", "The methods side by side", blocks)


def _side_by_side(analysis: Analysis, answer: Answer) -> Iterator[Block]:
    count = 10 if len(analysis.namespaces) == 1 else 5
    groups = [group_rows(answer.by_method.get(each, ()), "namespace") for each in analysis.methods]
    for namespace in analysis.namespaces:
        columns = [map(_entry, top_rows(each.get(namespace, []), count, count)) for each in groups]
        if cells := list(zip_longest(*columns, fillvalue="")):
            yield Heading(wording.namespace_title(namespace))
            yield Grid([Column(method) for method in analysis.methods], cells)


def _entry(row: ResultRow) -> Words:
    certainty = "p " * (row.probability is None) + wording.certainty(row)
    return [term_link(row), Span(f"{wording.gene_share(row)} genes · {certainty}", "aside")]
