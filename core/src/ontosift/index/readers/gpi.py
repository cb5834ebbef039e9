"""GPI 1.1 to 2.0: the entries that a GPAD or GAF annotates, their other ids and their parents."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ontosift.base.errors import DataError
from ontosift.files.columns import plain
from ontosift.files.opening import StrPath
from ontosift.files.tables import cell_at
from ontosift.index.annotations import check_row_count
from ontosift.index.entries import Entry, accession_of, name_genes

_TAXON = re.compile(r"(?i)(ncbi)?taxon:(\d+)")
_LONGEST_LINEAGE = 4  # a modified form, an isoform, a protein and its gene


class GpiEntry(NamedTuple):
    entry: Entry
    xrefs: list[str]
    parent: str  # the protein that it is a form of, or the one gene that encodes it


def is_gpi(cells: Sequence[str]) -> bool:
    return any(_TAXON.fullmatch(cell.strip('" ')) for cell in cells[5:7])


def read_gpi(lines: Iterable[tuple[int, str]], path: StrPath) -> list[GpiEntry]:
    entries = []
    for number, line in lines:
        check_row_count(number, path)
        cells = [cell.strip(' "') for cell in line.split("\t")]
        if not any(cells) or cells[0].startswith("!"):
            continue
        if not is_gpi(cells):
            raise DataError(f"{path}, line {number}: not a GPI row; is the file truncated?")
        if not _TAXON.fullmatch(cells[5]):  # 1.2 has the database in a column of its own
            database, accession = cells.pop(0), cells[0]
        else:  # 2.0 has it in the id, and 1.1 not at all
            database, _, accession = cells[0].partition(":")
        is_2 = accession not in ("", cells[0])
        entry = Entry(database, accession or cells[0], cells[1], cells[3], cells[4])
        links = [cell_at(cells, column) for column in ((7, 6) if is_2 else (6,))]
        parents = [local_id(link) for link in links if link and "|" not in link]
        parent = next((each for each in parents if each != entry.id), "")
        xrefs = other_ids(cell_at(cells, 9 if is_2 else 7).split("|"))
        entries.append(GpiEntry(entry, xrefs, parent))
    return entries


def genes_of_entries(entries: Sequence[GpiEntry]) -> list[str]:
    """Each entry's gene is that of its last parent. A gene that has no entry takes its first's."""
    parent_of = {each.entry.id: each.parent for each in entries}
    tops = []
    for each in entries:
        top = each.entry.id
        for _ in range(_LONGEST_LINEAGE):
            top = parent_of.get(top) or top
        tops.append(top)
    standing_for = {each.entry.id: each.entry for each in entries}
    for each, top in zip(entries, tops, strict=True):
        if each.parent == top:
            standing_for.setdefault(top, each.entry)
    leads = [standing_for.get(top, each.entry) for each, top in zip(entries, tops, strict=True)]
    names = name_genes(leads)
    return [names[lead] for lead in leads]


def local_id(curie: str) -> str:
    """`MGI:MGI:99476` is `MGI:99476`, as a GAF has it."""
    database, _, local = curie.partition(":")
    return accession_of(database, local) or curie


def other_ids(xrefs: Iterable[str]) -> list[str]:
    """The ids in cross-references. A bare number must mean an Entrez id, so MIM:138670 stays."""
    ids = []
    for xref in xrefs:
        database, _, local = xref.partition(":")
        if local.isdecimal() and plain(database) not in ("geneid", "ncbigene", "entrez"):
            ids.append(xref)
        elif database != "EMBL":  # its sequences hold many genes
            ids.append(local or xref)
    return ids
