"""What a row says of its genes, and what the record keeps of them."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ontosift
from ontosift.results.details import unpack_details
from ontosift.scoring.row_genes import leading_edges
from ontosift.testing import toy_index

INDEX = toy_index()
UNIVERSE = ontosift.build_universe(INDEX, "T")
PLANTED = int(np.searchsorted(UNIVERSE.term_sizes, 30))


@given(seed=st.integers(0, 1000), levels=st.sampled_from([2, 20, 10**6]))
def test_a_leading_edge_ends_where_the_term_is_furthest_ahead(seed, levels):
    scores = np.random.default_rng(seed).integers(0, levels, UNIVERSE.gene_count).astype(float)
    study = ontosift.Study(UNIVERSE, np.zeros(len(scores), bool), scores)
    terms = np.arange(0, UNIVERSE.term_count - 1, 7, dtype=np.int32)
    leading, distance = leading_edges(study, terms)
    for row, term in enumerate(terms):
        members = UNIVERSE.term_genes.row(term)
        inside, outside = scores[members], np.delete(scores, members)
        lead = {cut: (inside <= cut).mean() - (outside <= cut).mean() for cut in inside}
        assert distance[row] == pytest.approx(max(0, *lead.values()))
        if len(genes := leading.row(row)):
            assert lead[scores[genes[-1]]] == pytest.approx(distance[row])
            assert sorted(genes) == sorted(members[inside <= scores[genes[-1]]])


@pytest.fixture
def table():
    """The planted term is raised, but so little that only other genes pass the cutoff."""
    rng = np.random.default_rng(1)
    fold, p = rng.normal(size=600), rng.uniform(0.3, 1, 600)
    members = UNIVERSE.index_genes[UNIVERSE.term_genes.row(PLANTED)]
    fold[members], p[members] = 0.5, rng.uniform(0.06, 0.2, len(members))
    p[np.setdiff1d(np.arange(600), members)[:40]] = 0.001
    ids = [gene.upper() for gene in INDEX.genes[:100]] + INDEX.genes[100:]
    return pd.DataFrame({"baseMean": p * 7, "log2FoldChange": fold, "pvalue": p, "padj": p}, ids)


def test_a_ranked_row_describes_the_ranking_and_not_the_cutoff(table):
    rows = ontosift.enrich(INDEX, table=table, statistic="ks", method="classic", name="t")
    row = rows[(rows.study == "t.up") & (rows.term == UNIVERSE.term_ids[PLANTED])].iloc[0]
    assert row.significant and row.direction == "up" and row.effect > 0.9
    assert row.hits == row.term_size == len(row.genes.split(", "))
    assert row.study_size == row.hits + ((table.padj < 0.05) & (table.log2FoldChange > 0)).sum()
    assert row.fold_enrichment > 5
    assert row.genes != row.symbols == row.genes.lower()


@pytest.mark.parametrize("dress", ["{}", " {} ", "'{}'", "DB:{}", "{}|other"])
def test_symbols_are_bare_however_a_gene_is_spelled(dress):
    genes = [dress.format(INDEX.genes[0]), *INDEX.genes[1:9], "unknown"]
    rows = ontosift.enrich(INDEX, genes, background="all", method="classic", top="all")
    assert ", ".join(INDEX.genes[:9]) in set(rows.symbols)


def test_a_list_beside_scores_keeps_its_counts(table):
    genes = INDEX.genes[:50]
    rows = ontosift.enrich(INDEX, genes, scores=table.pvalue, method="classic")
    assert set(rows.study_size) == {50}
    assert set(", ".join(rows.genes[rows.hits > 0]).split(", ")) <= set(genes)


def test_the_record_keeps_a_study_s_genes_and_ranking(table):
    record = ontosift.load_results(
        ontosift.enrich(INDEX, table=table[:500], method="classic", name="t")
    ).record
    down = unpack_details(record, INDEX)["t.down"]
    expected = table[:500].query("padj < 0.05 and log2FoldChange < 0")
    assert down.ids == list(expected.index)
    assert [INDEX.genes[gene] for gene in down.genes] == list(expected.index.str.lower())
    np.testing.assert_allclose(down.fold_changes, expected.log2FoldChange, rtol=1e-6)
    assert down.background.tolist() == [True] * 500 + [False] * 100
    assert set(np.argsort(-down.signed)[: len(expected)]) == set(down.genes)
    assert unpack_details(record, toy_index(gene_count=601)) == {}


@pytest.mark.parametrize("other", [{"genes": INDEX.genes[1:61]}, {"correction": "none"}])
def test_a_table_is_not_taken_with_the_record_of_another_run(other):
    options = {"genes": INDEX.genes[:60], "background": "all", "method": "classic"}
    rows, others = ontosift.enrich(INDEX, **options), ontosift.enrich(INDEX, **options | other)
    assert ontosift.load_results(rows[2:30:3]).row_count == 10
    with pytest.raises(ontosift.DataError, match="give the record of the same run"):
        ontosift.load_results(rows, others.attrs["run"])


def test_a_cell_of_several_ids_stays_one_gene_of_its_row():
    genes = [f"{INDEX.genes[0]}, other", *INDEX.genes[1:9]]
    table = ontosift.enrich(INDEX, genes, background="all", method="classic", top="all")
    row = max(ontosift.load_results(table).rows(), key=lambda row: row.hits)
    assert row.genes == (f"{INDEX.genes[0]},other", *genes[1:])
    assert row.symbols == tuple(INDEX.genes[:9])
