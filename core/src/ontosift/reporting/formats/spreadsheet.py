"""The results as an xlsx workbook, in which a name is never a formula, a date or a link."""

from collections.abc import Sequence
from datetime import datetime
from typing import IO, Any

import xlsxwriter

from ontosift.base.errors import DataError
from ontosift.base.naming import named
from ontosift.reporting.analysis import Analysis
from ontosift.reporting.sections.methods import describe_methods
from ontosift.results.columns import GENE_SEPARATOR, ResultRow

_MOST_ROWS, _LONGEST_CELL = 1_048_575, 32_767  # Excel's limits
_WIDTHS = {"study": 18, "term": 13, "name": 50, "genes": 80}


def write_workbook(analysis: Analysis, stream: IO[bytes]) -> None:
    if len(analysis.rows) > _MOST_ROWS:
        raise DataError(
            f"a spreadsheet holds {_MOST_ROWS:,} rows and the results have {len(analysis.rows):,}; "
            f"lower {named('top')}"
        )
    with xlsxwriter.Workbook(stream, {"constant_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})  # so that the bytes repeat
        _add_table(book, "Significant", [row for row in analysis.rows if row.significant])
        _add_table(book, "All results", analysis.rows)
        paragraph, references = describe_methods(analysis)
        sheet = book.add_worksheet("Methods")
        sheet.set_column(0, 0, 120, book.add_format({"text_wrap": True, "valign": "top"}))
        sheet.write_string(0, 0, paragraph)
        for number, work in enumerate(references, 1):
            doi = f" doi:{work.doi}" if work.doi else ""
            sheet.write_string(number + 1, 0, f"[{number}] {work.text}.{doi}")


def _add_table(book: Any, title: str, rows: Sequence[ResultRow]) -> None:
    sheet = book.add_worksheet(title)
    for column, name in enumerate(ResultRow._fields):
        sheet.set_column(column, column, _WIDTHS.get(name, len(name) + 4))
    sheet.write_row(0, 0, ResultRow._fields, book.add_format({"bold": True, "bottom": 1}))
    sheet.freeze_panes(1, 0)
    widest = len(ResultRow._fields)
    for number, row in enumerate(rows, 1):
        cells = (*row[:-1], *_pieces(GENE_SEPARATOR.join(row.genes)))
        widest = max(widest, len(cells))
        for column, value in enumerate(cells):
            if isinstance(value, str):
                _write_text(sheet, number, column, value)
            elif value is not None:
                sheet.write(number, column, value)
    sheet.autofilter(0, 0, len(rows), widest - 1)


def _write_text(sheet: Any, row: int, column: int, text: str) -> None:
    if text.startswith("<r>"):  # XlsxWriter would take it for its own markup
        sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    elif text:
        sheet.write_string(row, column, text)


def _pieces(genes: str) -> list[str]:
    """Genes that one cell cannot hold go on in the cells to its right."""
    pieces = []
    while len(genes) > _LONGEST_CELL:
        piece = genes[:_LONGEST_CELL].rpartition(GENE_SEPARATOR)[0] or genes[:_LONGEST_CELL]
        pieces.append(piece)
        genes = genes[len(piece) :].removeprefix(GENE_SEPARATOR)
    return [*pieces, genes]
