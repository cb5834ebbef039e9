"""The mgsa sampler against exact enumeration, and its answers on simulated and real lists."""

import gzip
import itertools
import math

import numpy as np
import pytest
from scipy import special, stats

import ontosift
from caps import capped_here
from ontosift.index.model import Index
from ontosift.index.ontology import Term, assemble_ontology
from ontosift.testing import toy_index
from ontosift_methods.mgsa.chain import Chain
from ontosift_methods.mgsa.moves import LEAST_ODDS_RATIO, ONE_MORE_TERM, Plan, Trades


def flat_index(sets, gene_count):
    pairs = np.array([(g, t) for t, genes in enumerate(sets) for g in genes], np.int32)
    return Index.of(
        assemble_ontology([Term(f"S:{t:04d}") for t in range(len(sets))], ["is_a"], "sets"),
        [f"g{gene:05d}" for gene in range(gene_count)],
        annotation_gene=pairs[:, 0].copy(),
        annotation_term=pairs[:, 1].copy(),
        annotation_evidence=np.zeros(len(pairs), np.int32),
    )


def flat_study(sets, gene_count, study_genes):
    index = flat_index(sets, gene_count)
    universe = ontosift.build_universe(index, "S", min_size=1, keep_unannotated=True)
    return ontosift.Study(universe, np.isin(np.arange(gene_count), list(study_genes)))


def exact_posterior(study, terms=None):
    """The probability of every set of these terms, with p and q integrated over a fine grid."""
    u = study.universe
    terms = range(u.term_count) if terms is None else terms
    member = np.array([np.isin(range(u.gene_count), u.term_genes.row(t)) for t in terms], int)
    sets = np.array(list(itertools.product([0, 1], repeat=len(terms))))
    covered = sets @ member > 0
    counts = np.column_stack([covered[:, study.mask].sum(1), covered[:, ~study.mask].sum(1)])
    distinct, which = np.unique(counts, axis=0, return_inverse=True)
    q = (np.arange(2000) + 0.5) / 2000
    least_p = LEAST_ODDS_RATIO * q / (1 - q + LEAST_ODDS_RATIO * q)
    evidence = []
    for hits, misses in distinct:
        over_p = stats.beta.logsf(least_p, hits + 1, misses + 1) + special.betaln(
            hits + 1, misses + 1
        )
        over_q = (study.size - hits) * np.log(q) + (u.gene_count - study.size - misses) * np.log1p(
            -q
        )
        evidence.append(special.logsumexp(over_p + over_q))
    sizes = sets.sum(1)
    prior = ONE_MORE_TERM**sizes / special.comb(u.term_count, sizes)
    return sets, special.softmax(np.array(evidence)[which] + np.log(prior))


def spans(*bounds):
    return [range(*pair) for pair in bounds]


OTHERS = spans((40, 46), (44, 52), (50, 60))
PROBLEMS = {
    "nested": (
        spans((0, 4), (0, 7), (0, 10), (0, 16), (0, 30)) + OTHERS,
        [*range(6), 8, 12, 41, 55],
    ),
    "identical": (spans((0, 8), (0, 8), (0, 8), (4, 12)) + OTHERS, [*range(7), 45, 58]),
    "parent is the union": (
        spans((0, 8), (8, 16), (0, 16)) + OTHERS,
        [*range(7), *range(9, 16), 50],
    ),
    "parent against four children": (
        spans((0, 6), (6, 12), (12, 18), (18, 24), (0, 25)) + OTHERS,
        [*range(24), 45],
    ),
    "no signal": (spans((0, 8), (5, 20), (18, 30)) + OTHERS, [1, 19, 33, 47]),
}


def random_problem(seed):
    rng = np.random.default_rng(seed)
    sets = [rng.choice(70, rng.integers(3, 20), replace=False) for _ in range(15)]
    chance = np.where(np.isin(np.arange(70), np.concatenate(sets[:3])), 0.7, 0.1)
    return sets, np.flatnonzero(rng.random(70) < chance)


PROBLEMS |= {f"random {seed}": random_problem(seed) for seed in range(4)}


@pytest.mark.parametrize("name", PROBLEMS)
@capped_here()
def test_the_default_effort_matches_exact_enumeration_within_its_stated_error(name):
    study = flat_study(PROBLEMS[name][0], 70, PROBLEMS[name][1])
    sets, probability = exact_posterior(study)
    scorer = ontosift.make_method("mgsa").prepare(study.universe)
    runs = [scorer.score(study, np.random.default_rng(seed)) for seed in range(40)]
    gaps = np.array([scores.posterior for scores in runs]) - probability @ sets
    assert abs(gaps.mean(axis=0)).max() < 0.015  # no bias
    assert abs(gaps).max() < 0.1
    stated = [scores.diagnostics["largest_standard_error"] for scores in runs]
    assert np.mean(stated) > 0.75 * np.sqrt((gaps**2).mean(axis=0)).max()
    signal_gaps = [
        signal.probability - probability[sets[:, list(signal.terms)].any(axis=1)].sum()
        for scores in runs
        for signal in scores.signals
    ]
    assert np.abs(signal_gaps).max(initial=0) < 0.1
    assert abs(np.sum(signal_gaps)) <= 0.015 * len(signal_gaps)


def test_more_effort_mends_chains_that_disagree():
    study = flat_study(PROBLEMS["random 1"][0], 70, PROBLEMS["random 1"][1])

    def runs(effort):
        scorer = ontosift.make_method(f"mgsa:effort={effort}").prepare(study.universe)
        return [scorer.score(study, np.random.default_rng(seed)) for seed in range(20)]

    assert any("raise its option effort" in "".join(each.warnings) for each in runs(0.1))
    sets, probability = exact_posterior(study)
    for scores in runs(2):
        assert not scores.warnings
        np.testing.assert_allclose(scores.posterior, probability @ sets, atol=0.06)


@capped_here()
def test_the_answer_comes_from_one_plan(monkeypatch):
    runs, run = [], Chain.run

    def watched(chain, plan, sweeps):
        runs.append((plan, sweeps))
        return run(chain, plan, sweeps)

    monkeypatch.setattr(Chain, "run", watched)
    study = flat_study(PROBLEMS["nested"][0], 70, PROBLEMS["nested"][1])
    scorer = ontosift.make_method("mgsa").prepare(study.universe)
    used = scorer.score(study, np.random.default_rng(0)).diagnostics["sweeps"]
    assert used == sum(sweeps for plan, sweeps in runs if plan is runs[-1][0])


def test_trades_keep_the_distribution():
    sets, genes = PROBLEMS["parent against four children"]
    study = flat_study(sets, 70, genes)
    number = {int(term): i for i, term in enumerate(study.universe.index_terms)}
    terms = np.array([number[term] for term in range(8)])
    chances = np.array([[0.9, 0.1]] * 4 + [[0.01, 0.8], [0.7, 0.2], [0.1, 0.5], [0.3, 0.9]])
    members = np.array([0, 1, 2, 3, 4, 4, 5, 6, 7])
    trades = Trades(np.array([0, 5, 9]), terms[members], chances[members], np.array([0.5, 1.5]))
    plan = Plan(np.ones(len(sets)), 1, trades)
    sample = Chain(study, 20, np.random.default_rng(0)).run(plan, 100_000)
    all_sets, probability = exact_posterior(study)
    exact = probability @ all_sets
    assert 0.2 < exact[number[4]] < 0.8  # both explanations matter
    np.testing.assert_allclose(sample.posterior, exact, atol=0.015)


@pytest.mark.parametrize("name", ["nested", "random 0"])
def test_shortlists_keep_the_distribution(name):
    study = flat_study(PROBLEMS[name][0], 70, PROBLEMS[name][1])
    rng = np.random.default_rng(0)
    plan = Plan(rng.uniform(0.3, 0.9, study.universe.term_count), jumps=4)
    sets, probability = exact_posterior(study)
    sample = Chain(study, 20, rng).run(plan, 200_000)
    np.testing.assert_allclose(sample.posterior, probability @ sets, atol=0.025)


@capped_here()
def test_a_broad_term_and_its_three_parts_share_the_posterior_under_every_seed():
    """At a low p, every greedy start takes the broad term, and no single step leads away."""
    rivals = spans((0, 320), (320, 640), (640, 960), (0, 1125))
    hopeless = spans(*[(i, i + 500) for i in range(6000, 8000)])
    genes = [*range(0, 960, 10), *range(1200, 6000, 50)]
    study = flat_study(rivals + hopeless, 9000, genes)
    numbers = np.argsort(study.universe.index_terms)[:4]
    sets, probability = exact_posterior(study, numbers)
    exact = probability @ sets
    assert 0.3 < exact[3] < 0.7
    scorer = ontosift.make_method("mgsa").prepare(study.universe)
    runs = [scorer.score(study, np.random.default_rng(seed)) for seed in range(10)]
    gaps = np.array([scores.posterior[numbers] for scores in runs]) - exact
    assert abs(gaps).max() < 0.1
    stated = [scores.diagnostics["largest_standard_error"] for scores in runs]
    assert np.mean(stated) > 0.75 * np.sqrt((gaps**2).mean(axis=0)).max()


def enrich(index, genes, **options):
    return ontosift.enrich(index, genes, background="all", method="mgsa", **options)


@pytest.mark.parametrize("twins", [3, 55, 600])
@pytest.mark.parametrize("differ", [False, True])
@capped_here()
def test_twins_share_one_significant_signal(twins, differ):
    """They have the same genes, or differ in one that is not in the study."""
    sets = [[*range(20), 20 + twin * differ] for twin in range(twins)]
    index = flat_index(sets + spans(*[(i, i + 20) for i in range(20, 3000, 20)]), 3000)
    table = enrich(index, index.genes[:18] + index.genes[1000::100], top="all")
    signal = table[table.signal == 1]
    assert sorted(signal.term) == [f"S:{twin:04d}" for twin in range(twins)]
    assert differ or signal.posterior.nunique() == 1
    assert signal.signal_probability.min() > 0.95
    assert list(table[table.significant].term) == [signal.term.iloc[0]]


def test_no_cap_cuts_the_number_of_active_terms():
    index = flat_index(spans(*[(i, i + 12) for i in range(0, 24000, 12)]), 24000)
    table = enrich(index, index.genes[: 12 * 400])
    assert sorted(table.query("significant and posterior > 0.9").term) == [
        f"S:{t:04d}" for t in range(400)
    ]


def test_a_seed_fixes_the_result():
    index = toy_index()
    first, again, other = (enrich(index, index.genes[:40], seed=seed) for seed in (1, 1, 2))
    assert list(first.posterior) == list(again.posterior) != list(other.posterior)


@pytest.mark.parametrize("size", [0, 1, 3, 8000])
def test_random_lists_of_any_size_yield_nothing(human, size):
    genes = np.random.default_rng(size).choice(human.genes, size, replace=False)
    table = enrich(human, genes, namespace="BP")
    assert not table.significant.any()
    assert len(table) == (100 if size else 0)


def test_a_long_list_finds_its_large_terms(human):
    universe = ontosift.build_universe(human, "BP")
    planted = [universe.term_ids.index(term) for term in ("GO:0007165", "GO:0006810")]
    genes = {universe.gene_ids[g] for term in planted for g in universe.term_genes.row(term)}
    assert len(genes) > 7500
    table = enrich(human, sorted(genes), namespace="BP")
    assert set(table[table.significant].term) == {"GO:0007165", "GO:0006810"}
    diagnostics = table.attrs["run"]["studies"][0]["results"][0]["diagnostics"]
    assert diagnostics["converged"]
    assert math.isclose(diagnostics["p"], 1, abs_tol=0.01)


@pytest.mark.parametrize(
    ("genes", "expected"),
    [
        ("spellman1998_cellcycle_800.txt", {"GO:0000278", "GO:0051301"}),
        ("gasch2000_aa_starvation_top500.txt", {"GO:0008652"}),
        ("harbison2004_swi6_targets.txt", {"GO:0071555", "GO:0051329"}),
    ],
)
def test_known_biology_is_in_the_strong_signals(real_data, real_index, genes, expected):
    table = enrich(real_index("yeast2012"), real_data / "data" / "lists" / genes, namespace="BP")
    assert expected <= set(table[table.signal_probability >= 0.9].term)


@pytest.mark.parametrize(("line", "namespace"), [(138, "BP"), (114, "CC"), (162, "CC")])
@capped_here()
def test_seeds_agree_on_real_lists_with_rival_explanations(real_data, human, line, namespace):
    """In CC, the best explanations have terms of thousands of genes, at the lowest p."""
    lines = gzip.decompress((real_data / "real" / "lists.gmt.gz").read_bytes()).decode()
    genes = set(lines.splitlines()[line].split("\t")[2:])
    universe = ontosift.build_universe(human, namespace)
    study = ontosift.Study(universe, np.array([gene in genes for gene in universe.gene_ids]))
    scorer = ontosift.make_method("mgsa").prepare(universe)
    runs = [scorer.score(study, np.random.default_rng(seed)).posterior for seed in range(4)]
    assert np.ptp(runs, axis=0).max() < 0.35


def test_a_weak_rna_seq_effect_is_a_strong_signal(real_data, cli, example):
    data = real_data / "data"
    done = cli(
        "enrich", "--index", example.human_index, "--namespace", "BP", "--name", "de", "-o", "out",
        "--method", "mgsa",
        "--table", data / "formats" / "deseq2_human.csv.gz",
        "--id-map", data / "annotations" / "human_idmap_orgHs_2022.tsv.gz",
    )  # fmt: skip
    assert done.code == 0
    strong = ontosift.read_results("out").query("study == 'de.up' and signal_probability >= 0.9")
    assert "GO:0051607" in set(strong.term)
