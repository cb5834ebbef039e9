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


def checked_scores(method: Method, scores: object, universe: Universe) -> Scores:
    """The scores, with arrays of the declared types; a `PluginError` if they break the contract."""
    check = _Check(method, universe)
    if not isinstance(scores, Scores):
        raise check.broken("Scores")
    field = FIELD_OF_KIND[method.kind]
    arrays: dict[str, Any] = {"log_p": None, field: check.bounded(field, getattr(scores, field))}
    if method.kind is Kind.FINDINGS and scores.log_p is not None:
        arrays["log_p"] = check.bounded("log_p", scores.log_p)
    if scores.effect is not None:
        check.require(bool(method.effect), "no effect, unless it says in `effect` what that is")
        arrays["effect"] = check.per_term("effect", scores.effect)
    if scores.direction is not None:
        direction = check.per_term("direction", scores.direction)
        check.require(np.array_equal(direction, np.sign(direction)), "directions of -1, 0 or 1")
        arrays["direction"] = direction.astype(np.int32)
    if scores.genes is not None:
        arrays["genes"] = check.genes(scores.genes)
    declared = [column.name for column in method.columns]
    check.require(set(scores.columns) == set(declared), f"the columns that it declares: {declared}")
    columns = {name: check.per_term(f"column {name}", scores.columns[name]) for name in declared}

    check.require(scores.groups is not None or method.kind is not Kind.FINDINGS, "groups")
    check.groups("groups", scores.groups or ())
    check.groups("signals", [signal.terms for signal in scores.signals or ()])
    check.require(
        all(0 <= signal.probability <= 1 for signal in scores.signals or ()),
        "signals with probabilities from 0 to 1",
    )
    check.require(
        all(isinstance(key, str) for key in scores.diagnostics)
        and all(isinstance(each, _PLAIN) for each in scores.diagnostics.values()),
        "diagnostics that are named numbers, truth values or text",
    )
    check.require(
        not isinstance(scores.warnings, str)
        and all(isinstance(warning, str) for warning in scores.warnings),
        "its warnings as a list of texts",
    )
    return replace(scores, columns=columns, **arrays)


class _Check:
    def __init__(self, method: Method, universe: Universe) -> None:
        self._name, self._universe = method.name, universe

    def broken(self, what: str) -> PluginError:
        return PluginError(f"the method {self._name} must return {what}")

    def require(self, holds: bool | np.bool_, what: str) -> None:
        if not holds:
            raise self.broken(what)

    def per_term(self, field: str, given: object) -> Floats:
        # A copy, since a scorer may fill the same array again for the next study.
        values, count = np.array(given, np.float64), self._universe.term_count
        self.require(values.shape == (count,), f"{field} for each of the {count} terms")
        return values

    def bounded(self, field: str, given: object) -> Floats:
        values, (low, high, meaning) = self.per_term(field, given), _RANGES[field]
        self.require(low <= values.min() <= values.max() <= high, f"{field} that is {meaning}")
        return values

    def groups(self, field: str, groups: Sequence[Sequence[int] | Ints]) -> None:
        if groups:
            terms, count = np.concatenate(groups), self._universe.term_count
            self.require(
                all(map(len, groups))
                and _are_numbers(terms, count)
                and np.bincount(terms).max() < 2,
                f"{field} of one or more of the terms 0 to {count - 1}, with no term twice",
            )

    def genes(self, genes: Rows) -> Rows:
        start, items = map(np.array, genes)
        self.require(
            start.shape == (self._universe.term_count + 1,)
            and _are_numbers(start, len(items) + 1)
            and (start[1:] >= start[:-1]).all()
            and _are_numbers(items, self._universe.gene_count),
            "genes as Rows of the universe's gene numbers, with a row for each term",
        )
        return Rows(start.astype(np.int64, copy=False), items.astype(np.int32, copy=False))


def _are_numbers(values: Ints, count: int) -> bool:
    """Whether all are whole numbers from 0 to `count` - 1."""
    whole = values.ndim == 1 and values.dtype.kind in "iu"
    return not values.size or bool(whole and values.min() >= 0 and values.max() < count)
