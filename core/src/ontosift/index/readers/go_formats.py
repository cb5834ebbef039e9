"""The parsers of GAF 1.0 to 2.2, GPAD 1.1 to 2.0, NCBI's gene2go and TAIR's ATH_GO_GOSLIM."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from operator import itemgetter

from ontosift.files.cells import cell_at, whole_number
from ontosift.index.contents import Annotation
from ontosift.index.entries import Entry
from ontosift.index.readers.formats import FixedFile

_GAF_ENTRY = itemgetter(0, 1, 2, 10, 11, 12)  # the fields of an `Entry`, and the taxon
_STATED_EVIDENCE = re.compile(r"\bgo_evidence[:=]([A-Z]+)")

# After the Evidence and Conclusion Ontology's gaf-eco-mapping.txt.
_ECO_NUMBERS = {
    "EXP": [269], "IDA": [314], "IPI": [353], "IMP": [315], "IGI": [316], "IEP": [270],
    "HTP": [6056], "HDA": [7005], "HMP": [7001], "HGI": [7003], "HEP": [7007],
    "IBA": [318], "IBD": [319], "IKR": [320], "IRD": [321],
    "ISS": [250, 31], "ISO": [266], "ISA": [247], "ISM": [255], "IGC": [317, 354], "RCA": [245],
    "TAS": [304], "NAS": [303], "IC": [305], "ND": [307],
    "IEA": [7669, 501, 256, 265, 322, 323, 363, 364, 366, 7322],
}  # fmt: skip
_EVIDENCE = {f"ECO:{n:07d}": code for code, numbers in _ECO_NUMBERS.items() for n in numbers}
_RELATIONS = {
    "RO:0002327": "enables",
    "RO:0002326": "contributes_to",
    "RO:0002331": "involved_in",
    "RO:0002263": "acts_upstream_of",
    "RO:0004034": "acts_upstream_of_positive_effect",
    "RO:0004035": "acts_upstream_of_negative_effect",
    "RO:0002264": "acts_upstream_of_or_within",
    "RO:0004032": "acts_upstream_of_or_within_positive_effect",
    "RO:0004033": "acts_upstream_of_or_within_negative_effect",
    "RO:0001025": "located_in",
    "RO:0002432": "is_active_in",
    "RO:0002325": "colocalizes_with",
    "BFO:0000050": "part_of",
}


def _gaf(file: FixedFile) -> Iterator[Annotation]:
    """Which entries are one gene is settled once all are known."""
    entries: dict[tuple[str, ...], Entry] = {}
    for described, rows in groupby(file, _GAF_ENTRY):
        if described not in entries:
            *fields, taxa = (whole_number(cell.strip(' "')) for cell in described)
            own_taxon = taxa.partition("|")[0]  # a second is that of a host or a parasite
            if not file.taxa.keeps(own_taxon.rpartition(":")[2]):
                continue
            entries[described] = Entry(*fields)
        entry = entries[described]
        for cells in rows:
            yield entry, cells[4], cells[6], cells[3]


def _gpad(file: FixedFile) -> Iterator[Annotation]:
    """The gene is an accession until a GPI names it."""
    for cells in file:
        database, accession, qualifier, term, _, eco_id = cells[:6]
        if file.version == "2":
            database, _, accession = cells[0].partition(":")
            qualifier = f"{cells[1]} {_RELATIONS.get(cells[2].strip(), cells[2])}"
        stated = _STATED_EVIDENCE.search(cell_at(cells, 11))
        evidence = stated[1] if stated else _EVIDENCE.get(eco_id.strip(), eco_id)
        entry = Entry(database.strip(), accession.strip(), symbol="", synonyms="", type="")
        yield entry, term, evidence, qualifier


def _gene2go(file: FixedFile) -> Iterator[Annotation]:
    for taxon, gene, term, evidence, qualifier, *_ in file:
        if file.taxa.keeps(taxon.strip()):
            yield gene.strip(), term, evidence.strip("-"), qualifier.strip("-")


def _tair(file: FixedFile) -> Iterator[Annotation]:
    """Its later columns cite other terms as evidence."""
    for cells in file:
        yield cells[0].strip(), cells[5], cells[9], cells[3]


PARSERS: dict[str, Callable[[FixedFile], Iterator[Annotation]]] = {
    "GAF": _gaf,
    "GPAD": _gpad,
    "gene2go": _gene2go,
    "TAIR": _tair,
}
