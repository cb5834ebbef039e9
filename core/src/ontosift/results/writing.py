"""`Results` as the text of the results table."""

from collections.abc import Iterable
from itertools import accumulate

import numpy as np

from ontosift.results.columns import GENE_SEPARATOR, type_of
from ontosift.results.kernels import text
from ontosift.results.kernels.text import CellSources, Texts, as_words, write_rows
from ontosift.results.model import ListColumn, Results, TextColumn

_NO_ITEMS = np.empty(0, np.int32)
_SLACK = np.zeros(text.SLACK, np.uint8)
_TRUTH_VALUES = Texts(["false", "true", ""])


def format_header(columns: Iterable[str]) -> bytes:
    return ("\t".join(columns) + "\n").encode()


def format_rows(results: Results) -> memoryview:
    count = len(results.columns)
    cells = np.empty((count, results.row_count))
    kind = np.full(count, text.NUMBER, np.int32)
    first_text, first_byte, first_item = np.zeros((3, count), np.int64)
    plain = [column for column in results.columns.values() if isinstance(column, str)]
    plain_texts, plain_codes = Texts(plain), iter(range(len(plain)))
    texts_of: dict[int, Texts] = {}
    items, room = [_NO_ITEMS], cells.size * (text.LONGEST_NUMBER + 1) + text.SLACK
    for place, (name, column) in enumerate(results.columns.items()):
        if isinstance(column, ListColumn) and column.texts.has_quotes:  # they go around the cell
            column = TextColumn.of(list(map(GENE_SEPARATOR.join, column.tolist())))
        if isinstance(column, ListColumn):
            kind[place], cells[place] = text.LIST, column.codes.start[1:]
            texts_of[place], first_item[place] = column.texts, sum(map(len, items))
            items.append(column.codes.items)
            room += len(column.codes.items) * (column.texts.packed.longest + 1)
            continue
        if isinstance(column, TextColumn):
            cells[place], texts_of[place] = column
        elif isinstance(column, str):
            cells[place], texts_of[place] = next(plain_codes), plain_texts
        else:
            cells[place] = column
            if type_of(name).python_type is not bool:
                continue
            np.fmin(cells[place], 2, out=cells[place])  # NaN becomes the empty text
            texts_of[place] = _TRUTH_VALUES
        kind[place] = text.TEXT
        room += results.row_count * texts_of[place].packed.longest

    packed = [each.packed for each in texts_of.values()]
    first_text[list(texts_of)] = [0, *accumulate(len(each.start) for each in packed[:-1])]
    first_byte[list(texts_of)] = [0, *accumulate(len(each.data) for each in packed[:-1])]
    sources = CellSources(
        kind=kind,
        words=as_words(np.concatenate([*(each.data for each in packed), _SLACK])),
        text_start=np.concatenate([each.start for each in packed]),
        first_text=first_text,
        first_byte=first_byte,
        list_items=np.concatenate(items),
        first_item=first_item,
    )
    out = np.empty(room, np.uint8)
    return out[: write_rows(cells, sources, out, as_words(out))].data
