"""Each fast kernel against its plain version, on small random graphs."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import ontosift
from ontosift.base.rows import group_pairs, reach_upwards, sets_of_pairs
from ontosift.scoring.classic_tests import fisher_each, log_factorials
from ontosift.scoring.corrections import corrected
from ontosift.testing import toy_index
from plain_methods import Plain

seeds = st.integers(0, 10**6)


def random_study(seed, ranked=False):
    rng = np.random.default_rng(seed)
    index = toy_index(
        seed, term_count=int(rng.integers(4, 25)), gene_count=int(rng.integers(30, 120))
    )
    universe = ontosift.build_universe(index, "T", min_size=int(rng.integers(1, 5)))
    mask = rng.random(universe.gene_count) < rng.uniform(0.02, 0.3)
    for term in rng.integers(0, universe.term_count // 2 + 1, 2):
        genes = universe.term_genes.row(term)
        mask[genes[rng.random(len(genes)) < 0.8]] = True
    mask[0], mask[1] = True, False
    scores = np.round(rng.random(len(mask)) - 0.5 * mask, 1) if ranked else None  # many ties
    return ontosift.Study(universe, mask, scores)


def run(spec, study):
    return ontosift.make_method(spec).prepare(study.universe).score(study, np.random.default_rng(0))


WITH_EITHER_TEST = {
    "classic": Plain.classic,
    "elim": lambda plain: plain.elim(0.01),
    "elim:cutoff=0.217": lambda plain: plain.elim(0.217),
    "elim:cutoff=bonferroni": lambda plain: plain.elim(0.01 / len(plain.terms)),
    "weight01": Plain.weight01,
    "lea": Plain.lea,
}
FISHER_ONLY = {
    "parentchild": lambda plain: plain.parentchild(set.union),
    "parentchild:join=intersection": lambda plain: plain.parentchild(set.intersection),
    "weight": Plain.weight,
    "weight:ratio=log": lambda plain: plain.weight(by_log=True),
    "combined": lambda plain: stats.gmean(
        [plain.classic(), plain.elim(0.01), plain.weight(), plain.weight(by_log=True)]
    ),
}


@pytest.mark.parametrize(
    ("spec", "ranked"),
    [(spec, False) for spec in WITH_EITHER_TEST | FISHER_ONLY]
    + [(s, True) for s in WITH_EITHER_TEST],
)
@given(seed=seeds)
def test_method_equals_its_plain_version(spec, ranked, seed):
    study = random_study(seed, ranked)
    expected = (WITH_EITHER_TEST | FISHER_ONLY)[spec](Plain(study))
    np.testing.assert_allclose(np.exp(run(spec, study).log_p), expected, rtol=1e-8)


@given(seed=seeds)
def test_weight_by_the_papers_rules_equals_its_plain_version(seed):
    study = random_study(seed)
    expected = Plain(study).weight(paper=True)
    np.testing.assert_allclose(np.exp(run("weight:rules=paper", study).log_p), expected, rtol=1e-8)


@given(seed=seeds)
def test_depletion_is_the_lower_tail(seed):
    study = random_study(seed)
    u = study.universe
    expected = stats.hypergeom.cdf(study.hits, u.gene_count, u.term_sizes, study.size)
    found = np.exp(run("classic:direction=depleted", study).log_p)
    np.testing.assert_allclose(found, expected, rtol=1e-8)


@pytest.mark.parametrize(
    "spec", ["gengo", "gengo:p=0.9:q=0.05", "gengo:p=0.3", "gengo:penalty=0.5"]
)
@given(seed=seeds)
def test_no_single_step_improves_gengo(spec, seed):
    study = random_study(seed)
    scores, plain = run(spec, study), Plain(study)
    chosen, p, q = set(np.flatnonzero(scores.chosen)), *scores.diagnostics.values()
    if q >= p:
        assert not chosen
        return
    model = (p, q, ontosift.make_method(spec).penalty)
    best_neighbour = max(plain.gengo_likelihood(chosen ^ {t}, *model) for t in plain.terms)
    assert best_neighbour <= plain.gengo_likelihood(chosen, *model) + 1e-6


@given(seed=seeds, min_size=st.integers(1, 6), max_size=st.integers(30, 80))
def test_universe_holds_the_propagated_background(seed, min_size, max_size):
    index = toy_index(seed, term_count=25, gene_count=120)
    graph, rng = index.ontology, np.random.default_rng(seed)
    background, subset = rng.random(120) < 0.8, rng.random(25) < 0.8

    def above(term):
        parents = graph.edge_parent[graph.edge_child == term].tolist()
        return {term}.union(*map(above, parents))

    members = {term: set() for term in range(25)}
    for gene, term in zip(index.annotation_gene, index.annotation_term.tolist(), strict=True):
        for ancestor in above(term) if background[gene] else ():
            members[ancestor].add(index.genes[gene])
    tested = {t for t in members if subset[t] and min_size <= len(members[t]) <= max_size}

    u = ontosift.build_universe(
        index, "T", background, min_size=min_size, max_size=max_size, subset=subset
    )
    assert set(u.index_terms.tolist()) == tested
    for number, term in enumerate(u.index_terms.tolist()):
        assert {u.gene_ids[gene] for gene in u.term_genes.row(number)} == members[term]
        assert set(u.index_terms[u.ancestors.row(number)].tolist()) == above(term) & tested - {term}
        assert (u.parents.row(number) > number).all()


@given(total=st.integers(1, 30000), shares=st.tuples(*[st.floats(0, 1)] * 3))
def test_fisher_equals_scipy(total, shares):
    size, study = int(shares[0] * total), int(shares[1] * total)
    hits = int(shares[2] * min(size, study))
    table = log_factorials(total)
    expected = pytest.approx(stats.hypergeom.logsf(hits - 1, total, size, study), 1e-8, 1e-9)
    assert ontosift.fisher_log_p(hits, size, study, total, table) == expected
    assert fisher_each(np.array([hits]), np.array([size]), study, total, table)[0] == expected


@given(seed=seeds, total=st.sampled_from([1, 7, 500, 60000]))
def test_fisher_for_many_terms_equals_the_kernel_for_one(seed, total):
    rng, table = np.random.default_rng(seed), log_factorials(total)
    study, sizes = int(rng.integers(total + 1)), rng.integers(1, total + 1, 20).repeat(3)
    hits = rng.hypergeometric(sizes, total - sizes, study)  # near the mode, where tails are long
    hits[0] += sizes[0] + 1  # more than can be
    found = fisher_each(hits.astype(np.int32), sizes.astype(np.int32), study, total, table)
    pairs = zip(hits, sizes, strict=True)
    expected = [ontosift.fisher_log_p(k, size, study, total, table) for k, size in pairs]
    np.testing.assert_allclose(found, expected, rtol=1e-11)


@given(seed=seeds, largest=st.sampled_from([1, 9, 2**27 - 1, 2**31 - 1]))
def test_pairs_become_ascending_sets_whether_or_not_they_fit_32_bits(seed, largest):
    rng = np.random.default_rng(seed)
    count = int(rng.integers(1, 20))
    rows = rng.integers(count, size=rng.integers(40), dtype=np.int32)
    items = rng.choice([0, largest // 2, largest], len(rows)).astype(np.int32)
    sets = sets_of_pairs(rows, items, count)
    for row in range(count):
        assert sets.row(row).tolist() == sorted(set(items[rows == row].tolist()))


@given(seed=seeds)
def test_sums_counts_and_members_of_terms_equal_those_of_sets(seed):
    universe, rng = random_study(seed).universe, np.random.default_rng(seed)
    genes, terms = (
        rng.permutation(count)[: rng.integers(count + 1)].astype(np.int32)
        for count in (universe.gene_count, universe.term_count)
    )
    members = map(universe.term_genes.row, range(universe.term_count))
    held = [[gene for gene in genes.tolist() if gene in row] for row in members]
    values = rng.random(universe.gene_count)
    assert universe.count_by_term(genes).tolist() == list(map(len, held))
    np.testing.assert_allclose(universe.sum_by_term(values, genes), [values[h].sum() for h in held])
    every, some = universe.genes_among(genes), universe.genes_among(genes, terms)
    assert [every.row(term).tolist() for term in range(len(held))] == held
    assert [some.row(place).tolist() for place in range(len(terms))] == [held[t] for t in terms]


@pytest.mark.parametrize("ranked", [False, True])
def test_small_and_large_terms_are_removed_alike(ranked):
    universe = ontosift.build_universe(toy_index(term_count=260, gene_count=520), "T", min_size=1)
    assert 10 < len(universe.large_terms) < universe.term_count - 10
    rng = np.random.default_rng(0)
    scores = rng.random(universe.gene_count)
    study = ontosift.Study(universe, scores < 0.3, scores if ranked else None)
    np.testing.assert_allclose(np.exp(run("weight01", study).log_p), Plain(study).weight01(), 1e-8)


@given(st.lists(st.sampled_from([0.0, -0.0, -5e-324, -1e-300, -0.5, -2.0, -900.0]), min_size=1))
def test_terms_are_sorted_by_p_and_then_by_their_number(log_p):
    order = corrected(np.array(log_p), "none").order
    assert order.tolist() == sorted(range(len(log_p)), key=log_p.__getitem__)


def test_a_deep_graph_is_climbed_to_its_top():
    chain = group_pairs(np.arange(299), np.arange(1, 300), 300)
    above = reach_upwards(chain, chain)
    assert [above.row(n).tolist() for n in range(300)] == [[*range(n + 1, 300)] for n in range(300)]


def test_fisher_does_not_underflow():
    log_p = ontosift.fisher_log_p(400, 400, 400, 20000, log_factorials(20000))
    assert log_p / math.log(10) == pytest.approx(-849.9, abs=0.05)


@given(st.lists(st.floats(1e-12, 1), min_size=1, max_size=30), st.integers(0, 20))
def test_corrections_equal_their_definitions(p_values, ones):
    p = np.sort(p_values)
    every = np.concatenate([p, np.ones(ones)])
    m = len(every)
    expected = {
        "bh": stats.false_discovery_control(every, method="bh"),
        "by": stats.false_discovery_control(every, method="by"),
        "bonferroni": np.minimum(every * m, 1),
        "holm": [min(1, max(every[j] * (m - j) for j in range(i + 1))) for i in range(m)],
        "none": every,
    }
    for name, values in expected.items():
        np.testing.assert_allclose(corrected(np.log(every), name).p_adjusted, values, rtol=1e-9)
