"""The results as an xlsx workbook, in which a name is never a formula, a date or a link."""

import io
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import chain, islice
from typing import IO, Any

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from ontosift.base.errors import DataError, named
from ontosift.reporting.comparison import Comparison
from ontosift.reporting.formats.summaries import FINDING_COLUMNS, finding_lines
from ontosift.reporting.run import ReportedRun
from ontosift.reporting.sections.methods import describe_methods
from ontosift.results.columns import GENE_SEPARATOR
from ontosift.results.model import Results

_MOST_ROWS, _LONGEST_CELL = 1_048_575, 32_767  # Excel's limits
_WIDTHS = dict(study=18, term=13, name=50, finding=50, id=18, genes=30, symbols=80, top_symbols=80)
_ROWS_AT_ONCE = 10_000


def write_workbook(run: ReportedRun, comparison: Comparison | None, stream: IO[bytes]) -> None:
    results = run.results
    if results.row_count > _MOST_ROWS:
        raise DataError(
            f"a spreadsheet holds {_MOST_ROWS:,} rows and the results have {results.row_count:,}; "
            f"lower {named('top')}"
        )
    # XlsxWriter leaves its archive open when a write fails, so it gets one that cannot.
    archive = io.BytesIO()
    with tempfile.TemporaryDirectory() as scratch:
        book = xlsxwriter.Workbook(archive, {"constant_memory": True, "tmpdir": scratch})
        book.set_properties({"created": datetime(2000, 1, 1)})  # so that the bytes repeat
        significant = [n for n, yes in enumerate(results.values("significant")) if yes]
        for title, rows in ("Significant", significant), ("All results", range(results.row_count)):
            _add_sheet(book, title, list(results.columns), _result_lines(results, rows))
        paragraph, references = describe_methods(run)
        sheet = book.add_worksheet("Methods")
        sheet.set_column(0, 0, 120, book.add_format({"text_wrap": True, "valign": "top"}))
        sheet.write_column(0, 0, [paragraph, "", *(each.text for each in references)])
        _add_sheet(book, "Findings", FINDING_COLUMNS, finding_lines(run)).activate()
        titles = ["study", "method", "finding", "term", "symbol", "id", "log2_fold_change"]
        _add_sheet(book, "Genes", titles, _gene_lines(run))
        if comparison:
            amount = "shift" if comparison.ranked else "fold_enrichment"
            titles = ["name", "term", "study", "hits", "term_size", amount, "log10_p"]
            titles += ["is_finding", "is_particular"]
            _add_sheet(book, "Lists compared", titles, _compared_lines(comparison))
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None
    stream.write(archive.getvalue())


def _gene_lines(run: ReportedRun) -> Iterator[Sequence[object]]:
    for answer in run.answers_of_every_method():
        for row in answer.findings:
            for symbol, id_, change, _ in answer.genes_of(row):
                yield row.study, row.method, row.label, row.term, symbol, id_, change


def _compared_lines(comparison: Comparison) -> Iterator[Sequence[object]]:
    for row in comparison.arranged_terms():
        own = comparison.particular(row)
        for study, cell in comparison.cells(row).items():
            numbers = cell.hits, cell.size, cell.fold, cell.log10_p
            yield row.label, row.term, study, *numbers, bool(cell.finding), study == own


def _result_lines(results: Results, numbers: Sequence[int]) -> Iterator[Sequence[object]]:
    for start in range(0, len(numbers), _ROWS_AT_ONCE):
        part = results.take(numbers[start : start + _ROWS_AT_ONCE])
        yield from zip(*map(part.cells, part.columns), strict=True)


def _pieces(genes: str) -> list[str]:
    """Genes that their cell cannot hold go on in cells after the last column."""
    pieces = []
    while len(genes) > _LONGEST_CELL:
        piece = genes[:_LONGEST_CELL].rpartition(GENE_SEPARATOR)[0] or genes[:_LONGEST_CELL]
        pieces.append(piece)
        genes = genes[len(piece) :].removeprefix(GENE_SEPARATOR)
    return [*pieces, genes]


def _add_sheet(
    book: Any, title: str, titles: Sequence[str], lines: Iterable[Sequence[object]]
) -> Any:
    sheet = book.add_worksheet(title)
    for column, name in enumerate(titles):
        sheet.set_column(column, column, _WIDTHS.get(name, len(name) + 4))
    sheet.write_row(0, 0, titles, book.add_format({"bold": True, "bottom": 1}))
    sheet.freeze_panes(1, 0)
    number, widest, lines = 0, len(titles), iter(lines)
    # `write` would guess each value's type anew.
    writers = {int: sheet.write_number, float: sheet.write_number, bool: sheet.write_boolean}
    for number, line in enumerate(islice(lines, _MOST_ROWS), 1):
        cells = list(line)
        for column, value in enumerate(cells):
            if isinstance(value, str):
                if len(value) > _LONGEST_CELL:
                    value, *overflow = _pieces(value)
                    cells += overflow
                if value.startswith("<r>"):  # XlsxWriter would take it for its own markup
                    sheet.write_rich_string(number, column, value[0], value[1], value[2:])
                elif value:
                    sheet.write_string(number, column, value)
            elif value is not None:
                writers[type(value)](number, column, value)
        widest = max(widest, len(cells))
    sheet.autofilter(0, 0, number, widest - 1)
    if (following := next(lines, None)) is not None:
        _add_sheet(book, f"{title}+", titles, chain([following], lines))
    return sheet
