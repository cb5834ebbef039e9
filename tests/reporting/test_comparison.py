"""Lists against each other."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import mannwhitneyu

import ontosift
from ontosift.reporting.wording import distinct_labels


def test_every_finding_has_its_plain_enrichment_in_every_list(
    human, clusters, cluster_results, tmp_path, read_sheet
):
    ontosift.report(cluster_results, human).save(xlsx=tmp_path / "book")
    cells = read_sheet("book", "Lists compared")
    assert len(cells) == cluster_results.term.nunique() * len(clusters)
    plain = ontosift.enrich(
        human, lists=clusters, background="all", method="classic", namespace="BP", top="all"
    )
    both = cells.merge(plain, on=["study", "term"])
    assert len(both) == len(cells)
    for column in ("hits", "term_size", "fold_enrichment", "log10_p"):
        assert list(both[f"{column}_x"]) == pytest.approx(list(both[f"{column}_y"]), abs=1e-9)
    assert both.is_finding.sum() == cluster_results.significant.sum()
    assert (both.log10_p_x[~both.is_finding] < -10).any()
    order = [name.split("_")[1] for name in cells.study.unique()]
    assert abs(order.index("E2F") - order.index("S")) == 1
    assert order[order.index("INTERFERON") + 1] == "INTERFERON"


def test_the_page_tells_shared_from_particular(cluster_results, page_of):
    text = page_of(cluster_results).text
    shared, _, particular = (
        text.partition("Shared")[2].partition("A term counts")[0].partition("Particular")
    )
    assert "defense response to virus" in shared and "DNA replication" in shared
    assert "NO " not in shared + particular
    assert "4 of the 5 lists have findings" in text and "question mark" not in text


def test_without_the_lists_genes_a_cell_is_marked_as_unknown(cluster_results, page_of):
    rows = cluster_results.copy()
    rows.attrs = {}
    assert "A question mark stands" in page_of(rows).text


def test_a_raised_term_is_not_also_enriched_among_the_lowered(human, expression, page_of):
    results = ontosift.enrich(human, scores=expression.log2FoldChange, namespace="BP", name="flu")
    text = page_of(results).text
    assert "type I interferon signaling pathway" in text
    assert "Also enriched in" not in text


def test_rankings_are_compared_by_their_rank_sums(
    human, expression, genes_in, tmp_path, read_sheet
):
    table = expression.reset_index(drop=True)
    results = ontosift.enrich(
        human,
        table=table,
        method="classic",
        statistic="ks",
        namespace="BP",
        min_size=60,
        max_size=100,
    )
    ontosift.report(results, human).save(xlsx=tmp_path / "book")
    cell = read_sheet("book", "Lists compared").query("study.str.endswith('up')").iloc[-1]
    ranked = expression[expression.index.isin(genes_in("biological_process"))]
    scores = -np.log10(ranked.pvalue) * np.sign(ranked.log2FoldChange)
    inside = ranked.index.isin(genes_in(cell["name"]))
    test = mannwhitneyu(scores[inside], scores[~inside])
    assert cell["shift"] == pytest.approx(
        2 * test.statistic / inside.sum() / (~inside).sum() - 1, abs=0.01
    )
    assert cell.log10_p == pytest.approx(np.log10(test.pvalue), rel=0.05, abs=0.05)


def test_labels_lose_their_common_words_first(clusters):
    assert distinct_labels(list(clusters), 16)[:3] == [
        "INTERFERON_ALPHA",
        "E2F_TARGETS",
        "INTERFERON_GAMMA",
    ]
    assert distinct_labels(["cluster_1_markers", "cluster_12_markers"], 9) == ["1", "12"]


@given(st.lists(st.text("ab_.", min_size=1, max_size=40), min_size=1, max_size=8, unique=True))
def test_no_two_lists_get_one_label(names):
    labels = distinct_labels(names, 8)
    assert len(set(labels)) == len(names) and all(labels)
