"""Tables of orthologues: BioMart's, MGI's, NCBI's, the Alliance's, or plain pairs."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ontosift.base.errors import DataError, UsageError, listed, named
from ontosift.files.cells import cell_at, plain, titled, whole_number
from ontosift.files.headers import titles_at
from ontosift.files.opening import StrPath
from ontosift.files.tables import TITLE_ROWS, Table, open_table
from ontosift.index.contents import NO_ID, check_row_count

# The title of the column that ties rows together; and for each gene of a row, its taxon's and ids'.
_WITH_TAXA = [
    (
        "dbclasskey|homologeneid",
        [("ncbitaxonid", ["symbol", "entrezgeneid", "mousemgiid", "hgncid"])],
    ),
    ("geneid", [("x?taxid", ["geneid"]), ("othertaxid", ["othergeneid"])]),
    (None, [(f"gene{n}speciestaxonid", [f"gene{n}symbol", f"gene{n}id"]) for n in (1, 2)]),
]
_BIOMART_TITLE = re.compile(
    r"(?!source)(.*?)(homolog)?(external|associated)?(genename|genestableid|ensemblgene(id)?)"
    r"(version)?"
)
_DATABASE = re.compile(r"^(FB|WB|SGD|ZFIN|Xenbase):")  # without MGI:, a number would be left


class Member(NamedTuple):
    """A gene. Those of other species in its group are its orthologues."""

    group: str | int
    ids: tuple[str, ...]


class _Layout(NamedTuple):
    start: int
    genes: Sequence[tuple[int | str, Sequence[int]]]  # a species or its column, and ids' columns
    group: int | None = None  # without it, each row is a group


def read_orthologs(path: StrPath, own: str, others: Collection[str]) -> dict[str, set[Member]]:
    """Each species' genes. With the taxon `own`, only its genes and those of `others` are read."""
    species: dict[str, set[Member]] = defaultdict(set)
    with open_table(path) as table:
        layout = _layout(table)
        has_taxa = isinstance(layout.genes[0][0], int)
        if own and not has_taxa:
            raise UsageError(f"{path} has no column of taxa; leave out {named('ortholog_taxon')}")
        table.lift_limits()  # NCBI's holds hundreds of species
        is_wanted = {own, *others}.__contains__ if own else str.isdecimal
        for line, cells in table.rows(layout.start):
            group = line if layout.group is None else cell_at(cells, layout.group)
            for name, columns in layout.genes:
                if isinstance(name, int):
                    name = cell_at(cells, name).rpartition(":")[2]
                    if not is_wanted(name):
                        continue
                if ids := _ids(cells, columns):
                    species[name].add(Member(group, ids))
                    check_row_count(len(species[name]), path)
            if len(species) > 2 and not own:
                remedy = f"name yours with {named('ortholog_taxon')}" if has_taxa else "keep two"
                raise DataError(
                    f"the table holds more than two species; {remedy}. It has {listed(species)}",
                    place=path,
                )
    if own and own not in species:
        raise DataError(f"no gene has taxon {own}; check {named('ortholog_taxon')}", place=path)
    return dict(species)


def _ids(cells: Sequence[str], columns: Sequence[int]) -> tuple[str, ...]:
    ids = (whole_number(cell_at(cells, column)) for column in columns)
    return tuple(_DATABASE.sub("", id_) for id_ in ids if id_ not in NO_ID)


def _layout(table: Table) -> _Layout:
    for place, cells in enumerate(table.first_rows[:TITLE_ROWS]):
        titles = titles_at(table, place)
        for group, genes in _WITH_TAXA:
            found = [(titled(titles, [taxon]), titled(titles, ids)) for taxon, ids in genes]
            ties = titled(titles, [group]) if group else [None]
            if ties and all(map(all, found)):
                return _Layout(place + 1, [(taxon[0], ids) for taxon, ids in found], ties[0])
        by_species: dict[str, list[int]] = {}
        for column, title in enumerate(titles):
            if of_ids := _BIOMART_TITLE.fullmatch(plain(title[:100])):
                by_species.setdefault(of_ids[1] or "gene", []).append(column)
        if len(by_species) > 1:
            return _Layout(place + 1, list(by_species.items()))
        # MGI's HMD_HumanPhenotype.rpt has no header, and once had a column more.
        for column in (3, 4):
            if cell_at(cells, column).startswith("MGI:") and cells[1].isdecimal():
                return _Layout(place, [("human", [0, 1]), ("mouse", [column - 1, column])])
    width = max((len(cells) for cells in table.first_rows if cells[0][:1] != "#"), default=0)
    first = int(width == 3 and not titles_at(table, 0)[0])  # R and pandas number their rows
    if width != first + 2:
        raise DataError(
            "expected two columns of ids, or orthologues from BioMart, MGI, NCBI or the Alliance",
            place=table.source,
        )
    return _Layout(0, [("first", [first]), ("second", [first + 1])])
