"""Annotation without fixed columns: any table of a gene and its term ids."""

import logging
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import filterfalse

from ontosift.base.errors import DataError, listed, named
from ontosift.files.columns import (
    GENE_TITLES,
    could_number_rows,
    counts_rows,
    label,
    sample,
    titled,
)
from ontosift.files.other_tables import refuse_results
from ontosift.files.tables import TITLE_ROWS, Table, cell_at, column_number
from ontosift.index.contents import Annotation, Annotations
from ontosift.index.readers.long_tables import SetOptions, gene_ids, packs_genes, unpacked

log = logging.getLogger("ontosift")

_TERM_TITLES = r"gos?|go(term|id|acc|anno).*|geneontology.*|term(s|ids?)?|hpo(term)?ids?|v[12]"
_GENE_TITLES = [*GENE_TITLES[:3], "v[12]|from|to"]
_CITING_TITLES = r".*(definition|comment|withfrom|extension).*"
_EVIDENCE_TITLES = r"(go(term)?)?(evidence(code)?|linkagetype)"
_MOST_ROWS_FOR_A_GENE = 200  # on average; a propagated human annotation has 170


class TermFinder:
    """Finds an ontology's ids in text, by their prefixes. Without an ontology, GO's."""

    def __init__(self, term_ids: Sequence[str]) -> None:
        parts = [id_.partition(":") for id_ in term_ids or ["GO:0008150"] if ":" in id_]
        self._prefixes = {prefix.upper(): prefix for prefix, _, _ in parts}
        local = r"\d+" if all(rest.isdecimal() for _, _, rest in parts) else r"\w+"
        prefixes = "|".join(map(re.escape, self._prefixes)) or "(?!)"
        self._pattern = re.compile(rf"(?ai)(?<![a-z\d])({prefixes})(?::|_(?=\d{{7}}))({local})")
        self.example = term_ids[0] if term_ids else "GO:0008150"

    def find(self, text: str) -> list[str]:
        found = self._pattern.findall(text)
        return [f"{self._prefixes[prefix.upper()]}:{local}" for prefix, local in found]

    def before_first(self, text: str) -> str:
        return self._pattern.split(text, maxsplit=1)[0]


class TermTable:
    """The gene is in the first column, and its terms are the ids in any other cell."""

    def __init__(self, table: Table, finder: TermFinder, options: SetOptions) -> None:
        refuse_results(table)
        self._table, self._finder, self._options = table, finder, options
        self._titles, self._start = self._header()
        self._width = min(200, max((len(cells) for _, cells in table.head), default=0))
        self._gene_at = self._gene_column()
        self._term_columns = self._columns_of_terms()
        # As in a row for each term, with its genes in one cell.
        self._is_packed = self._holds_terms(0) and packs_genes(self._sample(self._gene_at))

    def _sample(self, column: int) -> list[str]:
        return sample(self._table, self._start, column)

    def _titled(self, *patterns: str) -> list[int]:
        return titled(self._titles, patterns)

    def _header(self) -> tuple[list[str], int]:
        """The titles, if a row above the first term has any, and the place of the next row."""
        table = self._table
        first_term = table.find_row(lambda cells: self._finder.find("\t".join(cells)))
        wanted = set(filterfalse(str.isdecimal, self._options.columns))
        for place, (_, cells) in enumerate(table.head[:TITLE_ROWS][:first_term]):
            has_titles = wanted.intersection(cells) or titled(cells, [_TERM_TITLES, *GENE_TITLES])
            heads_row_names = place + 1 == first_term and not table.titles(place)[0]
            if len(cells) > 1 and not cells[0].startswith("##") and (has_titles or heads_row_names):
                return table.titles(place), place + 1
        return [], 0

    def _holds_terms(self, column: int) -> bool:
        cells = self._sample(column)
        return 2 * sum(not self._finder.before_first(cell) for cell in cells) > len(cells)

    def _gene_column(self) -> int:
        """The first, unless that holds row numbers, the terms, or less than one titled as genes."""
        options = self._options
        if options.gene_column is not None:
            return self._named(options.gene_column, options.gene_option)
        termless = list(filterfalse(self._has_terms, range(self._width)))
        genes = sorted(set(self._titled(*_GENE_TITLES)).intersection(termless))[:1]
        cells = self._sample(0)
        is_numbered = could_number_rows(cell_at(self._titles, 0), cells) and self._width > 2
        first = int(is_numbered and bool(genes or counts_rows(cells)))
        if self._holds_terms(first) or is_numbered > first:
            found = genes or termless[first:] or [first + 1]
        else:
            found = list(filter(partial(self._is_finer, first), genes)) or [first]
        if len(found) > 1:
            labels = listed(map(partial(label, self._titles), found), 3)
            raise self._unclear(f"{labels} could each be")
        return found[0]

    def _has_terms(self, column: int) -> bool:
        return bool(self._finder.find("\t".join(self._sample(column))))

    def _is_finer(self, first: int, genes: int) -> bool:
        """A column such as the database's or the chromosome's has far fewer values than genes."""
        own, other = len(set(self._sample(first))), len(set(self._sample(genes)))
        return first not in self._titled(*GENE_TITLES) and own <= max(1, other / 3)

    def _named(self, wanted: str, option: str) -> int:
        return column_number(self._table, self._titles, wanted, option)

    def _unclear(self, cause: str) -> DataError:
        return DataError(
            f"{cause} the genes; name their column with {named(self._options.gene_option)}",
            place=self._table.source,
        )

    def _columns_of_terms(self) -> list[int]:
        """Of the titled ones. A definition's terms, or HPO's frequency, are not the gene's."""
        options = self._options
        if options.set_column is not None:
            return [self._named(options.set_column, options.set_option)]
        columns = list(range(len(self._titles)))
        samples = filter(None, map(self._sample, self._titled(_TERM_TITLES)))
        if any(self._finder.find("\t".join(cells)) == cells for cells in samples):  # one on a row
            columns = self._titled(_TERM_TITLES, r".*(go|hpo|ontology).*|bp|mf|cc")
        return sorted(set(columns) - {self._gene_at, *self._titled(_CITING_TITLES)})

    def annotations(self, into: Annotations) -> Iterator[Annotation]:
        """`into` also learns of the genes that have no term."""
        evidence_at, qualifier_at = self._titled(_EVIDENCE_TITLES), self._titled("qualifiers?")
        nameless, rows_of = 0, Counter[str]()
        for cells, genes, terms in self._rows():
            evidence, qualifier = _first_cell(cells, evidence_at), _first_cell(cells, qualifier_at)
            nameless += bool(terms and not genes)
            for gene in genes:
                rows_of[gene] += bool(terms)
                if terms or " " not in gene:
                    into.add_gene(gene)
                for term in terms:
                    yield gene, term, evidence, qualifier
        self._check(rows_of, nameless)

    def _rows(self) -> Iterator[tuple[list[str], list[str], list[str]]]:
        """Each row's cells, genes and terms."""
        gene_at, columns, finder = self._gene_at, self._term_columns, self._finder
        untitled = slice(0) if self._options.set_column else slice(len(self._titles), None)
        # PANNZER writes a term's number alone.
        bare_at = [c for c in self._titled("goid") if c in columns]
        for _, cells in self._table.rows(self._start):
            if cells[0].startswith(("#", "!")) or cells == self._titles:
                continue
            gene = cell_at(cells, gene_at)
            texts = [cell_at(cells, column) for column in columns] + cells[untitled]
            if ":" in gene and (own := finder.before_first(gene).strip()) not in ("", gene):
                gene, texts = own, [gene, *texts]  # `gene GO:1,GO:2` was split at the comma
            terms = list(dict.fromkeys(finder.find("\t".join(texts))))
            if (bare := _first_cell(cells, bare_at)).isdecimal():
                terms.append(f"GO:{bare:0>7}")
            genes = unpacked(gene) if self._is_packed else gene_ids([" ".join(gene.split())])
            yield cells, genes, terms

    def _check(self, rows_of: Counter[str], nameless: int) -> None:
        column = f"column {self._gene_at + 1}"
        is_declared = self._options.gene_column or self._gene_at in self._titled(*GENE_TITLES)
        if not is_declared and 100 > len(rows_of) < rows_of.total() / _MOST_ROWS_FOR_A_GENE:
            rows = f"{listed(rows_of, 3)} on {rows_of.total():,} rows"
            raise self._unclear(f"{column} has only {rows}, too few to be")
        if nameless:
            log.warning(
                f"{self._table.source}: {nameless:,} rows have terms but no gene in {column}; "
                f"{named(self._options.gene_option)} names another."
            )


def _first_cell(cells: Sequence[str], columns: Sequence[int]) -> str:
    return cell_at(cells, columns[0]) if columns else ""
