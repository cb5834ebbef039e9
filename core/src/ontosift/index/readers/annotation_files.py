"""Telling an annotation file's format, and handing it to that format's reader."""

from collections.abc import Iterator, Sequence
from itertools import starmap

from ontosift.base.errors import DataError, UsageError, named
from ontosift.files.cells import share
from ontosift.files.opening import StrPath, describe_file
from ontosift.files.tables import Table
from ontosift.index.contents import Annotation, Annotations, Collection, IdMap
from ontosift.index.options import Sources
from ontosift.index.readers.formats import FixedFile, as_fixed
from ontosift.index.readers.genome_features import read_features
from ontosift.index.readers.go_formats import PARSERS
from ontosift.index.readers.id_maps import from_features, id_map_of
from ontosift.index.readers.named_sets import GMT, LONG, NO_DESCRIPTION, NamedSets
from ontosift.index.readers.set_files import as_collection, has_columns, open_sets, set_options
from ontosift.index.readers.term_tables import TermFinder, TermTable


class AnnotationReader:
    """Reads the files given as annotations, among which there may be id maps and gene sets."""

    def __init__(self, sources: Sources, finder: TermFinder, taxa: Sequence[str]) -> None:
        self.annotations = Annotations()
        self.files: list[dict[str, str]] = []  # as the provenance describes them
        self.id_maps: list[IdMap] = []
        self.collections: list[Collection] = []
        self._sources, self._finder, self._taxa = sources, finder, taxa
        self._options = set_options(sources)
        if sources.sets:  # the layout is theirs
            self._options = self._options._replace(layout=None)

    def read(self, path: StrPath) -> None:
        options, fits = self._options, self._has_terms if self._sources.ontology else has_columns
        with open_sets(path, self._sources, fits) as table:
            opening = table.opening
            if all(line.strip()[:1] in "!#" for line in opening or map(" ".join, table.first_rows)):
                raise DataError("the annotation file has no rows", place=path)
            if "[Term]" in opening or "".join(opening[:1]).startswith(("format-version:", "{")):
                swapped = f"are {named('ontology')} and {named('annotations')} swapped?"
                raise DataError(f"this is an ontology; {swapped}", place=path)
            is_declared = options.layout or options.names_a_column
            if not is_declared and (file := as_fixed(table, self._taxa)):
                self._read_fixed(file)
            elif self._are_sets(sets := NamedSets(table, options), table):
                self._read_sets(sets, path)
            else:
                found = TermTable(table, self._finder, options).annotations(self.annotations)
                self._add(found, "term table", path)

    def _read_fixed(self, file: FixedFile) -> None:
        if file.format in PARSERS:
            self._add(PARSERS[file.format](file), file.format, file.path, file.release)
            self.annotations.taxa.update(file.taxa.kept)
        elif file.format in ("GFF3", "GTF"):
            features = read_features(file)
            for each in features:
                self.annotations.add_gene(each.gene)
            found = ((each.gene, self._finder.find(each.attributes)) for each in features)
            rows = ((gene, term, "", "") for gene, terms in found for term in terms)
            self._add(rows, file.format, file.path)
            self.id_maps.append(from_features(features, file))
        else:
            self.id_maps.append(id_map_of(file))

    def _are_sets(self, sets: NamedSets, table: Table) -> bool:
        """Gene sets have term ids, if any, only as their names or descriptions."""
        if self._options.layout or not (self._sources.ontology or self._has_terms(table)):
            return True
        if sets.layouts in ([], [LONG]):
            return False
        by_set = sets.rows if GMT in sets.layouts else sets.columns
        if self._finder.find(*by_set.members):
            return False
        if all(map(self._finder.find, by_set.names)):
            return len(set(by_set.names)) == len(by_set.names)
        # Beside a term a gene has a fixed number of cells, where a set has any number.
        is_ragged = len({sum(map(bool, cells)) for cells in by_set.lines}) > 2
        if terms := self._finder.find(*by_set.seconds):
            return is_ragged and tuple(dict.fromkeys(terms)) == by_set.seconds
        return is_ragged or share(NO_DESCRIPTION, by_set.seconds) == 1

    def _read_sets(self, found: NamedSets, path: StrPath) -> None:
        """A set that is named for a term of the ontology annotates it; any other set is flat."""
        layout, sets = found.read()
        flat = []
        for each in sets:
            terms = self._finder.find(each.name, each.description)
            if terms and self._sources.ontology:
                self.annotations.add_rows(((gene, terms[0], "", "") for gene in each.genes), path)
            else:
                flat.append(each)
        self.files.append({"format": layout, "release": "", **describe_file(path)})
        if flat:
            self.collections.append(as_collection(path, layout, flat))

    def _add(self, rows: Iterator[Annotation], kind: str, path: StrPath, release: str = "") -> None:
        if not self._sources.ontology:
            raise UsageError(
                f"{path} annotates the terms of an ontology, so it needs {named('ontology')}; "
                f"to test its terms without one, give it as {named('sets')}"
            )
        if not self.annotations.add_rows(rows, path):
            raise DataError(
                f"no annotations found; expected a GAF, GPAD, gene2go or GFF3, or a table "
                f"of genes with term ids such as {self._finder.example}. "
                f"Give other kinds of sets as {named('sets')}",
                place=path,
            )
        self.files.append({"format": kind, "release": release, **describe_file(path)})

    def _has_terms(self, table: Table) -> bool:
        return any(starmap(self._finder.find, table.first_rows))
