"""The GMT format: on each line a name, a description and genes."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from ontosift.base.errors import DataError
from ontosift.base.naming import named
from ontosift.files.opening import StrPath

NO_DESCRIPTION = re.compile(r"(?i)|na|-|.*://.*")
WORDS = re.compile(r" |^\D*[a-z]{5}\D*$")


def gmt_rows(lines: Iterable[str], path: StrPath) -> Iterator[list[str]]:
    for number, line in enumerate(lines, 1):
        if not line or line.isspace():
            continue
        cells = line.rstrip("\t ").split("\t")
        if '"' in line:
            cells = [re.sub(r'^"(.*)"$', r"\1", cell).replace('""', '"') for cell in cells]
        if len(cells) == 1 and line.startswith("#"):
            continue
        if "\t" not in line:
            raise DataError(
                f"{path}, line {number}: not a GMT line (a name, a description and genes, "
                f"between tabs); for one gene on each line, use {named('genes')}"
            )
        yield cells


def lacks_descriptions(
    rows: Sequence[list[str]], path: StrPath, known: Callable[[list[str]], list[str]] | None = None
) -> bool:
    """Do the genes of these first rows start in the second cell?

    `known` picks the ids that are genes. Without it, the other sets' members are all to go by.
    """
    rows = [cells for cells in rows if len(cells) > 1]
    words = [cells for cells in rows if not _is_no_id(cells[1])]
    # A regulator's name may describe its targets, and a number may count them.
    if 10 * sum(cells[1] in (*cells[2:], str(len(cells) - 2)) for cells in words) > len(rows):
        return False
    seconds = [second for name, second, *_ in words if second not in re.split(r"[ _.(]", name)]
    if not seconds:
        return False
    members = {gene for cells in rows for gene in cells[2:]}
    spellings = set(map(_spelling, members))
    ids = [cell for cell in seconds if _spelling(cell) in spellings or not members]
    genes = known(ids) if known and ids else [cell for cell in ids if cell in members]
    if 4 * len(genes) <= len(rows):
        if known or not _resemble(ids, members, len(rows)):
            return False
    elif len(words) == len(rows) and len(set(ids)) >= min(2, len(rows)):
        return True
    raise DataError(
        f"{path}: a GMT's second column is for descriptions, but {(genes or ids)[0][:40]!r} there "
        "could be a gene; put a column of 'na' before the genes, or in place of such descriptions"
    )


def _is_no_id(cell: str) -> bool:
    return " " in cell.strip() or bool(NO_DESCRIPTION.fullmatch(cell.strip()))


def _spelling(id_: str) -> tuple[bool, ...]:
    return id_.isdecimal(), id_.isupper(), id_.islower(), ":" in id_


def _resemble(ids: Sequence[str], members: set[str], row_count: int) -> bool:
    """Are most rows' cells like genes, and neither words nor the sets' own numbers, as M5930 is?"""
    distinct = {id_ for id_ in ids if not WORDS.search(id_)}
    stems = set(map(_stem, distinct))
    are_numbered = len(stems) == 1 < len(distinct) and stems.isdisjoint(map(_stem, members))
    return 2 * len(distinct) > row_count and not are_numbered


def _stem(id_: str) -> str:
    return id_.rstrip("0123456789")
