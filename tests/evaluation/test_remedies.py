"""Each message of simulate, evaluate and robustness that names a remedy: it is followed."""

import numpy as np
import pandas as pd
import pytest

import ontosift
from ontosift import OntosiftError
from ontosift.testing import toy_index

INDEX = toy_index()


def cases(table):
    return pytest.mark.parametrize(("wrong", "message", "remedy"), table, ids=[c[1] for c in table])


# What is wrong, the message, and what its remedy changes.
SIMULATING = [
    ({"terms": 500}, "change terms=, min_size= or max_size=", {"terms": 2}),
    ({"protocol": "alexa-40", "terms": 45, "swap": 0.9}, "lower terms=", {"terms": 2, "swap": 0.1}),
    ({"protocol": "lu"}, "the protocols are lu2008.*lu-clean-2", {"protocol": "lu-clean-2"}),
    ({"protocol": ""}, "name at least one protocol", {"protocol": "lu-clean-2"}),
    ({"protocol": "lu-clean:n=2"}, "it has terms", {"protocol": "lu-clean:terms=2"}),
    ({"swap": 0.1, "terms": 2}, "swap= is not a parameter", {"swap": None}),
]


@cases(SIMULATING)
def test_two_terms_are_planted_after_the_remedy(wrong, message, remedy):
    given = {"index": INDEX, "protocol": "lu-clean", "replicates": 1} | wrong
    with pytest.raises(OntosiftError, match=message):
        ontosift.simulate(**given)
    lists, truth = ontosift.simulate(**given | remedy)
    assert len(truth) == 2 and all(lists.values())


def test_a_higher_share_draws_genes():
    with pytest.raises(OntosiftError, match="raise share="):
        ontosift.simulate(INDEX, "null-1", share=0.0001)
    assert len(ontosift.simulate(INDEX, "null-1", share=0.1).lists["null-10.0"]) == 60


LISTS, TRUTH = ontosift.simulate(INDEX, "lu-clean-2", replicates=4)
PERFECT = TRUTH.assign(score=1.0, significant=True)
RIGHT = {"truth": TRUTH, "results": PERFECT}
INCOMPLETE = {"incomplete": True, "index": INDEX}
MERGED = {"merge_identical": True, "index": INDEX, "background": "all"}
OTHER_SEED = ontosift.simulate(INDEX, "lu-clean-2", replicates=4, seed=7).truth
LATER = ontosift.simulate(INDEX, "lu-clean-2", replicates=4, seed=7, first_replicate=4).truth
NULL = pd.DataFrame({"study": ["null.0"], "term": ""})
EVALUATING = [
    ({"incomplete": True}, "needs index=", INCOMPLETE),
    (INCOMPLETE | MERGED, "not both", {"incomplete": False}),
    ({"merge_identical": True}, "needs index= and the background=", MERGED),
    ({"background": "all"}, "serves only merge_identical=", MERGED),
    ({"truth": PERFECT, "results": TRUTH}, "swapped", RIGHT),
    ({"truth": [TRUTH, OTHER_SEED]}, "its own first_replicate=", {"truth": [TRUTH, LATER]}),
    ({"truth": LATER}, "are they of the same lists", RIGHT),
    ({"results": [PERFECT] * 2}, "give each run once", RIGHT),
    ({"results": [PERFECT] * 2}, "own method names", {"results": {"a": PERFECT, "b": PERFECT}}),
    ({"index": toy_index(term_count=3)}, "the lists were simulated from", {"index": INDEX}),
    (
        INCOMPLETE | {"truth": TRUTH.assign(scenario=TRUTH.study.replace({"lu-clean-2.0": "all"}))},
        "rename yours",
        {"truth": TRUTH.assign(scenario=TRUTH.study)},
    ),
    (INCOMPLETE | {"namespace": "BP"}, "the index has T", {"namespace": "T"}),
]


def found_share(**options):
    metrics = ontosift.evaluate(**options, resamples=0).metrics
    [share] = set(metrics["value"][metrics["metric"].isin(["recall", "top3"])])
    return share


@cases(EVALUATING)
def test_a_perfect_answer_finds_all_after_the_remedy(wrong, message, remedy):
    with pytest.raises(OntosiftError, match=message):
        found_share(**RIGHT | wrong)
    assert found_share(**RIGHT | wrong | remedy) == 1


def test_a_cut_table_is_made_again_in_brief():
    run = {"lists": LISTS, "background": "all", "method": "classic"}
    with pytest.raises(OntosiftError, match="rerun enrich with brief="):
        ontosift.evaluate(TRUTH, ontosift.enrich(INDEX, **run, top=3))
    brief, whole = (ontosift.enrich(INDEX, **run, **x) for x in ({"brief": True}, {"top": "all"}))
    assert found_share(truth=TRUTH, results=brief) == found_share(truth=TRUTH, results=whole) > 0.5


def test_the_namespace_is_named(human):
    found = pd.DataFrame({"namespace": ["BP", "CC"], "term": ["GO:0007049", "GO:0005739"]})
    found = found.assign(study="null.0", score=1.0, significant=[True, False])
    for options in {}, {"incomplete": True, "index": human}:
        with pytest.raises(OntosiftError, match="say with namespace="):
            ontosift.evaluate(NULL, found, **options)
        for namespace, expected in ("BP", 1), ("CC", 0):
            metrics = ontosift.evaluate(NULL, found, namespace=namespace, **options).metrics
            counts = metrics["metric"].isin(["findings", "significant_per_list"])
            assert metrics["value"][counts].tolist() == [expected]


@pytest.mark.parametrize(
    ("results", "warning", "remedy", "share"),
    [
        (PERFECT[:4], "give absent_as_empty=", {"absent_as_empty": True}, 0.5),
        (PERFECT.assign(term=TRUTH.term.str.lower()), "check its term ids", RIGHT, 1),
    ],
)
def test_a_warning_ends_with_its_remedy(caplog, results, warning, remedy, share):
    assert found_share(truth=TRUTH, results=results) != share and warning in caplog.text
    caplog.clear()
    assert found_share(**RIGHT | {"results": results} | remedy) == share and not caplog.text


P_VALUES = pd.Series(np.arange(1, 601) / 600, INDEX.genes)
SIZES = {"cutoffs": None, "sizes": [60, 30]}
CUTTING = [
    ({"scores": None}, "give scores=", {"scores": P_VALUES}),
    ({"scores": {"a": P_VALUES, "b": P_VALUES}}, "give one ranking", {"scores": P_VALUES}),
    ({"sizes": [60, 30]}, "not both", SIZES),
    ({"cutoffs": None, "sizes": [60, 600]}, "under the 600", SIZES),
    ({"cutoffs": None, "scores": P_VALUES * 9}, "give cutoffs= or sizes=", SIZES),
    ({"cutoffs": [0.1, 1e-9]}, "give other cutoffs=", {"cutoffs": [0.1, 0.05]}),
    ({"cutoffs": [0.1, 0.1]}, "two different cutoffs", {"cutoffs": [0.1, 0.05]}),
]


@cases(CUTTING)
def test_the_lists_are_cut_after_the_remedy(wrong, message, remedy):
    given = {"scores": P_VALUES, "score_order": "low", "cutoffs": [0.1, 0.05]} | wrong
    with pytest.raises(OntosiftError, match=message):
        ontosift.robustness(INDEX, **given, method="classic")
    ranks = ontosift.robustness(INDEX, **given | remedy, method="classic").ranks
    assert ranks["genes"].unique().tolist() == [60, 30]
