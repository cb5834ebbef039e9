"""The scale of p-values and of fold changes: what the title says, if the values bear it out."""

import math
import re
from collections.abc import Sequence

import numpy as np

from ontosift.base.arrays import Floats
from ontosift.base.errors import DataError
from ontosift.base.naming import named
from ontosift.files.columns import plain
from ontosift.files.grid import Grid
from ontosift.studies.layouts import Scale

_BASES = {"log2": 2.0, "ln": math.e, "log10": 10.0}
_VERDICTS = {
    **dict.fromkeys(["up", "upregulated", "increased", "induced", "higher"], 1),
    **dict.fromkeys(["down", "dn", "downregulated", "decreased", "repressed", "lower"], -1),
    **dict.fromkeys(["true", "t", "yes", "y", "sig", "significant", "de", "deg", "pass"], 2),
    **dict.fromkeys(["false", "f", "no", "n", "ns", "not", "notsig", "nosig", "notde", "none"], 0),
    **dict.fromkeys(["notsignificant", "nonsignificant", "unchanged", "nochange", "stable"], 0),
    **dict.fromkeys(["", "na"], 0),
}


def agreement(one: Floats, other: Floats) -> float:
    """The share of pairs of rows that both columns put in the same order; chance gives a half."""
    known = np.isfinite(one) & np.isfinite(other)
    step = 1 + len(one) // 2000
    a, b = one[known][::step], other[known][::step]
    shifts = {len(a) * tenths // 10 for tenths in (1, 2, 3, 5)}
    signs = np.concatenate(
        [np.sign(a - np.roll(a, n)) * np.sign(b - np.roll(b, n)) for n in shifts]
    )
    return float((signs[signs != 0] > 0).mean()) if signs.any() else 1.0


def verdicts(cells: Sequence[str]) -> Floats | None:
    """If all cells are verdicts: 1 for up, -1 for down, 2 for yes, and 0 for no."""
    verdict_of = {}
    for cell in set(cells):
        if (verdict := _VERDICTS.get(plain(cell))) is None or (cell and not cell[0].isalpha()):
            return None
        verdict_of[cell] = verdict
    return np.fromiter(map(verdict_of.__getitem__, cells), float)


def _logarithm(words: str, default: Scale) -> Scale | None:
    said: dict[str, Scale] = {"log10": "log10", "log2": "log2", "ln": "ln", "negln": "ln"}
    found = re.search("log10|log2|^(?:neg)?ln|log|lfc|l2f", words)
    return found and said.get(found[0], default)


def p_values(
    grid: Grid, column: int, words: str, option: str | None, like: Floats | None = None
) -> Floats:
    """The column as plain p-values. `like` are others of the same test, which settle its scale."""
    values = grid.numbers(column, strict=True)
    scale = _logarithm(words, "log10")
    if like is not None and (values > 1).any() and agreement(-values, like) > 0.9:
        scale = scale or "log10"
    if scale and not ((values < 0).any() and (values > 0).any()):
        return np.power(_BASES[scale], -np.abs(values))
    if "%" in grid.label(column) and (values > 1).any():
        values = values / 100
    if (wrong := np.flatnonzero((values < 0) | (values > 1))).size:
        remedy = f"name the right column with {named(option)}" if option else "mend the header"
        raise DataError(
            f"{grid.place(wrong[0], column)} is no p-value; {remedy} or, for logarithms, put "
            "-log10 in the title"
        )
    return values


def fold_scale(
    values: Floats, title: str, declared: Scale | None, p: Floats, *, size_matters: bool
) -> Scale | None:
    """The scale of fold changes, or None if title and values leave it open."""
    said = declared or _logarithm(plain(title), "log2")
    if said is None and re.search("fold|fc|ratio", plain(title)):
        said = "ratio"
    logarithm = said if said and said != "ratio" else "log2"
    known = np.isfinite(values) & ~np.isnan(p)
    values, p = values[known], p[known]
    sizes, unchanged = np.abs(values), values[p > 0.5]
    if (values < 0).any():
        # Signed ratios, in which a halving is -2, never lie between -1 and 1.
        if ((sizes < 1) & (sizes > 0)).any() or (sizes == 0).mean() > 0.5:
            return logarithm
        if said != "ratio":
            is_whole = len(np.unique(unchanged)) >= 20 and np.median(np.abs(unchanged)) < 1.3
            return "ratio" if is_whole and sizes.min() < 1.02 else logarithm
        # Logarithms that were cut at 1 look the same, and only their size would be wrong.
        return None if size_matters and not len(unchanged) and sizes.min() < 1.1 else "ratio"
    # Ratios have their unchanged genes around 1, and their surest ones at both ends.
    around_one = is_around_one(unchanged)
    with np.errstate(divide="ignore"):
        two_ended = agreement(-np.abs(np.log(values)), p) > agreement(-values, p) + 0.1
    if said == logarithm:
        return None if around_one and two_ended else said
    if around_one:
        return "ratio"
    if len(unchanged) >= 5 and np.median(unchanged) < 0.5:
        return logarithm
    if not (values < 1).any():
        return said or logarithm
    significant = values[p <= 0.05]
    has_gap = ((significant > 0.9) & (significant < 1.1)).sum() <= 0.02 * len(significant)
    if said:
        return "ratio" if has_gap or two_ended else None
    if has_gap and two_ended:
        return "ratio"
    return None if has_gap or two_ended else logarithm


def is_around_one(values: Floats) -> bool:
    if len(values := values[np.isfinite(values)]) < 5 or (values < 0).any():
        return False
    low, middle, high = np.quantile(values, [0.25, 0.5, 0.75])
    return bool(low > 0.5 and high < 2 and 0.85 < middle < 1.15)


def as_log2(values: Floats, scale: Scale) -> Floats:
    if scale != "ratio":
        with np.errstate(over="ignore"):
            return values * math.log2(_BASES[scale])
    with np.errstate(divide="ignore"):
        return np.where(values < 0, -1, 1) * np.log2(np.abs(values))
