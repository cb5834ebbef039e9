import re

import pandas as pd
import pytest

import ontosift

OBO = """format-version: 1.2
ontology: go

[Term]
id: GO:0000001
name: process
namespace: biological_process

[Term]
id: GO:0000002
name: division
namespace: biological_process
alt_id: GO:0000020
is_a: GO:0000001

[Term]
id: GO:0000003
name: spindle assembly
namespace: biological_process
relationship: part_of GO:0000002

[Term]
id: GO:0000004
name: rare spindle assembly
namespace: biological_process
is_a: GO:0000003

[Term]
id: GO:0000005
name: transport
namespace: biological_process
is_a: GO:0000001

[Term]
id: GO:0000006
name: old
namespace: biological_process
is_obsolete: true

[Term]
id: GO:0000007
name: older
namespace: biological_process
is_obsolete: true
replaced_by: GO:0000003

[Typedef]
id: part_of
name: part of
"""
ANNOTATED = {
    ("GO:0000004", "IMP"): range(2),
    ("GO:0000003", "IDA"): range(2, 20),
    ("GO:0000002", "IEA"): range(19, 40),
    ("GO:0000005", "TAS"): range(40, 400),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("explain")
    (folder / "go.obo").write_text(OBO)
    rows = [
        f"DB\tP{gene}\tG{gene}\t\t{term}\tREF\t{code}\t\tP\t\t\tprotein\ttaxon:1\t20200101\tDB\t\t"
        for (term, code), genes in ANNOTATED.items()
        for gene in genes
    ]
    (folder / "go.gaf").write_text("!gaf-version: 2.1\n" + "\n".join(rows) + "\n")
    ontosift.save_index(ontosift.prepare(folder / "go.obo", folder / "go.gaf"), folder / "index")
    (folder / "study.txt").write_text("g0\n" + "".join(f"G{gene}\n" for gene in range(1, 20)))
    return folder


@pytest.fixture
def explain(cli, folder):
    def run(term, *options, code=0):
        done = cli(
            "explain", "--index", folder / "index", "--genes", folder / "study.txt",
            "--background", "all", *options, term,
        )  # fmt: skip
        assert done.code == code, done.err
        return " ".join((done.err if code else done.out).split())

    return run


def test_counts_paths_and_evidence(explain):
    text = explain("GO:0000002", "--method", "classic")
    assert "Genes Direct Inherited Study 20 1 19 Background 40 21 19" in text
    assert "chance would put 2.0 in this term: it has 10.0 times as many" in text
    assert "It is in the answer, at rank 2" in text
    assert "On the term itself G19 (IEA)" in text
    assert (
        "Through GO:0000004 rare spindle assembly is_a GO:0000003 spindle assembly "
        "part_of GO:0000002 division g0 (IMP), G1 (IMP)"
    ) in text


@pytest.mark.parametrize("method", ["mgsa", "elim", "gengo", "weight01"])
def test_names_the_term_that_explains_its_genes(explain, method):
    text = explain("Division", "--method", method)
    assert "It is not in the answer" in text
    assert "GO:0000003 (spindle assembly), a more specific term, holds 20 of its 20 genes" in text


@pytest.mark.parametrize(
    ("term", "options", "reason"),
    [
        ("GO:0000004", [], "too small: it has 2 background genes, under --min-size 5"),
        ("GO:0000002", ["--max-size", 30], "too large: it has 40 background genes"),
        ("GO:0000005", ["--method", "mgsa"], "it holds no study gene"),
        ("GO:0000006", [], "it is obsolete"),
        ("GO:0000007", [], "it now stands for GO:0000003"),
        ("go:0000020", [], "it now stands for GO:0000002"),
    ],
)
def test_other_reasons(explain, term, options, reason):
    assert reason in explain(term, *options)


def test_unknown_term_or_list(explain):
    assert "has no term 'GO:9999999'" in explain("GO:9999999", code=1)
    assert "did you mean 'spindle assembly'" in explain("spindel assembly", code=1)
    assert "no list is named 'x'" in explain("division", "--study", "x", code=2)


def test_agrees_with_enrich_on_all_namespaces(cli, example, human):
    results = ontosift.enrich(human, example.study, background=example.background)
    best = results[results.significant & (results.namespace == "CC")].iloc[0]
    inputs = "--index", example.human_index, "--genes", example.study
    text = cli("explain", *inputs, "--background", example.background, best.term).out
    assert f"It is in the answer, at rank {best['rank']}:" in text
    assert re.search(rf"Study +{best.hits} .*\n +Background +{best.term_size} ", text)
    assert all(re.search(rf" {gene} \([A-Z]", text) for gene in best.genes.split(", "))


def test_a_term_that_fails_the_test_is_told_so(explain):
    text = explain("spindle assembly", "--alpha", "1e-60")
    assert re.search(r"fails Fisher's test: its adjusted p-value is \S+, above --alpha 1e-60", text)
    assert "The finding" not in text and "it holds no study gene" in explain("transport")
    assert "it is related to the finding GO:0000003" in explain("division")


def test_a_table_whose_few_chosen_genes_are_unknown_is_explained(human, example):
    genes = ["nobody", *example.background.read_text().split()]
    table = pd.DataFrame({"gene": genes, "padj": [1e-5] + [0.5] * (len(genes) - 1)})
    assert "holds no study gene" in ontosift.explain(human, "membrane raft", table=table)


def test_a_probability_is_worded_by_the_term_s_signal(explain):
    assert "rank 1: its probability is >99%. " in explain("spindle assembly", "--method", "mgsa")
    assert "answer: its probability is <1%. " in explain("division", "--method", "mgsa")


def test_a_finding_above_the_term_is_called_more_general(explain):
    text = explain("rare spindle assembly", "--min-size", 1)
    assert "GO:0000003 (spindle assembly), a more general term, holds 2 of its 2 genes" in text
