"""From a table of differential expression to studies: up and down, in each cluster."""

from collections.abc import Sequence

import numpy as np

from ontosift.base.arrays import Floats, Mask
from ontosift.base.errors import DataError, UsageError
from ontosift.base.naming import named
from ontosift.studies.expression import Expression
from ontosift.studies.gene_lists import (
    BackgroundIds,
    GeneList,
    ListGroup,
    Measured,
    Reading,
    TableReading,
)
from ontosift.studies.inputs import study_name
from ontosift.studies.options import StudyInputs

_SIGNS = {"up": 1, "down": -1}


def table_studies(
    table: Expression, inputs: StudyInputs, background: BackgroundIds, *, ranked: bool
) -> Reading:
    """The tested genes are the background, unless one is given. A ranking has only its own."""
    source, given = table.source, inputs.background is not None
    ids = np.array(table.genes.ids, object)
    tested = ~np.isnan(table.padj) & (ids != "")
    if not tested.any():
        raise DataError(f"{source}: no gene has a value in {table.labels['padj']!r}")
    if table.lfc is None and inputs.lfc_cutoff:
        raise UsageError(
            f"{source}: {named('lfc_cutoff')} needs fold changes; give {named('lfc_column')}"
        )
    if (not given or ranked) and (sign := _sign_of_filtering(table, tested)):
        mend = (
            f"{named('statistic', 'ks')} needs every tested gene"
            if ranked
            else f"give {named('background')}: a file of all genes that were measured, "
            "or the word 'all'"
        )
        raise DataError(f"{source} holds only selected genes ({sign}); {mend}")

    chosen = tested & (table.padj < inputs.padj_cutoff)
    directions: dict[str, Mask] = {"": chosen}
    if table.lfc is not None:
        if inputs.lfc_cutoff:
            chosen &= np.abs(table.lfc) >= inputs.lfc_cutoff
        if not inputs.pool_directions:
            sides = {name: sign * table.lfc > 0 for name, sign in _SIGNS.items()}
            # Markers are often only those that go up.
            directions = {name: chosen & side for name, side in sides.items() if side.any()}
            directions = directions or {"": chosen}
    scores = {name: _scores(table, name) for name in directions} if ranked else {}

    rows_of: dict[str, list[int]] = {}
    for row in np.flatnonzero(tested).tolist():
        rows_of.setdefault(table.clusters[row] if table.clusters else "", []).append(row)
    everyone = list(dict.fromkeys(ids[tested]))
    # Where each cluster was tested apart, each has its own tested genes.
    apart = len(rows_of) > 1 and len(everyone) < 0.9 * len(
        {(cluster, id_) for cluster, rows in rows_of.items() for id_ in ids[rows]}
    )
    groups = []
    for cluster, members in rows_of.items():
        rows = np.array(members)
        measured_ids = ids[rows].tolist()
        lists = [
            GeneList(
                ".".join(filter(None, [study_name(inputs), cluster, direction])),
                ids[rows[in_study[rows]]].tolist(),
                best_scores(ids[rows].tolist(), scores[direction][rows].tolist())
                if scores
                else None,
                Measured(
                    measured_ids,
                    0.0 - _scores(table, direction)[rows],
                    None if table.lfc is None else table.lfc[rows],
                    {} if table.mean is None else {"expression": table.mean[rows]},
                ),
                direction,  # type: ignore[arg-type]
            )
            for direction, in_study in directions.items()
        ]
        own = list(dict.fromkeys(ids[rows])) if apart or ranked else everyone
        groups.append(ListGroup(lists, background if given else own))
    if not ranked and (given or not apart):
        groups = [
            ListGroup([each for group in groups for each in group.lists], groups[0].background)
        ]

    described = TableReading(
        gene_column=table.genes.chosen,
        padj_column=table.labels["padj"] or "",
        p_column=table.labels["p"],
        lfc_column=table.labels["lfc"],
        cluster_column=table.labels["cluster"],
        padj_cutoff=inputs.padj_cutoff,
        lfc_cutoff=inputs.lfc_cutoff,
        pool_directions="" in directions,
        background="given" if given else "tested genes",
        rows=len(ids),
        tested=int(tested.sum()),
        selected=int(chosen.sum()),
    )
    return Reading(groups, _notes(described, ranked), described)


def best_scores(ids: Sequence[str], scores: Sequence[float]) -> dict[str, float]:
    """Each id's lowest score. An id with none is left out."""
    best: dict[str, float] = {}
    for id_, score in zip(ids, scores, strict=True):
        if id_ and score <= best.get(id_, np.inf):
            best[id_] = score
    return best


def _scores(table: Expression, direction: str) -> Floats:
    """Signed log p, so that the surest changes in this direction come first."""
    p = table.padj if table.p is None else np.where(np.isnan(table.p), table.padj, table.p)
    log_p: Floats = np.log10(np.maximum(p, np.finfo(np.float64).smallest_subnormal))
    if not direction or table.lfc is None:
        return log_p
    signed: Floats = log_p * np.sign(np.nan_to_num(table.lfc)) * _SIGNS[direction]
    return signed + 0.0  # -0.0 would seed the methods differently


def _sign_of_filtering(table: Expression, tested: Mask) -> str:
    """Among all tested genes, some hardly change. Why this table seems to lack them, if it does."""
    p = table.padj if table.p is None else np.fmin(table.p, table.padj)
    if (largest := p[tested].max()) <= 0.2:
        return f"no p-value is above {largest:.2g}"
    if table.lfc is not None:
        folds = np.unique(table.lfc[tested & ~np.isnan(table.lfc)])
        if len(folds) >= (1 if table.from_seurat else 100):
            if (least := np.abs(folds).min()) >= 0.095:
                return f"no log2 fold change is nearer to 0 than {least:.2g}"
            if folds[0] > 0 or folds[-1] < 0:
                return "all change in one direction"
    return ""


def _notes(table: TableReading, ranked: bool) -> list[str]:
    roles = {
        "genes": table.gene_column,
        "adjusted p": table.padj_column,
        "fold changes": table.lfc_column,
        "clusters": table.cluster_column,
        "ranks": (table.p_column or table.padj_column) if ranked else None,
    }
    taken = ", ".join(f"{role} from {title!r}" for role, title in roles.items() if title)
    rule = f"adjusted p < {table.padj_cutoff:g}"
    if table.lfc_cutoff:
        rule += f" and |log2 fold change| >= {table.lfc_cutoff:g}"
    return [
        f"Table: {taken}.",
        f"  {table.tested:,} of {table.rows:,} rows were tested; {table.selected:,} have {rule}.",
    ]
