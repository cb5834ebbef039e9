"""What the page says, and the commands that write it."""

import os
import pty
import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import ontosift
from ontosift import read_results, report
from ontosift.testing import toy_index


@pytest.fixture
def leukemia(example):
    return (
        "enrich", "--index", example.human_index, "--genes", example.study,
        "--background", example.background,
    )  # fmt: skip


def without_record(results):
    rows = results.copy()
    rows.attrs = {}
    return rows


def test_page_says_what_was_found(leukemia_results, page_of):
    text = page_of(leukemia_results).text
    found = leukemia_results.query("significant and method == 'elim'")
    explained = {gene for genes in found.genes for gene in genes.split(", ")}
    assert re.search(rf"{len(found)} findings explain {len(explained)} of the 978", text)
    assert "Methods compared" in text
    for fact in ("release 2019-01-27", "cutoff = 0.01", "10.1093/nar/gkn434", "7,949 genes"):
        assert fact in text.rpartition("Methods, for your paper")[2]


def test_a_method_without_findings_still_shows_its_top_terms(leukemia_results, page_of):
    rows = without_record(leukemia_results)
    rows.loc[rows.method == "gengo", "significant"] = False
    compared = page_of(rows).text.rpartition("Methods compared")[2].partition("findings are in")[0]
    best = rows[rows.method == "gengo"].iloc[0]
    assert re.search(rf"{best['name']}\s*{best.hits} of {best.term_size} genes", compared)


def test_a_finding_shows_where_its_genes_lie_in_the_ranking(human, example, page_of):
    results = ontosift.enrich(human, scores=example.scores, score_order="low", namespace="BP")
    bars = re.findall(r"([▁-█]{25}) Its genes, from first to last", page_of(results).text)
    assert len(bars) >= results.significant.sum() > 0
    assert bars[0][0] == "█" and max(bars[0][12:]) < "▅"


def test_findings_on_the_same_genes_share_a_theme_in_one_namespace(human, example, tmp_path):
    results = ontosift.enrich(human, example.study, background=example.background, method="classic")
    report(results, human).save(findings=tmp_path / "short")
    short = pd.read_csv(tmp_path / "short", sep="\t").set_index("name")
    assert sorted(short.term) == sorted(results.term[results.significant])
    signaling = short.theme[
        short.index.str.contains("^antigen receptor-mediated|^T cell receptor s")
    ]
    assert len(signaling) == 2 and signaling.nunique() == 1
    assert (short.groupby("theme").namespace.nunique() == 1).all()


@pytest.mark.parametrize("method", ["sift", "classic", "mgsa"])
def test_the_page_needs_neither_theme_nor_signal(human, example, tmp_path, method):
    options = {"background": example.background, "namespace": "CC", "min_size": 15}
    report(ontosift.enrich(human, example.study, method=method, **options), human).save("page")
    assert not re.search(
        r"(?i)\b(theme|signal)s?\b(?! (recognition|peptidase))", Path("page").read_text()
    )


def test_signals_show_their_alternatives(leukemia_results, page_of):
    signals = without_record(leukemia_results.head(3))
    signals["significant"] = [False, True, False]
    signals["posterior"] = [0.5, 0.4, 0.6]
    signals["signal"], signals["signal_probability"] = [1, 1, 2], [0.9, 0.9, 0.6]
    other, lead, tentative = signals.name
    text = page_of(signals).text
    assert re.search(rf"1 finding .*?{lead} or {other} .*? \d+ of \d+ \S+ 90%", text)
    assert re.search(rf"1 uncertain term: {tentative}.*? 60%", text)
    assert "made without the run record" in text


def test_a_filtered_table_is_not_taken_for_no_finding(cluster_results, leukemia_results, page_of):
    one = cluster_results[cluster_results.study.str.contains("GAMMA")]
    text = page_of(one).text
    assert "No finding" not in text and "E2F" not in text
    assert f"it lacks {len(cluster_results) - len(one)} significant rows" in text
    text = page_of(leukemia_results.query("method == 'gengo' and namespace == 'BP'")).text
    assert "No finding" not in text and "Method gengo" in text
    for rows in (leukemia_results.query("not significant"), leukemia_results.head(0)):
        text = page_of(rows).text
        assert "No finding" not in text and "filtered out of the table" in text


@pytest.mark.parametrize(
    ("genes", "cause", "remedy"),
    [
        ("TP53 ALB MYH7 KRT5 nobody", "With 4 genes to test", "--scores"),
        ("TP53 ALB no such gene at all", "Only 2 of its 7 ids", "--id-map"),
    ],
)
def test_no_finding_says_why_and_what_to_try(
    cli, example, tmp_path, read_page, genes, cause, remedy
):
    (tmp_path / "few.txt").write_text(genes.replace(" ", "\n"))
    done = cli("enrich", "--index", example.human_index, "--genes", "few.txt", "--background",
               "all", "--namespace", "CC", "--top", 0, "-o", "r", "--report", "page", "--figures",
               "f", "--xlsx", "book", "--pdf", "pdf", "--findings", "short")  # fmt: skip
    assert done.code == 0
    page = read_page("page")
    assert re.search(f"No finding. {cause}.*What to try: .*{remedy}", page.text)
    assert "svg" not in {tag for tag, _ in page.tags} and "Save as" not in page.text
    assert (tmp_path / "f" / "dotplot.svg").exists()
    assert "`" not in page.text and "ontosift explain" in page.text
    [line] = pd.read_csv(tmp_path / "short", sep="\t").itertuples()
    assert line.study == "few" and pd.isna(line.term)
    assert re.match(f"No finding. {cause}.*What to try: .*{remedy}", line.name)


def test_a_table_without_a_significant_gene_says_so():
    table = pd.DataFrame({"gene": (index := toy_index()).genes})
    table["padj"] = 0.5 + table.index / len(table) / 2
    report(ontosift.enrich(index, table=table), index).save(findings="short")
    assert "No finding. No gene of the table passes the cutoffs." in Path("short").read_text()


def test_a_quotation_mark_costs_the_findings_no_line():
    genes = [f"G{number}" for number in range(400)]
    sets = {'"early': genes[:20], "late": genes[20:40], "rest": genes[40:]}
    index = ontosift.prepare(sets=sets)
    report(ontosift.enrich(index, genes[:40], background="all"), index).save(findings="short")
    assert sorted(pd.read_csv("short", sep="\t").term) == ['"early', "late"]


def test_the_advice_has_no_backticks(cli, leukemia, example, tmp_path, read_page):
    cli(*leukemia, "--namespace=BP", "-o", "r")
    read_results("r").query("unexplained").to_csv("rest", sep="\t", index=False)
    cli("report", "--results=rest", "--index", example.human_index, "-o", "page")
    assert "What to try: ontosift explain on one of them" in read_page("page").text


def test_report_repeats_what_enrich_wrote(cli, leukemia, example, tmp_path, read_page):
    done = cli(
        *leukemia, "--namespace", "CC", "-o", "r.dat", "--report", "a", "--findings", "a.tsv"
    )
    assert done.code == 0
    done = cli(
        "report",
        "--results",
        "r.dat",
        "--index",
        example.human_index,
        "-o",
        "b",
        "--findings",
        "b.tsv",
    )
    assert done == (0, "", "")
    assert read_page("a").text == read_page("b").text
    assert (tmp_path / "a.tsv").read_text() == (tmp_path / "b.tsv").read_text()


def test_one_list_stays_under_2_mb_with_every_row(cli, leukemia, tmp_path, read_page):
    done = cli(*leukemia, "--method", "classic,elim", "--top", "all", "-o", "r", "--report", "p")
    assert done.code == 0
    assert (tmp_path / "r").stat().st_size > 2e6 > (tmp_path / "p").stat().st_size
    assert re.search(r"holds the best [\d,]+ of the 20,\d{3} rows", read_page("p").text)


def test_a_ranking_has_barcodes_and_says_what_was_ranked(human, example, page_of):
    ranked = ontosift.enrich(human, scores=example.scores, score_order="low", namespace="MF")
    text = page_of(ranked).text
    assert "Places in the ranking" in text and "leading genes" in text
    assert "genes of leukemia_scores.tsv were ranked by 'pvalue', lowest first" in text
    assert "A list of" not in text


def test_each_leading_gene_has_its_fold_change(human, expression, tmp_path, read_sheet):
    table = expression.reset_index(drop=True)
    results = ontosift.enrich(human, table=table, statistic="ks", namespace="CC")
    report(results, human).save(xlsx=tmp_path / "book")
    genes = read_sheet("book", "Genes").merge(table, left_on="id", right_on="gene")
    assert (genes.padj > 0.05).any()
    assert list(genes.log2_fold_change) == pytest.approx(list(genes.log2FoldChange))


def test_with_orthologues_a_gene_also_has_the_user_s_own_name(human, genes_in, page_of, tmp_path):
    pairs = [f"own{number}\t{gene}\n" for number, gene in enumerate(human.genes)]
    (tmp_path / "pairs.tsv").write_text("".join(pairs))
    own = {gene: f"own{human.genes.index(gene)}" for gene in genes_in("DNA replication")[:30]}
    options = {"orthologs": tmp_path / "pairs.tsv", "background": "all", "namespace": "BP"}
    text = page_of(ontosift.enrich(human, list(own.values()), **options)).text
    assert all(f"{gene} ({id_})" in text for gene, id_ in own.items())


def test_depleted_terms_explain_no_gene(human, example, page_of):
    depleted = ontosift.enrich(
        human, example.study, background="all", method="classic:direction=depleted", namespace="MF"
    )
    text = page_of(depleted).text
    assert f"{depleted.name[0]} depleted" in text and "explain 0 of" in text


def test_a_table_s_choices_reach_the_page(table_results, page_of):
    text = page_of(table_results).text
    for words in (
        "flu.down: Cell",
        "p-value under 0.05",
        "fold changes from 'log2FoldChange'",
        "The bias that was removed",
        "sift allowed for bias by expression",
    ):
        assert words in text


def test_the_page_names_a_file_but_not_its_folder(expression, human, page_of, tmp_path):
    (folder := tmp_path / "private").mkdir()
    expression.to_csv(folder / "flu.csv", index=False)
    text = page_of(ontosift.enrich(human, table=folder / "flu.csv", namespace="CC")).text
    assert "flu.csv" in text and "genes from 'gene'" in text and "private" not in text


def test_the_header_and_the_input_section_agree_on_the_background(human, example, page_of):
    background = [*example.background.read_text().split(), *human.genes[::7], "nobody"]
    results = ontosift.enrich(human, example.study, background=background, namespace="CC")
    text = page_of(results).text
    size = re.search(r"Background of ([\d,]+) genes", text)[1]
    assert f"Background: {size} genes from" in text and f"a background of {size} genes" in text


def test_flat_sets_have_no_graph(page_of):
    index = toy_index(flat=True)
    genes = [index.genes[gene] for gene in index.annotation_gene[index.annotation_term == 7]]
    results = ontosift.enrich(index, genes, background="all")
    assert not any(name.startswith("graph") for name in report(results, index).figures)
    text = page_of(results, index).text
    assert "1 finding explains" in text and "term 7" in text and "In the ontology" not in text


def test_bad_inputs_are_one_line_and_write_nothing(cli, leukemia, example, tmp_path):
    run = *leukemia, "--namespace", "CC", "--method", "elim"
    cli(*run, "-o", "r")
    cli(*run, "--name", "other", "--brief", "-o", "brief")
    cli(*run, "--min-size=50", "-o", "same_names")
    (tmp_path / "cut").write_bytes((tmp_path / "r").read_bytes()[:290])
    ontosift.save_index(toy_index(), tmp_path / "toy")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    good = {"--results": "r", "--index": example.human_index, "-o": "p"}
    for (option, value), cause in {
        ("--results", "brief"): "without --brief",
        ("--results", "cut"): "in the middle of a row",
        ("--results", "r.run.json"): "not a results table",
        ("--record", "r"): "not a run record",
        ("--record", "brief.run.json"): "record of the same run",
        ("--record", "same_names.run.json"): "record of the same run",
        ("--index", "toy"): "the index that enrich used",
        ("-o", "r"): "also an input",
        ("--figures", "cut"): "takes a folder",
    }.items():
        done = cli("report", *(word for pair in (good | {option: value}).items() for word in pair))
        assert done.code and cause in done.err and done.err.count("\n") == 1, value
    assert cli(*run, "--brief", "--report", "p").code == 2
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_terminal_gets_a_summary_and_the_page_needs_no_heavy_import(leukemia, tmp_path):
    arguments = [*map(str, leukemia), "--namespace=BP", "--method=elim", "-o", "r", "--report=p"]
    script = (
        "import sys; from ontosift_tools.cli import main; main(sys.argv[1:]);"
        "print(*{'pandas', 'matplotlib.pyplot', 'reportlab', 'scipy.cluster'} & set(sys.modules))"
    )
    screen, terminal = pty.openpty()
    heavy = subprocess.check_output(
        [sys.executable, "-c", script, *arguments],
        stderr=terminal,
        env=os.environ | {"COLUMNS": "80"},
        cwd=tmp_path,
    )
    shown = os.read(screen, 1 << 16).decode()
    os.close(screen), os.close(terminal)
    assert not heavy.strip()
    assert f"(elim): {read_results(tmp_path / 'r').significant.sum()} findings" in shown
    assert re.search(r"BP GO:0050853 +B cell receptor signaling pathway +18 of 30 +4\.9", shown)
    assert max(map(len, shown.partition("(elim)")[2].splitlines())) <= 80
