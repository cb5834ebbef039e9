"""The GMT format: on each line a name, a description and genes."""

import re
from collections.abc import Iterable, Iterator

from ontosift.base.errors import DataError
from ontosift.base.naming import named
from ontosift.files.opening import StrPath
from ontosift.files.tables import cell_at


def gmt_rows(lines: Iterable[str], path: StrPath) -> Iterator[tuple[str, str, list[str]]]:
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
        genes = cells[2:]
        yield cells[0], cell_at(cells, 1), genes if all(genes) else list(filter(None, genes))
