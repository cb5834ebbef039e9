"""Files that a released version wrote must open, whole, in every later one."""

from pathlib import Path

import pytest

import ontosift
from ontosift.files.tables import open_tables
from small_files import go, members

FORMAT_1 = Path(__file__).parents[1] / "data" / "format-1"


def test_an_index_of_format_1_opens_whole():
    index = ontosift.load_index(FORMAT_1 / "index.npz")
    graph = index.ontology
    assert members(index, 2) == {f"G{i}" for i in range(100) if i % 10 in (1, 9)}
    assert [graph.ids[graph.number_of[go(old)]] for old in (20, 11)] == [go(10), go(3)]
    assert [graph.ids[term] for term in graph.subsets["goslim_tiny"]] == [go(10)]
    assert index.evidence_codes == ["IDA", "IEA"]
    assert index.provenance["ontology"]["release"] == "releases/2024-01-17"
    table = ontosift.enrich(index, FORMAT_1 / "study.txt", background="all", method="elim")
    assert (table.term[0], table.hits[0]) == (go(10), 10)


def test_results_of_format_1_open_whole(cli):
    table = ontosift.read_results(FORMAT_1 / "results.tsv")
    assert table.shape == (6, 20)
    assert list(table[table.significant].term) == [go(10), go(10)]
    files = ["--results", FORMAT_1 / "results.tsv", "--index", FORMAT_1 / "index.npz"]
    assert cli("report", *files, "-o", "page.html").code == 0
    page = Path("page.html").read_text()
    assert "term 10" in page
    assert "old4" in page  # the gene that nothing explains is only in the run record


def test_results_of_format_2_open_whole():
    path = FORMAT_1.with_name("format-2") / "results.tsv"
    table = ontosift.read_results(path)
    assert table.shape == (6, 25)
    assert list(table.query("method == 'sift'").signal) == [1, 1, 1]
    assert table.bias[3] == 1.2984804
    ontosift.report(path, FORMAT_1 / "index.npz").save(xlsx="book", figures="figures")
    # The fold changes and the covariate are only in the run record.
    with open_tables("book") as sheets:
        titles, *rows = (cells for _, cells in sheets["Genes"].rows())
    changes = {row[titles.index("symbol")]: row[titles.index("log2_fold_change")] for row in rows}
    assert float(changes["G19"]) == pytest.approx(2.19)
    assert Path("figures/bias-expression.svg").exists()
