"""Annotation without fixed columns: any table of a gene and its term ids, and GMT gene sets."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence

from ontosift.base.naming import named
from ontosift.files.columns import GENE_TITLES, counts_rows, sample, titled
from ontosift.files.gmt import gmt_rows
from ontosift.files.opening import StrPath
from ontosift.files.tables import Table, cell_at, column_number
from ontosift.index.annotations import Annotation, Annotations
from ontosift.index.ontology import Term

log = logging.getLogger("ontosift")

SETS_NAMESPACE = "sets"

_TERM_TITLES = r"gos?|go(term|id|acc|anno).*|geneontology.*|term(s|ids?)?|hpo(term)?ids?|v[12]"
_SET_ID = re.compile(r"[A-Za-z][A-Za-z-]*[:_]?\d{3,}")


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


def is_gmt(opening: Sequence[str], finder: TermFinder, has_ontology: bool) -> bool:
    """A GMT has a line for each set, and term ids, if any, only in its first two cells."""
    rows = [line.rstrip("\t ").split("\t") for line in opening if "\t" in line and line[0] != "#"]
    if not any(len(cells) > 2 for cells in rows) or any(
        finder.find("\t".join(c[2:])) for c in rows
    ):
        return False
    if 10 * len({cells[0] for cells in rows}) < 9 * len(rows):
        return False
    if any(re.fullmatch(r"[\d.]+[eE]-\d+", cell) for cells in rows for cell in cells[2:12]):
        return False  # the e-values of a search that found no terms
    members = [cell for cells in rows for cell in cells[2:]]
    ragged = len(set(map(len, rows))) > 2 and 10 * sum(" " in m for m in members) < len(members)
    described = [cell_at(cells, 1) for cells in rows]
    if all(not cell or "://" in cell or cell.lower() == "na" for cell in described):
        return True
    if any(map(finder.find, described)):
        one_each = all(finder.find(cell) == [cell] for cell in described)
        return one_each and len(set(described)) == len(rows) and ragged
    return not has_ontology or ragged or all(finder.find(cells[0]) for cells in rows)


def gene_set_rows(
    lines: Iterable[str], into: Annotations, finder: TermFinder | None, path: StrPath
) -> Iterator[Annotation]:
    """A set that is named for a term of the ontology annotates it; any other set is flat."""
    flat = []
    for name, description, members in gmt_rows(lines, path):
        # Enrichr may give each gene a weight, as in TP53,1.0.
        genes = [g for each in members if (g := re.sub(r",\d\.\d+$", "", each).strip())]
        name, description = " ".join(name.split()), " ".join(description.split())
        if terms := finder and (finder.find(name) or finder.find(description)):
            yield from ((gene, terms[0], "", "") for gene in genes)
        elif name:
            flat.append((name, description, genes))
    # Reactome has the name first and the id second.
    swapped = (
        all(_SET_ID.fullmatch(description) for _, description, _ in flat)
        and len({description for _, description, _ in flat}) == len(flat)
        and not all(_SET_ID.fullmatch(name) for name, _, _ in flat)
    )
    for name, description, genes in flat:
        id_, title = (description, name) if swapped else (name, description)
        if "://" in title or title.lower() in ("", "na", "-"):
            title = id_
        into.sets.setdefault(id_, Term(id_, title, SETS_NAMESPACE))
        yield from ((gene, id_, "", "") for gene in genes)
    if not swapped and (repeats := len(flat) - len({name for name, _, _ in flat})):
        log.warning(f"{path}: {repeats:,} sets have the name of an earlier one, and joined it.")


def term_table_rows(
    table: Table,
    into: Annotations,
    finder: TermFinder,
    gene_column: str | None,
    term_column: str | None,
) -> Iterator[Annotation]:
    """The gene is in the first column, and its terms are the ids in any other cell."""
    titles, start = _header(table, finder, [gene_column, term_column])
    gene_at = _gene_column(table, titles, start, finder)
    if gene_column is not None:
        gene_at = column_number(table, titles, gene_column, "annotation_gene_column")
    only = None
    if term_column is not None:
        only = column_number(table, titles, term_column, "annotation_term_column")
    # A term's definition may cite other terms.
    skipped = {gene_at, *titled(titles, [r".*(definition|comment|withfrom|extension).*"])}
    bare_at, evidence_at, qualifier_at = (
        next(iter(titled(titles, [pattern])), None)
        for pattern in ("goid", r"(go(term)?)?(evidence(code)?|linkagetype)", "qualifiers?")
    )
    nameless = 0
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
        if terms or " " not in gene:
            into.add_gene(gene)
        evidence = "" if evidence_at is None else cell_at(cells, evidence_at)
        qualifier = "" if qualifier_at is None else cell_at(cells, qualifier_at)
        for term in terms:
            yield gene, term, evidence, qualifier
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


def _gene_column(table: Table, titles: Sequence[str], start: int, finder: TermFinder) -> int:
    """The first, unless that holds row numbers, or the terms as in clusterProfiler's TERM2GENE."""
    column = int(bool(titles) and not titles[0] and counts_rows(sample(table, start, 0)))
    cells = sample(table, start, column)
    return column + (2 * sum(not finder.before_first(cell) for cell in cells) > len(cells))
