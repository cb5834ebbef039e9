"""GFF3 and GTF: the genes of a genome, their transcripts and proteins, and any terms of theirs."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple
from urllib.parse import unquote

from ontosift.base import limits
from ontosift.base.errors import DataError
from ontosift.index.contents import check_row_count
from ontosift.index.readers.formats import FixedFile

_GTF_ATTRIBUTE = re.compile(r'\b(\w+) "([^"]*)"')
_GTF_XREF = re.compile(r'\bdb_xref "([^"]*)"')
_GFF3_ATTRIBUTE = re.compile(r"([^\s;=]+)=([^;]*)")
_KIND_OF_ID = re.compile(r"^((gene|transcript|rna|mRNA|cds|CDS)[:-]|Gene:|Transcript:)")
_PIECES = re.compile(r"(?i)exon|intron|.*utr|.*codon|region|chromosome|contig|scaffold")
_GTF_GENE = [re.compile(rf'; *{key} "?([^";]+)') for key in ("gene_id", "gene(?:_name)?")]
_GENES = re.compile(r"(?i).*gene|.*RNA|transcript")
_BASE = re.compile(r"[1-9]\d{0,10}|[1-9](\.\d+)?e\+0\d")  # R writes 1e+05
_PRODUCTS = ("transcript_id", "protein_id")
_NAMES = ("gene_name", "gene", "locus_tag")

_Attributes = dict[str, str]


class Feature(NamedTuple):
    """A gene, or a transcript or protein of one."""

    gene: str
    products: list[str]
    names: list[str]
    xrefs: list[str]
    attributes: str


class Placed(NamedTuple):
    """A row of a gene. Its bases count from 1."""

    gene: str
    name: str
    kind: str
    chromosome: str
    strand: str
    first: int
    last: int


def placed_features(file: FixedFile) -> Iterator[Placed]:
    """Every row of a GTF's genes; of a GFF3, the genes' own rows. Other formats have none."""
    for cells in file if file.format in ("GTF", "GFF3") else ():
        chromosome, _, kind, first, last, _, strand, _, text = map(str.strip, cells[:9])
        if file.format == "GTF":
            gene, name = (found[1] if (found := p.search(f";{text}")) else "" for p in _GTF_GENE)
        elif _GENES.fullmatch(kind) and "Parent=" not in text:
            values = dict(_GFF3_ATTRIBUTE.findall(text))
            gene = _bare(values.get("ID", ""))
            name = unquote(next(iter(_values(values, "Name", *_NAMES)), ""))
        else:
            continue
        if not (_BASE.fullmatch(first) and _BASE.fullmatch(last)):
            raise DataError(f"a row of {gene[:40]!r} has no start and end", place=file.path)
        if gene:
            yield Placed(gene, name, kind, chromosome, strand, int(float(first)), int(float(last)))


def gene_lengths(file: FixedFile) -> Iterator[tuple[str, str, int]]:
    """Each gene's id, its name, and the bases that any exon covers, as featureCounts counts."""
    exons: dict[tuple[str, str, str], set[tuple[int, int]]] = defaultdict(set)
    for each in placed_features(file):
        if each.kind == "exon":
            exons[each.gene, each.name, each.chromosome].add((each.first, each.last))
    if not exons:
        raise DataError("no exon gives a gene's length; give a GTF with exons", place=file.path)
    for (gene, name, _), spans in exons.items():
        length = reached = 0
        for first, last in sorted(spans):
            length += max(0, last - max(first - 1, reached))
            reached = max(reached, last)
        yield gene, name, length


def read_features(file: FixedFile) -> list[Feature]:
    parse = {"GTF": _gtf, "GFF3": _gff3}[file.format]
    features = list(islice(parse(file), limits.TABLE_LINES + 1))
    check_row_count(len(features), file.path)
    return features


def _gtf(file: FixedFile) -> Iterator[Feature]:
    seen = set()
    for cells in file:
        kind, text = cells[2], cells[8]
        # A transcript's exons repeat its attributes.
        transcript = text.partition('transcript_id "')[2].partition('"')[0]
        if transcript and (transcript, kind) in seen:
            continue
        seen.add((transcript, kind))
        values = dict(_GTF_ATTRIBUTE.findall(text))
        if gene := values.get("gene_id"):
            products, names = _values(values, *_PRODUCTS), _values(values, *_NAMES)
            yield Feature(gene, products, names, _GTF_XREF.findall(text), text)


def _gff3(file: FixedFile) -> Iterator[Feature]:
    features: dict[str, _Attributes] = {}
    for cells in file:
        sequence, kind, text = cells[0], cells[2], cells[8]
        if _PIECES.fullmatch(kind):
            continue
        values = dict(_GFF3_ATTRIBUTE.findall(text))
        if kind == "protein_match":  # InterProScan's features lie on the protein
            values["Parent"] = sequence
        features.setdefault(values.get("ID", text), values | {"whole text": text})
        check_row_count(len(features), file.path)
    for values in features.values():
        gene, of_gene = _top(values, features)
        is_product = of_gene is not values and "Target" not in values
        own_ids = _values(values, "ID", *_PRODUCTS) if is_product else []
        if gene:
            names = list(map(unquote, _values(of_gene, "Name", *_NAMES)))
            xrefs = unquote(of_gene.get("Dbxref", "")).split(",")
            text = unquote(values["whole text"])
            yield Feature(_bare(gene), list(map(_bare, own_ids)), names, xrefs, text)


def _top(values: _Attributes, features: dict[str, _Attributes]) -> tuple[str, _Attributes]:
    """The id and the attributes of a feature's last parent, which may come later in the file."""
    id_ = values.get("ID", "")
    for _ in range(limits.DEPTH):
        if not (parents := _values(values, "Parent", "Derives_from")):
            break
        id_ = parents[0].partition(",")[0]
        values = features.get(id_, {})
    return id_, values


def _values(values: _Attributes, *names: str) -> list[str]:
    return list(filter(None, map(values.get, names)))


def _bare(id_: str) -> str:
    """Ensembl writes `gene:ENSG...`, WormBase `Gene:WBGene...` and NCBI `gene-TP53`."""
    return _KIND_OF_ID.sub("", unquote(id_))
