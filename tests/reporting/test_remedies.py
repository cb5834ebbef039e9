"""Doing what a message says gives what was asked for."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import ontosift
from ontosift.reporting.formats import spreadsheet
from ontosift.testing import toy_index
from small_experiment import CHANGED, INDEX, SHEET, UNIVERSE, changes_in, counts

GENES = list(UNIVERSE.gene_ids)
MEMBERS = [GENES[gene] for gene in UNIVERSE.term_genes.row(30)]
OTHERS = np.random.default_rng(0).permutation(sorted(set(GENES) - set(MEMBERS))).tolist()
# The term's genes come first, though none passes a cutoff.
P_VALUES = pd.Series(np.linspace(0.06, 1, len(GENES)), MEMBERS + OTHERS)
TABLE = pd.DataFrame({"gene": P_VALUES.index, "pvalue": P_VALUES, "padj": P_VALUES})
BY_P_VALUE = {"scores": P_VALUES, "score_order": "low"}
# The pairs differ far more than the groups.
PAIRED = counts(np.tile([0, 3, 6, 9], 2) - 4 + np.repeat([1, 0], 4))
SAMPLES = {"scores": changes_in(PAIRED), "matrix": PAIRED, "samples": SHEET, "compare": "group=a,b"}


@pytest.fixture
def run(cli, example):
    """Runs a command on the leukemia list."""
    inputs = ["--index", example.human_index, "--genes", example.study, "--background=all"]
    return lambda command, *words: cli(command, *inputs, "--namespace=CC", *words)


@pytest.mark.parametrize(
    ("wrong", "message", "remedy", "file", "start"),
    [
        ("-o a.pdf", "give it to --pdf", "--pdf a.pdf", "a.pdf", b"%PDF"),
        ("-o a.xlsx", "give it to --xlsx", "--xlsx a.xlsx", "a.xlsx", b"PK"),
        ("--figures r", "--figures takes a folder", "--figures f", "f/dotplot.svg", b"<?xml"),
        ("", "say what to write", "--findings a", "a", b"study\tmethod"),
        ("--findings a --index toy", "the index that enrich used", "--findings a", "a", b"study"),
    ],
)
def test_report(cli, run, example, wrong, message, remedy, file, start):
    run("enrich", "-o", "r")
    ontosift.save_index(toy_index(), "toy")
    index = [] if "--index" in wrong else ["--index", example.human_index]
    refused = cli("report", "--results=r", *index, *wrong.split())
    assert refused.code and message in refused.err and not Path(file).exists()
    assert cli("report", "--results=r", "--index", example.human_index, *remedy.split()).code == 0
    assert Path(file).read_bytes().startswith(start)


def test_a_lower_top_fits_the_spreadsheet(run, monkeypatch, read_sheet):
    monkeypatch.setattr(spreadsheet, "_MOST_ROWS", 500)
    assert "lower --top" in run("enrich", "-o", "r", "--top=all", "--xlsx=book").err
    assert run("enrich", "-o", "r", "--top=5", "--xlsx=book").code == 0
    assert list(read_sheet("book", "All results").term) == list(ontosift.read_results("r").term)


def test_a_plain_page_shows_its_figures_with_the_option_that_it_names(run, read_page):
    plain = "-o", "r", "--report=page", "--report-style=plain"
    run("enrich", *plain)
    assert "only if it is made with --figures" in read_page("page").text
    run("enrich", *plain, "--figures=f")
    sources = [each["src"] for tag, each in read_page("page").tags if tag == "img"]
    assert sources and all(Path(source).is_file() for source in sources)


@pytest.mark.parametrize(
    ("wrong", "offer", "remedy"),
    [
        (["membrane raftt"], r"did you mean '(.+)'", ["{}"]),
        (["membrane raft", "--study=x"], r"the first are (\S+)", ["membrane raft", "--study={}"]),
        (["qqq"], r"give (an id)", ["GO:0045121"]),
    ],
)
def test_explain(run, wrong, offer, remedy):
    offered = re.search(offer, run("explain", *wrong).err)[1]
    done = run("explain", *(word.format(offered) for word in remedy))
    assert done.out.startswith("GO:0045121 membrane raft (CC)") and "Method sift" in done.out


def advice(results, index=INDEX):
    ontosift.report(results, index).save(findings="short")
    return pd.read_csv("short", sep="\t").name[0]


@pytest.mark.parametrize(
    ("first", "message", "remedy"),
    [
        ({"genes": MEMBERS[:1]}, "a longer list", {"genes": MEMBERS}),
        ({"genes": MEMBERS[:1]}, "with scores=", {"genes": None, **BY_P_VALUE}),
        ({"genes": OTHERS[::20]}, "other gene sets", {"sets": {"own": OTHERS[::20], "all": GENES}}),
        ({"table": TABLE}, "statistic='ks'", {"statistic": "ks"}),
        (BY_P_VALUE | {"score_order": "high"}, "as you mean", BY_P_VALUE),
        (SAMPLES, "block=", {"block": "pair"}),
    ],
)
def test_the_advice_of_an_empty_answer_gives_a_finding(first, message, remedy):
    def enrich(genes=None, **options):
        return ontosift.enrich(INDEX, genes, background="all" if genes else None, **options)

    assert re.match(f"No finding.*What to try: .*{message}", advice(enrich(**first)))
    assert enrich(**first | remedy).query("significant").term.isin([CHANGED, "own"]).any()


def test_an_id_map_lets_the_unknown_ids_count():
    own = {f"own{gene}": gene for gene in MEMBERS[:8]}
    genes = [*own, *OTHERS[:3]]
    assert "id_map= may match them" in advice(ontosift.enrich(INDEX, genes, background="all"))
    Path("map").write_text("".join(f"{id_}\t{gene}\n" for id_, gene in own.items()))
    found = ontosift.enrich(INDEX, genes, background="all", id_map="map").query("significant")
    assert CHANGED in set(found.term)


def test_the_whole_table_has_the_findings_that_were_filtered_out():
    results = ontosift.enrich(INDEX, MEMBERS, background="all")
    assert "the table as enrich wrote it" in advice(results.query("not significant"))
    assert advice(results) == results.name[0]


def test_explain_says_why_a_called_term_is_no_finding(human, example):
    options = {"background": example.background, "namespace": "BP"}
    left = ontosift.enrich(human, example.study, **options).query("unexplained").copy()
    left.attrs = {}
    assert "ontosift.explain() on one of them" in advice(left, human)
    told = ontosift.explain(human, left.term.iloc[0], genes=example.study, **options)
    assert "too little evidence" in " ".join(told.split())


def test_a_table_without_its_record_needs_its_own_index(human):
    results = ontosift.enrich(INDEX, MEMBERS, background="all")
    results.attrs = {}
    with pytest.raises(ontosift.DataError, match=r"has no term .*give the index that enrich used"):
        advice(results, human)
    assert advice(results) == results.name[0]


def test_with_the_matrix_a_ranking_s_page_no_longer_doubts(page_of):
    doubt = "cannot be known without the samples, which matrix= takes"
    assert doubt in page_of(ontosift.enrich(INDEX, scores=SAMPLES["scores"]), INDEX).text
    text = page_of(ontosift.enrich(INDEX, **SAMPLES, block="pair"), INDEX).text
    assert doubt not in text and "Adjusted p in the samples" in text


@pytest.mark.parametrize(
    ("wrong", "message", "remedy"),
    [
        ("--namespace=MF", "--namespace leaves out CC", "--namespace=CC"),
        ("--min-size=900", "under --min-size 900", "--min-size=9"),
        ("--max-size=9", "over --max-size 9", "--max-size=900"),
        ("--subset=without", "not in the --subset", "--subset=with"),
        ("--alpha=1e-99", "above --alpha 1e-99", "--alpha=0.05"),
    ],
)
def test_the_option_that_explain_names_brings_the_term_in(cli, example, wrong, message, remedy):
    Path("without").write_text("GO:0005634\n")
    Path("with").write_text("GO:0005634\nGO:0045121\n")
    inputs = "--index", example.human_index, "--genes", example.study, "--background=all"

    def told(option):
        return " ".join(
            cli("explain", *inputs, "--method=classic", option, "GO:0045121").out.split()
        )

    assert message in told(wrong) and "It is in the answer" in told(remedy)


def test_an_id_tells_two_terms_of_one_name_apart():
    Path("sets.gmt").write_text("".join(f"A:{n}\tsame name\t{MEMBERS[n]}\n" for n in (1, 2)))
    options = {"genes": MEMBERS, "background": "all", "sets": "sets.gmt", "min_size": 1}
    with pytest.raises(ontosift.DataError, match="give one of their ids: A:1, A:2"):
        ontosift.explain(INDEX, "same name", **options)
    assert ontosift.explain(INDEX, "A:2", **options).startswith("A:2 same name")


@pytest.mark.parametrize("option", ["--record=r.run.json", "--study=x", "--enrichment-map=map"])
def test_export_takes_these_options_with_the_results(cli, run, example, option):
    run("enrich", "--name=x", "-o", "r")
    export = "export", "--index", example.human_index, "--gmt=sets", option
    assert "needs --results" in cli(*export).err and not Path("sets").exists()
    assert cli(*export, "--results=r").code == 0
    terms = {line.split("\t")[0] for line in Path("sets").read_text().splitlines()}
    assert terms == set(ontosift.read_results("r").term)
