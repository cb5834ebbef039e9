"""A file of many lists, which is read as any named sets of genes are."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, tee

from ontosift.base import limits
from ontosift.base.errors import DataError, named
from ontosift.files.tables import Table
from ontosift.index.matching import GeneMatcher
from ontosift.index.readers.long_tables import SetOptions
from ontosift.index.readers.named_sets import BARE, GMT, LONG, NamedSets
from ontosift.studies import stacking
from ontosift.studies.gene_lists import GivenStudy, joined_name
from ontosift.studies.list_files import check_length, lists_in_rows, looks_like_ids, read_gene_lists
from ontosift.studies.options import StudyInputs
from ontosift.studies.sources import NamedInput, tables_of


def stream_lists(
    given: object, inputs: StudyInputs, matcher: GeneMatcher, notes: list[str]
) -> Iterator[GivenStudy]:
    """From a file or a DataFrame. A GMT streams. `notes` is told how it was read."""
    declared = inputs.list_layout, inputs.gene_column, inputs.cluster_column
    options = SetOptions(*declared, "list_layout", "gene_column", "cluster_column", matcher)
    studies: list[GivenStudy] = []  # of several sheets, whose notes must all come before them
    with tables_of(NamedInput("", given), inputs.sheet, _holds_lists, limits.LIST_SIZE) as tables:
        for sheet, table in tables.items():
            found = NamedSets(table, options)
            lists = _named_lists(table, found, inputs, matcher, notes)
            if not sheet:
                yield from (GivenStudy(name or "(none)", ids) for name, ids in lists)
            elif not inputs.list_layout and found.layouts in ([], [LONG]):  # it may be one list
                studies += read_gene_lists(table, inputs, matcher).studies(sheet, notes)
            else:
                studies += (GivenStudy(joined_name(sheet, name), ids) for name, ids in lists)
    yield from studies


def _holds_lists(table: Table) -> bool:
    """A sheet of remarks has sentences, one to a row."""
    return looks_like_ids(table) or any(len(cells) > 2 for _, cells in table.head)


def _named_lists(
    table: Table, found: NamedSets, inputs: StudyInputs, matcher: GeneMatcher, notes: list[str]
) -> Iterator[tuple[str, list[str]]]:
    if inputs.cluster_column == stacking.NO_CLUSTERS and not inputs.list_layout:
        lists = read_gene_lists(table, inputs, matcher)
    elif found.layout == LONG and (long := found.long_table).has_one_pair_a_row:
        # As a table of genes, it may also say which of them are of interest.
        lists = lists_in_rows(long.grid, long.gene_at, [long.set_at], {long.gene_at})
    else:
        yield from _streamed(table, found, inputs, notes)
        return
    _check_not_rankings(list(lists.ids.values()), table, inputs)
    notes += lists.notes
    yield from lists.ids.items()


def _streamed(
    table: Table, found: NamedSets, inputs: StudyInputs, notes: list[str]
) -> Iterator[tuple[str, list[str]]]:
    how, sets = found.read()
    notes += [f"{table.name} was read as a {how}."] * (how != "GMT")
    if found.layout in (GMT, BARE):
        table.lift_limits()
    else:
        sets, ahead = tee(sets)
        _check_not_rankings([genes for _, _, genes in ahead], table, inputs)
    for name, _, genes in sets:
        check_length(len(genes), table.source)
        yield name, genes


def _check_not_rankings(lists: Sequence[Sequence[str]], table: Table, inputs: StudyInputs) -> None:
    """By default, scanpy's table of names ranks every gene for each cluster."""
    are_alike = all(set(one) == set(other) for one, other in pairwise(lists))
    if inputs.top_genes is None and are_alike and len(set(map(tuple, lists))) > 1:
        raise DataError(
            "its lists all have the same genes in other orders, so they are rankings; "
            f"keep the first of each, as with {named('top_genes', 100)}",
            place=table.source,
        )
