import resource
import subprocess
import sys

import pytest

from caps import capped
from ontosift import UsageError, report


def test_it_has_every_value_and_gene(leukemia_results, human, tmp_path, read_sheet):
    rows = leukemia_results.copy()
    ids = [f"ENSG{number:011d}" for number in range(4000)]
    rows.loc[0, ["genes", "symbols"]] = ", ".join(ids), ", ".join(["A"] * 4000)
    report(rows, human).save(xlsx=tmp_path / "book")
    sheet = read_sheet("book", "All results")
    assert list(sheet.columns[: rows.shape[1]]) == list(rows.columns)
    assert list(sheet.p_value) == pytest.approx(list(rows.p_value), rel=1e-12, abs=0)
    assert ", ".join([sheet.genes[0], *sheet.iloc[0, rows.shape[1] :]]) == rows.genes[0]
    assert list(sheet.genes[1:]) == list(rows.genes[1:])
    assert len(read_sheet("book", "Significant")) == rows.significant.sum()


def test_genes_have_their_symbol_id_and_fold_change(
    table_results, expression, human, tmp_path, read_sheet
):
    report(table_results, human).save(xlsx=tmp_path / "book")
    genes = read_sheet("book", "Genes")
    listed = genes[genes.log2_fold_change != ""]
    assert "ISG15" in set(listed.symbol)
    assert list(genes.id) == list(expression.gene[genes.symbol])
    assert list(listed.log2_fold_change) == list(expression.log2FoldChange[listed.symbol])
    assert len(read_sheet("book", "Findings")) == table_results.significant.sum()


@pytest.mark.parametrize("most_bytes", [2_000, 100_000])
def test_a_failed_write_is_one_line(leukemia_results, example, tmp_path, most_bytes):
    leukemia_results.to_csv(tmp_path / "r", sep="\t", index=False)
    (tmp_path / "book").write_text("older")
    (tmp_path / "scratch").mkdir()

    def with_a_full_disk():
        capped()
        resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes))

    done = subprocess.run(
        [
            sys.executable,
            "-B",
            "-m",
            "ontosift_tools",
            "report",
            "--results=r",
            "--xlsx=book",
            "--index",
            example.human_index,
        ],
        preexec_fn=with_a_full_disk,
        env={"TMPDIR": str(tmp_path / "scratch")},
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode == 1 and done.stderr.count("\n") == 1, done.stderr
    assert "File too large" in done.stderr
    assert (tmp_path / "book").read_text() == "older"
    assert {file.name for file in tmp_path.rglob("*")} == {"r", "book", "scratch"}


@pytest.mark.parametrize("name", ["book.xlsx", "Report.PDF"])
def test_the_page_is_not_saved_under_another_format_s_name(leukemia_results, human, tmp_path, name):
    with pytest.raises(UsageError, match=f"HTML page; give it to .*{name.lower()[-3:]}"):
        report(leukemia_results, human).save(tmp_path / name)
    assert not list(tmp_path.iterdir())
