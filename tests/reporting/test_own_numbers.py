"""A finding is shown with its own test's numbers, and nothing is filed where it does not belong."""

import numpy as np
import pandas as pd
import pytest

import ontosift
from ontosift.reporting.findings import by_shared_genes, unexplained_rows
from ontosift.reporting.formats.summaries import summarise
from ontosift.results.reading import load_results


@pytest.fixture(scope="module")
def three_methods(human, expression):
    table = expression.reset_index(drop=True)
    return ontosift.enrich(human, table=table, name="flu", method="sift,gsea,elim", namespace="CC")


@pytest.fixture(scope="module")
def ranking(human, example):
    return ontosift.enrich(human, scores=example.scores, score_order="low", namespace="MF")


def paragraph_of(page):
    return page.text.rpartition("Methods, for your paper")[2]


def test_only_a_test_for_depletion_calls_a_term_depleted(table_results, page_of):
    results = table_results.copy()
    results.loc[results.significant, "fold_enrichment"] = 0.5
    text = page_of(results).text
    assert not any(words in text for words in ("depleted", "by ranking", "miss the cutoff"))
    assert "depleted" not in summarise(load_results(results, None))


def test_a_theme_s_lead_holds_half_of_each_member(leukemia_results):
    row = next(iter(load_results(leukemia_results, None).rows()))
    rng = np.random.default_rng(0)
    spans = zip(rng.integers(0, 100, 200), rng.integers(3, 80, 200), strict=True)
    rows = [row._replace(genes=tuple(map(str, range(at, at + size)))) for at, size in spans]
    themes = by_shared_genes(rows)
    assert len(themes) < sum(len(theme.findings) for theme in themes) == len(rows)
    for theme in themes:
        for genes in (set(each.genes) for each in theme.findings):
            assert 2 * len(genes.intersection(theme.lead.genes)) >= len(genes)


def test_the_paragraph_is_true_of_each_method(three_methods, page_of):
    text = paragraph_of(page_of(three_methods))
    assert "come from Fisher's exact test, with Benjamini-Hochberg correction; a finding" in text
    assert "sift allowed for bias by expression" in text and text.count("allowed for") == 1
    assert "were ranked by -log10 of 'pvalue'" in text and "shuffled genes" in text


def test_a_list_s_paragraph_has_no_ranking_and_no_covariate(human, example, page_of):
    results = ontosift.enrich(
        human, example.study, background=example.background, namespace="CC", correction="holm"
    )
    text = paragraph_of(page_of(results))
    assert "Fisher's exact test, with Holm's correction" in text
    assert not any(words in text for words in ("ranked", "shuffled", "allowed for"))


def test_a_ranking_promises_no_error_rate_and_has_one_effect_size(ranking, page_of):
    page = page_of(ranking)
    text = paragraph_of(page)
    assert "its own statistic" in text and "shuffled genes" in text
    assert not any(words in text for words in ("random studies", "error rate", "Kolmogorov"))
    effect = f" {ranking.effect[0]:.2f} "
    assert effect in page.text and effect in summarise(load_results(ranking, None))


def test_the_short_table_holds_every_method(three_methods, human, tmp_path, read_sheet):
    ontosift.report(three_methods, human).save(findings=tmp_path / "short", xlsx=tmp_path / "book")
    keys = ["study", "method", "term"]
    short = pd.read_csv(tmp_path / "short", sep="\t").set_index(keys).sort_index()
    found = three_methods.query("significant").set_index(keys).sort_index()
    assert list(short.index) == list(found.index)
    assert (short.effect.isna() != short.fold_enrichment.isna()).all()
    gsea = "method == 'gsea'"
    assert np.allclose(short.query(gsea).effect, found.query(gsea).effect, rtol=0.01)
    for sheet in ("Findings", "Genes"):
        assert set(read_sheet("book", sheet).method) == {"sift", "gsea", "elim"}


def test_strong_terms_that_no_finding_explains_show_their_numbers(human, example, page_of):
    results = ontosift.enrich(human, example.study, background=example.background, namespace="BP")
    left = results[results.unexplained]
    best = left.loc[(np.log(left.p_adjusted) * np.log(left.fold_enrichment)).idxmin()]
    shown = page_of(results).text.partition("Unexplained terms")[2]
    assert shown.partition("Adjusted p")[2].strip().startswith(best["name"])
    assert f"{best.hits:,} of {best.term_size:,} {best.fold_enrichment:.1f}" in shown
    assert f"{len(left) - 5} more unexplained terms" in shown


def test_a_huge_term_that_is_hardly_enriched_is_not_the_strongest(leukemia_results):
    row = next(iter(load_results(leukemia_results, None).rows()))
    row = row._replace(unexplained=True, study_size=2000, background_size=10_000)
    huge = row._replace(hits=1850, term_size=8900, p_adjusted=1e-9)
    small = row._replace(hits=40, term_size=100, p_adjusted=1e-5)
    assert unexplained_rows([huge, small]) == [small, huge]


def test_the_paragraph_names_only_what_was_tested(human, genes_in, page_of, tmp_path):
    genes = genes_in("DNA replication")
    for name in ("first", "second"):
        sets = ["\t".join(["ours", "", *genes]), "\t".join(["other", "", *human.genes[::5]])]
        (tmp_path / f"{name}.gmt").write_text("\n".join(sets))
    index = ontosift.prepare(index=human, sets=[tmp_path / "first.gmt", tmp_path / "second.gmt"])

    def paragraph(namespace):
        results = ontosift.enrich(index, genes[:40], background="all", namespace=namespace)
        return paragraph_of(page_of(results, index))

    text = paragraph("CC")
    assert "Gene Ontology" in text and "Annotations came from" in text and ".gmt" not in text
    text = paragraph("first")
    assert "Gene sets came from first.gmt." in text
    assert not any(words in text for words in ("second", "Gene Ontology", "Annotations"))
