"""GFF3 and GTF: the genes of a genome, their transcripts and proteins, and any terms of theirs."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, takewhile
from typing import NamedTuple
from urllib.parse import unquote

from ontosift.base import limits
from ontosift.files.opening import StrPath
from ontosift.index.annotations import check_row_count

_GTF_ATTRIBUTE = re.compile(r'\b(\w+) "([^"]*)"')
_GFF3_ATTRIBUTE = re.compile(r"([^\s;=]+)=([^;]*)")
_KIND_OF_ID = re.compile(r"^(gene|transcript|rna|mRNA|cds|CDS)[:-]")
_PIECES = re.compile(r"(?i)exon|intron|.*utr|.*codon|region|chromosome|contig|scaffold")


class Feature(NamedTuple):
    """A gene, or a transcript or protein of one."""

    gene: str
    products: list[str]
    names: list[str]
    xrefs: list[str]
    attributes: str


def feature_format(cells: Sequence[str]) -> str | None:
    """The format that a row has, if it is one of the two."""
    if len(cells) < 9 or not cells[3][:1].isdecimal() or cells[6] not in ("+", "-", ".", "?"):
        return None
    return "GTF" if 'gene_id "' in cells[8] else "GFF3" if "=" in cells[8] else None


def read_features(lines: Iterable[str], file_format: str, path: StrPath) -> list[Feature]:
    rows = (line.split("\t") for line in takewhile(lambda line: line != "##FASTA", lines))
    wanted = (cells for cells in rows if len(cells) >= 9 and not cells[0].startswith("#"))
    features = _from_gtf(wanted) if file_format == "GTF" else _from_gff3(wanted, path)
    found = list(islice(features, limits.TABLE_LINES + 1))
    check_row_count(len(found), path)
    return found


def _from_gtf(rows: Iterable[list[str]]) -> Iterator[Feature]:
    seen = set()
    for cells in rows:
        # A transcript's exons repeat its attributes.
        transcript = cells[8].partition('transcript_id "')[2].partition('"')[0]
        if transcript and (transcript, cells[2]) in seen:
            continue
        seen.add((transcript, cells[2]))
        pairs = _GTF_ATTRIBUTE.findall(cells[8])
        values = dict(pairs)
        if gene := values.get("gene_id"):
            yield Feature(
                gene,
                _values(values, "transcript_id", "protein_id"),
                _values(values, "gene_name", "gene", "locus_tag"),
                [value for name, value in pairs if name == "db_xref"],
                cells[8],
            )


def _from_gff3(rows: Iterable[list[str]], path: StrPath) -> Iterator[Feature]:
    """A feature's gene is the top of its chain of parents, which may come later in the file."""
    features: dict[str, tuple[dict[str, str], str]] = {}
    for cells in rows:
        if not _PIECES.fullmatch(cells[2]):
            values = dict(_GFF3_ATTRIBUTE.findall(cells[8]))
            if cells[2] == "protein_match":  # InterProScan's features lie on the protein
                values["Parent"] = cells[0]
            features.setdefault(values.get("ID") or cells[8], (values, cells[8]))
            check_row_count(len(features), path)
    for values, attributes in features.values():
        top, id_ = values, values.get("ID", "")
        for _ in range(limits.DEPTH):
            if not (parent := top.get("Parent") or top.get("Derives_from")):
                break
            id_ = parent.partition(",")[0]
            top = features[id_][0] if id_ in features else {}
        own = _values(values, "ID", "transcript_id", "protein_id") if top is not values else []
        if id_:
            yield Feature(
                _bare(id_),
                [] if "Target" in values else list(map(_bare, own)),
                list(map(unquote, _values(top, "Name", "gene_name", "gene", "locus_tag"))),
                unquote(top.get("Dbxref", "")).split(","),
                unquote(attributes),
            )


def _values(values: dict[str, str], *names: str) -> list[str]:
    return [values[name] for name in names if values.get(name)]


def _bare(id_: str) -> str:
    """Ensembl writes `gene:ENSG...`, and NCBI `gene-TP53`."""
    return _KIND_OF_ID.sub("", unquote(id_))
