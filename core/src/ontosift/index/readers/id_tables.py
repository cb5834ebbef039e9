"""A table of equivalent ids, such as BioMart's: the ids in a row are one gene."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import filterfalse, islice, permutations, product, zip_longest
from typing import NamedTuple

from ontosift.files.columns import GENE_TITLES, counts_rows, plain
from ontosift.files.tables import Table
from ontosift.index.contents import NO_ID, IdMap
from ontosift.index.readers.formats import whole_number

# Patterns for `plain` titles.
_ID_WORDS = r".*(gene|ensembl|entrez|symbol|transcript|protein|uniprot|refseq|probe).*|from|to"
_ID_TITLE = "|".join([*GENE_TITLES, _ID_WORDS])
_NOT_IDS = (
    r".*(chrom|scaffold|start|strand|type|descr|length|band|taxon|taxid|status|organism|count"
    r"|content|source|location|proteinnames).*|date.*|chr|.*end(bp)?|version.*"
    r"|go(term.*|slim.*|id)?|.*pathway.*"
)
_NUMBERED_IDS = r".*(entrez|ncbi|geneid|probe|affy|locus).*|(genes?|ids?|from|to)(number)?"
_SYNONYMS = r".*(synonym|alias|prev).*"
_ISOFORMS = r".*(transcript|protein|peptide|isoform|probe|mrna|uniprot).*|tx.*|entry|query"
_GENES = r".*(gene|symbol|entrez|locus).*"
_UNIPROT_NAMES = "genenames"  # the symbol, and then its synonyms

# Patterns for cells.
_SURELY_AN_ID = re.compile(r"\d{4}|^\d+$|^\S*\d\.\w*\d")
_PROSE = re.compile(r"\b[a-z]{5,}[ ,]| [a-z]{5,}\b")
_NUMBERS = re.compile(r"[\d\s|;,.]+")
_SEVERAL = re.compile(r"\s*(?:///|[|;,])\s*|\s+")
_SEPARATOR = re.compile(r"[/|;,\s]")

_HEADER_ROWS = 4
_SAMPLE = 500
_WIDEST = 100


class _Column(NamedTuple):
    title: str
    cells: Sequence[str]

    def is_titled(self, pattern: str) -> bool:
        return bool(re.fullmatch(pattern, plain(self.title[:100])))


def read_id_table(table: Table) -> IdMap:
    columns = _columns(table)
    has_titles = any(column.title for column in columns)
    firm, loose = [], []
    for column in filter(lambda each: _holds_ids(each, has_titles), columns):
        cells = list(map(whole_number, column.cells))
        if column.is_titled(_UNIPROT_NAMES):
            loose.append([cell.partition(" ")[2] for cell in cells])
            cells = [cell.partition(" ")[0].rstrip(",;") for cell in cells]
        if column.is_titled(_SYNONYMS):
            loose.append(cells)
        else:
            firm.append(_Column(column.title, cells))
    id_map = IdMap("table", table.source)
    for row in zip(*(column.cells for column in firm), *loose, strict=True):
        id_map.add(_ids(row[: len(firm)]), _ids(row[len(firm) :]))
    id_map.gene_of = _genes_by_titles(firm) if has_titles else _genes_by_counts(firm)
    return id_map


def _columns(table: Table) -> list[_Column]:
    """Comments, a title and repeats of the header are left out."""
    head = [cells for _, cells in table.head]
    start = next((at for at, cells in enumerate(head) if _is_row(cells)), 0)
    headers = (at for at, cells in enumerate(head[: start + _HEADER_ROWS]) if _is_header(cells))
    titles: list[str] = []
    repeated: list[str] = []
    if (header := next(headers, None)) is not None:
        titles, repeated, start = table.titles(header), head[header], header + 1
    rows = [cells for _, cells in table.rows(start) if cells != repeated and _is_row(cells)]
    columns = islice(zip_longest(titles, *rows, fillvalue=""), _WIDEST)
    return [_Column(column[0], column[1:]) for column in columns if rows]


def _is_row(cells: Sequence[str]) -> bool:
    return len(cells) > 1 and (not cells[0].startswith("#") or cells[0] in NO_ID)


def _is_header(cells: Sequence[str]) -> bool:
    """An id such as gene1 ends in a digit; a title does not."""
    words = filterfalse(re.compile(r"\d$").search, cells[:_WIDEST])
    is_known = any(map(re.compile(_ID_TITLE).fullmatch, map(plain, words)))
    return len(cells) > 1 and is_known and not any(map(_SURELY_AN_ID.search, cells))


def _holds_ids(column: _Column, has_titles: bool) -> bool:
    cells = list(islice(filterfalse(NO_ID.__contains__, column.cells), _SAMPLE))
    if column.is_titled(_NOT_IDS):
        return False
    # Bioconductor's GENENAME and HGNC's name are descriptions, which cite other genes.
    if 4 * len(list(filter(_PROSE.search, cells))) > len(cells):
        return False
    if has_titles and all(map(_NUMBERS.fullmatch, cells)):
        # Other numbers would pass for Entrez ids. R's row names have no title, but may be ids.
        return column.is_titled(_NUMBERED_IDS) if column.title else not counts_rows(cells)
    return column.is_titled(f"{_ID_TITLE}|{_SYNONYMS}") or 20 * len(set(cells)) >= len(cells)


def _ids(cells: Sequence[str]) -> list[str]:
    """A cell may hold several ids, or be one id with a separator in it, as ARG5,6 is."""
    ids = list(cells)
    for parts in map(_SEVERAL.split, filter(_SEPARATOR.search, cells)):
        ids += parts if "".join(parts).isdecimal() else filterfalse(str.isdecimal, parts)
    return ids


def _genes_by_titles(columns: Sequence[_Column]) -> dict[str, str]:
    """The gene of each transcript, protein or probe, by the finest column of genes."""
    isoforms = [column for column in columns if column.is_titled(_ISOFORMS)]
    genes = [column for column in columns if column.is_titled(f"(?!(?:{_ISOFORMS})$){_GENES}")]
    finest = sorted(genes, key=lambda column: -len(set(column.cells)))[:1]
    gene_of: dict[str, str] = {}
    for isoform, gene in product(isoforms, finest):
        links = _links(isoform, gene)
        claims = Counter(id_ for id_, _ in links)
        gene_of.update(link for link in links if claims[link[0]] == 1)
    return gene_of


def _genes_by_counts(columns: Sequence[_Column]) -> dict[str, str]:
    """Two columns without titles are isoforms and genes if they are strictly many to one."""
    for isoform, gene in permutations(columns) if len(columns) == 2 else ():
        links = _links(isoform, gene)
        gene_of = dict(links)
        if len(gene_of) == len(links) > len(set(gene_of.values())):
            return gene_of
    return {}


def _links(isoforms: _Column, genes: _Column) -> set[tuple[str, str]]:
    return set(filter(NO_ID.isdisjoint, zip(isoforms.cells, genes.cells, strict=True)))
