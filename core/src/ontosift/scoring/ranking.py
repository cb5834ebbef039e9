"""From a method's scores to ranked, corrected rows. Only the kind of score matters here."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ontosift.base.arrays import Floats, Ints, Mask
from ontosift.base.errors import PluginError
from ontosift.scoring.corrections import adjust_by_permutation, adjust_sorted
from ontosift.scoring.hookspec import Kind, Method, Scores, Signal
from ontosift.scoring.settings import Correction, Settings
from ontosift.scoring.study import Study

_FIELD_OF_KIND = {
    Kind.P_VALUE: "log_p",
    Kind.CONDITIONAL_P_VALUE: "log_p",
    Kind.SELECTION: "chosen",
    Kind.POSTERIOR: "posterior",
}


@dataclass(frozen=True, eq=False)
class Ranking:
    """The rows to write for one study, method and namespace, best first."""

    terms: Ints
    rank: Ints
    score: Floats
    significant: Mask
    p_value: Floats
    log10_p: Floats
    p_adjusted: Floats
    signal: Ints | None = None  # for posteriors; 0 for a term that is in no signal
    signal_probability: Floats | None = None


def gives_p_values(method: Method) -> bool:
    return _FIELD_OF_KIND[method.kind] == "log_p"


def correction_for(method: Method, settings: Settings) -> Correction:
    by_kind: Correction = "bonferroni" if method.kind is Kind.SELECTION else "bh"
    return settings.correction or method.default_correction or by_kind


def checked_values(method: Method, scores: Scores, term_count: int) -> Floats:
    """The array that the method's kind calls for; a `PluginError` if it breaks the contract."""
    field = _FIELD_OF_KIND[method.kind]
    values = np.asarray(getattr(scores, field, None), np.float64)
    low, high = (-np.finfo(np.float64).max, 0.0) if field == "log_p" else (0.0, 1.0)
    if values.shape != (term_count,) or not low <= values.min() <= values.max() <= high:
        meaning = "finite and at most 0" if field == "log_p" else "from 0 to 1"
        raise PluginError(
            f"the method {method.name} must return Scores({field}=...) with a value for each of "
            f"the {term_count} terms, {meaning}"
        )
    return values


def rank_terms(
    method: Method, scores: Scores, study: Study, settings: Settings, null_best: Floats | None
) -> Ranking:
    """Rank, correct and cut. `null_best` is given for the permutation correction."""
    tested = study.universe.term_count
    values = checked_values(method, scores, tested)
    log_p = values if gives_p_values(method) else study.log_p
    order = _ascending(log_p)
    ascending = log_p.take(order)
    below_one = int(np.count_nonzero(log_p))
    if null_best is None:
        adjusted = np.ones(tested)
        correction = correction_for(method, settings)
        adjusted[:below_one] = adjust_sorted(ascending[:below_one], tested, correction)
    else:
        adjusted = adjust_by_permutation(ascending, null_best)
    significant = adjusted <= settings.alpha
    significant[below_one:] = False

    # `places` are the ranked terms' positions in `order`.
    signal = probability = None
    if method.kind is Kind.POSTERIOR:
        places = np.argsort(-values.take(order), kind="stable")
        signal, probability, leads = _signal_columns(scores, values, settings.alpha)
        significant = leads.take(order)
    else:
        places = (
            values.take(order).nonzero()[0] if method.kind is Kind.SELECTION else np.arange(tested)
        )
    written = significant.take(places)
    written[: tested if settings.top == "all" else settings.top] = True
    ranks = written.nonzero()[0]
    places = places.take(ranks)
    terms, log_p = order.take(places).astype(np.int32), ascending.take(places)
    log10_p = log_p / math.log(10)
    return Ranking(
        terms=terms,
        rank=(ranks + 1).astype(np.int32),
        score=values.take(terms) if method.kind is Kind.POSTERIOR else -log10_p,
        significant=significant.take(places),
        p_value=np.exp(log_p),
        log10_p=log10_p,
        p_adjusted=adjusted.take(places),
        signal=None if signal is None else signal.take(terms),
        signal_probability=None if probability is None else probability.take(terms),
    )


def _ascending(log_p: Floats) -> NDArray[np.int64]:
    """The terms by p-value; the more specific first where the values agree to about 11 digits."""
    # Each term's number replaces its value's last bits: sorting is much faster than argsort.
    number_bits = (1 << len(log_p).bit_length()) - 1
    keys = ~np.abs(log_p).view(np.int64) & ~number_bits | np.arange(len(log_p))
    keys.sort()
    keys &= number_bits
    return keys


def _signal_columns(scores: Scores, posterior: Floats, alpha: float) -> tuple[Ints, Floats, Mask]:
    """Number the signals, best first; leads are significant while the expected error allows."""
    signals = scores.signals
    if signals is None:
        signals = [Signal((int(t),), float(posterior[t])) for t in (posterior >= 0.5).nonzero()[0]]
    number = np.zeros(len(posterior), np.int32)
    probability = np.full(len(posterior), np.nan)
    significant = np.zeros(len(posterior), np.bool_)
    expected_errors = 0.0
    for count, signal in enumerate(sorted(signals, key=lambda s: -s.probability), 1):
        expected_errors += 1 - signal.probability
        number[list(signal.terms)] = count
        probability[list(signal.terms)] = signal.probability
        significant[signal.terms[0]] = expected_errors <= alpha * count
    return number, probability, significant
