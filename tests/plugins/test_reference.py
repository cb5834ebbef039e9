"""Our p-values against topGO's, and GenGO against the findings of Lu et al."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import ontosift

FISHER_COLUMNS = {
    "classic_fisher": "classic",
    "elim_fisher": "elim",
    "elim_bonferroni": "elim:cutoff=bonferroni",
    "weight_fisher": "weight",
    "weight_log": "weight:ratio=log",
    "weight01_fisher": "weight01",
    "lea_fisher": "lea",
    "parentchild_union": "parentchild",
    "parentchild_intersect": "parentchild:join=intersection",
}
LEUKEMIA_TOPGO = Path(__file__).parents[1] / "data" / "leukemia_topgo.tsv.gz"


def every_term(index, genes, **options):
    table = ontosift.enrich(index, genes, namespace="BP", top="all", **options)
    return table.set_index("term").sort_index()


@pytest.fixture(params=["leukemia", "spellman"])
def case(request, human, example):
    if request.param == "leukemia":
        return human, example.study, example.background, LEUKEMIA_TOPGO
    reference = request.getfixturevalue("real_data") / "reference"
    yeast = request.getfixturevalue("real_index")("yeast2012")
    return yeast, reference / "spellman_study.txt", "all", reference / "spellman_topgo.tsv"


@pytest.mark.parametrize("column", FISHER_COLUMNS)
def test_fisher_columns_equal_topgo(case, column):
    index, study, background, reference = case
    theirs = pd.read_csv(reference, sep="\t", index_col="term").sort_index()
    ours = every_term(index, study, background=background, method=FISHER_COLUMNS[column])
    assert list(ours.index) == list(theirs.index)
    assert list(ours.term_size) == list(theirs.annotated)
    assert list(ours.hits) == list(theirs.significant)
    differs = ~np.isclose(ours.p_value, theirs[column], rtol=1e-6, atol=0)
    if column in ("weight_fisher", "weight_log"):  # a sum of weights can round across a floor
        assert differs.mean() < 0.01
        differs &= np.minimum(ours.p_value, theirs[column]).to_numpy() < 0.01
    assert not differs.any(), ours.index[differs]


@pytest.mark.parametrize("method", ["classic", "elim", "weight01"])
def test_ks_columns_agree_with_topgo(human, example, method):
    theirs = pd.read_csv(LEUKEMIA_TOPGO, sep="\t", index_col="term").sort_index()[f"{method}_ks"]
    ours = every_term(human, None, scores=example.scores, method=method).p_value
    # topGO rounds p-values under 1e-16 to 0, and tests exactly when one or two genes are left.
    differs = ours.index[~np.isclose(ours, theirs, rtol=1e-6, atol=2e-16)]

    background = np.isin(human.genes, example.background.read_text().split())
    universe = ontosift.build_universe(human, "BP", background)
    for term_id in differs:
        term = universe.term_ids.index(term_id)
        removed = {
            "classic": [],
            "elim": [
                d for d in universe.descendants.row(term) if ours[universe.term_ids[d]] <= 0.01
            ],
            "weight01": universe.children.row(term),
        }[method]
        left = set(universe.term_genes.row(term)).difference(*map(universe.term_genes.row, removed))
        assert len(left) in (1, 2), term_id


@pytest.mark.parametrize(
    ("genes", "first"),
    [
        ("spellman1998_cellcycle_800.txt", "GO:0000278"),
        ("gasch2000_aa_starvation_top500.txt", "GO:0008652"),
    ],
)
def test_gengo_ranks_first_what_lu_found(real_data, real_index, genes, first):
    study = real_data / "data" / "lists" / genes
    table = ontosift.enrich(
        real_index("yeast2012"), study, background="all", namespace="BP", method="gengo"
    )
    assert (table.term[0], table.significant[0]) == (first, True)


@pytest.mark.parametrize(
    ("pair", "min_size", "counts"),
    [
        ("human", 5, (17559, 8903, 1259741)),
        ("yeast2012", 5, (5457, 2062, 187646)),
        ("chip2005", 1, (10159, 3385)),
    ],
)
def test_universe_counts(real_index, pair, min_size, counts):
    u = ontosift.build_universe(real_index(pair), "BP", min_size=min_size)
    assert (u.gene_count, u.term_count, len(u.term_genes.items))[: len(counts)] == counts


def test_the_bundled_index_is_what_prepare_makes(real_index, human):
    fresh = real_index("human")
    assert (fresh.genes, fresh.aliases, fresh.ontology.ids) == (
        human.genes,
        human.aliases,
        human.ontology.ids,
    )
    np.testing.assert_array_equal(fresh.annotation_term, human.annotation_term)
    np.testing.assert_array_equal(fresh.ontology.edge_parent, human.ontology.edge_parent)
