"""From scores to rankings: one in the order asked for, or both ways if they are signed."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress

import numpy as np

from ontosift.base.arrays import Floats
from ontosift.base.errors import DataError, UsageError, named
from ontosift.studies.checks import check_whole
from ontosift.studies.gene_lists import ALL, SIGNS, Direction, GivenStudy, ListGroup, joined_name
from ontosift.studies.measurements import Measurements
from ontosift.studies.options import StudyInputs
from ontosift.studies.sources import Context
from ontosift.studies.table_studies import describe, farthest, gene_keys
from ontosift.studies.titles import p_value_titles

_ORDERS = {1: "highest first", -1: "lowest first", 0: "from both ends"}


def ranked_studies(name: str, table: Measurements, context: Context) -> Iterator[ListGroup]:
    inputs, background = context.inputs, context.background
    check_whole(table)
    signs, told = _signs(table, inputs)
    is_signed = len(signs) > 1
    describe(name, table, context, not is_signed, 0)
    context.notes.extend(told)
    scores, order = table.lead, _ORDERS[signs.get("", 0)]
    if inputs.pool_directions:
        scores, order = np.abs(scores), "farthest from zero first"
    context.ranked_by.append(f"{table.titles['score']!r}, {order}")
    for cluster, rows in table.rows_of.items():
        ids, values, lists = table.ids[rows].tolist(), _finite(scores[rows]), []
        if is_signed:
            values = farthest(values, gene_keys(ids, context.matcher))
        for way, sign in signs.items():
            label = joined_name(name, table.plan.name, cluster, way)
            measured = table.of_rows(rows, ids, sign * values)
            lists.append(GivenStudy(label, [], measured, way, has_list=False))
        yield ListGroup(lists, ALL if background is None else background)


def _signs(table: Measurements, inputs: StudyInputs) -> tuple[dict[Direction, int], list[str]]:
    """What each ranking's scores are multiplied by, so that the highest comes first; and why."""
    scores, title = table.lead, table.titles["score"]
    is_signed = bool((scores > 0).any() and (scores < 0).any())
    if inputs.pool_directions:
        if inputs.score_order or not is_signed:
            pooling = named("pool_directions")
            raise UsageError(f"{pooling} needs signed scores, and no {named('score_order')}")
        return {"": 1}, ["The scores farthest from zero come first."]
    if inputs.score_order:
        return {"": 1 if inputs.score_order == "high" else -1}, []
    if is_signed and not inputs.genes:
        return SIGNS, ["The scores are signed, so both directions are tested."]
    cause = ""
    if not is_signed and (meanings := p_value_titles([title])):
        if "log" in meanings[0].words and not (scores < 0).any():
            return {"": 1}, [f"The scores are titled {title!r}, so high scores come first."]
        if not (scores > 1).any():
            return {"": -1}, [f"The scores are titled {title!r}, so low scores come first."]
        cause = f"{title!r} has values above 1, so it holds no p-values; "
    raise UsageError(
        f"{cause}say which scores come first: {named('score_order', 'low')} (p-values) or high",
        place=table.grid.source,
    )


def _finite(scores: Floats) -> Floats:
    """The logarithm of a p-value of 0 is infinite: it ranks just beyond the others."""
    beyond = 1.01 * np.abs(scores[np.isfinite(scores)]).max(initial=0) + 1
    return np.clip(scores, -beyond, beyond)


def within_scored(
    groups: Iterable[ListGroup], context: Context, source: str
) -> Iterator[ListGroup]:
    """A gene without a score has no rank, so a background can only narrow a ranking."""
    varies = False
    for group in list(groups):  # so that the table's own notes come first
        first, *_ = group.lists
        assert first.measured
        varies |= bool(np.ptp(first.measured.signed) > 0)
        scored = list(dict.fromkeys(first.measured.ids))
        if not isinstance(group.background, str):
            scored = _within(scored, group.background, context)
        yield ListGroup(group.lists, scored)
    if not varies:
        raise DataError(
            f"every gene has the same score, so the ranking is all ties; "
            f"name a column that orders the genes with {named('score_column')}",
            place=source,
        )


def _within(scored: list[str], background: Sequence[str], context: Context) -> list[str]:
    genes, measured = np.split(gene_keys([*scored, *background], context.matcher), [len(scored)])
    kept = list(compress(scored, np.isin(genes, measured)))
    if not kept:
        raise DataError("no gene of the background has a score; do both use the same kind of id?")
    unscored, outside = len(np.setdiff1d(measured, genes)), len(scored) - len(kept)
    if unscored or outside:
        context.notes.append(
            f"Left out of the ranking: {unscored:,} background genes without a score, "
            f"and {outside:,} scored ids outside the background."
        )
    return kept
