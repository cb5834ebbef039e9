"""evaluate with a few accepted terms for each study, as real experiments have."""

import itertools
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ontosift
from ontosift.testing import toy_index
from small_files import gaf, gaf_row, go, obo, prepared, stanza


@pytest.fixture
def index():
    """Term 11 is part of 10, which is a kind of 1."""
    below = stanza(10, parent=go(1)), stanza(11, f"relationship: part_of {go(10)}")
    return prepared(gaf(gaf_row("a", 11)), ontology=obo(*below))


def measured(truth, results, index, scenario="s", **options):
    metrics = ontosift.evaluate(truth, results, index, incomplete=True, **options).metrics
    return dict(metrics[metrics.scenario == scenario][["metric", "value"]].values)


TRUTH = pd.DataFrame({"study": ["s.0", "s.1"], "terms": [f"{go(1)} {go(9)}", go(10)]})
ROWS = [
    ("s.0", go(11), 1, True, "a/b/c/x"),  # a descendant, in fourth place; 75% seen before
    ("s.0", go(9), 9, False, "a"),  # accepted, but no finding
    ("s.0", go(2), 4, True, "a/b"),
    ("s.0", go(3), 3, True, "b/c"),
    ("s.0", go(4), 2, True, "a"),
    ("s.1", go(1), 5, True, "a"),  # an ancestor does not count
    ("s.1", go(2), 4, True, "b"),
]
RESULTS = pd.DataFrame(ROWS, columns=["study", "term", "score", "significant", "genes"])


def test_measures_of_a_tiny_case(index):
    got = measured(TRUTH, RESULTS, index)
    assert (got["top3"], got["top5"], got["findings"]) == (0, 0.5, 3)
    assert (got["repeats"], got["agreement"]) == (2 / 4, 1 / 4)
    assert "precision" not in got and "recall" not in got


def test_a_bare_table_is_findings_in_the_order_of_its_rows(index):
    got = measured(TRUTH, RESULTS[["study", "term"]], index, k=[1])
    assert (got["top1"], got["findings"]) == (0.5, 3.5)
    assert "repeats" not in got


def test_scenarios_may_be_named_and_studies_unlabelled(index):
    truth = TRUTH.assign(scenario=["a", "b"], terms=[go(1), ""])
    every = measured(truth, RESULTS, index, "all")
    assert (every["lists"], every["top5"]) == (2, 1) and "agreement" not in every
    assert "top5" not in measured(truth, RESULTS, index, "b")


TOY = toy_index()


@given(st.lists(st.lists(st.integers(0, 14), unique=True), min_size=2, max_size=6).filter(any))
def test_agreement_is_the_mean_over_pairs(answers):
    rows = [(f"s.{n}", TOY.ontology.ids[t]) for n, terms in enumerate(answers) for t in terms]
    truth = pd.DataFrame({"study": [f"s.{n}" for n in range(len(answers))], "term": ""})
    results = pd.DataFrame(rows, columns=["study", "term"])
    pairs = itertools.combinations([set(terms[:10]) for terms in answers], 2)
    plain = np.mean([len(a & b) / max(len(a), len(b)) for a, b in pairs if a or b])
    got = measured(truth, results, TOY, absent_as_empty=True, resamples=0)
    assert got["agreement"] == pytest.approx(plain)


def test_every_form_of_our_table_gives_the_same(cli):
    ontosift.save_index(TOY, "toy.npz")
    simulate = "simulate --index toy.npz --protocol lu-clean-2,null-1 --replicates 4 -o ."
    assert cli(*simulate.split()).code == 0
    enrich = "enrich --index toy.npz --lists lists.gmt --background all --method sift,elim -o out"
    evaluate = "evaluate --incomplete --index toy.npz --truth truth.tsv --results out -o found"
    tables = []
    for form in ("--top 0", "--top all", "--brief"):
        assert cli(*enrich.split(), *form.split()).code == cli(*evaluate.split()).code == 0
        tables.append(pd.read_csv("found/metrics.tsv", sep="\t").query("metric != 'repeats'"))
    for table in tables[1:]:
        np.testing.assert_array_equal(table.fillna(-1), tables[0].fillna(-1))
    got = tables[0].set_index(["method", "scenario", "metric"]).value["sift"]
    assert (got["all", "lists"], got["all", "top5"], got["null-1", "findings"]) == (8, 1, 0)
    assert [path.name for path in Path("found").iterdir()] == ["metrics.tsv"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"index": None}, "needs index="),
        ({"truth": TRUTH.assign(terms="GO:9999999")}, "GO:9999999 is not in the index"),
        ({"results": [RESULTS, RESULTS]}, "twice for s.0"),
        ({"results": RESULTS.assign(study="other")}, "shares no study"),
    ],
)
def test_bad_input_is_named(index, change, message):
    with pytest.raises(ontosift.OntosiftError, match=message):
        measured(**{"truth": TRUTH, "results": RESULTS, "index": index} | change)


def test_elim_on_real_lists_has_its_known_measures(real_data, human):
    lists = real_data / "real" / "lists.gmt.gz"
    table = ontosift.enrich(human, lists=lists, background="all", method="elim", namespace="BP")
    truth = pd.read_csv(real_data / "real" / "truth.tsv", sep="\t").query("kind == 'list'")
    got = measured(truth, table, human, "all", resamples=0)
    assert [got[name] for name in ("top3", "top5", "repeats")] == pytest.approx(
        [0.65, 0.73, 0.54], abs=0.011
    )
