"""What may refuse a plan. Each check gives the cause and its remedy, or nothing."""

import re

import numpy as np

from ontosift.base.arrays import Floats, Mask
from ontosift.base.errors import DataError, named
from ontosift.files.cells import plain
from ontosift.studies import scales, stacking
from ontosift.studies.measurements import Measurements
from ontosift.studies.options import StudyInputs
from ontosift.studies.titles import p_value_titles

_LEVELS = "f|lr|(lfc)?se|(?!.*(vs|over|diff)).*(mean|expr|cpm|pkm|tpm|count|var|sigma|disp|chi).*"


def check(table: Measurements, inputs: StudyInputs) -> None:
    checks = [_nothing_tested, _renamed_ids, _hidden_contrasts]
    if not inputs.is_scored:
        checks += [_swapped_p_values, _identification, _probability]
    if inputs.needs_folds or inputs.lfc_scale:
        checks += [_no_fold_changes, _other_scale, _unsigned_changes, _missing_changes]
    for each in checks:
        if problem := each(table, inputs):
            raise table.grid.error(problem)


def _nothing_tested(table: Measurements, inputs: StudyInputs) -> str:
    title = table.titles.get("score") or table.titles["padj"]
    return "" if table.tested.any() else f"no gene has a value in {title!r}"


def _renamed_ids(table: Measurements, inputs: StudyInputs) -> str:
    """R's rbind makes row names unique by adding 1, 2 and so on, which hides that they recur.

    In a numbered series of ids, as many are another with a 0 added as with any other digit.
    """
    there, last = set(table.ids), table.ids[-2000:]
    longer = [id_ for id_ in last if id_[-1:].isdecimal() and id_[:-1].rstrip(".") in there]
    renamed = [id_ for id_ in longer if id_[-1] != "0"]
    surplus = len(renamed) - 9 * (len(longer) - len(renamed))
    if inputs.gene_column is not None or surplus < max(10, len(set(last)) / 4):
        return ""
    return (
        f"many ids, such as {renamed[0]!r}, are others with a number added, as R does when it "
        "joins tables; save the genes as a column before joining"
    )


def _hidden_contrasts(table: Measurements, inputs: StudyInputs) -> str:
    if inputs.cluster_column is not None:
        return ""
    plan = table.plan
    is_selected = table.p is not None and not (table.p > 0.2).any()
    grid, genes = table.grid, plan.with_numbers(plan.columns["gene"])
    doubt = stacking.doubtful_column(grid, table.clusters, plan.unknown, genes, is_selected)
    probes = plan.with_numbers(plan.probes)
    signs = (stacking.regular_repeats(grid, rows, probes) for rows in table.rows_of.values())
    cause = doubt or next(filter(None, signs), "")
    return cause and stacking.several_contrasts(cause)


def _swapped_p_values(table: Measurements, inputs: StudyInputs) -> str:
    assert table.p is not None
    significant = table.lead < 0.05
    smaller = (table.lead < table.p / 2)[significant]
    if 2 * smaller.sum() <= len(smaller) or not (table.p[significant] > 0.05).any():
        return ""
    return (
        f"{table.titles['padj']!r} is smaller than {table.titles['p']!r}, which an adjusted "
        f"p-value is not; name the right column with {named('padj_column')}"
    )


def _identification(table: Measurements, inputs: StudyInputs) -> str:
    title = table.titles["padj"]
    if inputs.padj_column or not plain(title).endswith("qvalue") or (table.lead > 0.05).any():
        return ""
    sizes = _sizes(table, table.tested)
    if len(sizes) < 20 or np.quantile(sizes, 0.1) >= np.median(sizes) / 4:
        return ""
    return (
        f"{title!r} passes every row, even those that hardly change, as the q-value of an "
        f"identification does; name the p-values of the change with {named('padj_column')}"
    )


def _probability(table: Measurements, inputs: StudyInputs) -> str:
    title = table.titles["padj"]
    if inputs.padj_column is None or p_value_titles([title]):
        return ""
    low, high = _sizes(table, table.lead < 0.5), _sizes(table, table.lead > 0.95)
    if min(len(low), len(high)) < 10 or np.median(high) <= 2 * np.median(low):
        return ""
    return (
        f"{title!r} is near 1 where the genes change most, so it is no p-value; "
        f"give {named('padj_column')} a column of 1 minus it"
    )


def _sizes(table: Measurements, rows: Mask) -> Floats:
    return np.zeros(0) if table.lfc is None else np.abs(table.lfc[rows & np.isfinite(table.lfc)])


def _no_fold_changes(table: Measurements, inputs: StudyInputs) -> str:
    """Up and down are not pooled just because the title of the fold changes is unknown."""
    for option in ("lfc_cutoff", "lfc_scale"):
        if table.lfc is None and getattr(inputs, option):
            return f"{named(option)} needs fold changes; give {named('lfc_column')}"
    if table.has_direction or not table.plan.layout.has_direction:
        return ""
    grid = table.grid
    others = set(table.plan.unknown) - {*table.clusters, *grid.titled(_LEVELS)}
    found = [c for c in sorted(others) if _goes_both_ways(grid.numbers(c))]
    if not found:
        return ""
    return (
        f"no column of fold changes found; name one with {named('lfc_column')}, or give "
        f"{named('pool_directions')} ({grid.labels(found)} may give the direction)"
    )


def _goes_both_ways(values: Floats) -> bool:
    return bool((values < 0).any() or (((values > 0) & (values < 1)).any() and (values > 1).any()))


def _other_scale(table: Measurements, inputs: StudyInputs) -> str:
    plan = table.plan
    if table.lfc is None:
        return ""
    values, title = table.grid.numbers(plan.columns["lfc"]), table.titles["lfc"]
    if plan.lfc_scale == "ratio" and not scales.could_be_ratios(values):
        return (
            f"{title!r} has negative values that no ratio has; if they are log2 fold changes, "
            f"give {named('lfc_scale', 'log2')}"
        )
    if plan.is_declared or scales.fits(values, plan.lfc_scale, table.p):
        return ""
    return (
        f"{title!r} could hold ratios or logarithms; say which with "
        f"{named('lfc_scale', 'ratio')} or {named('lfc_scale', 'log2')}"
    )


def _unsigned_changes(table: Measurements, inputs: StudyInputs) -> str:
    """Genes that do not change fall on both sides of zero, unless the column holds only sizes."""
    if not table.has_direction or table.p is None or inputs.pool_directions:
        return ""
    title = table.titles.get("lfc", "")
    is_whole = (table.p > 0.5).any() and not table.plan.layout.lfc_scale
    is_size = is_whole or re.search(r"(?i)(?<![a-z])(abs|max)|^\|", title)
    if not is_size or (table.effect < 0).any() or "direction" in table.titles:
        return ""
    return (
        f"no gene goes down in {title!r}, so it may give only the size of a change; "
        f"give {named('pool_directions')}, or name signed changes with {named('lfc_column')}"
    )


def _missing_changes(table: Measurements, inputs: StudyInputs) -> str:
    if not inputs.needs_folds or not (inputs.lfc_cutoff or table.has_direction):
        return ""
    needed = table.lfc if table.lfc is not None and inputs.lfc_cutoff else table.effect
    lacking = np.isnan(needed[table.tested & (table.lead < inputs.padj_cutoff)])
    if 10 * lacking.sum() <= len(lacking):
        return ""
    return (
        f"{lacking.sum():,} of the {len(lacking):,} significant rows have no fold change; "
        f"give {named('pool_directions')}, and no {named('lfc_cutoff')}"
    )


def check_whole(table: Measurements, *, ranked: bool) -> None:
    if sign := sign_of_selection(table):
        whole = "a ranking needs every tested gene: give the whole table"
        remedy = whole if ranked else ask_for_background()
        raise DataError(f"{table.grid.source} holds only selected genes ({sign}); {remedy}")


def sign_of_selection(table: Measurements) -> str:
    """Among all tested genes, some hardly change. What shows that a table lacks them, if any."""
    tested = table.tested
    lfc = np.zeros(0) if table.lfc is None else table.lfc[tested & ~np.isnan(table.lfc)]
    if table.p is not None and not (table.p[tested] > 0.2).any():
        return f"no p-value is above {np.nanmax(table.p[tested], initial=0):.2g}"
    if len(np.unique(lfc[:2000])) >= (1 if table.plan.layout.drops_small_changes else 100):
        if (least := np.abs(lfc).min()) >= 0.095:
            return f"no log2 fold change is nearer to 0 than {least:.2g}"
        if table.has_direction and (lfc.min() > 0 or lfc.max() < 0):
            return "all change in one direction"
    return ""


def ask_for_background() -> str:
    return (
        f"give {named('background')}: a file of all genes that were measured, such as the row "
        "names of the count matrix once the genes with few reads are removed"
    )
