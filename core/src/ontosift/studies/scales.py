"""The scale of p-values and of fold changes: what the title says, if the values bear it out."""

import math
import re
from collections.abc import Sequence

import numpy as np

from ontosift.base.arrays import Floats, Mask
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
    signs = np.concatenate([np.sign(a - np.roll(a, n)) * np.sign(b - np.roll(b, n)) for n in shifts])
    return float((signs[signs != 0] > 0).mean()) if signs.any() else 1.0


def verdicts(cells: Sequence[str]) -> Floats | None:
    """If all cells are verdicts: 1 for up, -1 for down, 2 for yes, and 0 for no."""
    verdict_of = {}
    for cell in set(cells):
        if (verdict := _VERDICTS.get(plain(cell))) is None or not cell[:1].isalpha() == bool(cell):
            return None
        verdict_of[cell] = verdict
    return np.fromiter(map(verdict_of.__getitem__, cells), float)


def _logarithm(words: str, default: Scale) -> Scale | None:
    if found := re.search("log10|lg10|log2|^(?:neg)?ln|log|lg|lfc|l2f", words):
        said: dict[str, Scale] = {"log10": "log10", "log2": "log2", "ln": "ln", "negln": "ln"}
        return said.get(found[0], default)
    return None


def p_values(grid: Grid, column: int, words: str, option: str, like: Floats | None = None) -> Floats:
    """The column as plain p-values. `like` are others of the same test, which settle its scale."""
    values = grid.numbers(column, option)
    scale = _logarithm(words, "log10")
    if like is not None and (values > 1).any() and agreement(-values, like) > 0.9:
        scale = scale or "log10"
    if scale and not ((values < 0).any() and (values > 0).any()):
        return np.power(_BASES[scale], -np.abs(values))
    if "%" in grid.label(column) and (values > 1).any():
        values = values / 100
    if (wrong := np.flatnonzero((values < 0) | (values > 1))).size:
        raise DataError(
            f"{grid.place(wrong[0], column)} is no p-value; name the right column with "
            f"{named(option)} or, for logarithms, put -log10 in the title"
        )
    return values


def fold_scale(
    values: Floats, title: str, declared: Scale | None, p: Floats, size_matters: bool
) -> Scale | None:
    """The scale of fold changes, or None if title and values leave it open."""
    said = declared or _logarithm(plain(re.sub(r"(?<=[a-z]{3})log", "", title)), "log2")
    if said is None and re.search("fold|fc|ratio", plain(title)):
        said = "ratio"
    logarithm: Scale = said if said and said != "ratio" else "log2"
    known = np.isfinite(values) & ~np.isnan(p)
    values, p = values[known], p[known]
    if not len(values):
        return said or "log2"
    sizes, unchanged = np.abs(values), values[p > 0.5]
    if (values < 0).any():
        # Signed ratios, in which a halving is -2, never lie between -1 and 1.
        if ((sizes < 1) & (sizes > 0)).any():
            return logarithm
        if len(unchanged) >= 20 and np.median(np.abs(unchanged)) < 1.3 and np.ptp(sizes) > 0:
            return "ratio"
        if said == "ratio" and size_matters and not len(unchanged) and sizes.min() < 1.1:
            return None  # logarithms that were cut at 1 look the same
        return said or logarithm
    if len(unchanged) >= 5 and np.median(unchanged) < 0.5:
        return logarithm
    # A ratio's unchanged genes lie around 1, and its changed ones away from it.
    if looks_like_ratio(unchanged):
        return "ratio"
    if said == logarithm or not (values < 1).any():
        return said or logarithm
    if _near_one(values[p <= 0.05]).mean(where=True) <= 0.02 if (p <= 0.05).any() else True:
        return said or (None if (values > 1).any() else logarithm)
    return "ratio" if len(unchanged) and said else (None if said else logarithm)


def _near_one(values: Floats) -> Mask:
    return (values > 0.9) & (values < 1.1)


def looks_like_ratio(unchanged: Floats) -> bool:
    if len(unchanged) < 5 or (unchanged < 0).any():
        return False
    low, middle, high = np.quantile(unchanged, [0.25, 0.5, 0.75])
    return bool(0.5 < low < 1 < high < 2 and 0.85 < middle < 1.15)


def as_log2(values: Floats, scale: Scale) -> Floats:
    if scale != "ratio":
        with np.errstate(over="ignore"):
            return values * math.log2(_BASES[scale])
    with np.errstate(divide="ignore"):
        return np.where(values < 0, -1, 1) * np.log2(np.abs(values))
