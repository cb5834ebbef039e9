"""Telling an annotation file's format, and handing it to that format's reader."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from operator import itemgetter

from ontosift.base import limits
from ontosift.base.errors import DataError, UsageError
from ontosift.base.naming import named
from ontosift.files.opening import StrPath, as_text, describe_file, lines_of, open_bytes
from ontosift.files.tables import Table, first_lines, is_workbook, text_table, workbook_table
from ontosift.index.annotations import Annotation, Annotations
from ontosift.index.gene_sets import Collection
from ontosift.index.options import Sources
from ontosift.index.readers.genome_features import Feature, feature_format, read_features
from ontosift.index.readers.go_formats import (
    format_of,
    gaf_rows,
    gene2go_rows,
    gpad_rows,
    tair_rows,
)
from ontosift.index.readers.gpi import is_gpi
from ontosift.index.readers.id_maps import IdMap, from_features, from_gpi
from ontosift.index.readers.set_files import as_collection, layout_of, read_sets
from ontosift.index.readers.term_tables import TermFinder, term_table_rows

_DATED = re.compile(r"(?im)^!+\s*(?:date.generated|generated|date)\s*:\s*(?:\$Date: )?(\S+)")


class AnnotationReader:
    """Reads the files given as annotations, among which there may be id maps and gene sets."""

    def __init__(self, sources: Sources, finder: TermFinder, taxa: Sequence[str]) -> None:
        self.annotations = Annotations()
        self.files: list[dict[str, str]] = []  # as the provenance describes them
        self.id_maps: list[IdMap] = []
        self.collections: list[Collection] = []
        self._sources, self._finder, self._taxa = sources, finder, taxa
        self._columns = sources.annotation_gene_column, sources.annotation_term_column

    def read(self, path: StrPath) -> None:
        with open_bytes(path) as stream:
            if is_workbook(stream):
                return self._read_table(workbook_table(stream, path, None, self._has_terms), path)
            rest = lines_of(as_text(stream), path)
            opening = first_lines(rest)
            return self._read_lines(opening, chain(opening, rest), path)

    def _read_lines(self, opening: Sequence[str], lines: Iterator[str], path: StrPath) -> None:
        filled = [i for i, line in enumerate(opening) if line.strip() and line[0] not in "!#"]
        if not filled:
            raise DataError(f"{path}: the annotation file has no rows")
        if "[Term]" in opening or opening[0].startswith(("format-version:", "{")):
            raise DataError(
                f"{path}: this is an ontology; "
                f"are {named('ontology')} and {named('annotations')} swapped?"
            )
        for place in [] if any(self._columns) else filled[:5]:  # a title may come first
            if kind := _format_of(opening[place].split("\t")):
                dated = _DATED.search("\n".join(opening[:place]))
                numbered = enumerate(islice(lines, place, None), place + 1)
                return self._read_fixed(kind, numbered, path, dated[1] if dated else "")
        return self._read_table(text_table(lines, path, limits.ANNOTATION_ROWS), path)

    def _read_fixed(
        self, kind: str, lines: Iterator[tuple[int, str]], path: StrPath, release: str = ""
    ) -> None:
        if kind == "GPI":
            self.id_maps.append(from_gpi(lines, path))
        elif kind in ("GFF3", "GTF"):
            self._read_features(read_features(map(itemgetter(1), lines), kind, path), kind, path)
        elif kind in ("GPAD", "TAIR"):
            self._add(
                (gpad_rows if kind == "GPAD" else tair_rows)(lines, path), kind, path, release
            )
        else:
            read = gaf_rows if kind == "GAF" else gene2go_rows
            self._add(read(lines, self.annotations, self._taxa, path), kind, path, release)

    def _read_features(self, features: Sequence[Feature], kind: str, path: StrPath) -> None:
        for each in features:
            self.annotations.add_gene(each.gene)
        found = ((each.gene, self._finder.find(each.attributes)) for each in features)
        self._add(((gene, term, "", "") for gene, terms in found for term in terms), kind, path)
        self.id_maps.append(from_features(features, kind, path))

    def _read_table(self, table: Table, path: StrPath) -> None:
        kind = next(filter(None, (_format_of(cells) for _, cells in table.head[:60])), None)
        if kind and not any(self._columns):
            # A spreadsheet saved it. Read as a plain table, it would lose its NOT qualifiers.
            rows = (row for row in table.rows() if _format_of(row[1]))
            lines = ((number, "\t".join(cells) + "\t" * 15) for number, cells in rows)
            return self._read_fixed(kind, lines, path)
        if self._holds_sets(table):
            return self._read_sets(table, path)
        found = term_table_rows(table, self.annotations, self._finder, *self._columns)
        return self._add(found, "term table", path)

    def _holds_sets(self, table: Table) -> bool:
        """Gene sets have term ids, if any, only as their names or descriptions."""
        if not (self._sources.ontology or self._has_terms(table)):
            return True
        rows = [cells for _, cells in table.head if not cells[0].startswith(("#", "!"))]
        if any(self._columns) or not rows or (layout := layout_of(rows)) == "long table":
            return False
        members = rows[2:] if layout == "GMX" else [cells[2:] for cells in rows]
        if any(self._finder.find("\t".join(cells)) for cells in members):
            return False
        return layout == "GMX" or _is_gmt([cells for cells in rows if len(cells) > 1], self._finder)

    def _read_sets(self, table: Table, path: StrPath) -> None:
        """A set that is named for a term of the ontology annotates it; any other set is flat."""
        layout, sets = read_sets(table, self._sources)
        find = self._finder.find if self._sources.ontology else lambda text: []
        terms = [find(each.name) or find(each.description) for each in sets]
        pairs = zip(sets, terms, strict=True)
        rows = ((gene, ids[0], "", "") for each, ids in pairs if ids for gene in each.genes)
        self.annotations.add_rows(rows, path)
        self.files.append({"format": layout, "release": "", **describe_file(path)})
        flat = [each for each, ids in zip(sets, terms, strict=True) if not ids]
        if flat or not sets:
            self.collections.append(as_collection(path, layout, flat))

    def _add(self, rows: Iterator[Annotation], kind: str, path: StrPath, release: str = "") -> None:
        if not self._sources.ontology:
            raise UsageError(
                f"{path} annotates the terms of an ontology, so it needs {named('ontology')}; "
                f"to test its terms without one, give it as {named('sets')}"
            )
        if not self.annotations.add_rows(rows, path):
            raise DataError(
                f"{path}: no annotations found; expected a GAF, GPAD, gene2go or GFF3, or a table "
                f"of genes with term ids such as {self._finder.example}. "
                f"Give other kinds of sets as {named('sets')}"
            )
        self.files.append({"format": kind, "release": release, **describe_file(path)})

    def _has_terms(self, table: Table) -> bool:
        return any(self._finder.find("\t".join(cells)) for _, cells in table.head)


def _format_of(cells: Sequence[str]) -> str | None:
    return format_of(cells) or feature_format(cells) or ("GPI" if is_gpi(cells) else None)


def _is_gmt(rows: Sequence[list[str]], finder: TermFinder) -> bool:
    """Or is it a table of genes, with a term in its second column or none at its head?"""
    if any(re.fullmatch(r"[\d.]+[eE]-\d+", cell) for cells in rows for cell in cells[2:12]):
        return False  # the e-values of a search that found no terms
    members = [cell for cells in rows for cell in cells[2:]]
    ragged = len(set(map(len, rows))) > 2 and 10 * sum(" " in m for m in members) < len(members)
    described = [cells[1] for cells in rows]
    if all(not cell or "://" in cell or cell.lower() == "na" for cell in described):
        return True
    if any(map(finder.find, described)):
        one_each = all(finder.find(cell) == [cell] for cell in described)
        return one_each and len(set(described)) == len(rows) and ragged
    return ragged or all(finder.find(cells[0]) for cells in rows)
