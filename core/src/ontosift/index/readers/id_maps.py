"""Maps between gene ids: NCBI gene_info, a GPI, a GTF or a GFF3, or else a table of ids."""

from collections.abc import Collection, Iterable, Sequence

from ontosift.base.errors import DataError
from ontosift.files.cells import cell_at
from ontosift.files.opening import StrPath
from ontosift.files.tables import open_table
from ontosift.index.contents import IdMap, check_row_count
from ontosift.index.entries import Entry, accession_of, name_genes, other_ids
from ontosift.index.matching import without_version
from ontosift.index.readers.formats import FixedFile, as_fixed
from ontosift.index.readers.genome_features import Feature, read_features
from ontosift.index.readers.id_tables import read_id_table

_EXPECTED = "expected a table with two or more ids in a row, NCBI gene_info, a GPI, a GTF or a GFF3"
_LONGEST_LINEAGE = 4  # a modified form, an isoform, a protein and its gene
# By version, the columns of an entry's id, symbol, synonyms and type, its xrefs, and its parents.
_GPI_COLUMNS = {"1.1": (0, 1, 3, 4, 7, 6), "1.2": (1, 2, 4, 5, 8, 7), "2": (0, 1, 3, 4, 9, 7, 6)}


# An entry, its cross-references, and the protein that it is a form of or the gene that encodes it.
_Row = tuple[Entry, list[str], str]


def read_id_map(path: StrPath, taxa: Collection[str] = ()) -> IdMap:
    """Of a gene_info file, only the rows of `taxa` are read."""
    with open_table(path) as table:
        file = as_fixed(table, taxa)
        id_map = id_map_of(file) if file else read_id_table(table)
    if all(len(ids + synonyms) < 2 for ids, synonyms in id_map.rows):
        raise DataError(f"no equivalent ids found; {_EXPECTED}", place=path)
    return id_map


def id_map_of(file: FixedFile) -> IdMap:
    if file.format in ("GTF", "GFF3"):
        return from_features(read_features(file), file)
    if parse := {"gene_info": _gene_info, "GPI": _gpi}.get(file.format):
        return parse(file)
    raise DataError(f"a {file.format} is an annotation, no id map; {_EXPECTED}", place=file.path)


def from_features(features: Iterable[Feature], file: FixedFile) -> IdMap:
    id_map = IdMap(file.format, file.path)
    for each in features:
        id_map.add([each.gene, *each.names, *each.products, *other_ids(each.xrefs)], [])
        id_map.gene_of.update(dict.fromkeys(each.products, each.gene))
    return id_map


def _gene_info(file: FixedFile) -> IdMap:
    id_map = IdMap(file.format, file.path)
    for cells in filter(lambda cells: file.taxa.keeps(cells[0].strip()), file):
        entrez_id, symbol, locus_tag, synonyms, xrefs = map(str.strip, cells[1:6])
        official_symbol = cells[10].strip()
        ids = [entrez_id, symbol, locus_tag, official_symbol, *other_ids(xrefs.split("|"))]
        id_map.add(ids, synonyms.split("|"))
    return id_map


def _gpi(file: FixedFile) -> IdMap:
    rows = []
    for cells in file:
        rows.append(_gpi_row(cells, file.version))
        check_row_count(len(rows), file.path)
    id_map = IdMap(file.format, file.path)
    for (entry, xrefs, parent), gene in zip(rows, _genes_of(rows), strict=True):
        id_map.entries[entry.id] = entry
        if not entry.is_complex:
            id_map.gene_of[entry.id] = gene
            ids = [entry.id, gene, parent, *map(without_version, xrefs)]
            id_map.add(ids, [entry.symbol, *entry.synonyms.split("|")])
    return id_map


def _gpi_row(cells: list[str], version: str) -> _Row:
    """The parent is the first link that names one entry, and not this one."""
    cells = [cell.strip(' "') for cell in cells]
    id_, symbol, synonyms, kind, xrefs, *links = (
        cell_at(cells, at) for at in _GPI_COLUMNS[version]
    )
    curie = {"1.1": f":{id_}", "1.2": f"{cells[0]}:{id_}", "2": id_}[version]
    database, _, accession = curie.partition(":")
    entry = Entry(database, accession, symbol, synonyms, kind)
    parents = map(_local_id, links)
    parent = next((id_ for id_ in parents if id_ not in ("", entry.id) and "|" not in id_), "")
    return entry, other_ids(xrefs.split("|")), parent


def _local_id(curie: str) -> str:
    """`MGI:MGI:99476` is `MGI:99476`, as a GAF has it."""
    database, _, local = curie.partition(":")
    return accession_of(database, local) or curie


def _genes_of(rows: Sequence[_Row]) -> list[str]:
    """Each entry's gene is that of its last parent. A gene that has no entry takes its first's."""
    parent_of: dict[str, str] = {}
    standing_for: dict[str, Entry] = {}
    for entry, _, parent in rows:
        parent_of[entry.id], standing_for[entry.id] = parent, entry
        standing_for.setdefault(parent, entry)
    leads = []
    for entry, _, _ in rows:
        top = entry.id
        for _ in range(_LONGEST_LINEAGE):
            top = parent_of.get(top) or top
        leads.append(standing_for[top])
    return list(map(name_genes(leads).__getitem__, leads))
