"""Doing what a message of a run, a batch or a merge says gives the planted term."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import ontosift
from ontosift import OntosiftError
from small_experiment import CHANGED, INDEX, SHEET, UNIVERSE, changes_in, counts, table_of

GENES = list(UNIVERSE.gene_ids)
MEMBERS = [GENES[gene] for gene in UNIVERSE.term_genes.row(30)]
COUNTS = counts()
LIST = {"genes": MEMBERS, "background": GENES}
RANKING = {"genes": None, "background": None, "scores": changes_in(COUNTS)}
TABLE = {"genes": None, "background": None, "table": table_of(COUNTS)}
SAMPLES = {"matrix": COUNTS, "samples": SHEET, "compare": "group=a,b"}
LENGTHS = pd.Series(np.random.default_rng(0).lognormal(8, 1, len(GENES)), GENES, name="length")
WITH_MEANS = TABLE | {"table": TABLE["table"].assign(baseMean=LENGTHS)}


@dataclass(frozen=True)
class NeedsMatrix(ontosift.get_method("classic")):
    needs_matrix = True


def enrich(**options):
    given = {name: each for name, each in (LIST | options).items() if each is not None}
    return ontosift.enrich(INDEX, **given)


def findings(table):
    return set(table.term[table.significant])


@pytest.mark.parametrize(
    ("wrong", "message", "remedy"),
    [
        ({"permutations": 50}, "has no effect without.*leave it out", {"permutations": None}),
        ({"brief": True, "top": 5}, "has no effect with brief=.*leave it out", {"top": None}),
        (RANKING | SAMPLES | {"compare": None}, "say which samples", SAMPLES),
        ({"method": "gengo,gengo"}, "name a variant as", {"method": "gengo,gengo:penalty=4"}),
        ({"method": []}, "name at least one method", {"method": ["classic"]}),
        ({"method": "clasic"}, r"did you mean classic\?\); choose from", {"method": "classic"}),
        ({"method": "classic:way=a"}, "it has direction", {"method": "classic:direction=enriched"}),
        (RANKING | {"method": "gengo"}, "it takes a gene list", LIST | {"scores": None}),
        ({"method": "gsea"}, "give scores=, or a table=", RANKING),
        ({"method": "gsea"}, "give scores=, or a table=", TABLE),
        ({"method": "goseq"}, "give covariates=, or a table=", {"covariates": LENGTHS}),
        ({"method": "goseq"}, "a table= that has the mean expression", WITH_MEANS),
        ({"correction": "permutation", "permutations": 50}, "needs Fisher", {"method": "classic"}),
        (TABLE | {"method": NeedsMatrix()}, "give matrix=, samples= and compare=", SAMPLES),
        ({"min_size": 2000}, "check background=, min_size= and max_size=", {"min_size": 5}),
        ({"max_size": 4}, "must not be under min_size=", {"max_size": 500}),
        (
            {"genes": None, "lists": {"a b": MEMBERS, "a  b": MEMBERS}},
            "give each list a name of its own",
            {"lists": {"a b": MEMBERS, "c": MEMBERS}},
        ),
    ],
)
def test_a_refused_request(wrong, message, remedy):
    with pytest.raises(OntosiftError, match=message):
        enrich(**wrong)
    assert CHANGED in findings(enrich(**wrong | remedy))


def test_all_sets_of_an_index_without_any(human, example):
    options = {"background": example.background, "namespace": "all-sets"}
    with pytest.raises(OntosiftError, match="has no gene sets; give sets="):
        ontosift.enrich(human, example.study, **options)
    genes, others = (path.read_text().split() for path in (example.study, example.background))
    sets = {"own": genes[1:50], "other": others[1::20]}
    assert findings(ontosift.enrich(human, example.study, sets=sets, **options)) == {"own"}


def test_the_flag_of_a_method_that_does_not_run(cli):
    ontosift.save_index(INDEX, "index")
    Path("genes").write_text("\n".join(sorted(set(GENES) - set(MEMBERS))[:400]))
    run = "enrich --index=index --genes=genes --background=all --classic-direction=depleted -o r"
    assert "it is not in --method" in cli(*run.split()).err
    assert cli(*run.split(), "--method=classic").code == 0
    assert CHANGED in findings(ontosift.read_results("r"))


@pytest.mark.parametrize(("passing", "message"), [(0, "no gene that passes"), (1, "only 1 signif")])
def test_a_table_with_too_few_genes_is_ranked(passing, message):
    table = TABLE["table"].assign(padj=TABLE["table"].padj.clip(0.5))
    table.loc[MEMBERS[:passing], "padj"] = 0.01
    cut = enrich(**TABLE | {"table": table})
    assert re.search(f"{message}.*statistic='ks' ranks all", cut.attrs["run"]["warnings"][0])
    assert not findings(cut)
    assert CHANGED in findings(enrich(**TABLE | {"table": table, "statistic": "ks"}))


def test_a_tables_own_covariate_is_turned_off(caplog):
    with caplog.at_level("INFO", "ontosift"):
        enrich(**WITH_MEANS)
    assert "covariates='none' turns that off" in caplog.text
    pd.testing.assert_frame_equal(enrich(**WITH_MEANS, covariates="none"), enrich(**TABLE))


def test_samples_that_agree_poorly_are_of_another_contrast():
    sheet = SHEET.assign(mixed=list("abababab"))
    options = RANKING | SAMPLES | {"samples": sheet}
    [warning] = enrich(**options | {"compare": "mixed=a,b"}).attrs["run"]["warnings"][:1]
    assert "check that compare= names the table's contrast" in warning
    right = enrich(**options)
    assert findings(right) == {CHANGED} and not right.attrs["run"]["warnings"]


def saved(output, name, **options):
    ontosift.batch(INDEX, [LIST | {"name": name, "output": output}], **options)
    return output


@pytest.mark.parametrize(
    ("wrong", "message", "remedy"),
    [
        ({"output": "-"}, "output= must be a file", {"output": "2"}),
        ({"output": "1"}, "sample 1 also writes", {"output": "2"}),
    ],
)
def test_a_batch(wrong, message, remedy):
    with pytest.raises(OntosiftError, match=message):
        ontosift.batch(INDEX, [LIST | {"output": "1"}, LIST | wrong])
    ontosift.batch(INDEX, [LIST | {"output": "1"}, LIST | remedy])
    assert CHANGED in findings(ontosift.read_results("2"))


def test_rankings_get_a_batch_of_their_own():
    samples = [LIST | {"output": "1"}, {"scores": RANKING["scores"], "output": "2"}]
    with pytest.raises(OntosiftError, match="give them a batch of their own"):
        ontosift.batch(INDEX, samples)
    for sample in samples:
        ontosift.batch(INDEX, [sample])
        assert CHANGED in findings(ontosift.read_results(sample["output"]))


@pytest.mark.parametrize(
    ("second", "method", "message"),
    [
        (LIST | {"name": "a"}, "sift", "give each list a name of its own"),
        (LIST | {"name": "b"}, "classic", "merge only runs with the same index, methods and"),
        (LIST | {"covariates": LENGTHS}, "goseq", "one was written with brief=, other methods"),
    ],
)
def test_a_merge(second, method, message):
    with pytest.raises(OntosiftError, match="give the tables to merge"):
        ontosift.merge([], "both")
    ontosift.batch(INDEX, [second | {"output": "2"}], method=method)
    with pytest.raises(OntosiftError, match=message):
        ontosift.merge([saved("1", "a"), "2"], "both")
    ontosift.merge(["1", saved("2", "b")], "both")
    found = ontosift.read_results("both").query("significant and term == @CHANGED")
    assert list(found.study) == ["a", "b"]


def test_a_report_needs_the_full_table():
    with pytest.raises(OntosiftError, match="run enrich without brief="):
        ontosift.load_results(enrich(brief=True))
    assert next(ontosift.load_results(enrich()).rows()).genes == tuple(MEMBERS)


@pytest.mark.parametrize("other", [{"name": "b"}, {"name": "a", "correction": "none"}])
def test_a_table_needs_its_own_record(other):
    saved("1", "a")
    saved("2", **other)
    with pytest.raises(OntosiftError, match="give the record of the same run"):
        ontosift.load_results("1", "2.run.json")
    assert ontosift.load_results("1", "1.run.json").record.studies[0].name == "a"
