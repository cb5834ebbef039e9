from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import ontosift
from ontosift.evaluation.cutoffs import robustness
from ontosift.evaluation.evaluator import evaluate
from ontosift.testing import toy_index

INDEX = toy_index()
SCORES = dict(zip(INDEX.genes, np.random.default_rng(0).random(600).tolist(), strict=True))
_UNIVERSE = ontosift.build_universe(INDEX, "T")
for _gene in _UNIVERSE.term_genes.row(25):
    SCORES[_UNIVERSE.gene_ids[_gene]] /= 20


def test_ranks_and_agreement_are_those_of_enrich_at_each_cutoff():
    methods = "classic,elim,gengo"
    ranks, agreement = robustness(
        INDEX, SCORES, score_order="low", cutoffs=[0.05, 0.2], method=methods, top=5
    )
    lists = {str(c): [gene for gene in SCORES if SCORES[gene] <= c] for c in (0.05, 0.2)}
    results = ontosift.enrich(INDEX, lists=lists, background="all", method=methods, top="all")
    rank_of = results.set_index(["method", "study", "term"])["rank"]
    for row in ranks.itertuples():
        assert row.genes == len(lists[str(row.cutoff)])
        expected = rank_of.get((row.method, str(row.cutoff), row.term), pd.NA)
        assert str(row.rank) == str(expected)
    assert ranks.query("method == 'elim' and cutoff == 0.05")["rank"].tolist() == [1, 2, 3, 4, 5]

    pairs = agreement.set_index(["method", "cutoff", "other_method", "other_cutoff"])
    assert len(pairs) == 3 + 2 * 3
    still_top = (ranks.query("method == 'elim' and cutoff == 0.2")["rank"] <= 5).sum()
    assert pairs.loc[("elim", 0.05, "elim", 0.2), "shared_top_terms"] == still_top
    metrics = evaluate(pd.DataFrame({"study": ["0.2"], "term": [""]}), results).metrics
    [expected] = metrics.query("method == 'classic' and metric == 'rank_correlation:elim'")["value"]
    assert pairs.loc[("classic", 0.2, "elim", 0.2), "rank_correlation"] == pytest.approx(expected)


def test_high_scores_and_sizes_give_the_same_lists():
    low = robustness(INDEX, SCORES, score_order="low", sizes=[50, 20], method="classic").ranks
    flipped = {gene: -score for gene, score in SCORES.items()}
    cutoffs = (-low["cutoff"].unique()).tolist()
    high = robustness(INDEX, flipped, score_order="high", cutoffs=cutoffs, method="classic").ranks
    assert low["genes"].unique().tolist() == [50, 20]
    assert low.drop(columns="cutoff").equals(high.drop(columns="cutoff"))


@pytest.mark.parametrize(
    ("options", "code", "message"),
    [
        ("--cutoffs 0.05,0.2", 0, ""),
        ("--cutoffs 0.05", 2, "at least two"),
        ("--cutoffs 0.05,1", 1, "600 of the 600 genes pass"),
        ("--cutoffs 0.05,x", 2, "must be a number"),
        ("--sizes 10,600", 2, "under the 600 scored genes"),
        ("--score-order high", 2, "suit only p-values"),
    ],
)
def test_the_command(cli, options, code, message):
    ontosift.save_index(INDEX, "toy.npz")
    pd.Series(SCORES, name="pvalue").to_csv("scores.tsv", sep="\t", index_label="gene")
    common = "robustness --index toy.npz --scores scores.tsv --method classic,gengo -o out "
    done = cli(*(common + options).split())
    assert done.code == code and message in done.err
    written = {path.name for path in Path().glob("out/*")}
    assert written == (set() if code else {"ranks.tsv", "agreement.tsv", "ranks.svg"})
