"""From what users give, as files or as Python objects, to groups of gene lists.

The readers of tables and of many lists are imported only if there is one.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, islice
from typing import Any

from ontosift.base import limits
from ontosift.base.errors import DataError, NoGenesError, UsageError, named
from ontosift.files.tables import cell_text, is_table, open_table
from ontosift.index.gene_columns import are_row_numbers
from ontosift.index.matching import GeneMatcher
from ontosift.studies.gene_grids import list_grid, looks_like_ids
from ontosift.studies.gene_lists import ALL, BackgroundIds, GivenStudy, ListGroup, Reading, capped
from ontosift.studies.list_files import read_gene_lists, read_measured_genes
from ontosift.studies.options import Genes, StudyInputs, is_collection
from ontosift.studies.sources import Context, named_sources, tables_of


def read_studies(
    inputs: StudyInputs, matcher: GeneMatcher, *, ranked: bool = False, ranker: str = ""
) -> Reading:
    """Read the inputs, except that `lists` are streamed. `ranker` ranks tables, cutoff or not."""
    or_all, notes = read_background(inputs.background, matcher)
    background = None if inputs.background is None else or_all
    context = Context(inputs, matcher, background, ranked, ranker, notes, [], [])
    if inputs.lists is not None:
        lists = capped(_many_lists(inputs.lists, context), inputs.top_genes)
        lists = chain(list(islice(lists, 1)), lists)  # so that the notes are there
        return Reading([ListGroup(lists, or_all)], notes)
    chosen = list(capped(_gene_lists(context), inputs.top_genes))
    if not (inputs.table or inputs.scores):
        return Reading([ListGroup(chosen, or_all)], notes)
    from ontosift.studies.table_files import read_tables

    groups = list(read_tables(context))
    if inputs.genes:
        groups = [_with_list(groups, chosen)]
    # Neighbours with one background become one group.
    groups = [
        ListGroup(_lists_of(alike), shared)
        for shared, alike in groupby(groups, lambda group: group.background)
    ]
    return Reading(groups, notes, context.tables, list(dict.fromkeys(context.ranked_by)))


def is_all(background: object) -> bool:
    return background is None or (isinstance(background, str) and background == ALL)


def read_background(given: Genes | None, matcher: GeneMatcher) -> tuple[BackgroundIds, list[str]]:
    """The measured genes, and notes on how they were read."""
    if is_all(given):
        return ALL, []
    if not is_table(given):
        return _as_ids(given, "background", matcher), []
    with open_table(given, looks_like_ids, size_limit=limits.LIST_SIZE) as table:
        return read_measured_genes(table, matcher)


def _gene_lists(context: Context) -> Iterator[GivenStudy]:
    inputs = context.inputs
    sources = named_sources(inputs, "genes")
    for own_name, given in sources:
        if not is_table(given):
            context.refuse_for_objects("sheet", "gene_column", "cluster_column")
            yield GivenStudy(own_name, _as_ids(given, "genes", context.matcher))
            continue
        with tables_of(own_name, given, inputs.sheet, looks_like_ids, limits.LIST_SIZE) as tables:
            for name, table in tables.items():
                try:
                    yield from read_gene_lists(name, list_grid(table, inputs), context)
                except NoGenesError:
                    # Among several contrasts, one without a gene is a result.
                    if len(sources) == len(tables) == 1:
                        raise NoGenesError(given) from None
                    yield GivenStudy(name, [])


def _many_lists(given: Any, context: Context) -> Iterator[GivenStudy]:
    from ontosift.studies.many_lists import stream_lists

    if is_table(given):
        return stream_lists(given, context)
    context.refuse_for_objects("sheet", "gene_column", "cluster_column", "list_layout")
    if not is_collection(given):
        raise UsageError(f"{named('lists')} takes a path, or a dict from names to lists of genes")
    pairs = given.items() if hasattr(given, "items") else enumerate(given, 1)
    return (GivenStudy(str(name), _as_ids(ids, "lists", context.matcher)) for name, ids in pairs)


def _lists_of(groups: Iterable[ListGroup]) -> list[GivenStudy]:
    return list(chain.from_iterable(group.lists for group in groups))


def _with_list(ranked: Sequence[ListGroup], lists: Sequence[GivenStudy]) -> ListGroup:
    """A ranking that also has a list of chosen genes."""
    rankings = _lists_of(ranked)
    if (len(rankings), len(lists)) != (1, 1):
        raise UsageError(f"{named('genes')} with {named('scores')} takes one list and one ranking")
    name = rankings[0].name if lists[0].name == "study" else lists[0].name
    both = rankings[0]._replace(name=name, ids=lists[0].ids, has_list=True)
    return ListGroup([both], ranked[0].background)


def _as_ids(given: Any, option: str, matcher: GeneMatcher) -> list[str]:
    if not is_collection(given) or is_table(given):
        raise UsageError(f"{named(option)} takes sequences of gene ids, not {given!r:.40}")
    values = list(given)
    if any(map(is_collection, values[:1])):
        raise UsageError(f"{named(option)} has a list where a gene id should be: {values[0]!r:.40}")
    ids = [text for id_ in values if (text := id_ if type(id_) is str else cell_text(id_))]
    # The index of a DataFrame that was never given one.
    is_index = hasattr(given, "get_loc") and given.name is None and given.dtype.kind == "i"
    if is_index and are_row_numbers(ids, matcher, is_titled=False):
        problem = f"{named(option)} holds a DataFrame's row numbers; give its column of genes"
        raise DataError(problem)
    return ids
