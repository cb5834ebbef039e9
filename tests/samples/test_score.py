import sys
from pathlib import Path

import anndata
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import ontosift
from ontosift import DataError, UsageError
from ontosift.base import limits
from ontosift.samples import matrix as matrices
from ontosift_tools.cli import main
from small_experiment import CHANGED, INDEX, UNIVERSE, cells_of, counts, table_of

COUNTS = counts()


def test_a_score_is_the_mean_of_centred_and_scaled_genes():
    """Where all genes are alike in their variance, the formula is plain."""
    rng = np.random.default_rng(0)
    z = rng.normal(size=(1000, 8))
    z = (z - z.mean(axis=1, keepdims=True)) / z.std(axis=1, keepdims=True)
    logs = pd.DataFrame(rng.normal(9, 2, (1000, 1)) + 0.3 * z, COUNTS.index, COUNTS.columns)
    scores = ontosift.score(INDEX, logs)
    for term, id_ in enumerate(UNIVERSE.term_ids):
        plain = z[UNIVERSE.term_genes.row(term)].mean(axis=0) - z.mean(axis=0)
        np.testing.assert_allclose(scores[id_], plain, atol=1e-5)


def test_a_samples_depth_does_not_matter():
    deeper = COUNTS * [1, 5, 1, 1, 1, 1, 2, 1]
    np.testing.assert_allclose(
        ontosift.score(INDEX, deeper), ontosift.score(INDEX, COUNTS), atol=0.01
    )


@pytest.mark.parametrize("kind", [sparse.csr_matrix, sparse.csc_matrix, sparse.csr_array])
@pytest.mark.parametrize("logged", [False, True])
@pytest.mark.parametrize("thinning", [1, 100])
def test_sparse_blocks_give_what_a_dense_whole_does(kind, logged, thinning, monkeypatch):
    cells = cells_of(COUNTS // thinning, each=10)
    values = np.log1p(cells.X.toarray()) if logged else cells.X.toarray()
    expected = ontosift.score(INDEX, pd.DataFrame(values.T, cells.var_names, cells.obs_names))
    cells.X = kind(values)
    monkeypatch.setattr(matrices, "_BLOCK_ROWS", 7)
    cells.obsm["terms"] = ontosift.score(INDEX, cells)
    np.testing.assert_allclose(cells.obsm["terms"], expected, atol=1e-5)
    assert (kind(values) != cells.X).nnz == 0
    cells.write_h5ad("scored.h5ad")


def test_terms_are_chosen_by_id_or_as_findings():
    every = ontosift.score(INDEX, COUNTS)
    ids = list(every.columns[[5, 2]])
    pd.testing.assert_frame_equal(ontosift.score(INDEX, COUNTS, terms=ids), every[ids])
    results = ontosift.enrich(INDEX, table=table_of(COUNTS))
    findings = list(dict.fromkeys(results.query("significant")["term"]))
    assert list(ontosift.score(INDEX, COUNTS, results=results)) == findings
    with pytest.raises(DataError, match="no term 'T:9'"):
        ontosift.score(INDEX, COUNTS, terms="T:9")


def test_too_many_scores_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "SCORES", 100)
    with pytest.raises(UsageError, match="choose some with terms="):
        ontosift.score(INDEX, COUNTS)
    assert ontosift.score(INDEX, COUNTS, terms=CHANGED).shape == (8, 1)


def test_the_file_lies_as_the_matrix_does(cli):
    ontosift.save_index(INDEX, "index.npz")
    COUNTS.to_csv("counts.csv")
    (cells := cells_of(COUNTS)).write_h5ad("cells.h5ad")
    for name in ("counts.csv", "cells.h5ad"):
        assert cli("score", "--index", "index.npz", "--matrix", name, "-o", f"{name}.tsv").code == 0
    by_term = pd.read_csv("counts.csv.tsv", sep="\t", index_col="term").iloc[:, 2:]
    np.testing.assert_allclose(by_term.T, ontosift.score(INDEX, COUNTS), rtol=1e-4)
    by_cell = pd.read_csv("cells.h5ad.tsv", sep="\t", index_col="cell")
    np.testing.assert_allclose(by_cell, ontosift.score(INDEX, cells), rtol=1e-4)


def with_markers(genes=1000, columns=("names", "scores", "logfoldchanges", "pvals", "pvals_adj")):
    """As scanpy stores them. The first 100 genes are in no cell."""
    cells = cells_of(COUNTS.mul(np.arange(1000) >= 100, axis=0))
    table = table_of(COUNTS).sort_values("logFC", ascending=False).reset_index()[:genes]
    sources = {"names": "gene", "pvals": "pvalue", "pvals_adj": "padj"}
    cells.uns["rank_genes_groups"] = {
        name: np.rec.fromarrays([table[sources.get(name, "logFC")].to_numpy()], names=["a"])
        for name in columns
    }
    return cells


@pytest.mark.parametrize(
    "options", [{}, {"genes": 80}, {"genes": 80, "columns": ["names", "scores"]}]
)
def test_markers_are_tested_among_the_detected_genes(options):
    with_markers(**options).write_h5ad("cells.h5ad")
    for table in (with_markers(**options), "cells.h5ad"):
        results = ontosift.enrich(INDEX, table=table)
        assert CHANGED in set(results.query("significant")["term"])
        assert set(results["background_size"]) == {900}


def test_an_anndata_that_cannot_serve_says_why(monkeypatch):
    with pytest.raises(UsageError, match="must be the only table="):
        ontosift.enrich(INDEX, table=[with_markers(), table_of(COUNTS)])
    with pytest.raises(DataError, match="rank_genes_groups first"):
        ontosift.enrich(INDEX, table=cells_of(COUNTS))
    assert CHANGED in set(ontosift.enrich(INDEX, table=with_markers()).query("significant")["term"])
    scored = with_markers(columns=["names", "scores"])
    with pytest.raises(DataError, match="top_genes"):
        ontosift.enrich(INDEX, table=scored)
    assert ontosift.enrich(INDEX, table=scored, top_genes=60)["significant"].any()
    scored.write_h5ad("cells.h5ad")
    monkeypatch.setitem(sys.modules, "anndata", None)
    with pytest.raises(UsageError, match=r"ontosift\[anndata\]"):
        ontosift.score(INDEX, "cells.h5ad")
    monkeypatch.setitem(sys.modules, "anndata", anndata)
    pd.testing.assert_frame_equal(
        ontosift.score(INDEX, "cells.h5ad"), ontosift.score(INDEX, scored)
    )


def test_a_matrix_of_another_species_is_scored_through_its_orthologues(tmp_path):
    others = [f"Other{number}" for number in range(len(COUNTS))]
    pairs = tmp_path / "pairs.tsv"
    pairs.write_text("".join(f"{a}\t{b}\n" for a, b in zip(others, COUNTS.index, strict=True)))
    scores = ontosift.score(INDEX, COUNTS.set_axis(others), orthologs=pairs)
    pd.testing.assert_frame_equal(scores, ontosift.score(INDEX, COUNTS))
    with pytest.raises(UsageError, match="ortholog_taxon"):
        ontosift.score(INDEX, COUNTS, ortholog_taxon=10090)


def test_the_scores_never_replace_the_orthologues():
    ontosift.save_index(INDEX, "index.npz")
    COUNTS.rename("Other{}".format).to_csv("counts.tsv", sep="\t")
    pairs = "".join(f"Other{gene}\t{gene}\n" for gene in COUNTS.index)
    Path("pairs.tsv").write_text(pairs)
    given = ["--index", "index.npz", "--matrix", "counts.tsv", "--orthologs", "pairs.tsv"]
    assert main(["score", *given, "-o", "pairs.tsv"]) == 2
    assert Path("pairs.tsv").read_text() == pairs


def test_all_sets_names_every_collection():
    scores = ontosift.score(INDEX, COUNTS, namespace="all-sets")
    pd.testing.assert_frame_equal(scores, ontosift.score(INDEX, COUNTS))
