"""goseq's tail against the urn itself, and its correction of a planted bias."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import gammaln, logsumexp

import ontosift
from ontosift.testing import toy_index
from ontosift_methods.goseq import wallenius_each


def urn(size, total, draws, odds):
    """log P(so many of the term's genes are drawn), one draw at a time."""
    taken = np.arange(size + 1)
    log_p = np.where(taken == 0, 0.0, -np.inf)
    for drawn in range(draws):
        inside, outside = odds * (size - taken), np.maximum(total - size - (drawn - taken), 0)
        with np.errstate(divide="ignore"):
            left = np.log(np.maximum(inside + outside, 1e-300))
            hit, miss = log_p + np.log(inside) - left, log_p + np.log(outside) - left
        log_p = np.logaddexp(miss, np.append(-np.inf, hit[:-1]))
    return log_p


def check_every_tail(size, total, draws, odds):
    log_p = urn(size, total, draws, odds)
    hits = np.flatnonzero(np.isfinite(log_p)).astype(np.int32)
    table = gammaln(np.arange(total + 1) + 1.0)
    got = wallenius_each(hits, np.full_like(hits, size), draws, np.full(len(hits), odds), table)
    np.testing.assert_allclose(got, [logsumexp(log_p[k:]) for k in hits], rtol=1e-7, atol=1e-6)
    return got


@given(st.data(), st.integers(2, 150), st.floats(-3, 3))
def test_tails_are_those_of_the_urn(data, total, log_odds):
    size, draws = data.draw(st.integers(1, total)), data.draw(st.integers(1, total))
    check_every_tail(size, total, draws, np.exp(log_odds))


def test_tails_do_not_underflow():
    assert check_every_tail(900, 17_000, 1500, 1.3).min() < -2000


def test_a_bias_to_long_genes_is_no_finding_and_a_real_effect_is():
    index, rng = toy_index(term_count=100, gene_count=6000, flat=True), np.random.default_rng(0)
    universe = ontosift.build_universe(index, "T")
    long, real = 90, 80
    lengths = rng.lognormal(8, 1, universe.gene_count)
    lengths[universe.term_genes.row(long)] *= 10
    chance = 0.6 * lengths / (lengths + 30_000)
    chance[universe.term_genes.row(real)] += 0.3
    genes = np.array(universe.gene_ids)[rng.random(len(chance)) < chance]
    known = dict(list(zip(universe.gene_ids, lengths, strict=True))[200:])
    table = ontosift.enrich(
        index, genes, background="all", method="classic,goseq", covariates=known
    ).set_index(["method", "term"])
    long, real = universe.term_ids[long], universe.term_ids[real]
    called = table[table.significant]
    assert {long, real} <= set(called.loc["classic"].index)
    assert list(called.loc["goseq"].index) == [real]
    assert table.bias["goseq", long] > 2


def test_it_says_what_it_lacks():
    index = toy_index()
    with pytest.raises(ontosift.UsageError, match="goseq needs a number for each gene"):
        ontosift.enrich(index, index.genes[:40], background="all", method="goseq")
