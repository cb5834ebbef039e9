"""The scales of p-values and fold changes, as their titles give them, and verdicts in words."""

import math
import re
from collections.abc import Sequence

import numpy as np

from ontosift.base.arrays import Floats
from ontosift.base.errors import named
from ontosift.files.cells import plain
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


def verdicts(cells: Sequence[str]) -> Floats | None:
    """If all cells are verdicts: 1 for up, -1 for down, 2 for yes, and 0 for no."""
    verdict_of = {}
    for cell in set(cells):
        if (verdict := _VERDICTS.get(plain(cell))) is None or (cell and not cell[0].isalpha()):
            return None
        verdict_of[cell] = verdict
    return np.fromiter(map(verdict_of.__getitem__, cells), float)


def flags_or_verdicts(cells: Sequence[str]) -> Floats | None:
    if set(cells) <= {"0", "1", "-1", "", "NA"}:
        return np.isin(cells, ["1", "-1"]).astype(np.float64)
    return verdicts(cells)


def up_or_down(cells: Sequence[str]) -> Floats:
    """1 for up and -1 for down, in a column of verdicts; else 0."""
    said = verdicts(cells)
    return np.zeros(len(cells)) if said is None else np.where(np.abs(said) == 1, said, 0.0)


def says_up_or_down(grid: Grid, column: int) -> bool:
    return verdicts(grid.sample(column)) is not None and bool(up_or_down(grid.cells(column)).any())


def _logarithm(words: str, default: Scale) -> Scale | None:
    said: dict[str, Scale] = {"log10": "log10", "log2": "log2", "ln": "ln", "negln": "ln"}
    found = re.search("log10|log2|^(?:neg)?ln|log|lfc|l2f", words)
    return found and said.get(found[0], default)


def titled_scale(words: str) -> Scale | None:
    """The scale that these `plain` words give to fold changes, if any."""
    return _logarithm(words, "log2") or ("ratio" if re.search("fold|fc|ratio", words) else None)


def p_values(grid: Grid, column: int, words: str, *, strict: bool = True) -> Floats:
    """The column as plain p-values. If `strict`, anything else in it is an error."""
    values, scale = grid.numbers(column, strict=strict), _logarithm(words, "log10")
    if scale and not ((values < 0).any() and (values > 0).any()):
        return np.power(_BASES[scale], -np.abs(values))
    if "%" in grid.label(column) and (values > 1).any():
        values = values / 100
    if strict and (wrong := np.flatnonzero((values < 0) | (values > 1))).size:
        raise grid.cell_error(
            wrong[0],
            column,
            "is no p-value; name the right column with "
            f"{named('padj_column')} or, for logarithms, put -log10 in the title",
        )
    return values


def could_be_ratios(values: Floats) -> bool:
    """Ratios are positive. Signed ones, in which a halving is -2, never lie between -1 and 1."""
    return not ((values < 0).any() and ((np.abs(values) < 1) & (values != 0)).any())


def fits(values: Floats, scale: Scale | None, p: Floats) -> bool:
    """Do the values bear out the scale that their title gives?"""
    if not could_be_ratios(values):
        return scale != "ratio"
    known = np.isfinite(values)
    if scale is None or not known.any():
        return not known.any()
    sizes = np.abs(as_log2(values, scale))
    if len(unchanged := sizes[known & (p > 0.5)]) >= 5:
        return bool(np.quantile(unchanged, 0.25, method="lower") < 0.5)
    # Among selected genes, ratios leave a gap around 1, and logarithms do not.
    return scale != "ratio" or bool((sizes[known] < 0.14).mean() <= 0.02)


def as_log2(values: Floats, scale: Scale) -> Floats:
    with np.errstate(over="ignore", divide="ignore"):
        if scale != "ratio":
            return values * math.log2(_BASES[scale])
        return np.where(values < 0, -1, 1) * np.log2(np.abs(values))
