"""From what users give, as files or as Python objects, to groups of gene lists."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, groupby, islice
from typing import Any

from ontosift.base import limits
from ontosift.base.errors import DataError, NoGenesError, UsageError, listed, named
from ontosift.files.grid import Grid
from ontosift.files.tables import Table, cell_text, value_table
from ontosift.index.matching import GeneMatcher
from ontosift.studies import headers
from ontosift.studies.checks import check
from ontosift.studies.gene_columns import are_row_numbers
from ontosift.studies.gene_lists import (
    ALL,
    BackgroundIds,
    GivenStudy,
    ListGroup,
    Reading,
)
from ontosift.studies.list_files import looks_like_ids, read_gene_lists, read_measured_genes
from ontosift.studies.many_lists import stream_lists
from ontosift.studies.measurements import apply_plan
from ontosift.studies.options import Genes, StudyInputs, is_collection
from ontosift.studies.plans import make_plans
from ontosift.studies.rankings import ranked_studies, within_scored
from ontosift.studies.sources import NamedInput, is_frame, is_table, named_sources, tables_of
from ontosift.studies.table_studies import Context, ask_for_background, table_studies


def read_studies(
    inputs: StudyInputs, matcher: GeneMatcher, *, ranked: bool = False, ranker: str = ""
) -> Reading:
    """Read the inputs, except that `lists` are streamed. `ranker` ranks tables, cutoff or not."""
    background: BackgroundIds | None = None
    notes: list[str] = []
    if inputs.background is not None:
        background, notes = read_background(inputs.background, matcher)
    or_all = ALL if background is None else background
    if inputs.lists is not None:
        lists = _capped(_many_lists(inputs, matcher, notes), inputs.top_genes)
        lists = chain(list(islice(lists, 1)), lists)  # so that the notes are there
        return Reading([ListGroup(lists, or_all)], notes)
    context = Context(inputs, matcher, background, ranked, ranker, notes)
    chosen = list(_capped(_gene_lists(inputs, matcher, notes), inputs.top_genes))
    sources = named_sources(inputs, "table" if inputs.table else "scores")
    groups = [group for source in sources for group in _groups(source, context)]
    if inputs.genes:
        groups = [_with_list(groups, chosen) if groups else ListGroup(chosen, or_all)]
    # Neighbours with one background become one group.
    groups = [
        ListGroup([each for group in alike for each in group.lists], shared)
        for shared, alike in groupby(groups, lambda group: group.background)
    ]
    return Reading(groups, notes, context.tables, list(dict.fromkeys(context.ranked_by)))


def read_background(given: Genes, matcher: GeneMatcher) -> tuple[BackgroundIds, list[str]]:
    """The measured genes, and notes on how they were read."""
    if isinstance(given, str) and given == ALL:
        return ALL, []
    if not is_table(given):
        return _as_ids(given, "background", matcher), []
    with background_table(given) as table:
        return read_measured_genes(table, matcher)


@contextmanager
def background_table(given: Genes) -> Iterator[Table]:
    with tables_of(NamedInput("", given), None, looks_like_ids, limits.LIST_SIZE) as tables:
        if len(tables) == 1:
            yield tables[""]
            return
    raise DataError(
        f"the sheets {listed(tables)} could each be the background; keep one", place=given
    )


def _groups(source: NamedInput, context: Context) -> Iterator[ListGroup]:
    """Those of each sheet and each contrast side by side, of a table or of scores."""
    inputs = context.inputs
    if not is_table(source.value):
        yield from _contrasts(source.name, _score_grid(source.value, inputs), context)
        return
    fits = headers.has_numbers if inputs.is_scored else headers.has_p_values
    limit = limits.TABLE_SIZE if inputs.table else limits.LIST_SIZE
    needs_numbers = context.ranked or inputs.is_scored or inputs.has_table_rules
    with tables_of(source, inputs.sheet, fits, limit) as tables:
        for name, table in tables.items():
            if not needs_numbers and headers.has_only_clusters(table, inputs):
                yield _modules(name, table, context)
            else:
                yield from _contrasts(name, headers.number_grid(table), context)


def _contrasts(name: str, grid: Grid, context: Context) -> Iterator[ListGroup]:
    inputs = context.inputs
    for plan in make_plans(grid, inputs, context.matcher):
        table = apply_plan(grid, plan, inputs)
        check(table, inputs)
        groups = (ranked_studies if inputs.is_scored else table_studies)(name, table, context)
        is_ranking = context.ranked or inputs.is_scored
        yield from within_scored(groups, context, grid.source) if is_ranking else groups


def _modules(name: str, table: Table, context: Context) -> ListGroup:
    """Modules divide up all genes that were analysed, while markers are a choice of them."""
    inputs, background = context.inputs, context.background
    read = read_gene_lists(table, inputs, context.matcher)
    if background is None and not read.are_modules:
        raise DataError(f"{table.source} holds only genes and clusters; {ask_for_background()}")
    lists = list(read.studies(name, context.notes))
    everyone = list(dict.fromkeys(id_ for each in lists for id_ in each.ids))
    return ListGroup(list(_capped(lists, inputs.top_genes)), background or everyone)


def _score_grid(scores: Any, inputs: StudyInputs) -> Grid:
    if inputs.table:
        kind = type(scores).__name__
        raise UsageError(f"{named('table')} takes paths or pandas DataFrames, not {kind}")
    if not hasattr(scores, "items"):
        raise UsageError(f"{named('scores')} takes a Series or a dict from each gene to its score")
    _refuse_for_objects(inputs, "sheet", "cluster_column")
    # A Series that was never given an index has row numbers there.
    above_ids = getattr(getattr(scores, "index", None), "name", "gene")
    name = getattr(scores, "name", None)
    titles = [str(above_ids or ""), name if isinstance(name, str) else "score"]
    return Grid(value_table("the scores", [titles, *scores.items()]), titles, 1, strict=False)


def _refuse_for_objects(inputs: StudyInputs, *options: str) -> None:
    is_paired = inputs.genes and inputs.scores
    if not is_paired and (given := [option for option in options if inputs.has(option)]):
        raise UsageError(f"{named(given[0])} is for files and DataFrames; leave it out")


def _gene_lists(
    inputs: StudyInputs, matcher: GeneMatcher, notes: list[str]
) -> Iterator[GivenStudy]:
    sources = named_sources(inputs, "genes")
    for source in sources:
        if not is_table(source.value):
            _refuse_for_objects(inputs, "sheet", "gene_column", "cluster_column")
            yield GivenStudy(source.name, _as_ids(source.value, "genes", matcher))
            continue
        with tables_of(source, inputs.sheet, looks_like_ids, limits.LIST_SIZE) as tables:
            for name, table in tables.items():
                try:
                    yield from read_gene_lists(table, inputs, matcher).studies(name, notes)
                except NoGenesError:
                    # Among several contrasts, one without a gene is a result.
                    if len(sources) == len(tables) == 1:
                        raise NoGenesError(source.value) from None
                    yield GivenStudy(name, [])


def _many_lists(
    inputs: StudyInputs, matcher: GeneMatcher, notes: list[str]
) -> Iterator[GivenStudy]:
    given: Any = inputs.lists
    if is_table(given):
        return stream_lists(given, inputs, matcher, notes)
    _refuse_for_objects(inputs, "sheet", "gene_column", "cluster_column", "list_layout")
    if not is_collection(given):
        raise UsageError(f"{named('lists')} takes a path, or a dict from names to lists of genes")
    pairs = given.items() if hasattr(given, "items") else enumerate(given, 1)
    return (GivenStudy(str(name), _as_ids(ids, "lists", matcher)) for name, ids in pairs)


def _capped(lists: Iterable[GivenStudy], most: int | None) -> Iterator[GivenStudy]:
    """Without numbers to go by, a list's first genes are its best."""
    for each in lists:
        yield each if most is None else replace(each, ids=list(dict.fromkeys(each.ids))[:most])


def _with_list(ranked: Sequence[ListGroup], lists: Sequence[GivenStudy]) -> ListGroup:
    """A ranking that also has a list of chosen genes."""
    rankings = [each for group in ranked for each in group.lists]
    if len(rankings) != 1 or len(lists) != 1:
        raise UsageError(f"{named('genes')} with {named('scores')} takes one list and one ranking")
    name = rankings[0].name if lists[0].name == "study" else lists[0].name
    both = replace(rankings[0], name=name, ids=lists[0].ids, has_list=True)
    return ListGroup([both], ranked[0].background)


def _as_ids(given: Any, option: str, matcher: GeneMatcher) -> list[str]:
    if not is_collection(given) or is_frame(given):
        raise UsageError(f"{named(option)} takes sequences of gene ids, not {given!r:.40}")
    values = list(given)
    if values and is_collection(values[0]):
        raise UsageError(f"{named(option)} has a list where a gene id should be: {values[0]!r:.40}")
    ids = [text for id_ in values if (text := id_ if type(id_) is str else cell_text(id_))]
    # The index of a DataFrame that was never given one.
    is_index = hasattr(given, "get_loc") and given.name is None and given.dtype.kind == "i"
    if is_index and are_row_numbers(ids, matcher, is_titled=False):
        raise DataError(
            f"{named(option)} holds a DataFrame's row numbers; give its column of genes"
        )
    return ids
