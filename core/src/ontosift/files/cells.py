"""What cells hold: titles, numbers in any language, or nothing."""

import math
import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from itertools import chain
from unicodedata import normalize

# Patterns for `plain` titles, each list in the order of preference.
GENE_TITLES = [
    r"((official|approved|hgnc|mgi)?(gene)?symbols?|(external)?genenames?)",
    r"(genes?|genelist)",
    r"(gene(stable)?(ids?|identifier)(version)?|ensembl(gene)?(ids?)?|(entrez|ncbi)(gene)?(ids?)?)",
    r"(ids?|names?|identifier|features?(id)?|locus(tag|id)?|orf|rownames?|row|index|unnamed0"
    r"|(target|transcript|protein|probe(set)?)(ids?)?|accession|uniprot(id)?|entry|query|qpid)",
]

MISSING = frozenset(["", "na", "nan", "n/a", "<na>", "null", "none", "-", "."])
FRACTION = re.compile(r"-?\d*[.,](?!0$)\d+([eE].*)?|-?[\d.]+[eE]-\d+")

_NO_PART_OF_A_NUMBER = re.compile(r"""[\s'"=]""")
_EITHER_WAY = re.compile(r"[<>+-]?[1-9]\d{0,2}[.,]\d{3}")
# For each decimal mark, a number whose thousands the other mark groups.
_GROUPED = {
    ".": re.compile(r"[<>+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?"),
    ",": re.compile(r"[<>+-]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?"),
}


def plain(title: str) -> str:
    """`adj.P.Val` is `adjpval`."""
    return re.sub(r"[\W_]+", "", title.casefold())


def titled(titles: Sequence[str], patterns: Sequence[str]) -> list[int]:
    """The columns with such titles, by the order of the patterns."""
    names = [plain(title) if len(title) < 100 else "" for title in titles]
    found = (i for each in patterns for i, name in enumerate(names) if re.fullmatch(each, name))
    return list(dict.fromkeys(found))


def to_number(cell: str, mark: str = "") -> float | None:
    """A number as R or a spreadsheet of any language writes it; NaN if missing; None if text.

    `mark` is its column's decimal mark. Without it, a cell such as `1,234` has no sure value.
    """
    if not mark:
        with suppress(ValueError):
            return float(cell)
    if cell.casefold() in MISSING or cell.startswith("#"):  # #N/A, #DIV/0! and their like
        return math.nan
    text = _bare(cell)
    mark = _own_mark(text) or mark
    if mark and _GROUPED[mark].fullmatch(text):
        text = text.replace("," if mark == "." else ".", "")
    try:
        value = float(text.replace(",", ".").strip("<>%"))
    except ValueError:
        return None
    value /= 100 if text.endswith("%") else 1
    return math.nextafter(value, -math.inf) if text.startswith("<") else value


def _bare(cell: str) -> str:
    return _NO_PART_OF_A_NUMBER.sub("", normalize("NFKC", cell)).replace("\N{MINUS SIGN}", "-")


def _own_mark(text: str) -> str:
    """The decimal mark that a number shows by itself, as `0,5` and `1,234,567` do."""
    if _EITHER_WAY.fullmatch(text):
        return ""
    grouped = (mark for mark, pattern in _GROUPED.items() if pattern.fullmatch(text))
    return next(chain(grouped, filter(text.__contains__, ",.")), "")


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The decimal marks that these cells show."""
    return {_own_mark(_bare(cell)) for cell in cells if to_number(cell) is not None} - {""}


def is_either_way(cell: str) -> bool:
    """Could its one mark be a decimal mark, or group thousands?"""
    return bool(_EITHER_WAY.fullmatch(_bare(cell)))


def cell_at(cells: Sequence[str], column: int) -> str:
    return cells[column] if column < len(cells) else ""


def whole_number(cell: str) -> str:
    """pandas writes the id 7157 as `7157.0` if its column has a gap."""
    return cell[:-2] if cell.endswith(".0") and cell[:-2].isdecimal() else cell


def is_decimal(cell: str) -> bool:
    return bool(FRACTION.fullmatch(cell[:100])) and to_number(cell) is not None


def has_number(cells: Sequence[str]) -> bool:
    """Has this row a number, and something beside it?"""
    values = (to_number(cell) for cell in cells)
    return len(cells) > 1 and any(value is not None and value == value for value in values)


def is_numeric(cells: Sequence[str]) -> bool:
    return 2 * sum(to_number(cell) is not None for cell in cells) > len(cells)


def counts_rows(cells: Sequence[str]) -> bool:
    """Are these the row numbers that R and pandas write?"""
    return any(list(cells) == [str(i + first) for i in range(len(cells))] for first in (0, 1))


def share(pattern: re.Pattern[str], cells: Collection[str]) -> float:
    return sum(map(bool, map(pattern.fullmatch, cells))) / max(1, len(cells))


def repeats(cells: Sequence[str]) -> bool:
    """Are most of the filled cells not the first with their value?"""
    filled = list(filter(None, cells))
    return 0 < len(set(filled)) <= len(filled) / 2
