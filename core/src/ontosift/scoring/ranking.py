"""From a method's scores to ranked, corrected rows. Only the kind of score matters here."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontosift.base.arrays import Floats, Ints, Mask
from ontosift.base.rows import Rows
from ontosift.scoring.checks import FIELD_OF_KIND
from ontosift.scoring.corrections import adjust_by_permutation
from ontosift.scoring.hookspec import Kind, Method, Scores, Signal
from ontosift.scoring.row_genes import closest_findings, leading_edges
from ontosift.scoring.settings import Correction, Settings
from ontosift.scoring.study import Study

EXPLAINED_SHARE = 0.5  # of the genes in a term's row: a finding that holds them explains it


class RankedTerms(NamedTuple):
    """The rows to write for one study, method and namespace, best first."""

    terms: Ints
    significant: Mask
    numbers: dict[str, NDArray[Any]]  # by their column's name; NaN for an empty cell
    direction: Ints | None
    genes: Rows | None  # by the universe's numbers; None stands for the terms' study genes
    vetoed: int  # terms, with a row or without, that the method calls and the samples do not


def correction_for(method: Method, settings: Settings) -> Correction:
    by_kind: Correction = "bonferroni" if method.kind is Kind.SELECTION else "bh"
    return settings.correction or method.default_correction or by_kind


def rank_terms(
    method: Method, scores: Scores, study: Study, settings: Settings, null_best: Floats | None
) -> RankedTerms:
    """Rank, correct and cut checked scores. `null_best` is for the permutation correction."""
    kind, count = method.kind, study.universe.term_count
    values: Floats = getattr(scores, FIELD_OF_KIND[kind])
    log_p = study.log_p if scores.log_p is None else scores.log_p
    order, p_adjusted = study.corrected(log_p, correction_for(method, settings))
    if null_best is not None:
        p_adjusted = adjust_by_permutation(log_p, null_best)
    allowed = study.samples.differs if study.samples else np.ones(count, np.bool_)
    proposed = (p_adjusted <= settings.alpha) & (log_p != 0)
    significant = called = proposed & allowed
    groups, signals = scores.groups, []
    if kind is Kind.SELECTION:
        order = order[values.take(order) > 0]
    elif kind is Kind.POSTERIOR:
        signals = _signals(scores, values)
        proposed = _probable_leads(signals, count, settings.alpha)
        signals = [signal for signal in signals if allowed[signal.terms[0]]]
        significant = _probable_leads(signals, count, settings.alpha)
        groups = [signal.terms for signal in signals]
        order = order.take(np.argsort(-values.take(order), kind="stable"))
    elif kind is Kind.FINDINGS:
        # Whatever a method chooses, a finding is significant by the test in its row.
        groups = [group for group in groups or () if called[group[0]]]
        findings = np.array([group[0] for group in groups], np.int64)
        significant = np.zeros(count, np.bool_)
        significant[findings] = True
        order = np.concatenate([findings, order[~significant.take(order)]])
    if study.direction and study.scores is not None and scores.direction is not None:
        # A term at the other end of the ranking has its row in the study of that direction.
        order = order[scores.direction.take(order) >= 0]
    written = (called if kind is Kind.FINDINGS and settings.top else significant).take(order)
    written[: count if settings.top == "all" else settings.top] = True
    places = written.nonzero()[0]
    terms = order.take(places).astype(np.int32)

    log_p = log_p.take(terms)
    numbers, direction, genes = _described(scores, study, terms)
    numbers.update(rank=places + 1, p_value=np.exp(log_p), p_adjusted=p_adjusted.take(terms))
    numbers["log10_p"] = log10_p = log_p / math.log(10)
    numbers["score"] = values.take(terms) if kind in (Kind.POSTERIOR, Kind.FINDINGS) else -log10_p
    if groups is not None:
        signal = _group_numbers(groups, count).take(terms)
        if kind is Kind.POSTERIOR:
            probability = np.take([np.nan, *(each.probability for each in signals)], signal)
            numbers.update(posterior=values.take(terms), signal_probability=probability)
        elif kind is Kind.FINDINGS:
            closest, share = closest_findings(study, findings.tolist(), terms, genes)
            attached = called.take(terms) & (signal == 0) & (share >= EXPLAINED_SHARE)
            signal = np.where(attached, closest, signal)
            numbers["unexplained"] = called.take(terms) & (signal == 0)
        numbers["signal"] = np.where(signal, signal, np.nan)
    vetoed = int((proposed & ~allowed).take(order).sum()) if study.samples else 0
    return RankedTerms(terms, significant.take(terms), numbers, direction, genes, vetoed)


def _described(
    scores: Scores, study: Study, terms: Ints
) -> tuple[dict[str, NDArray[Any]], Ints | None, Rows | None]:
    """The method's own numbers, directions and genes. In a ranking, leading edges fill the gaps."""
    numbers = {name: column.take(terms) for name, column in scores.columns.items()}
    if scores.effect is not None:
        numbers["effect"] = scores.effect.take(terms)
    direction = None if scores.direction is None else scores.direction.take(terms)
    genes = scores.genes and scores.genes.take(terms)
    if study.scores is None:
        return numbers, direction, genes
    if genes is None or scores.effect is None:
        leading, distance = leading_edges(study, terms)
        genes = genes or leading
        numbers.setdefault("effect", distance)
    return numbers, np.sign(genes.sizes()) if direction is None else direction, genes


def _signals(scores: Scores, posterior: Floats) -> list[Signal]:
    """The most probable first."""
    signals = scores.signals
    if signals is None:
        signals = [Signal((int(t),), float(posterior[t])) for t in (posterior >= 0.5).nonzero()[0]]
    return sorted(signals, key=lambda signal: -signal.probability)


def _probable_leads(signals: Sequence[Signal], term_count: int, alpha: float) -> Mask:
    """The leads of the best signals, as far as their expected share of errors allows."""
    leads = np.zeros(term_count, np.bool_)
    expected_errors = 0.0
    for count, signal in enumerate(signals, 1):
        expected_errors += 1 - signal.probability
        leads[signal.terms[0]] = expected_errors <= alpha * count
    return leads


def _group_numbers(groups: Sequence[Sequence[int] | Ints], term_count: int) -> Ints:
    numbers = np.zeros(term_count, np.int32)
    for number, group in enumerate(groups, 1):
        numbers.put(group, number)
    return numbers
