"""Maps between gene ids: NCBI gene_info, a GPI, a GTF or a GFF3, or else a table of ids."""

from collections.abc import Collection, Iterable

from ontosift.base.errors import DataError
from ontosift.files.opening import StrPath
from ontosift.index.contents import IdMap
from ontosift.index.entries import other_ids
from ontosift.index.readers.formats import FixedFile, open_fixed_or_table
from ontosift.index.readers.genome_features import Feature, read_features
from ontosift.index.readers.gpi import read_gpi
from ontosift.index.readers.id_tables import read_id_table

_EXPECTED = "expected a table with two or more ids in a row, NCBI gene_info, a GPI, a GTF or a GFF3"


def read_id_map(path: StrPath, taxa: Collection[str] = ()) -> IdMap:
    """Of a gene_info file, only the rows of `taxa` are read."""
    with open_fixed_or_table(path, taxa) as file:
        id_map = id_map_of(file) if isinstance(file, FixedFile) else read_id_table(file)
    if all(len(ids + synonyms) < 2 for ids, synonyms in id_map.rows):
        raise DataError(f"no equivalent ids found; {_EXPECTED}", place=path)
    return id_map


def id_map_of(file: FixedFile) -> IdMap:
    if file.format in ("GTF", "GFF3"):
        return from_features(read_features(file), file)
    if parse := {"gene_info": _gene_info, "GPI": read_gpi}.get(file.format):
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
