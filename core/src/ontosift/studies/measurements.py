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
    """One value for each row of `grid`; NaN where the row, or the whole table, has none."""

    grid: Grid
    plan: Plan
    ids: np.ndarray
    lead: Floats  # adjusted p-values, or scores
    p: Floats  # raw where the table has them, and else adjusted
    lfc: Floats  # as log2
    effect: Floats  # whose sign is the direction
    mean: Floats
    tested: Mask
    clusters: list[int]
    rows_of: dict[str, np.ndarray]  # the tested rows of each cluster
    titles: dict[str, str]  # of the columns that were used, by role

    @property
    def has_direction(self) -> bool:
        return not np.isnan(self.effect).all()

    def of_rows(self, rows: np.ndarray, ids: list[str], signed: Floats) -> Measured:
        covariates = {"expression": self.mean[rows]} if "mean" in self.titles else {}
        lfc = self.lfc[rows] if "lfc" in self.titles else None
        return Measured(ids, signed + 0.0, lfc, covariates)


def apply_plan(grid: Grid, plan: Plan, inputs: StudyInputs) -> Measurements:
    columns, missing = plan.columns, np.full(len(grid), np.nan)
    titles = dict(zip(columns, map(grid.label, columns.values()), strict=True))

    def numbers(role: str, strict: bool = True) -> Floats:
        return grid.numbers(columns[role], strict=strict) if role in columns else missing

    padj, p = _p_values(grid, plan, missing)
    lead = numbers("score") if inputs.is_scored else padj
    tested = ~np.isnan(lead) & grid.is_filled(columns["gene"])
    if plan.layout.tested:
        title, value = plan.layout.tested
        for column in grid.titled(plain(title)):
            tested &= np.array(grid.cells(column)) == value
    folds = numbers("lfc", inputs.needs_folds)
    # Where they choose no gene they are only shown, so doubtful ones are left out unasked.
    if not (inputs.needs_folds or plan.is_declared or scales.fits(folds, plan.lfc_scale, p)):
        folds = missing
        del titles["lfc"]
    lfc = scales.as_log2(folds, plan.lfc_scale or "log2")
    effect, statistic = lfc if plan.layout.has_direction else missing, numbers("statistic", False)
    if "direction" in columns and not (lfc < 0).any():
        ways = scales.up_or_down(grid.cells(columns["direction"]))
        lfc = np.where(ways < 0, -lfc, lfc)
        effect = lfc if "lfc" in titles else ways
    elif np.isnan(lfc[tested]).any() and _gives_direction(statistic, lfc, plan):
        # scanpy's fold changes of scaled data are missing, or have the wrong sign.
        effect = np.where(np.isnan(lfc) | bool(plan.layout.statistic), statistic, lfc)
        titles["direction"] = titles["statistic"]
    else:
        titles.pop("direction", None)
    declared, key = list(map(plain, plan.layout.clusters)), plan.with_numbers(plan.probes)
    clusters = stacking.clusters_of_table(grid, inputs.cluster_column, declared, plan.unknown, key)
    if clusters:
        titles["cluster"] = ", ".join(map(grid.label, clusters))
    ids, mean = np.array(grid.cells(columns["gene"]), object), numbers("mean")
    rows_of = stacking.rows_by_cluster(grid, clusters, tested)
    return Measurements(
        grid, plan, ids, lead, p, lfc, effect, mean, tested, clusters, rows_of, titles
    )


def _p_values(grid: Grid, plan: Plan, missing: Floats) -> tuple[Floats, Floats]:
    """The adjusted ones, and those by which to rank."""
    found, strict = dict.fromkeys(["padj", "p"], missing), "score" not in plan.columns
    for role in filter(plan.columns.__contains__, found):
        found[role] = scales.p_values(grid, plan.columns[role], plan.words[role], strict=strict)
    padj, p = found.values()
    if plan.padj_is_complement:
        padj = 1 - padj
    if not np.nanmax(p, initial=0) > np.nanmin(p, initial=1):
        return padj, padj  # one value throughout says nothing
    # MSstats writes 0, and no raw p-value, for a protein that one condition lacks.
    padj = np.where((padj == 0) & np.isnan(p), np.nan, padj)
    return padj, np.where(np.isnan(p), padj, p)


def _gives_direction(statistic: Floats, lfc: Floats, plan: Plan) -> bool:
    """A likelihood ratio has no sign, and some tools' statistic has the other one."""
    if plan.layout.statistic:
        return "statistic" in plan.columns
    return bool((statistic < 0).any() and np.nansum(np.sign(lfc) * np.sign(statistic)) >= 0)
