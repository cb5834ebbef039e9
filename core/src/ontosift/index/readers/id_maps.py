"""Maps between gene ids: any table of equivalent ids, NCBI gene_info, a GPI, a GTF or a GFF3."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, compress, permutations, repeat
from operator import itemgetter, not_

from ontosift.base.errors import DataError
from ontosift.files.columns import GENE_TITLES, counts_rows, plain, sample, titled
from ontosift.files.grid import Grid
from ontosift.files.opening import StrPath, as_text, lines_of, open_bytes
from ontosift.files.tables import (
    TITLE_ROWS,
    Table,
    cell_at,
    first_lines,
    is_workbook,
    text_table,
    workbook_table,
)
from ontosift.index.annotations import check_row_count
from ontosift.index.entries import Entry
from ontosift.index.matching import without_version
from ontosift.index.readers.genome_features import Feature, feature_format, read_features
from ontosift.index.readers.gpi import genes_of_entries, is_gpi, other_ids, read_gpi
from ontosift.index.readers.taxa import check_one_taxon, no_such_taxon

_NO_ID = frozenset(["", "-", ".", "NA", "N/A", "#N/A", "NaN", "<NA>", "---"])
_SEVERAL = re.compile(r"\s*(?:///|[|;,])\s*|\s+")
_ID_TITLE = r".*(gene|ensembl|entrez|symbol|transcript|protein|uniprot|refseq|probe).*|from|to"
_NOT_IDS = (
    r".*(chrom|scaffold|start|strand|type|descr|length|band|taxon|taxid|status|organism|count"
    r"|content|source|location|proteinnames).*|date.*|chr|.*end(bp)?|version.*|go(term.*|id)?"
)
_NUMBERED_IDS = r".*(entrez|ncbi|geneid|probe|affy|locus).*|(genes?|ids?|from|to)(number)?"
_SYNONYMS = r".*(synonym|alias|prev).*"
_GENE_INFO_HEADER = r"#?(Format: )?tax_id\sGeneID\sSymbol\sLocusTag"
_GENE_INFO_TITLES = [
    *("x?taxid", "geneid", "symbol", "locustag", "synonyms", "dbxrefs", "chromosome"),
    *("maplocation", "description", "typeofgene", "symbolfromnomenclatureauthority"),
]
_ISOFORMS = r".*(transcript|protein|peptide|isoform|probe|mrna|uniprot).*|tx.*|entry|query"


@dataclass
class RowIds:
    """Ids, each with the number of its row."""

    ids: list[str] = field(default_factory=list)
    rows: list[int] = field(default_factory=list)

    def add(self, ids: Sequence[str], rows: Iterable[int]) -> None:
        filled = list(map(not_, map(_NO_ID.__contains__, ids)))
        self.ids += compress(ids, filled)
        self.rows += compress(rows, filled)

    def add_column(self, cells: Sequence[str]) -> None:
        """A cell may hold several ids, or be one id with a separator in it, as ARG5,6 is."""
        self.add(cells, range(len(cells)))
        text = "".join(cells)
        for row, cell in enumerate(cells if any(mark in text for mark in "/|;, ") else ()):
            if len(parts := _SEVERAL.split(cell)) > 1:
                in_numbers = "".join(parts).isdecimal()
                self.add([p for p in parts if in_numbers or not p.isdecimal()], repeat(row))


@dataclass
class IdMap:
    """A row has the ids of one gene, and its looser synonyms.

    `gene_of` gives the gene of a product or an isoform; a table only suggests that.
    """

    format: str
    path: StrPath
    row_count: int = 0
    ids: RowIds = field(default_factory=RowIds)
    synonyms: RowIds = field(default_factory=RowIds)
    gene_of: dict[str, str] = field(default_factory=dict)
    entries: dict[str, Entry] = field(default_factory=dict)  # of a GPI, by id

    def add(self, ids: Sequence[str], synonyms: Sequence[str]) -> None:
        check_row_count(self.row_count + 1, self.path)
        self.ids.add(ids, repeat(self.row_count))
        self.synonyms.add(synonyms, repeat(self.row_count))
        self.row_count += 1


def read_id_map(path: StrPath, taxa: Collection[str] = ()) -> IdMap:
    """Of a gene_info file, only the rows of `taxa` are read."""
    with open_bytes(path) as stream:
        if is_workbook(stream):
            id_map = _from_table(workbook_table(stream, path, None, bool), taxa)
        else:
            rest = lines_of(as_text(stream), path)
            opening = first_lines(rest)
            lines = chain(opening, rest)
            cells = next((x.split("\t") for x in opening if x.strip() and x[0] not in "!#"), [])
            is_titled = opening and re.match(_GENE_INFO_HEADER, opening[0])
            if kind := "gene_info" if is_titled else _format_of(cells):
                id_map = _from_format(kind, enumerate(lines, 1), taxa, path)
            else:
                id_map = _from_table(text_table(lines, path), taxa)
    rows = id_map.ids.rows + id_map.synonyms.rows
    if len(set(rows)) == len(rows):
        raise DataError(
            f"{path}: no equivalent ids found; expected a table with two or more ids in a row, "
            "NCBI gene_info, a GPI, a GTF or a GFF3"
        )
    return id_map


def from_gpi(lines: Iterable[tuple[int, str]], path: StrPath) -> IdMap:
    id_map, entries = IdMap("GPI", path), read_gpi(lines, path)
    for (entry, xrefs, parent), gene in zip(entries, genes_of_entries(entries), strict=True):
        id_map.entries[entry.id] = entry
        if not entry.is_complex:
            id_map.gene_of[entry.id] = gene
            ids = [entry.id, gene, parent, *map(without_version, xrefs)]
            id_map.add(ids, [entry.symbol, *entry.synonyms.split("|")])
    return id_map


def from_features(features: Iterable[Feature], file_format: str, path: StrPath) -> IdMap:
    id_map = IdMap(file_format, path)
    for gene, products, names, xrefs, _ in features:
        id_map.add([gene, *names, *products, *other_ids(xrefs)], ())
        id_map.gene_of.update(dict.fromkeys(products, gene))
    return id_map


def _format_of(cells: Sequence[str]) -> str | None:
    if len(cells) in (15, 16) and (cells[0] + cells[1]).isdecimal() and cells[14].isdecimal():
        return "gene_info"
    return "GPI" if is_gpi(cells) else feature_format(cells)


def _from_format(
    kind: str, lines: Iterable[tuple[int, str]], taxa: Collection[str], path: StrPath
) -> IdMap:
    if kind == "GPI":
        return from_gpi(lines, path)
    if kind == "gene_info":
        return _from_gene_info(lines, taxa, path)
    return from_features(read_features(map(itemgetter(1), lines), kind, path), kind, path)


def _from_gene_info(
    lines: Iterable[tuple[int, str]], taxa: Collection[str], path: StrPath
) -> IdMap:
    id_map = IdMap("gene_info", path)
    seen: Counter[str] = Counter()
    for number, line in lines:
        taxon = line.partition("\t")[0]
        if not taxon.isdecimal():
            continue
        seen[taxon] += 1
        if taxa and taxon not in taxa:
            continue
        cells = line.split("\t")
        if len(cells) < 6:
            raise DataError(f"{path}, line {number}: not a gene_info row; is the file truncated?")
        ids = [*cells[1:4], cell_at(cells, 10), *other_ids(cells[5].split("|"))]
        id_map.add(ids, cells[4].split("|"))
        if not taxa and id_map.row_count % 500_000 == 0:
            check_one_taxon(seen, path)
    if not taxa:
        check_one_taxon(seen, path)
    elif seen and not id_map.row_count:
        raise no_such_taxon(taxa, seen, path)
    return id_map


def _from_table(table: Table, taxa: Collection[str]) -> IdMap:
    """A file of a known format keeps its rules when a spreadsheet, R or pandas has saved it."""
    for place, (_, cells) in enumerate(table.head[:TITLE_ROWS]):
        if "dbxrefs" in map(plain, cells[:50]):
            found = [titled(table.titles(place), [title]) for title in _GENE_INFO_TITLES]
            if all(found[:6]):
                return _from_gene_info(_in_columns(table, place + 1, found), taxa, table.source)
        if kind := _format_of(cells):
            rows = (each for each in table.rows(place) if _format_of(each[1]) == kind)
            lines = ((line, "\t".join(row) + "\t" * 4) for line, row in rows)
            return _from_format(kind, lines, taxa, table.source)
    return _from_columns(table)


def _in_columns(table: Table, start: int, found: list[list[int]]) -> Iterator[tuple[int, str]]:
    """Numbered lines of the columns that were found, with `7157.0` as `7157`."""
    for line, row in table.rows(start):
        cells = (cell_at(row, each[0]) if each else "" for each in found)
        yield line, "\t".join(cell.removesuffix(".0") for cell in cells)


def _from_columns(table: Table) -> IdMap:
    def is_header(cells: list[str]) -> bool:
        has_ids = any(re.search(r"\d{4}|^\d+$|^\S*\d\.\w*\d", cell) for cell in cells)
        # An id such as gene1 has a digit; a title has none, or is no more than a known word.
        words = [cell for cell in cells if not re.search(r"\d$", cell)]
        return len(cells) > 1 and not has_ids and bool(titled(words, [*GENE_TITLES, _ID_TITLE]))

    first = table.find_row(lambda cells: len(cells) > 1 and not cells[0].startswith("#")) or 0
    header = table.find_row(is_header)
    titles: list[str] = []
    if header is not None and header <= first + 3:
        titles, first = table.titles(header), header + 1
    width = max([len(titles), *(len(cells) for _, cells in table.head[first:])])
    skipped, loose = set(titled(titles, [_NOT_IDS])), titled(titles, [_SYNONYMS])
    skipped |= {c for c in range(min(width, 100)) if _holds_no_ids(table, first, titles, c)}
    firm = [c for c in range(min(width, 100)) if c not in skipped and c not in loose]
    grid = Grid(table, titles, first, strict=False)
    id_map, columns = IdMap("table", table.source, len(grid)), []
    for column in firm:
        cells = grid.cells(column)
        if column in titled(titles, ["genenames"]):  # UniProt's symbol, then its synonyms
            id_map.synonyms.add_column([cell.partition(" ")[2] for cell in cells])
            cells = [cell.partition(" ")[0].rstrip(",;") for cell in cells]
        id_map.ids.add_column(cells)
        columns.append(cells)
    for column in loose:
        id_map.synonyms.add_column(grid.cells(column))
    id_map.gene_of = _isoform_genes(columns, [cell_at(titles, column) for column in firm])
    return id_map


def _holds_no_ids(table: Table, start: int, titles: Sequence[str], column: int) -> bool:
    cells = sample(table, start, column)
    if titles and not cell_at(titles, column) and cells and counts_rows(cells):
        return True
    title = cell_at(titles, column)
    # Bioconductor's GENENAME and HGNC's name are descriptions, which cite other genes.
    if 4 * sum(bool(re.search(r"\b[a-z]{5,}[ ,]|[ ][a-z]{5,}\b", c)) for c in cells) > len(cells):
        return True
    if title and cells and all(re.fullmatch(r"[\d\s|;,.]+", cell) for cell in cells):
        return not titled([title], [_NUMBERED_IDS])  # other numbers would pass for Entrez ids
    named = titled([title], [*GENE_TITLES, _ID_TITLE, _SYNONYMS])
    return not named and 20 * len(set(cells)) < len(cells)


def _isoform_genes(columns: Sequence[Sequence[str]], titles: Sequence[str]) -> dict[str, str]:
    """Each isoform's gene, if the titles say which is which, or two columns are many-to-one."""
    pairs: Iterable[tuple[int, ...]] = permutations(range(2)) if len(titles) == 2 else ()
    if any(titles):
        isoforms = titled(titles, [_ISOFORMS])
        genes = [c for c in titled(titles, [".*(gene|symbol|entrez|locus).*"]) if c not in isoforms]
        pairs = [
            (each, max(genes, key=lambda c: len(set(columns[c])))) for each in isoforms if genes
        ]
    gene_of: dict[str, str] = {}
    for isoform, gene in pairs:
        links = set(zip(columns[isoform], columns[gene], strict=True))
        links = {link for link in links if _NO_ID.isdisjoint(link)}
        claims = Counter(id_ for id_, _ in links)
        if any(titles) or len(claims) == len(links) > len({owner for _, owner in links}):
            gene_of.update(link for link in links if claims[link[0]] == 1)
    return gene_of
