"""From a table of differential expression to studies: up and down, in each cluster."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from ontosift.base.arrays import Floats, Mask
from ontosift.base.errors import UsageError, named
from ontosift.index.matching import GeneMatcher
from ontosift.studies.checks import ask_for_background, check_whole, sign_of_selection
from ontosift.studies.gene_lists import (
    ALL,
    SIGNS,
    BackgroundIds,
    Direction,
    GivenStudy,
    ListGroup,
    TableReading,
    joined_name,
)
from ontosift.studies.measurements import Measurements
from ontosift.studies.sources import Context
from ontosift.studies.stacking import several_contrasts

_SCALES = {"ln": "natural logarithms", "log10": "log10", "ratio": "ratios"}
_ROLES = {
    "gene": "genes",
    "padj": "adjusted p",
    "score": "scores",
    "lfc": "fold changes",
    "direction": "directions",
    "cluster": "clusters",
    "ranks": "ranks",
}


def table_studies(name: str, table: Measurements, context: Context) -> Iterator[ListGroup]:
    """The tested genes are the background, unless one is given. A ranking has only its own."""
    inputs = context.inputs
    _check_background(table, context)
    can_be_ranked = not (context.ranked or inputs.top_genes or sign_of_selection(table))
    chosen = table.tested & (table.lead < inputs.padj_cutoff)
    if inputs.lfc_cutoff:
        chosen &= np.abs(table.lfc) >= inputs.lfc_cutoff
    strength = -np.log10(np.maximum(table.p, np.finfo(np.float64).smallest_subnormal))
    signs, both_ways = np.sign(np.nan_to_num(table.effect)), 0
    sides: dict[Direction, Mask] = {"": table.tested}
    if signs.any() and not inputs.pool_directions:
        # Markers are often only those that go up.
        sides = {way: signs == sign for way, sign in SIGNS.items() if sign in signs}
        strength *= signs
        for rows in table.rows_of.values():
            losers, count = _weaker_sides(table, rows[chosen[rows]], strength, context)
            chosen[losers], strength[losers], both_ways = False, 0.0, both_ways + count
    for cluster, background in _backgrounds(table, context).items():
        rows = table.rows_of[cluster]
        ids, lists = table.ids[rows].tolist(), []
        for way, side in sides.items():
            picked = table.ids[
                _best(table, rows[(chosen & side)[rows]], strength, inputs.top_genes)
            ]
            measured = table.of_rows(rows, ids, SIGNS.get(way, 1) * strength[rows])
            label = joined_name(name, table.plan.name, cluster, way)
            study = GivenStudy(label, picked.tolist(), measured, way, can_be_ranked=can_be_ranked)
            lists.append(study)
        yield ListGroup(lists, background)
    described = describe(name, table, context, "" in sides, int(chosen.sum()))
    context.notes.extend(_count_notes(described, both_ways))


def _check_background(table: Measurements, context: Context) -> None:
    if context.ranked or context.ranker:
        check_whole(table)
    elif context.background is None:
        check_whole(table, ask_for_background())
    if context.ranker and not context.ranked and context.background == ALL:
        raise UsageError(
            f"{context.ranker} ranks every tested gene of a table, whether the index has it or "
            f"not; leave out {named('background', ALL)}"
        )


def _backgrounds(table: Measurements, context: Context) -> Mapping[str, BackgroundIds]:
    """Each cluster's. Where each was tested apart, each has its own tested genes."""
    if context.background is not None:
        return dict.fromkeys(table.rows_of, context.background)
    own = {name: list(dict.fromkeys(table.ids[rows])) for name, rows in table.rows_of.items()}
    everyone = list(dict.fromkeys(table.ids[table.tested]))
    are_apart = len(everyone) < 0.9 * sum(map(len, own.values()))
    return own if are_apart or context.ranked else dict.fromkeys(own, everyone)


def _count_notes(read: TableReading, both_ways: int) -> Iterator[str]:
    rule = f"adjusted p < {read.padj_cutoff:g}"
    if read.lfc_cutoff:
        rule += f" and |log2 fold change| >= {read.lfc_cutoff:g}"
    yield f"  {read.tested:,} of {read.rows:,} rows were tested; {read.selected:,} have {rule}."
    if both_ways:
        yield f"  {both_ways:,} genes have such rows both ways; the surest row decided."
    if read.top_genes:
        yield f"  Each study keeps its best {read.top_genes:,} genes."


def _weaker_sides(
    table: Measurements, rows: np.ndarray, strength: Floats, context: Context
) -> tuple[np.ndarray, int]:
    """Of the genes with significant rows both ways: the rows that lose, and the genes' number.

    The smallest p-value wins, and then the largest change. In a tie, both sides lose.
    """
    genes = gene_keys(table.ids[rows].tolist(), context.matcher)
    ways = np.sign(strength[rows])
    both = np.intersect1d(genes[ways > 0], genes[ways < 0])
    is_many = len(both) >= max(10, 0.25 * len(set(genes.tolist())))
    has_probes = table.plan.probes != table.plan.columns["gene"]
    if is_many and context.inputs.cluster_column is None and not has_probes:
        cause = several_contrasts(f"{len(both):,} genes go both up and down")
        raise table.grid.error(cause)
    torn = np.isin(genes, both) & (ways != 0)
    rows, ways, genes = rows[torn], ways[torn], genes[torn]
    sureness = np.abs(np.column_stack([strength[rows], table.effect[rows]]))
    ranks = 1 + np.unique(sureness, axis=0, return_inverse=True)[1].ravel()
    return rows[np.sign(farthest(ways * ranks, genes)) != ways], len(both)


def farthest(scores: Floats, genes: np.ndarray) -> Floats:
    """A gene with several scores has the one farthest from zero, or 0 if two are as far."""
    _, gene = np.unique(genes, return_inverse=True)
    high, low = np.zeros((2, len(scores)))
    np.maximum.at(high, gene, scores)
    np.minimum.at(low, gene, scores)
    each: Floats = np.where(high > -low, high, np.where(high < -low, low, 0.0))[gene]
    return each


def gene_keys(ids: Sequence[str], matcher: GeneMatcher) -> np.ndarray:
    """A number for each id, which the ids of one gene share."""
    genes = matcher.match(ids).genes.astype(np.int64)
    unknown: dict[str, int] = {}
    for place in np.flatnonzero(genes < 0).tolist():
        genes[place] = unknown.setdefault(ids[place], -1 - len(unknown))
    return genes


def _best(table: Measurements, rows: np.ndarray, strength: Floats, count: int | None) -> np.ndarray:
    """The rows of the `count` surest ids. Markers' p-values are often 0: then the larger change."""
    if count is None:
        return rows
    ordered = rows[np.lexsort((-np.abs(table.effect[rows]), -np.abs(strength[rows])))]
    firsts = np.unique(table.ids[ordered], return_index=True)[1]
    return np.sort(ordered[np.sort(firsts)[:count]])


def describe(
    name: str, table: Measurements, context: Context, pooled: bool, selected: int
) -> TableReading:
    """Tell which columns were read and, of a `table`, record it."""
    title, inputs = table.titles.get, context.inputs
    context.notes.append(_columns_note(table, context.ranked and not inputs.is_scored))
    described = TableReading(
        gene_column=table.titles["gene"],
        padj_column=title("padj"),
        p_column=title("p"),
        lfc_column=title("lfc"),
        cluster_column=title("cluster"),
        padj_cutoff=inputs.padj_cutoff,
        lfc_cutoff=inputs.lfc_cutoff,
        pool_directions=pooled,
        background="tested genes" if context.background is None else "given",
        rows=len(table.ids),
        tested=sum(map(len, table.rows_of.values())),
        selected=selected,
        name=joined_name(name, table.plan.name),
        layout=table.plan.layout.name or None,
        lfc_scale=title("lfc") and (table.plan.lfc_scale or "log2"),
        score_column=title("score"),
        mean_column=title("mean"),
        top_genes=inputs.top_genes,
    )
    if inputs.table:
        context.tables.append(described)
    return described


def _columns_note(table: Measurements, p_ranks: bool) -> str:
    titles = table.titles
    if p_ranks:
        titles = titles | {"ranks": titles.get("p", titles["padj"])}
    parts = {
        role: f"{words} from {titles[role]!r}" for role, words in _ROLES.items() if role in titles
    }
    if "lfc" in parts and table.plan.lfc_scale in _SCALES:
        parts["lfc"] += f" as {_SCALES[table.plan.lfc_scale]}"
    if table.plan.padj_is_complement:
        parts["padj"] += " as 1 minus it"
    layout = f" ({table.plan.layout.name})" if table.plan.layout.name else ""
    return f"{table.grid.name}{layout}: {', '.join(parts.values())}."
