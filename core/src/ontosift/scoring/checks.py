"""Holding a method's answer to the contract, before anything is ranked or written."""

from collections.abc import Sequence
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np

from ontosift.base.arrays import Floats, Ints
from ontosift.base.errors import PluginError
from ontosift.base.rows import Rows
from ontosift.scoring.hookspec import Kind, Method, Scores
from ontosift.scoring.universe import Universe

FIELD_OF_KIND = {
    Kind.P_VALUE: "log_p",
    Kind.CONDITIONAL_P_VALUE: "log_p",
    Kind.SELECTION: "chosen",
    Kind.POSTERIOR: "posterior",
    Kind.FINDINGS: "evidence",
}
_PLAIN = float, int, str, np.bool_, Real
_LARGEST = float(np.finfo(np.float64).max)
_RANGES = {
    "log_p": (-_LARGEST, 0.0, "finite and at most 0"),
    "chosen": (0.0, 1.0, "true or false"),
    "posterior": (0.0, 1.0, "from 0 to 1"),
    "evidence": (-_LARGEST, _LARGEST, "finite"),
}


def checked_scores(method: Method, scores: Scores, universe: Universe) -> Scores:
    """The scores, with arrays of the declared types; a `PluginError` if they break the contract."""
    count, has_findings = universe.term_count, method.kind is Kind.FINDINGS

    def require(holds: object, what: str) -> None:
        if not holds:
            raise PluginError(f"the method {method.name} must return {what}")

    def per_term(name: str, given: object) -> Floats:
        values = np.array(given, np.float64)  # a copy: a scorer may fill its array again
        require(values.shape == (count,), f"{name} for each of the {count} terms")
        return values

    require(isinstance(scores, Scores), "Scores")
    arrays: dict[str, Any] = {"log_p": None}
    own_test = ["log_p"] if has_findings and scores.log_p is not None else []
    for field in FIELD_OF_KIND[method.kind], *own_test:
        values = arrays[field] = per_term(field, getattr(scores, field))
        low, high, meaning = _RANGES[field]
        require(low <= values.min() <= values.max() <= high, f"{field} that is {meaning}")
    if scores.effect is not None:
        require(method.effect, "no effect, unless it says in `effect` what that is")
        arrays["effect"] = per_term("effect", scores.effect)
    if scores.direction is not None:
        direction = per_term("direction", scores.direction)
        require(np.array_equal(direction, np.sign(direction)), "directions of -1, 0 or 1")
        arrays["direction"] = direction.astype(np.int32)
    if scores.genes is not None:
        start, items = map(np.array, scores.genes)
        require(
            start.shape == (count + 1,)
            and _are_numbers(start, len(items) + 1)
            and (start[1:] >= start[:-1]).all()
            and _are_numbers(items, universe.gene_count),
            "genes as Rows of the universe's gene numbers, with a row for each term",
        )
        arrays["genes"] = Rows(start.astype(np.int64), items.astype(np.int32, copy=False))
    declared = [column.name for column in method.columns]
    require(set(scores.columns) == set(declared), f"the columns that it declares: {declared}")
    columns = {name: per_term(f"column {name}", scores.columns[name]) for name in declared}

    signals, apart = scores.signals or (), f"of the terms 0 to {count - 1}, with no term twice"
    require(scores.groups is not None or not has_findings, "groups")
    require(_are_groups(scores.groups or (), count), f"groups of one or more {apart}")
    require(_are_groups([s.terms for s in signals], count), f"signals of one or more {apart}")
    require(all(0 <= s.probability <= 1 for s in signals), "signals with probabilities from 0 to 1")
    require(
        all(isinstance(k, str) and isinstance(v, _PLAIN) for k, v in scores.diagnostics.items()),
        "diagnostics that are named numbers, truth values or text",
    )
    are_texts = all(isinstance(warning, str) for warning in scores.warnings)
    require(are_texts and not isinstance(scores.warnings, str), "its warnings as a list of texts")
    return replace(scores, columns=columns, **arrays)


def _are_groups(groups: Sequence[Sequence[int] | Ints], count: int) -> bool:
    if not groups:
        return True
    terms = np.concatenate(groups)
    return all(map(len, groups)) and _are_numbers(terms, count) and np.bincount(terms).max() < 2


def _are_numbers(values: Ints, count: int) -> bool:
    """Whether all are whole numbers from 0 to `count` - 1."""
    whole = values.ndim == 1 and values.dtype.kind in "iu"
    return not values.size or bool(whole and values.min() >= 0 and values.max() < count)
