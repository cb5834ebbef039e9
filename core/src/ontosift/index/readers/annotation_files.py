"""Telling an annotation file's format, and handing it to that format's reader."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from ontosift.base import limits
from ontosift.base.errors import DataError, UsageError
from ontosift.base.naming import named
from ontosift.files.opening import StrPath, as_text, lines_of, open_bytes
from ontosift.files.tables import Table, first_lines, is_workbook, text_table, workbook_table
from ontosift.index.annotations import Annotation, Annotations
from ontosift.index.options import Sources
from ontosift.index.readers.go_formats import format_of, gaf_rows, gene2go_rows, gpad_rows
from ontosift.index.readers.id_maps import IdMap, is_gpi, read_gpi
from ontosift.index.readers.term_tables import TermFinder, gene_set_rows, is_gmt, term_table_rows

_DATED = re.compile(r"(?im)^!+\s*(?:date.generated|generated|date)\s*:\s*(?:\$Date: )?(\S+)")


@dataclass(frozen=True)
class AnnotationReader:
    """Reads files into one `Annotations`. A GPI among them goes to `id_maps`."""

    into: Annotations
    id_maps: list[IdMap]
    finder: TermFinder
    taxa: Sequence[str]
    sources: Sources

    @property
    def _columns(self) -> tuple[str | None, str | None]:
        return self.sources.annotation_gene_column, self.sources.annotation_term_column

    def read(self, path: StrPath) -> dict[str, str] | None:
        """Add a file's rows, and return its format and release; nothing for a GPI."""
        with open_bytes(path) as stream:
            if is_workbook(stream):
                return self._read_table(workbook_table(stream, path, None, self._has_terms), path)
            rest = lines_of(as_text(stream), path)
            opening = first_lines(rest)
            return self._read_lines(opening, chain(opening, rest), path)

    def _read_lines(
        self, opening: Sequence[str], lines: Iterator[str], path: StrPath
    ) -> dict[str, str] | None:
        filled = [i for i, line in enumerate(opening) if line.strip() and line[0] not in "!#"]
        if not filled:
            raise DataError(f"{path}: the annotation file has no rows")
        if "[Term]" in opening or opening[0].startswith(("format-version:", "{")):
            raise DataError(
                f"{path}: this is an ontology; "
                f"are {named('ontology')} and {named('annotations')} swapped?"
            )
        if not any(self._columns):
            for place in filled[:5]:  # a title or a header may come first
                cells = opening[place].split("\t")
                if kind := format_of(cells):
                    numbered = enumerate(islice(lines, place, None), place + 1)
                    dated = _DATED.search("\n".join(opening[:place]))
                    described = self._add(self._fixed_rows(kind, numbered, path), kind, path)
                    return described | {"release": dated[1] if dated else ""}
                if is_gpi(cells):
                    self.id_maps.append(read_gpi(lines, path))
                    return None
            if is_gmt(opening, self.finder, bool(self.sources.ontology)):
                finder = self.finder if self.sources.ontology else None
                return self._add(gene_set_rows(lines, self.into, finder, path), "GMT", path)
        return self._read_table(text_table(lines, path, limits.ANNOTATION_ROWS), path)

    def _fixed_rows(
        self, kind: str, lines: Iterator[tuple[int, str]], path: StrPath
    ) -> Iterator[Annotation]:
        self._need_ontology(path)
        if kind == "GPAD":
            return gpad_rows(lines, path)
        return (gaf_rows if kind == "GAF" else gene2go_rows)(lines, self.into, self.taxa, path)

    def _read_table(self, table: Table, path: StrPath) -> dict[str, str]:
        self._need_ontology(path)
        kind = next(filter(None, (format_of(cells) for _, cells in table.head[:60])), None)
        if kind and not any(self._columns):
            # A spreadsheet saved it. Read as a plain table, it would lose its NOT qualifiers.
            rows = (row for row in table.rows() if format_of(row[1]))
            lines = ((number, "\t".join(cells) + "\t" * 15) for number, cells in rows)
            return self._add(self._fixed_rows(kind, lines, path), kind, path)
        found = term_table_rows(table, self.into, self.finder, *self._columns)
        return self._add(found, "term table", path)

    def _add(self, rows: Iterator[Annotation], kind: str, path: StrPath) -> dict[str, str]:
        if not self.into.add_rows(rows, path):
            raise DataError(
                f"{path}: no annotations found; expected a GAF, GPAD, gene2go or GMT, or a table "
                f"of genes with term ids such as {self.finder.example}"
            )
        return {"format": kind, "release": ""}

    def _has_terms(self, table: Table) -> bool:
        return any(self.finder.find("\t".join(cells)) for _, cells in table.head)

    def _need_ontology(self, path: StrPath) -> None:
        if not self.sources.ontology:
            raise UsageError(f"{path} is not a GMT of gene sets, so it needs {named('ontology')}")
