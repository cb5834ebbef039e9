"""gsea against a plain running sum, exact tails and fgsea, and the rows that a user gets."""

import itertools
import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import ontosift
from ontosift.testing import toy_index
from ontosift_methods.gsea import Null, ranked_genes

TOY = toy_index(term_count=40, gene_count=300)
UNIVERSE = ontosift.build_universe(TOY, "T")


def plain_score(values, inside):
    """The ES and the leading edge, from the whole running sum. `values` descend."""
    weights = np.maximum(abs(values) / abs(values).max(), 1e-10) * inside
    running = np.cumsum(weights / weights.sum() - ~inside / (~inside).sum())
    running[:-1][values[1:] == values[:-1]] = 0
    if abs(running.max() + running.min()) < 1e-9:
        return 0.0, None
    places = np.flatnonzero(inside)
    if running.max() > -running.min():
        return running.max(), places[places <= running.argmax()]
    return running.min(), places[places > running.argmin()]


def score(signed, universe=UNIVERSE, seed=0, **options):
    study = ontosift.Study(universe, np.zeros(len(signed), bool), signed=signed, direction="up")
    scorer = ontosift.get_method("gsea")(**options).prepare(universe)
    return scorer.score(study, np.random.default_rng(seed))


@given(st.integers(0, 10**6), st.sampled_from([0, 1, 9]), st.sampled_from([0, 0.3]))
def test_scores_are_those_of_the_whole_running_sum(seed, decimals, missing):
    rng = np.random.default_rng(seed)
    signed = rng.standard_t(3, UNIVERSE.gene_count).round(decimals)
    signed[rng.random(len(signed)) < missing] = np.nan
    scores = score(signed, effort=0.1)
    order = np.argsort(-signed)[: np.isfinite(signed).sum()]
    for term in range(UNIVERSE.term_count):
        inside = np.isin(order, UNIVERSE.term_genes.row(term))
        es, edge = plain_score(signed[order], inside) if 0 < inside.mean() < 1 else (0, [])
        assert scores.columns["es"][term] == pytest.approx(es, abs=1e-9)
        if decimals == 9 and edge is not None:  # with ties, so may the peaks be
            assert sorted(scores.genes.row(term)) == sorted(order[edge])
        assert scores.log_p[term] == 0 or es > 0


def null_of(values, two_sided, power=1.0, seed=0):
    ranked = ranked_genes(values, ontosift.ranking_weights(values, power, True)[0])
    return Null(ranked, two_sided, 1.0, np.random.default_rng(seed))


@pytest.mark.parametrize("decimals", [0, 9])
def test_p_values_are_those_of_all_sets(decimals):
    values = -np.sort(np.random.default_rng(1).normal(0, 3, 40).round(decimals))
    sets = itertools.combinations(range(40), 3)
    every = np.array([plain_score(values, np.isin(range(40), each))[0] for each in sets])
    positive = np.sort(every[every > 0])[::-1]
    scores = positive[[0, 3, 30, 300, 3000]]
    mean, log_p = null_of(values, True).test(scores, np.full(5, 3))
    exact = [(positive >= each - 1e-9).mean() for each in scores]
    np.testing.assert_allclose(log_p, np.log(exact), atol=0.7)
    np.testing.assert_allclose(log_p[3:], np.log(exact[3:]), atol=0.15)
    np.testing.assert_allclose(mean, positive.mean(), rtol=0.02)


def exact_log_tail(size, total, level):
    """With equal weights: the share of paths through the lattice that reach the level."""
    below, reached, seen = np.zeros(size + 1), 0.0, np.arange(size + 1)
    below[0] = 1
    for place in range(total):
        moving = below * (size - seen) / (total - place)
        below = below - moving + np.append(0, moving[:-1])
        high = seen / size - (place + 1 - seen) / (total - size) >= level
        reached, below[high] = reached + below[high].sum(), 0
    return math.log(reached)


@pytest.mark.parametrize(
    ("size", "levels"),
    [(12, [0.3, 0.6, 0.9, 0.99]), (60, [0.1, 0.3, 0.5, 0.8]), (500, [0.05, 0.1, 0.2, 0.3])],
)
def test_far_tails_are_exact_also_between_sampled_sizes(size, levels):
    total = 3000
    sizes = np.repeat([round(0.9 * size), size, round(1.1 * size)], len(levels))
    runs = [
        null_of(np.arange(total, 0, -1.0), False, 0, seed).test(np.tile(levels, 3), sizes)[1]
        for seed in range(16)
    ]
    exact = np.array([exact_log_tail(size, total, level) for level in levels])
    assert exact.min() < math.log(1e-20)
    gaps = np.mean(runs, axis=0)[sizes == size] - exact
    assert (abs(gaps) < 0.1 + 0.025 * abs(exact)).all(), gaps


@pytest.mark.parametrize("decimals", [0, 9])
def test_shuffled_rankings_give_uniform_p_values(decimals):
    universe = ontosift.build_universe(toy_index(term_count=1000, gene_count=15000, flat=True), "T")
    rng = np.random.default_rng(0)
    signed = (rng.standard_t(4, universe.gene_count) * 2 + 0.3).round(decimals)
    p = np.exp(np.concatenate([
        score(shuffled, universe, seed).log_p + score(-shuffled, universe, seed).log_p
        for seed, shuffled in enumerate(rng.permuted([signed] * 4, axis=1))
    ]))  # fmt: skip
    assert stats.kstest(p, "uniform").statistic < 0.035
    assert 0.005 < (p < 0.01).mean() < 0.016


@pytest.fixture
def planted():
    """Flat sets, signed scores, and the sets that are raised and lowered."""
    index = toy_index(flat=True)
    universe = ontosift.build_universe(index, "T")
    signed = np.random.default_rng(0).normal(size=universe.gene_count)
    signed[universe.term_genes.row(50)] += 3
    signed[universe.term_genes.row(40)] -= 3
    return index, pd.Series(signed, universe.gene_ids), universe.term_ids[50], universe.term_ids[40]


def test_a_signed_ranking_gives_each_term_one_row(planted):
    index, scores, raised, lowered = planted
    table = ontosift.enrich(index, scores=scores, method="gsea", name="a", top="all")
    assert table.term.is_unique and len(table) == 59
    assert (table.study == "a." + table.direction).all()
    assert ((table.nes > 0) == (table.direction == "up")).all()
    assert dict(table[table.significant][["study", "term"]].values) == {
        "a.up": raised,
        "a.down": lowered,
    }


def test_an_order_calls_only_its_end(planted):
    index, scores, raised, lowered = planted
    for order, called, other in (("high", raised, lowered), ("low", lowered, raised)):
        table = ontosift.enrich(index, scores=scores, score_order=order, method="gsea")
        assert list(table[table.significant].term) == [called]
        row = table.set_index("term").loc[other]
        assert row.p_value == 1 and row.nes < -2


def test_p_values_as_scores_weigh_the_smallest_most(planted):
    index, scores, raised, _ = planted
    p = pd.Series(stats.norm.sf(scores), scores.index)
    low = ontosift.enrich(index, scores=p, score_order="low", method="gsea")
    high = ontosift.enrich(index, scores=-np.log10(p), score_order="high", method="gsea")
    assert low.term[0] == raised
    assert dict(zip(low.term, low.es, strict=True)) == pytest.approx(
        dict(zip(high.term, high.es, strict=True))
    )


def test_a_term_is_not_called_for_being_unchanged():
    universe = ontosift.build_universe(toy_index(term_count=20, gene_count=3000, flat=True), "T")
    rng = np.random.default_rng(0)
    signed = rng.normal(size=3000) * (rng.random(3000) < 0.2)
    signed[universe.term_genes.row(10)] = 0
    signed[universe.term_genes.row(10)[0]] = 2
    scores = score(signed, universe)
    assert scores.columns["es"][10] > 0.95 and scores.log_p[10] >= math.log(0.05)


def assert_plain_scores(table, scores, sets):
    """Each row's ES is that of the running sum over every scored gene."""
    ranked = scores.sort_values(ascending=False)
    assert set(table.background_size) == {len(scores)}
    for row in table.itertuples():
        es, _ = plain_score(ranked.to_numpy(), ranked.index.isin(sets[row.term]))
        assert row.es == pytest.approx(es, abs=1e-9)


@pytest.fixture
def with_strangers():
    """Scores of the toy ontology's genes, and of as many that it lacks."""
    genes = [*UNIVERSE.gene_ids, *(f"novel{number}" for number in range(300))]
    signed = np.random.default_rng(0).normal(size=len(genes))
    signed[UNIVERSE.term_genes.row(20)] += 3
    return pd.Series(signed, genes)


def test_gsea_ranks_every_scored_gene_and_other_methods_keep_their_universe(with_strangers):
    options = {"scores": with_strangers, "top": "all"}
    both = ontosift.enrich(TOY, method="classic,gsea", **options)
    sets = {
        term: [UNIVERSE.gene_ids[gene] for gene in UNIVERSE.term_genes.row(number)]
        for number, term in enumerate(UNIVERSE.term_ids)
    }
    assert_plain_scores(both[both.method == "gsea"], with_strangers, sets)
    alone = ontosift.enrich(TOY, method="classic", **options)
    beside = both[both.method == "classic"].reset_index(drop=True)
    pd.testing.assert_frame_equal(beside[alone.columns], alone)
    [background] = both.attrs["run"]["backgrounds"]
    assert background["status"]["unknown"] == 0 and background["matched_by"]["not_in_index"] == 300
    assert alone.attrs["run"]["backgrounds"][0]["status"]["unknown"] == 300


def test_no_background_makes_up_for_a_tables_missing_rows(with_strangers):
    p = 2 * stats.norm.sf(abs(with_strangers))
    whole = pd.DataFrame({"gene": with_strangers.index, "logFC": with_strangers.array, "padj": p})
    with pytest.raises(ontosift.DataError, match="a ranking needs every tested gene"):
        ontosift.enrich(TOY, table=whole[p < 0.05], background=whole.gene, method="sift,gsea")
    with pytest.raises(ontosift.UsageError, match="leave out background"):
        ontosift.enrich(TOY, table=whole, background="all", method="gsea")
    wider = [*whole.gene, *(f"silent{number}" for number in range(500))]
    given = ontosift.enrich(TOY, table=whole, background=wider, method="gsea")
    own = ontosift.enrich(TOY, table=whole, method="gsea")
    assert dict(given[["term", "es"]].values) == dict(own[["term", "es"]].values)


@pytest.mark.parametrize(
    ("name", "column"), [("fgsea/human_scores", "score"), ("rankings/macrophage", "log2FoldChange")]
)
def test_hallmark_sets_are_scored_along_the_whole_ranking(real_data, name, column):
    path = real_data / "data" / "formats" / "msigdb_h.all.v7.0.symbols.gmt"
    sets = {cells[0]: cells[2:] for cells in map(str.split, path.read_text().splitlines())}
    file = real_data / "real" / f"{name}.tsv.gz"
    scores = pd.read_csv(file, sep="\t", index_col="gene", keep_default_na=False)[column]
    table = ontosift.enrich(None, sets=path, scores=scores, method="gsea")
    assert len(table) == 50
    assert_plain_scores(table, scores, sets)


@pytest.mark.parametrize(("name", "pair"), [("human", "human"), ("yeast", "yeast2025")])
def test_fgsea_agrees(real_data, real_index, name, pair):
    folder = real_data / "real" / "fgsea"
    theirs = pd.read_csv(folder / f"{name}_fgsea.tsv.gz", sep="\t", index_col="term")
    scores = folder / f"{name}_scores.tsv.gz"
    options = {"namespace": "BP", "min_size": 10, "max_size": 500, "top": "all"}
    ours = ontosift.enrich(real_index(pair), scores=scores, method="gsea", **options)
    assert sorted(ours.term) == sorted(theirs.index)
    ours = ours.set_index("term").loc[theirs.index]
    np.testing.assert_allclose(ours.es, theirs.ES, atol=1e-6)
    np.testing.assert_allclose(ours.nes, theirs.NES, rtol=0.03)
    assert list(ours.hits) == list(theirs.leading_edge_size)
    # Both are estimates, with errors of about the same size.
    gaps = (ours.log10_p - np.log10(theirs.pval)) / np.log10(2) / np.hypot(theirs.log2err, 0.01)
    assert gaps.std() < 1.5 and gaps.abs().max() < 6 and abs(gaps.mean()) < 0.5
