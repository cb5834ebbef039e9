"""Applying a plan: a table's genes with their numbers, for one contrast."""

from typing import NamedTuple

import numpy as np

from ontosift.base.arrays import Floats, Mask
from ontosift.files.cells import plain
from ontosift.files.grid import Grid
from ontosift.studies import scales, stacking
from ontosift.studies.gene_lists import Measured
from ontosift.studies.options import StudyInputs
from ontosift.studies.plans import Plan


class Measurements(NamedTuple):
    """One value for each row of `grid`; NaN where it is missing."""

    grid: Grid
    plan: Plan
    ids: list[str]
    lead: Floats  # adjusted p-values, or scores
    p: Floats | None  # raw where the table has them, and else adjusted
    lfc: Floats | None  # as log2
    effect: Floats  # whose sign is the direction; NaN if nothing gives one
    mean: Floats | None
    tested: Mask
    clusters: list[int]
    rows_of: dict[str, np.ndarray]  # the tested rows of each cluster
    titles: dict[str, str]  # of the columns that were used, by role

    @property
    def has_direction(self) -> bool:
        return not np.isnan(self.effect).all()

    def of_rows(self, rows: np.ndarray, ids: list[str], signed: Floats) -> Measured:
        covariates = {} if self.mean is None else {"expression": self.mean[rows]}
        return Measured(ids, signed + 0.0, None if self.lfc is None else self.lfc[rows], covariates)


def apply_plan(grid: Grid, plan: Plan, inputs: StudyInputs) -> Measurements:
    columns = plan.columns
    ids = grid.cells(columns["gene"])
    lead, p = _lead_and_p(grid, plan)
    tested = ~np.isnan(lead) & grid.is_filled(columns["gene"])
    if plan.layout.tested:
        title, value = plan.layout.tested
        for column in grid.titled(plain(title)):
            tested &= np.array(grid.cells(column)) == value
    lfc = _fold_changes(grid, plan, p, needed=inputs.needs_folds)
    effect, source = _effect(grid, plan, lfc, tested)
    key = plan.with_numbers(plan.probes)
    option, declared = inputs.cluster_column, list(map(plain, plan.layout.clusters))
    clusters = stacking.clusters_of_table(grid, option, declared, plan.unknown, key)
    titles = {role: grid.label(column) for role, column in columns.items() if role != "direction"}
    if lfc is None:
        titles.pop("lfc", None)
    if source:
        titles["direction"] = grid.label(columns[source])
    if clusters:
        titles["cluster"] = ", ".join(map(grid.label, clusters))
    return Measurements(
        grid=grid,
        plan=plan,
        ids=ids,
        lead=lead,
        p=p,
        lfc=effect if source == "direction" and lfc is not None else lfc,
        effect=np.full(len(ids), np.nan) if effect is None else effect,
        mean=grid.numbers(columns["mean"], strict=True) if "mean" in columns else None,
        tested=tested,
        clusters=clusters,
        rows_of=stacking.rows_by_cluster(grid, clusters, tested),
        titles=titles,
    )


def _lead_and_p(grid: Grid, plan: Plan) -> tuple[Floats, Floats | None]:
    columns = plan.columns
    found = {
        role: scales.p_values(grid, columns[role], plan.words[role], strict="score" not in columns)
        for role in ("padj", "p")
        if role in columns
    }
    if plan.padj_is_complement:
        found["padj"] = 1 - found["padj"]
    if "score" in columns:
        return grid.numbers(columns["score"], strict=True), found.get("p", found.get("padj"))
    padj, p = found["padj"], found.get("p", found["padj"])
    if not np.nanmax(p, initial=0) > np.nanmin(p, initial=1):
        return padj, padj  # one value throughout says nothing
    # MSstats writes 0, and no raw p-value, for a protein that one condition lacks.
    padj = np.where((padj == 0) & np.isnan(p), np.nan, padj)
    return padj, np.where(np.isnan(p), padj, p)


def _fold_changes(grid: Grid, plan: Plan, p: Floats | None, *, needed: bool) -> Floats | None:
    """Where they choose no gene they are only shown, so doubtful ones are left out unasked."""
    if "lfc" not in plan.columns:
        return None
    values = grid.numbers(plan.columns["lfc"], strict=needed)
    if needed or plan.is_declared or scales.fits(values, plan.lfc_scale, p):
        return scales.as_log2(values, plan.lfc_scale or "log2")
    return None


def _effect(grid: Grid, plan: Plan, lfc: Floats | None, tested: Mask) -> tuple[Floats | None, str]:
    """What gives each row's direction, and its role unless that is the fold change alone."""
    columns = plan.columns
    if "direction" in columns and (lfc is None or not (lfc < 0).any()):
        ways = scales.up_or_down(grid.cells(columns["direction"]))
        return ways if lfc is None else np.where(ways < 0, -lfc, lfc), "direction"
    if "statistic" in columns and (lfc is None or np.isnan(lfc[tested]).any()):
        values = grid.numbers(columns["statistic"])
        if plan.layout.statistic:
            # scanpy's fold changes of scaled data are missing, or have the wrong sign.
            return values, "statistic"
        signs = np.zeros(0) if lfc is None else np.sign(lfc) * np.sign(values)
        # A likelihood ratio has no sign, and some tools' statistic has the other one.
        if (values < 0).any() and (signs < 0).sum() <= (signs > 0).sum():
            return values if lfc is None else np.where(np.isnan(lfc), values, lfc), "statistic"
    return lfc if plan.layout.has_direction else None, ""
