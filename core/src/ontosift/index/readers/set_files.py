"""Gene sets, from a file or from Python, as a collection for an index."""

import logging
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from ontosift.base import limits
from ontosift.base.errors import DataError, UsageError, named
from ontosift.files.cells import share
from ontosift.files.opening import StrPath, is_path
from ontosift.files.tables import Fits, Table, cell_text, is_table, open_table
from ontosift.index.contents import Collection
from ontosift.index.ontology import Term
from ontosift.index.options import SetsInput, Sources
from ontosift.index.readers.long_tables import SET_ID, GeneSet, SetOptions, gene_ids
from ontosift.index.readers.named_sets import NO_DESCRIPTION, NamedSets

log = logging.getLogger("ontosift")

_IN_MEMORY = "python"  # stands for the name of a file


def read_collection(given: SetsInput, sources: Sources) -> Collection:
    if is_table(given):
        with open_sets(given, sources, has_columns) as table:
            found = NamedSets(table, set_options(sources))
            return as_collection(given if is_path(given) else _IN_MEMORY, *found.read())
    if not isinstance(given, Mapping) or not all(map(_is_list, given.values())):
        raise UsageError(f"{named('sets')} takes files, DataFrames, or dicts of lists of genes")
    sets = (GeneSet(str(name), "", gene_ids([*map(cell_text, ids)])) for name, ids in given.items())
    return as_collection(_IN_MEMORY, "dict", sets)


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def has_columns(table: Table) -> bool:
    return max(map(len, table.first_rows)) > 1


def set_options(sources: Sources) -> SetOptions:
    columns = sources.annotation_gene_column, sources.annotation_term_column
    return SetOptions(sources.set_layout, *columns)


@contextmanager
def open_sets(given: SetsInput, sources: Sources, fits: Fits) -> Iterator[Table]:
    sheet = sources.annotation_sheet
    with open_table(given, fits, sheet, option="annotation_sheet", label=_IN_MEMORY) as table:
        table.lift_limits(limits.ANNOTATION_ROWS)
        yield table


def as_collection(path: StrPath, layout: str, found: Iterable[GeneSet]) -> Collection:
    sets = [each for each in found if each.name and each.genes]
    if not sets:
        raise DataError("no set has a gene", place=path)
    ids, titles, members = zip(*sets, strict=True)
    if sum(map(len, members)) > limits.ANNOTATION_ROWS:
        problem = f"the sets are over the limit of {limits.ANNOTATION_ROWS:,} members"
        raise DataError(problem, place=path)
    # Reactome has the name first and the id second.
    if share(SET_ID, titles) == 1 > share(SET_ID, ids) and len(set(titles)) == len(sets):
        ids, titles = titles, ids
    if len(set(re.findall(r"(?m)^R-(...)-", "\n".join(ids)))) > 1:
        raise DataError(f"{path} has Reactome's pathways of several species; keep the rows of one")
    collection = Collection(path, layout, [], {})
    for *texts, genes in zip(ids, titles, members, strict=True):
        id_, title = map(" ".join, map(str.split, texts))
        if id_ not in collection.members:
            collection.terms.append(Term(id_, id_ if NO_DESCRIPTION.fullmatch(title) else title))
        collection.members.setdefault(id_, []).extend(genes)
    if repeats := len(sets) - len(collection.terms):
        log.warning(f"{path}: {repeats:,} sets have the name of an earlier one, and joined it.")
    return collection
