"""Tables and scores, as files or as Python objects: each sheet's contrasts, read by their plans."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from ontosift.base import limits
from ontosift.base.errors import UsageError, named
from ontosift.files.grid import Grid
from ontosift.files.tables import is_table, value_table
from ontosift.studies.checks import ask_for_background, check
from ontosift.studies.gene_grids import gene_grid, has_numbers, has_p_values
from ontosift.studies.gene_lists import ListGroup, capped
from ontosift.studies.list_files import read_gene_lists
from ontosift.studies.measurements import apply_plan
from ontosift.studies.options import TABLE_RULES
from ontosift.studies.plans import make_plans
from ontosift.studies.rankings import ranked_studies, within_scored
from ontosift.studies.sources import Context, named_sources, tables_of
from ontosift.studies.stacking import CLUSTER_TITLES, MODULE_TITLES, titled_clusters
from ontosift.studies.table_studies import table_studies
from ontosift.studies.titles import read_titles


def read_tables(context: Context) -> Iterator[ListGroup]:
    inputs = context.inputs
    option, limit = ("table", limits.TABLE_SIZE) if inputs.table else ("scores", limits.LIST_SIZE)
    fits = has_numbers if inputs.is_scored else has_p_values
    wanted = inputs.gene_column, inputs.cluster_column, inputs.padj_column, inputs.score_column
    for own_name, given in named_sources(inputs, option):
        if not is_table(given):
            yield from _contrasts(own_name, _score_grid(given, context), context)
            continue
        with tables_of(own_name, given, inputs.sheet, fits, limit) as tables:
            for name, table in tables.items():
                yield from _contrasts(name, gene_grid(table, *wanted, strict=True), context)


def _contrasts(name: str, grid: Grid, context: Context) -> Iterator[ListGroup]:
    inputs = context.inputs
    if not len(grid):
        raise grid.error("the table has a header and no rows" if grid.titles else "it is empty")
    is_ranking = context.ranked or inputs.is_scored
    if not is_ranking and _has_only_clusters(grid, context):
        yield _modules(name, grid, context)
        return
    for plan in make_plans(grid, inputs, context.matcher):
        table = apply_plan(grid, plan, inputs)
        check(table, inputs)
        groups = (ranked_studies if inputs.is_scored else table_studies)(name, table, context)
        yield from within_scored(groups, context, grid.source) if is_ranking else groups


def _has_only_clusters(grid: Grid, context: Context) -> bool:
    """Is it a table of genes and their clusters or modules, without p-values or fold changes?"""
    roles = {each.role for each in read_titles(grid.titles)}
    if roles & {"padj", "p", "lfc"} or any(map(context.inputs.has, TABLE_RULES)):
        return False
    return context.inputs.has("cluster_column") or bool(grid.titled(*CLUSTER_TITLES))


def _modules(name: str, grid: Grid, context: Context) -> ListGroup:
    """Modules divide up all genes that were analysed, while markers are a choice of them."""
    inputs, lists = context.inputs, read_gene_lists(name, grid, context)
    clusters = titled_clusters(grid, inputs.cluster_column, CLUSTER_TITLES)
    if context.background is None and set(clusters).isdisjoint(grid.titled(MODULE_TITLES)):
        raise grid.error(f"it holds only genes and clusters; {ask_for_background()}")
    everyone = list(dict.fromkeys(chain.from_iterable(each.ids for each in lists)))
    return ListGroup(list(capped(lists, inputs.top_genes)), context.background or everyone)


def _score_grid(scores: Any, context: Context) -> Grid:
    if context.inputs.table:
        kind = type(scores).__name__
        raise UsageError(f"{named('table')} takes paths or pandas DataFrames, not {kind}")
    if not hasattr(scores, "items"):
        raise UsageError(f"{named('scores')} takes a Series or a dict from each gene to its score")
    context.refuse_for_objects("sheet", "cluster_column")
    # A Series that was never given an index has row numbers there.
    above_ids = getattr(getattr(scores, "index", None), "name", "gene")
    name = getattr(scores, "name", None)
    titles = [above_ids, name if isinstance(name, str) and name else "score"]
    return Grid(value_table("the scores", [titles, *scores.items()]), 1, has_header=True)
