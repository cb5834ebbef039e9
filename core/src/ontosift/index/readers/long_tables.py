"""Tables with a set and a gene on each row, or a set and all its genes in one cell."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, filterfalse
from typing import NamedTuple

from ontosift.base.errors import listed, named
from ontosift.files.cells import GENE_TITLES, repeats, share, titled
from ontosift.files.grid import Grid
from ontosift.files.headers import titles_at
from ontosift.files.tables import Table
from ontosift.index.gene_columns import GeneColumns
from ontosift.index.matching import GeneMatcher

SET_ID = re.compile(r"[A-Za-z][A-Za-z-]*[:_]?\d{3,}")
PATHWAY_ID = re.compile(r"(path:|(ko|map|hsa|mmu)\d{5}|R-[A-Z]{3}-|GO:).*")

# By `plain` titles. A pattern counts only where no title fits an earlier one.
SET_TITLES = [
    r"(gs|(gene)?set|term|(kegg)?pathway|kegg|ko|signature|go|list|(seurat)?cluster|cell(type|name)"
    r"|contrast|comparison|(merged|dynamic)?(module|colou?r)+)s?(id|term|name|label)?s?",
    r"(group|category|source|tf|ont|condition|class|name)(id|name)?",
]
_GENE_TITLES = [
    *GENE_TITLES[:3],
    r".*(gene|symbol|entrez|ensembl)s?(ids?|names?)?|(target|member|marker|protein)s?|gene1",
]
_DESCRIPTIONS = r"(gs|set|term|pathway)?(name|desc(ription)?)|pathway|term"
_EGGNOG_TITLES = {"GOs", "KEGG_Pathway"}
_SEVERAL = re.compile(r"\s*[,;|]\s*")
_PACKED = re.compile(r"[\s,;|/'\[\]]+")
_SUFFIX = re.compile(r",\d\.\d+(?![^\t])|(?<![^\t])(\d+)\.0(?![^\t])")


class GeneSet(NamedTuple):
    name: str
    description: str
    genes: list[str]


class SetOptions(NamedTuple):
    """What the user declared, the options that declare it, and an index to check with."""

    layout: str | None
    gene_column: str | None
    set_column: str | None
    layout_option: str = "set_layout"
    gene_option: str = "annotation_gene_column"
    set_option: str = "annotation_term_column"
    matcher: GeneMatcher | None = None

    @property
    def names_a_column(self) -> bool:
        return bool(self.gene_column or self.set_column)

    @property
    def titles(self) -> set[str]:
        """Of the columns that are named, and not numbered."""
        return set(filterfalse(str.isdecimal, filter(None, [self.gene_column, self.set_column])))


def gene_ids(cells: Iterable[str]) -> list[str]:
    """Without the weight in Enrichr's `TP53,1.0`, or the fraction in pandas' `7157.0`."""
    ids = list(filter(None, cells))
    text = "\t".join(ids)
    return _SUFFIX.sub(r"\1", text).split("\t") if "," in text or ".0" in text else ids


def packs_genes(cells: Sequence[str]) -> bool:
    """Do most of these cells hold several ids?"""
    return 2 * sum(map(bool, map(_PACKED.search, gene_ids(cells)))) > len(cells)


def unpacked(cell: str) -> list[str]:
    return gene_ids(_PACKED.split(cell))


def is_header(cells: Sequence[str], options: SetOptions) -> bool:
    """Do these titles declare a long table?"""
    if options.titles.intersection(cells) or _EGGNOG_TITLES.issubset(cells):
        return True
    if len(cells) >= 7:  # on a GMT's long line, these are genes
        cells = list(filterfalse({"SET", "Set", "TF"}.__contains__, cells))
    genes, sets = titled(cells, _GENE_TITLES), titled(cells, SET_TITLES)
    is_sure = titled(cells, GENE_TITLES[:3]) or titled(cells, ["v[12]|from|to"])[1:]
    return bool(is_sure or (genes and set(sets) - set(genes)))


class LongTable(Grid):
    """Its columns are as named, else as titled, else the only two. Otherwise it asks."""

    def __init__(self, table: Table, start: int, options: SetOptions) -> None:
        self._options, self._first = options, table.first_rows[start]
        has_header = is_header(self._first, options) or _has_own_titles(table, start)
        super().__init__(table, start + has_header, has_header)
        self.set_at, self.gene_at = self._columns()
        self._is_packed = packs_genes(self.sample(self.gene_at))
        self._check_rows()
        values = set(self.cells(self.set_at))
        self._sets_in = _without_kegg_twins(
            {cell: _set_names(cell.removeprefix("path:"), values) for cell in values}
        )
        self.has_one_pair_a_row = not self._is_packed and max(map(len, self._sets_in.values())) < 2

    def _columns(self) -> tuple[int, int]:
        options = self._options
        sets = self._named(options.set_column, options.set_option)
        genes = self._named(options.gene_column, options.gene_option)
        if _EGGNOG_TITLES.issubset(self.titles):
            sets, genes = sets or self.titled("keggpathway"), genes or [0]
        sets = (
            sets or self.titled(SET_TITLES[0], but=genes) or self.titled(SET_TITLES[1], but=genes)
        )
        pair = self.columns_but([0] if self.titles[:1] == [""] and self.width > 2 else [])
        if options.matcher and sets and len(pair) > 2 and not genes:
            genes = [GeneColumns(self, options.matcher, sets, titles=_GENE_TITLES).choose()]
        genes = genes or self.titled(*_GENE_TITLES, GENE_TITLES[3], but=sets)[:1]
        if len(pair) == 2:
            sets = sets or self._untitled_sets(list(set(pair) - set(genes)))
            genes = genes or list(set(pair) - set(sets))
        # A set's name beside its id is no other choice.
        if sets and len(genes) == 1 and all(map(self._is_alias, sets, sets[1:])) and len(self):
            return sets[0], genes[0]
        raise self.error(
            "cannot tell the sets' column from the genes'; give "
            f"{named(options.set_option)} and {named(options.gene_option)} a title or a number "
            f"from 1, or give {named(options.layout_option)}. "
            f"It starts with {listed(self._first, 6)}"
        )

    def _named(self, wanted: str | None, option: str) -> list[int]:
        return [] if wanted is None else [self.column(wanted, option)]

    def _untitled_sets(self, columns: list[int]) -> list[int]:
        """Of two columns, that with pathways' ids, or with at most half the other's values."""
        pathways = [c for c in columns if share(PATHWAY_ID, self.sample(c)) > 0.9]
        most = max(map(self.count_values, columns)) if columns[1:] else len(self)
        return pathways or [column for column in columns if 2 * self.count_values(column) <= most]

    def _is_alias(self, one: int, other: int) -> bool:
        """Has each value of one column its own value in the other, but for a few namesakes?"""
        pairs = self.count_values(one, other)
        return pairs == self.count_values(one) and self.count_values(other) >= 0.9 * pairs

    def _check_rows(self) -> None:
        filled = list(filter(None, self.cells(self.set_at)))
        may_lack_genes = len(filled) < len(self) / 2 or self.gene_at < self.width - 1 > 1
        if len(set(filled)) < len(filled) or self._is_packed or not may_lack_genes:
            return
        remedy = "if its cells were merged, write its name on each of its rows"
        if len(filled) == len(self):
            gmt = named(self._options.layout_option, "gmt")
            remedy = f"if more follow, keep only names, descriptions and genes, and give only {gmt}"
        raise self.error(f"each set has one row and one gene; {remedy}")

    def __str__(self) -> str:
        return f"genes from {self.label(self.gene_at)!r}, sets from {self.label(self.set_at)!r}"

    def _descriptions(self) -> dict[str, str]:
        columns = self.titled(_DESCRIPTIONS) if self.titles else self.columns_but(among=6)
        for column in columns:
            if column not in (self.set_at, self.gene_at) and self._is_alias(self.set_at, column):
                return dict(zip(self.cells(self.set_at), self.cells(column), strict=True))
        return {}

    def sets(self) -> Iterator[GeneSet]:
        descriptions, split = self._descriptions(), _PACKED if self._is_packed else _SEVERAL
        cells: dict[str, list[str]] = {}
        for key, cell in self.keys(self.set_at, self.gene_at):
            cells.setdefault(key, []).append(cell)
        sets: dict[str, GeneSet] = {}
        for key, own in cells.items():
            text = ",".join(gene_ids(own))
            if key.startswith("path:"):  # KEGG's hsa:7157 is the Entrez gene 7157
                text = re.sub(r"(^|,)[a-z]{3,4}:", ",", text)
            for name in self._sets_in[key]:
                each = sets.setdefault(name, GeneSet(name, descriptions.get(key, ""), []))
                each.genes.extend(gene_ids(split.split(text)))
        return iter(sets.values())


def _has_own_titles(table: Table, start: int) -> bool:
    """Titles head row names, or are words that recur nowhere above sets that do."""
    first, *below = table.first_rows[start:]
    columns = list(zip(*below, strict=False))
    are_words = not any(map(re.compile(r"\d|^[A-Z]+$").search, first))
    are_alone = all(map(set(first).isdisjoint, columns)) and any(map(repeats, columns))
    return not titles_at(table, start)[0] or (are_words and are_alone)


def _set_names(cell: str, values: set[str]) -> list[str]:
    """A cell names several sets if they are ids, or if one also stands alone in the column."""
    if all(map(SET_ID.search, several := _SEVERAL.split(cell))):
        return several
    if values.intersection(several := re.split(r"\s*[;|]\s*", cell)) - {"", "-", "NA"}:
        return several
    return [] if cell in ("", "-", "NA") else [cell]


def _without_kegg_twins(sets_in: dict[str, list[str]]) -> dict[str, list[str]]:
    """ko00190 and map00190 are one pathway, and eggNOG-mapper and KEGG list it as both."""
    kos = filter(re.compile(r"ko\d{5}").fullmatch, chain.from_iterable(sets_in.values()))
    twin = {f"map{ko[2:]}": ko for ko in kos}
    return {cell: list(dict.fromkeys(map(twin.get, ids, ids))) for cell, ids in sets_in.items()}
