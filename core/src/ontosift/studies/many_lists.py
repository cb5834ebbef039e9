"""A file of many lists, which is read as any named sets of genes are."""

from collections.abc import Iterator, Sequence
from itertools import starmap

from ontosift.base import limits
from ontosift.base.errors import DataError, named
from ontosift.files.tables import Table
from ontosift.index.readers.long_tables import SetOptions
from ontosift.index.readers.named_sets import BARE, GMT, LONG, NamedSets
from ontosift.studies.gene_grids import check_length, list_grid, looks_like_ids
from ontosift.studies.gene_lists import GivenStudy, joined_name
from ontosift.studies.list_files import lists_in_rows, read_gene_lists
from ontosift.studies.sources import Context, tables_of
from ontosift.studies.stacking import NO_CLUSTERS


def stream_lists(given: object, context: Context) -> Iterator[GivenStudy]:
    """From a file or a DataFrame. A GMT streams."""
    with tables_of("", given, context.inputs.sheet, _holds_lists, limits.LIST_SIZE) as tables:
        if "" in tables:
            yield from _lists("", tables[""], context)
        else:  # the notes of all sheets must come before their lists
            yield from [each for item in tables.items() for each in _lists(*item, context)]


def _holds_lists(table: Table) -> bool:
    """A sheet of remarks has sentences, one to a row."""
    return looks_like_ids(table) or max(map(len, table.first_rows)) > 2


def _lists(sheet: str, table: Table, context: Context) -> Iterator[GivenStudy]:
    inputs, notes = context.inputs, context.notes
    declared = inputs.list_layout, inputs.gene_column, inputs.cluster_column
    options = SetOptions(*declared, "list_layout", "gene_column", "cluster_column", context.matcher)
    found = NamedSets(table, options)
    may_be_one = inputs.cluster_column == NO_CLUSTERS or (sheet and found.layouts in ([], [LONG]))
    if may_be_one and not inputs.list_layout:
        yield from read_gene_lists(sheet or "(none)", list_grid(table, inputs), context)
        return
    sets: Iterator[tuple[str, list[str]]]
    if found.layout == LONG and (long := found.long_table).has_one_pair_a_row:
        # As a table of genes, it may also say which of them are of interest.
        lists, told = lists_in_rows(long, long.gene_at, [long.set_at], {long.gene_at})
        notes.append(f"{table.name}: genes from {long.label(long.gene_at)!r}{told}.")
        sets = iter(lists.items())
    else:
        how, described = found.read()
        if how != "GMT":
            notes.append(f"{table.name} was read as a {how}.")
        sets = starmap(lambda name, _, genes: (name, genes), described)
    if found.layout in (GMT, BARE):
        table.lift_limits()
    elif inputs.top_genes is None:
        sets = iter(_unless_rankings(list(sets), table))
    for name, genes in sets:
        check_length(len(genes), table.source)
        yield GivenStudy(joined_name(sheet, name) or "(none)", genes)


def _unless_rankings(
    sets: Sequence[tuple[str, list[str]]], table: Table
) -> Sequence[tuple[str, list[str]]]:
    """By default, scanpy's table of names ranks every gene for each cluster."""
    orders = {tuple(genes) for _, genes in sets}
    if len(orders) > 1 == len(set(map(frozenset, orders))):
        raise DataError(
            "its lists all have the same genes in other orders, so they are rankings; "
            f"keep the first of each, as with {named('top_genes', 100)}",
            place=table.source,
        )
    return sets
