"""Annotation without fixed columns: any table of a gene and its term ids."""

import logging
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from ontosift.base.errors import DataError
from ontosift.base.naming import named
from ontosift.files.columns import GENE_TITLES, counts_rows, is_numeric, sample, titled
from ontosift.files.tables import Table, cell_at, column_number, listed
from ontosift.index.annotations import Annotation, Annotations

log = logging.getLogger("ontosift")

_TERM_TITLES = r"gos?|go(term|id|acc|anno).*|geneontology.*|term(s|ids?)?|hpo(term)?ids?|v[12]"
_RESULT_TITLES = [
    r"term|significant|(term|background|study|intersection)size|(gene|bg)ratio|foldenrichment"
    r"|oddsratio|combinedscore|leadingedge|nes|enrichmentscore|ratioin(study|pop)|(list|pop)total"
]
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


def refuse_results(table: Table) -> None:
    """A table of enriched terms also has terms and genes, but it is no annotation."""
    if table.find_row(lambda cells: len(titled(cells, _RESULT_TITLES)) > 1) is not None:
        raise DataError(
            f"{table.source}: this is a table of enrichment results, not an annotation of genes"
        )


def term_table_rows(
    table: Table,
    into: Annotations,
    finder: TermFinder,
    gene_column: str | None,
    term_column: str | None,
) -> Iterator[Annotation]:
    """The gene is in the first column, and its terms are the ids in any other cell."""
    refuse_results(table)
    titles, start = _header(table, finder, [gene_column, term_column])
    gene_at = _gene_column(table, titles, start, finder)
    if gene_column is not None:
        gene_at = column_number(table, titles, gene_column, "annotation_gene_column")
    only = None
    if term_column is not None:
        only = column_number(table, titles, term_column, "annotation_term_column")
    skipped = {gene_at, *_citing_columns(table, titles, start, finder)}
    bare_at, evidence_at, qualifier_at = (
        next(iter(titled(titles, [pattern])), None)
        for pattern in ("goid", r"(go(term)?)?(evidence(code)?|linkagetype)", "qualifiers?")
    )
    nameless, rows_of = 0, Counter[str]()
    for _, cells in table.rows(start):
        if cells[0].startswith(("#", "!")) or cells == titles:
            continue
        gene = cell_at(cells, gene_at)
        if only is None:
            text = "\t".join([cell for at, cell in enumerate(cells) if at not in skipped])
        else:
            text = cell_at(cells, only)
        if ":" in gene and (own := finder.before_first(gene).strip()) not in ("", gene):
            gene, text = own, f"{gene}\t{text}"  # `gene GO:1,GO:2` was split at the comma
        terms = finder.find(text)
        if bare_at is not None and only in (None, bare_at):
            bare = cell_at(cells, bare_at)
            terms += [f"GO:{bare:0>7}"] if bare.isdecimal() else []
        gene = " ".join(gene.split())
        if not gene:
            nameless += bool(terms)
            continue
        rows_of[gene] += bool(terms)
        if terms or " " not in gene:
            into.add_gene(gene)
        evidence = "" if evidence_at is None else cell_at(cells, evidence_at)
        qualifier = "" if qualifier_at is None else cell_at(cells, qualifier_at)
        for term in terms:
            yield gene, term, evidence, qualifier
    guessed = gene_column is None and gene_at not in titled(titles, GENE_TITLES)
    if guessed and 100 > len(rows_of) < rows_of.total() / _MOST_ROWS_FOR_A_GENE:
        raise DataError(
            f"{table.source}: column {gene_at + 1} has only {listed(rows_of, 3)} on "
            f"{rows_of.total():,} rows; "
            f"name the genes' column with {named('annotation_gene_column')}"
        )
    if nameless:
        log.warning(
            f"{table.source}: {nameless:,} rows have terms but no gene in column {gene_at + 1}; "
            f"{named('annotation_gene_column')} names another."
        )


def _header(table: Table, finder: TermFinder, named: Sequence[str | None]) -> tuple[list[str], int]:
    """The titles, if a row above the first term has any, and the place of the row after them."""
    wanted = {name for name in named if name and not name.isdecimal()}
    first_term = table.find_row(lambda cells: finder.find("\t".join(cells)))
    header = table.find_row(
        lambda cells: (
            len(cells) > 1
            and not cells[0].startswith("##")
            and (wanted.intersection(cells) or titled(cells, [_TERM_TITLES, *GENE_TITLES]))
        )
    )
    if header is None or (first_term is not None and header >= first_term):
        return [], 0
    return table.titles(header), header + 1


def _citing_columns(table: Table, titles: list[str], start: int, finder: TermFinder) -> set[int]:
    """Columns whose terms are not the gene's, such as a definition or HPO's frequency."""
    citing = set(titled(titles, [r".*(definition|comment|withfrom|extension).*"]))
    for column in titled(titles, [_TERM_TITLES]):
        cells = sample(table, start, column)
        if cells and all(finder.find(cell) == [cell] for cell in cells):
            # Each row is one annotation.
            own = titled(titles, [_TERM_TITLES, r".*(go|hpo|ontology).*|bp|mf|cc"])
            return citing | set(range(len(titles))) - set(own)
    return citing


def _numbers_rows(titles: Sequence[str], names: Sequence[str]) -> bool:
    """Filtering leaves gaps in row numbers; beside a column for the genes they are no ids."""
    has_genes = len(titles) > 2 and bool(titled(titles, [*GENE_TITLES[:3], "v[12]"]))
    return counts_rows(names) or (has_genes and is_numeric(names))


def _gene_column(table: Table, titles: Sequence[str], start: int, finder: TermFinder) -> int:
    """The first, unless that holds row numbers, the terms, or less than one titled as genes."""
    column = int(bool(titles) and not titles[0] and _numbers_rows(titles, sample(table, start, 0)))
    cells = sample(table, start, column)
    holds_terms = 2 * sum(not finder.before_first(cell) for cell in cells) > len(cells)
    others = sorted(c for c in titled(titles, GENE_TITLES[:3]) if c >= column)
    if others and (holds_terms or column not in titled(titles, GENE_TITLES)):
        distinct = len(set(cells))
        if (
            holds_terms
            or distinct == 1
            or 3 * distinct <= len(set(sample(table, start, others[0])))
        ):
            return others[0]
    return column + holds_terms
