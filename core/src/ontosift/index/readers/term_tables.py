"""Annotation without fixed columns: any table of a gene and its term ids."""

import logging
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from ontosift.base.errors import DataError, listed, named
from ontosift.files.cells import GENE_TITLES, cell_at, counts_rows, titled
from ontosift.files.headers import Headed, find_header, titles_at
from ontosift.files.other_tables import refuse_results
from ontosift.files.tables import Table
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
        term_ids = term_ids or ["GO:0008150"]
        parts = [id_.partition(":") for id_ in term_ids if ":" in id_]
        self._prefixes = {prefix.upper(): prefix for prefix, _, _ in parts}
        local = r"\d+" if all(rest.isdecimal() for _, _, rest in parts) else r"\w+"
        prefixes = "|".join(map(re.escape, self._prefixes)) or "(?!)"
        self._pattern = re.compile(rf"(?ai)(?<![a-z\d])({prefixes})(?::|_(?=\d{{7}}))({local})")
        self.example = term_ids[0]

    def find(self, *texts: str) -> list[str]:
        found = self._pattern.findall("\t".join(texts))
        return [f"{self._prefixes[prefix.upper()]}:{local}" for prefix, local in found]

    def before_first(self, text: str) -> str:
        return self._pattern.split(text, maxsplit=1)[0]


class TermTable(Headed):
    """The gene is in the first column, and its terms are the ids in any other cell."""

    def __init__(self, table: Table, finder: TermFinder, options: SetOptions) -> None:
        def count_titles(cells: list[str]) -> int:
            if finder.find(*cells) or cells[0].startswith("##"):
                return 0
            known = titled(cells, [_TERM_TITLES, *GENE_TITLES, "from|to"])
            heads_row_names = cells == table.first_rows[0] and not titles_at(table, 0)[0]
            return len(known) + len(options.titles.intersection(cells)) + heads_row_names

        refuse_results(table)
        start, has_header = find_header(table, count_titles)
        # A first row is no header just because the others have a number.
        has_header = has_header and not finder.find(*table.first_rows[start - 1])
        super().__init__(table, start if has_header else 0, has_header)
        self._finder, self._options = finder, options
        self._gene_at = self._gene_column()
        self._term_columns = self._columns_of_terms()
        # As in a row for each term, with its genes in one cell.
        self._is_packed = self._holds_terms(0) and packs_genes(self.sample(self._gene_at))

    def _holds_terms(self, column: int) -> bool:
        starts = list(map(self._finder.before_first, self.sample(column)))
        return 2 * starts.count("") > len(starts)

    def _gene_column(self) -> int:
        """The first, unless that holds row numbers, the terms, or less than one titled as genes."""
        if self._options.gene_column is not None:
            return self.column(self._options.gene_column, self._options.gene_option)
        with_terms = [c for c in self.columns_but() if self._finder.find(*self.sample(c))]
        genes = sorted(self.titled(*_GENE_TITLES, but=with_terms))[:1]
        is_numbered = self.may_be_numbered and self.width > 2
        first = int(is_numbered and (genes != [] or counts_rows(self.sample(0))))
        if self._holds_terms(first) or is_numbered > first:
            found = genes or self.columns_but(with_terms)[first:] or [first + 1]
        else:
            found = [column for column in genes if self._is_finer(column, first)] or [first]
        if len(found) > 1:
            raise self._unclear(f"{self.labels(found, 3)} could each be")
        return found[0]

    def _is_finer(self, genes: int, first: int) -> bool:
        """A column such as the database's or the chromosome's has far fewer values than genes."""
        own, other = len(set(self.sample(first))), len(set(self.sample(genes)))
        return not self.is_titled(first, *GENE_TITLES) and own <= max(1, other / 3)

    def _unclear(self, cause: str) -> DataError:
        option = named(self._options.gene_option)
        return self.error(f"{cause} the genes; name their column with {option}")

    def _columns_of_terms(self) -> list[int]:
        """Of the titled ones. A definition's terms, or HPO's frequency, are not the gene's."""
        if self._options.set_column is not None:
            return [self.column(self._options.set_column, self._options.set_option)]
        columns = list(range(len(self.titles)))
        samples = filter(None, map(self.sample, self.titled(_TERM_TITLES)))
        if any(self._finder.find(*cells) == cells for cells in samples):  # one on a row
            columns = self.titled(_TERM_TITLES, r".*(go|hpo|ontology).*|bp|mf|cc")
        return sorted(set(columns) - {self._gene_at, *self.titled(_CITING_TITLES)})

    def annotations(self, into: Annotations) -> Iterator[Annotation]:
        """`into` also learns of the genes that have no term."""
        evidence_at, qualifier_at = self.titled(_EVIDENCE_TITLES), self.titled("qualifiers?")
        nameless, rows_of = 0, Counter[str]()
        for cells, genes, terms in self._genes_and_terms():
            evidence, qualifier = _first_cell(cells, evidence_at), _first_cell(cells, qualifier_at)
            nameless += bool(terms and not genes)
            for gene in genes:
                rows_of[gene] += bool(terms)
                if " " not in gene:
                    into.add_gene(gene)
                for term in terms:
                    yield gene, term, evidence, qualifier
        self._check(rows_of, nameless)

    def _genes_and_terms(self) -> Iterator[tuple[list[str], list[str], list[str]]]:
        """Each row's cells, genes and terms."""
        gene_at, columns, finder = self._gene_at, self._term_columns, self._finder
        untitled = slice(0) if self._options.set_column else slice(len(self.titles), None)
        # PANNZER writes a term's number alone.
        bare_at = sorted(set(self.titled("goid")).intersection(columns))
        for _, cells in self.rows():
            if cells[0].startswith(("#", "!")):
                continue
            gene = cell_at(cells, gene_at)
            texts = [cell_at(cells, column) for column in columns] + cells[untitled]
            if ":" in gene and (own := finder.before_first(gene).strip()) not in ("", gene):
                gene, texts = own, [gene, *texts]  # `gene GO:1,GO:2` was split at the comma
            terms = list(dict.fromkeys(finder.find(*texts)))
            if (bare := _first_cell(cells, bare_at)).isdecimal():
                terms.append(f"GO:{bare:0>7}")
            genes = unpacked(gene) if self._is_packed else gene_ids([" ".join(gene.split())])
            yield cells, genes, terms

    def _check(self, rows_of: Counter[str], nameless: int) -> None:
        column = f"column {self._gene_at + 1}"
        is_declared = self._options.gene_column or self.is_titled(self._gene_at, *GENE_TITLES)
        if not is_declared and 100 > len(rows_of) < rows_of.total() / _MOST_ROWS_FOR_A_GENE:
            rows = f"{listed(rows_of, 3)} on {rows_of.total():,} rows"
            raise self._unclear(f"{column} has only {rows}, too few to be")
        if nameless:
            log.warning(
                f"{self.source}: {nameless:,} rows have terms but no gene in {column}; "
                f"{named(self._options.gene_option)} names another."
            )


def _first_cell(cells: Sequence[str], columns: Sequence[int]) -> str:
    return cell_at(cells, columns[0]) if columns else ""
