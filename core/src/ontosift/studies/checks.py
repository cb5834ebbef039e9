"""What may refuse a plan. Each check gives the cause and its remedy, or nothing."""

import re
from collections import Counter

import numpy as np

from ontosift.base.arrays import Floats, Mask
from ontosift.base.errors import DataError, named
from ontosift.files.cells import plain
from ontosift.studies import scales, stacking
from ontosift.studies.measurements import Measurements
from ontosift.studies.options import StudyInputs
from ontosift.studies.titles import p_value_titles

_LEVELS = "f|lr|(lfc)?se|(?!.*(vs|over|diff)).*(mean|expr|cpm|pkm|tpm|count|var|sigma|disp|chi).*"
_SIZE = re.compile(r"(?i)(?<![a-z])(abs|max)|^\|")


def check(table: Measurements, inputs: StudyInputs) -> None:
    if not table.tested.any():
        title = table.titles.get("score") or table.titles["padj"]
        raise table.grid.error(f"no gene has a value in {title!r}")
    for option in filter(inputs.has, ["lfc_cutoff", "lfc_scale"]):
        if "lfc" not in table.titles:
            raise table.grid.error(
                f"{named(option)} needs fold changes; give {named('lfc_column')}"
            )
    has_folds = bool(inputs.needs_folds or inputs.lfc_scale)
    # With whether each applies: an option that the user gave settles what it would ask.
    checks = {
        _renamed_ids: inputs.gene_column is None,
        _hidden_contrasts: inputs.cluster_column is None,
        _swapped_p_values: not inputs.is_scored,
        _identification: not (inputs.is_scored or inputs.padj_column),
        _probability: inputs.padj_column is not None,
        _no_fold_changes: has_folds and not table.has_direction,
        _other_scale: has_folds and "lfc" in table.titles,
        _unsigned_changes: has_folds and table.has_direction and not inputs.pool_directions,
    }
    for each in filter(checks.get, checks):
        if problem := each(table):
            raise table.grid.error(problem)
    if inputs.needs_folds and (problem := _missing_changes(table, inputs)):
        raise table.grid.error(problem)


def _renamed_ids(table: Measurements) -> str:
    """R's rbind makes row names unique by adding 1, 2 and so on, which hides that they recur.

    In a numbered series of ids, as many are another with a 0 added as with any other digit.
    """
    there, last = set(table.ids), table.ids[-2000:]
    longer = [id_ for id_ in last if id_[-1:].isdecimal() and id_[:-1].rstrip(".") in there]
    zeros = Counter(id_[-1] for id_ in longer)["0"]
    if len(longer) - 10 * zeros < max(10, len(set(last)) / 4):
        return ""
    return (
        f"many ids, such as {longer[0]!r}, are others with a number added, as R does when it "
        "joins tables; save the genes as a column before joining"
    )


def _hidden_contrasts(table: Measurements) -> str:
    grid, plan = table.grid, table.plan
    genes, probes = plan.with_numbers(plan.columns["gene"]), plan.with_numbers(plan.probes)
    is_selected = _are_all_small(table.p)
    doubt = stacking.doubtful_column(grid, table.clusters, plan.unknown, genes, is_selected)
    signs = (stacking.regular_repeats(grid, rows, probes) for rows in table.rows_of.values())
    cause = doubt or next(filter(None, signs), "")
    return cause and stacking.several_contrasts(cause)


def _are_all_small(p: Floats) -> bool:
    return bool(np.fmax.reduce(p) <= 0.2)


def _swapped_p_values(table: Measurements) -> str:
    significant = table.lead < 0.05
    smaller = (table.lead < table.p / 2)[significant]
    if 2 * smaller.sum() <= len(smaller) or not (table.p[significant] > 0.05).any():
        return ""
    return (
        f"{table.titles['padj']!r} is smaller than {table.titles['p']!r}, which an adjusted "
        f"p-value is not; name the right column with {named('padj_column')}"
    )


def _identification(table: Measurements) -> str:
    title, sizes = table.titles["padj"], _sizes(table, table.tested)
    if not plain(title).endswith("qvalue") or (table.lead > 0.05).any() or len(sizes) < 20:
        return ""
    if np.quantile(sizes, 0.1) >= np.median(sizes) / 4:
        return ""
    return (
        f"{title!r} passes every row, even those that hardly change, as the q-value of an "
        f"identification does; name the p-values of the change with {named('padj_column')}"
    )


def _probability(table: Measurements) -> str:
    title = table.titles["padj"]
    low, high = _sizes(table, table.lead < 0.5), _sizes(table, table.lead > 0.95)
    if p_value_titles([title]) or min(len(low), len(high)) < 10:
        return ""
    if np.median(high) <= 2 * np.median(low):
        return ""
    return (
        f"{title!r} is near 1 where the genes change most, so it is no p-value; "
        f"give {named('padj_column')} a column of 1 minus it"
    )


def _sizes(table: Measurements, rows: Mask) -> Floats:
    return np.abs(table.lfc[rows & np.isfinite(table.lfc)])


def _no_fold_changes(table: Measurements) -> str:
    """Up and down are not pooled just because the title of the fold changes is unknown."""
    grid = table.grid
    others = set(table.plan.unknown) - {*table.clusters, *grid.titled(_LEVELS)}
    found = [column for column in sorted(others) if _goes_both_ways(grid.numbers(column))]
    if not (found and table.plan.layout.has_direction):
        return ""
    return (
        f"no column of fold changes found; name one with {named('lfc_column')}, or give "
        f"{named('pool_directions')} ({grid.labels(found)} may give the direction)"
    )


def _goes_both_ways(values: Floats) -> bool:
    return bool((values < 0).any() or (((values > 0) & (values < 1)).any() and (values > 1).any()))


def _other_scale(table: Measurements) -> str:
    plan, title = table.plan, table.titles["lfc"]
    values = table.grid.numbers(plan.columns["lfc"])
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


def _unsigned_changes(table: Measurements) -> str:
    """Genes that do not change fall on both sides of zero, unless the column holds only sizes."""
    if (table.effect < 0).any() or "direction" in table.titles:
        return ""
    title, is_whole = table.titles["lfc"], (table.p > 0.5).any()
    if not ((is_whole and not table.plan.layout.lfc_scale) or _SIZE.search(title)):
        return ""
    return (
        f"no gene goes down in {title!r}, so it may give only the size of a change; "
        f"give {named('pool_directions')}, or name signed changes with {named('lfc_column')}"
    )


def _missing_changes(table: Measurements, inputs: StudyInputs) -> str:
    needed = table.lfc if inputs.lfc_cutoff else table.effect
    lacking = np.isnan(needed[table.tested & (table.lead < inputs.padj_cutoff)])
    if 10 * lacking.sum() <= len(lacking) or not (inputs.lfc_cutoff or table.has_direction):
        return ""
    return (
        f"{lacking.sum():,} of the {len(lacking):,} significant rows have no fold change; "
        f"give {named('pool_directions')}, and no {named('lfc_cutoff')}"
    )


def check_whole(table: Measurements, remedy: str = "") -> None:
    """A ranking has no remedy, since a gene without a row has no rank."""
    if sign := sign_of_selection(table):
        remedy = remedy or "a ranking needs every tested gene: give the whole table"
        raise DataError(f"{table.grid.source} holds only selected genes ({sign}); {remedy}")


def sign_of_selection(table: Measurements) -> str:
    """Among all tested genes, some hardly change. What shows that a table lacks them, if any."""
    p, lfc = table.p[table.tested], table.lfc[table.tested & ~np.isnan(table.lfc)]
    if _are_all_small(p):
        return f"no p-value is above {np.nanmax(p):.2g}"
    if len(set(lfc[:2000].tolist())) >= (1 if table.plan.layout.drops_small_changes else 100):
        if (least := np.abs(lfc).min()) >= 0.095:
            return f"no log2 fold change is nearer to 0 than {least:.2g}"
        if table.has_direction and np.ptp(np.sign(lfc)) == 0:
            return "all change in one direction"
    return ""


def ask_for_background() -> str:
    return (
        f"give {named('background')}: a file of all genes that were measured, such as the row "
        "names of the count matrix once the genes with few reads are removed"
    )
