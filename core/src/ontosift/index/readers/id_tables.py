"""A table of equivalent ids, such as BioMart's: the ids in a row are one gene."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import filterfalse, permutations, product

from ontosift.files.cells import GENE_TITLES, counts_rows, share, titled, whole_number
from ontosift.files.grid import Grid
from ontosift.files.headers import find_header
from ontosift.files.tables import Table
from ontosift.index.contents import NO_ID, IdMap

# Patterns for `plain` titles.
_ID_WORDS = r".*(gene|ensembl|entrez|symbol|transcript|protein|uniprot|refseq|probe).*|from|to"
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
_PROSE = re.compile(r".*(\b[a-z]{5,}[ ,]| [a-z]{5,}\b).*")
_NUMBERS = re.compile(r"[\d\s|;,.]+")
_SEVERAL = re.compile(r"\s*(?:///|[|;,])\s*|\s+")
_SEPARATOR = re.compile(r"[/|;,\s]")


def read_id_table(table: Table) -> IdMap:
    start, has_header = find_header(table, _count_titles)
    # A first row is no header just because it lacks an Entrez id.
    has_header = has_header and _count_titles(table.first_rows[start - 1]) > 0
    grid = Grid(table, start if has_header else 0, has_header)
    firm, loose = {}, []
    for column in filter(lambda each: _holds_ids(grid, each), grid.columns_but(among=100)):
        cells = list(map(whole_number, grid.cells(column)))
        if grid.is_titled(column, _UNIPROT_NAMES):
            loose.append([cell.partition(" ")[2] for cell in cells])
            cells = [cell.partition(" ")[0].rstrip(",;") for cell in cells]
        if grid.is_titled(column, _SYNONYMS):
            loose.append(cells)
        else:
            firm[column] = cells
    id_map = IdMap("table", table.source)
    for row in zip(*firm.values(), *loose, strict=True):
        if row.count("") < len(row) - 1:
            id_map.add(_ids(row[: len(firm)]), _ids(row[len(firm) :]))
    id_map.gene_of = _genes_by_titles(grid, firm) if has_header else _genes_by_counts(firm)
    return id_map


def _count_titles(cells: list[str]) -> int:
    """An id such as gene1 ends in a digit; a title does not."""
    words = list(filterfalse(re.compile(r"\d$").search, cells))
    is_data = any(map(_SURELY_AN_ID.search, cells))
    return 0 if is_data else len(titled(words, [*GENE_TITLES, _ID_WORDS]))


def _holds_ids(grid: Grid, column: int) -> bool:
    cells = list(filterfalse(NO_ID.__contains__, grid.cells(column)))[:500]
    # Bioconductor's GENENAME and HGNC's name are descriptions, which cite other genes.
    if grid.is_titled(column, _NOT_IDS) or share(_PROSE, cells) > 0.25:
        return False
    if grid.titles and all(map(_NUMBERS.fullmatch, cells)):
        # Other numbers would pass for Entrez ids. R's row names have no title, but may be ids.
        are_row_names = grid.is_titled(column, "") and not counts_rows(cells)
        return are_row_names or grid.is_titled(column, _NUMBERED_IDS)
    is_titled = grid.is_titled(column, *GENE_TITLES, _ID_WORDS, _SYNONYMS)
    return is_titled or 20 * len(set(cells)) >= len(cells)


def _ids(cells: Sequence[str]) -> list[str]:
    """A cell may hold several ids, or be one id with a separator in it, as ARG5,6 is."""
    ids = list(cells)
    for parts in map(_SEVERAL.split, filter(_SEPARATOR.search, cells)):
        ids += parts if "".join(parts).isdecimal() else filterfalse(str.isdecimal, parts)
    return ids


def _genes_by_titles(grid: Grid, columns: dict[int, list[str]]) -> dict[str, str]:
    """The gene of each transcript, protein or probe, by the finest column of genes."""
    isoforms = sorted(columns.keys() & grid.titled(_ISOFORMS))
    genes = sorted(columns.keys() & grid.titled(_GENES, but=isoforms))
    finest = sorted(genes, key=lambda column: -len(set(columns[column])))[:1]
    gene_of: dict[str, str] = {}
    for isoform, gene in product(isoforms, finest):
        links = _links(columns[isoform], columns[gene])
        claims = Counter(id_ for id_, _ in links)
        gene_of.update(link for link in links if claims[link[0]] == 1)
    return gene_of


def _genes_by_counts(columns: dict[int, list[str]]) -> dict[str, str]:
    """Two columns without titles are isoforms and genes if they are strictly many to one."""
    for isoforms, genes in permutations(columns.values()) if len(columns) == 2 else ():
        links = _links(isoforms, genes)
        gene_of = dict(links)
        if len(gene_of) == len(links) > len(set(gene_of.values())):
            return gene_of
    return {}


def _links(isoforms: Sequence[str], genes: Sequence[str]) -> set[tuple[str, str]]:
    return set(filter(NO_ID.isdisjoint, zip(isoforms, genes, strict=True)))
