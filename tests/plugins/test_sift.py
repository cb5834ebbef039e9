import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import expit

import ontosift
from benchmarks import biased_studies
from benchmarks.false_alarms import most_allowed
from ontosift import Study, build_universe
from ontosift.scoring.row_genes import closest_findings
from ontosift.testing import toy_index
from ontosift_methods.bias import EFFECTS, Response, _basis, design_of
from ontosift_methods.sift import _views
from ontosift_methods.sift.evidence import Model
from ontosift_methods.sift.p_values import log_p_of_means
from ontosift_methods.sift.search import find
from plain_sift import PlainSift

SIFT = ontosift.make_method("sift")


def findings(study):
    scores = SIFT.prepare(study.universe).score(study, np.random.default_rng(0))
    return [group[0] for group in scores.groups]


def planted(universe, rng, count=4):
    """Each gene's chance to respond, with a few terms at work to different degrees."""
    chance = np.full(universe.gene_count, 0.04)
    for term in rng.choice(np.flatnonzero(abs(universe.term_sizes - 80) < 60), count):
        genes = universe.term_genes.row(term)
        chance[genes] = np.maximum(chance[genes], rng.uniform(0.2, 0.8))
    return chance


@pytest.mark.parametrize("seed", range(24))
def test_the_kernels_equal_a_plain_version(seed):
    rng = np.random.default_rng(seed)
    universe = build_universe(toy_index(seed, term_count=40, flat=seed % 4 == 3), "T")
    values = (rng.random(universe.gene_count) < planted(universe, rng)).astype(float)
    if seed % 2:
        values = np.round(0.8 * values + 0.2 * rng.random(len(values)), 2)
    covariates = [rng.random(len(values)) + values / 4] if seed % 3 == 0 else []
    earlier = [int(rng.integers(universe.term_count))] if seed % 5 == 0 else []
    model = Model(universe, values, design_of(covariates) if covariates else None)
    plain = PlainSift(universe, values, EFFECTS[model.levels])
    np.testing.assert_allclose(model.evidence, plain.alone, atol=1e-8)
    for threshold in 2.0, 0.8 * model.evidence.max(), 6.0:
        significant = rng.random(universe.term_count) < 0.9
        found, _ = find(model, threshold, significant, earlier)
        assert found == plain.findings(threshold, significant, earlier)
        assert found or threshold > 2


@pytest.mark.parametrize("seed", range(3))
def test_for_a_list_the_fit_of_covariates_is_logistic_regression(seed):
    rng = np.random.default_rng(seed)
    length = rng.lognormal(size=3000)
    mask = rng.random(3000) < expit(np.log(length) - 2)
    length[:200] = np.nan
    design, offset = _basis(length).T, np.log(mask.mean() / (1 - mask.mean()))

    def loss(weights):
        odds = offset + design @ weights
        return (np.logaddexp(0, odds) - mask * odds).sum() + 0.05 * weights @ weights

    expected = design @ minimize(loss, np.zeros(design.shape[1])).x
    np.testing.assert_allclose(Response(mask * 1.0).fit(design_of([length])), expected, atol=0.02)


@pytest.mark.parametrize("seed", range(6))
def test_a_terms_share_and_closest_finding_equal_sums_over_sets(seed):
    rng = np.random.default_rng(seed)
    universe = build_universe(toy_index(seed), "T")
    study = Study(universe, rng.random(universe.gene_count) < planted(universe, rng))
    found, terms = findings(study), np.flatnonzero(study.log_p < -5)
    accounts = closest_findings(study, found, terms)
    sets = [set(universe.term_genes.row(term)) for term in found]

    assert found
    for term, closest, share in zip(terms, *accounts, strict=True):
        genes = set(universe.term_genes.row(term)) & set(study.genes)
        held = [0, *(len(genes & each) for each in sets)]
        assert held[closest] == max(held)
        assert share == pytest.approx(max(held) / len(genes))


@pytest.fixture(scope="module")
def components(human):
    return build_universe(human, "CC")


def term_mask(universe, name):
    genes = universe.term_genes.row(universe.term_names.index(name))
    return np.isin(np.arange(universe.gene_count), genes)


def test_whole_terms_are_found_exactly_and_once(components):
    names = ["proteasome complex", "kinetochore", "peroxisome"]
    chance = np.where(sum(term_mask(components, name) for name in names), 0.8, 0.01)
    mask = np.random.default_rng(0).random(len(chance)) < chance
    found = [components.term_names[term] for term in findings(Study(components, mask))]
    assert sorted(found) == sorted(names)


def test_a_tables_ranking_adds_no_finding(components):
    members = term_mask(components, "kinetochore")
    signed = np.random.default_rng(0).normal(2.0 * members)
    assert not findings(Study(components, signed == signed.max(), signed=signed))
    [first, *_] = findings(Study(components, signed == signed.max(), scores=-signed))
    assert components.term_names[first] == "kinetochore"


@pytest.mark.parametrize("size", [5, 20, 200])
@pytest.mark.parametrize("levels", [None, 3])
def test_a_rankings_p_value_agrees_with_permutations(size, levels):
    draws, rng = 100_000, np.random.default_rng(size)
    universe = build_universe(toy_index(gene_count=6000), "T")
    scores = rng.random(universe.gene_count)
    scores = scores if levels is None else np.floor(scores**0.3 * levels)
    sets = np.array([rng.choice(len(scores), size, replace=False) for _ in range(draws)])
    by_view = [
        log_p_of_means(Response(values), values[sets].mean(axis=1), np.full(draws, size))
        for values in _views(Study(universe, scores < 0, scores))
    ]
    p = 2 * np.exp(np.min(by_view, axis=0))
    for level in 0.05, 0.01, 0.001, 0.0001:
        assert (p <= level).sum() <= most_allowed(draws, level)
    if levels is None:  # each view's own p is also no more cautious than it need be
        for log_p in by_view:
            assert (log_p <= np.log(0.01)).mean() == pytest.approx(0.01, rel=0.2)


def test_findings_outscore_all_other_terms(components):
    members = term_mask(components, "kinetochore") | term_mask(components, "nucleolus")
    rng = np.random.default_rng(0)
    study = Study(components, rng.random(len(members)) < np.where(members, 0.2, 0.02))
    evidence, found = SIFT.prepare(components).score(study, rng).evidence, findings(study)
    assert len(found) > 1 and set(np.argsort(-evidence)[: len(found)]) == set(found)


def test_the_genes_that_miss_a_tables_cutoff_play_no_part(components):
    rng = np.random.default_rng(0)
    signed = rng.normal(2.0 * term_mask(components, "kinetochore"))
    mask = signed > 2
    others = np.where(rng.random(len(mask)) < 0.5, np.nan, rng.normal(size=len(mask)) + 9)
    whole, changed = (
        _views(Study(components, mask, signed=np.where(mask, signed, rest)))
        for rest in (signed, others)
    )
    np.testing.assert_array_equal(whole, changed)


def test_a_broad_weak_shift_is_found(components):
    signed = np.random.default_rng(0).normal(0.4 * term_mask(components, "mitochondrial matrix"))
    signed = np.minimum(signed, np.quantile(signed, 0.8))  # nothing stands out at the top
    study = Study(components, signed > 99, -signed, has_list=False)
    assert [components.term_names[term] for term in findings(study)] == ["mitochondrial matrix"]


@pytest.mark.parametrize("alpha", [0.01, 0.05, 0.25])
@pytest.mark.parametrize("terms", [3, 51])
def test_random_lists_have_a_finding_no_more_often_than_alpha(terms, alpha):
    universe = build_universe(toy_index(term_count=terms, flat=True), "T", keep_unannotated=True)
    rng = np.random.default_rng(0)
    masks = rng.random((400, universe.gene_count)) < rng.uniform(0.02, 0.4, (400, 1))
    alarms = sum(bool(findings(Study(universe, mask, alpha=alpha))) for mask in masks)
    assert alarms <= most_allowed(len(masks), alpha)


def test_a_bias_gives_findings_unless_its_covariate_is_given(components):
    rng = np.random.default_rng(0)
    lengths = rng.lognormal(1.5 * term_mask(components, "synapse"))
    lengths[::10] = np.nan
    studies = [biased_studies.drawn_by_length(components, lengths, rng) for _ in range(30)]
    assert sum(bool(findings(study)) for study in studies) <= most_allowed(30)
    assert sum(bool(findings(Study(components, study.mask))) for study in studies) > 20


def test_real_tables(real_data, real_index):
    def enrich(table):
        return ontosift.enrich(real_index("human"), table=table, namespace="BP")

    macrophage = enrich(real_data / "real/rankings/macrophage.tsv.gz")
    assert macrophage["name"][:3].str.contains("interferon-gamma").any()
    for path in sorted(real_data.glob("real/tables/*")):
        rows = enrich(path)
        assert rows.query("significant")["study"].nunique() == 2
        called = rows.query("p_adjusted <= 0.05")
        assert (called["signal"].notna() != called["unexplained"]).all()
    for path in real_data.glob("real/nulls/pickrell*"):
        assert not enrich(path)["significant"].any()
