"""Enrichment from Python: the same engine and table as the command line, as a DataFrame."""

from __future__ import annotations

import io
import json
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Literal

from ontosift.enrichment.run import Enrichment
from ontosift.files.opening import StrPath, as_paths
from ontosift.index.id_mapping import with_id_maps
from ontosift.index.model import Index
from ontosift.index.storage import load_index
from ontosift.results.columns import parse_results
from ontosift.scoring.choice import MethodChoice, choose_methods
from ontosift.scoring.settings import DEFAULT_PADJ_CUTOFF, Correction, Settings, Statistic
from ontosift.studies.inputs import Genes, ScoreOrder, StudyInputs

if TYPE_CHECKING:
    import pandas as pd


def enrich(
    index: Index | StrPath,
    genes: Genes | None = None,
    *,
    lists: StrPath | Mapping[str, Iterable[str]] | None = None,
    scores: StrPath | Mapping[str, float] | pd.Series[float] | None = None,
    score_order: ScoreOrder | None = None,
    background: Genes | None = None,
    name: str | None = None,
    table: StrPath | pd.DataFrame | None = None,
    sheet: str | None = None,
    gene_column: str | None = None,
    score_column: str | None = None,
    padj_column: str | None = None,
    lfc_column: str | None = None,
    cluster_column: str | None = None,
    padj_cutoff: float = DEFAULT_PADJ_CUTOFF,
    lfc_cutoff: float = 0.0,
    pool_directions: bool = False,
    id_map: StrPath | Sequence[StrPath] = (),
    subset: StrPath | None = None,
    method: MethodChoice = None,
    namespace: str | Sequence[str] = (),
    min_size: int = Settings.min_size,
    max_size: int | None = None,
    keep_unannotated: bool = False,
    statistic: Statistic | None = None,
    correction: Correction | None = None,
    permutations: int = Settings.permutations,
    alpha: float = Settings.alpha,
    seed: int = Settings.seed,
    top: int | Literal["all"] = Settings.top,
    brief: bool = False,
    threads: int = 1,
) -> pd.DataFrame:
    """Find the terms that explain `genes`, each of `lists`, a `table`, or a ranking by `scores`.

    The keywords are the options of `ontosift enrich`. Genes are a path or the ids themselves;
    `table` may be a DataFrame, and `scores` a Series.
    `background` is required with lists: the genes that were measured, or `"all"`. `method` takes
    names (`"elim,weight:ratio=log"`) or objects (`get_method("elim")(cutoff=0.05)`).
    The run record is the result's `attrs["run"]`.
    """
    inputs = StudyInputs(
        genes=genes,
        lists=lists,
        scores=scores,
        score_order=score_order,
        background=background,
        name=name,
        table=table,
        sheet=sheet,
        gene_column=gene_column,
        score_column=score_column,
        padj_column=padj_column,
        lfc_column=lfc_column,
        cluster_column=cluster_column,
        padj_cutoff=padj_cutoff,
        lfc_cutoff=lfc_cutoff,
        pool_directions=pool_directions,
        subset=subset,
    )
    settings = Settings(
        namespaces=tuple(namespace.split(",") if isinstance(namespace, str) else namespace),
        min_size=min_size,
        max_size=max_size,
        keep_unannotated=keep_unannotated,
        statistic=inputs.statistic(statistic),
        correction=correction,
        permutations=permutations,
        alpha=alpha,
        seed=seed,
        top=top,
        subset=None if subset is None else os.fspath(subset),
    )
    methods = choose_methods(method, settings)
    files = inputs.files()
    if not isinstance(index, Index):
        files["index"], index = index, load_index(index)
    index = with_id_maps(index, as_paths(id_map))
    rows, record = io.BytesIO(), io.BytesIO()
    run = Enrichment(index, methods, settings, brief=brief, threads=threads, inputs=files)
    run.write(inputs.groups(), rows, record)
    rows.seek(0)
    frame = parse_results(rows)
    frame.attrs["run"] = _SharedRecord(json.loads(record.getvalue()))
    return frame


class _SharedRecord(dict[str, object]):
    """pandas deep-copies `attrs` at every step, which would be slow with thousands of lists."""

    def __deepcopy__(self, memo: object) -> _SharedRecord:
        return self
