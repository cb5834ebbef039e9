from dataclasses import dataclass

import numpy as np
import pytest

from ontosift import (
    Citation,
    Column,
    Kind,
    Method,
    PluginError,
    Rows,
    Scores,
    Signal,
    Study,
    UsageError,
    build_universe,
    make_method,
)
from ontosift.scoring.runner import MethodRunner
from ontosift.scoring.settings import Settings
from ontosift.testing import toy_index

INDEX = toy_index()
UNIVERSE = build_universe(INDEX, "T")
TERMS = UNIVERSE.term_count
ZEROS = np.zeros(TERMS)
PLANTED = int(np.searchsorted(UNIVERSE.term_sizes, 30))
MASK = np.isin(np.arange(UNIVERSE.gene_count), UNIVERSE.term_genes.row(PLANTED))
SIGNED = np.random.default_rng(0).random(UNIVERSE.gene_count) + MASK


def method_that(score, **members):
    """A method named trial, whose scores are this function of the study."""
    declared = {
        "name": "trial",
        "kind": Kind.P_VALUE,
        "citation": Citation("none"),
        "prepare": lambda self, universe: self,
        "score": lambda self, study, rng: score(study),
    }
    return dataclass(frozen=True)(type("Trial", (Method,), declared | members))()


def answer(method, study=None, **settings):
    runner = MethodRunner(method.name, method, UNIVERSE, Settings(**settings))
    return runner.run([study or Study(UNIVERSE, MASK)])[0]


@pytest.mark.parametrize(
    "array_of",
    [
        lambda study: study.scores,
        lambda study: study.signed,
        lambda study: study.mask,
        lambda study: study.genes,
        lambda study: study.hits,
        lambda study: study.log_p,
        lambda study: study.covariates["length"],
        lambda study: study.test.tie_end,
        lambda study: study.test.genes,
        lambda study: study.universe.term_genes.items,
        lambda study: study.universe.direct_genes.items,
    ],
)
def test_a_method_cannot_change_what_the_next_one_reads(array_of):
    study = Study(UNIVERSE, MASK, -SIGNED, covariates={"length": SIGNED})
    with pytest.raises(PluginError, match=r"trial failed.*read-only"):
        answer(method_that(lambda study: array_of(study).sort()), study)


def test_scratch_space_is_not_shared():
    expected = answer(make_method("elim")).rows.numbers["p_value"]
    study = Study(UNIVERSE, MASK)
    study.test.removed[:] = True
    np.testing.assert_array_equal(
        answer(make_method("elim"), study).rows.numbers["p_value"], expected
    )


@pytest.mark.parametrize(
    ("kind", "scores"),
    [
        (Kind.P_VALUE, None),
        (Kind.P_VALUE, Scores(log_p=ZEROS + 0.5)),
        (Kind.P_VALUE, Scores(log_p=ZEROS * np.nan)),
        (Kind.P_VALUE, Scores(log_p=ZEROS[1:])),
        (Kind.P_VALUE, Scores(log_p=["a"] * TERMS)),
        (Kind.P_VALUE, Scores(log_p=ZEROS, effect=ZEROS)),
        (Kind.P_VALUE, Scores(log_p=ZEROS, direction=ZEROS + 2)),
        (Kind.P_VALUE, Scores(log_p=ZEROS, columns={"undeclared": ZEROS})),
        (Kind.P_VALUE, Scores(log_p=ZEROS, genes=UNIVERSE.gene_terms)),
        (Kind.P_VALUE, Scores(log_p=ZEROS, genes=Rows(np.arange(TERMS + 1), np.full(TERMS, -1)))),
        (Kind.P_VALUE, Scores(log_p=ZEROS, diagnostics={"all": ZEROS})),
        (Kind.P_VALUE, Scores(log_p=ZEROS, warnings="one text")),
        (Kind.POSTERIOR, Scores(posterior=ZEROS, signals=[Signal((-1,), 7)])),
        (Kind.POSTERIOR, Scores(posterior=ZEROS, signals=[Signal((-1,), 1)])),
        (Kind.POSTERIOR, Scores(posterior=ZEROS, signals=[Signal((1,), 7)])),
        (Kind.POSTERIOR, Scores(posterior=ZEROS, signals=[Signal((), 1)])),
        (Kind.FINDINGS, Scores(evidence=ZEROS)),
        (Kind.FINDINGS, Scores(evidence=ZEROS, groups=[[1, 2], [2]])),
        (Kind.FINDINGS, Scores(evidence=ZEROS, groups=[[TERMS]])),
    ],
)
def test_an_answer_that_breaks_the_contract_is_refused(kind, scores):
    with pytest.raises(PluginError, match="the method trial"):
        answer(method_that(lambda study: scores, kind=kind))


def test_a_failure_in_prepare_names_the_method():
    with pytest.raises(PluginError, match="trial failed: ZeroDivisionError"):
        answer(method_that(None, prepare=lambda self, universe: 1 / 0))


def test_a_failure_in_a_permutation_names_the_method():
    method = method_that(lambda study: {"given": Scores(log_p=study.log_p)}[study.name])
    study = Study(UNIVERSE, MASK, name="given")
    assert answer(method, study).rows.significant.any()
    with pytest.raises(PluginError, match="trial failed: KeyError"):
        answer(method, study, correction="permutation")


def test_what_a_method_adds_reaches_its_rows():
    numbers = np.arange(TERMS)
    method = method_that(
        lambda study: Scores(
            log_p=study.log_p,
            effect=numbers / 2,
            direction=numbers % 3 - 1,
            genes=UNIVERSE.direct_genes,
            groups=[[PLANTED]],
            columns={"twice": numbers * 2},
        ),
        effect="half its number",
        columns=(Column("twice", "Twice its number."),),
    )
    rows = answer(method, top=20).rows
    assert list(rows.numbers["effect"]) == list(rows.terms / 2)
    assert list(rows.direction) == list(rows.terms % 3 - 1)
    assert list(rows.numbers["twice"]) == list(rows.terms * 2)
    assert list(rows.terms[rows.numbers["signal"] == 1]) == [PLANTED]
    for row, term in enumerate(rows.terms):
        assert list(rows.genes.row(row)) == list(UNIVERSE.direct_genes.row(term))


def test_findings_come_first_and_every_called_term_is_attached_or_unexplained():
    plain = answer(make_method("classic"), top=0).rows.terms.tolist()
    assert plain[0] == PLANTED and len(plain) > 2 and 0 not in plain
    scores = Scores(evidence=ZEROS, groups=[[0], [PLANTED]])
    rows = answer(method_that(lambda study: scores, kind=Kind.FINDINGS), top=1).rows
    assert list(rows.terms) == plain
    assert list(rows.terms[rows.significant]) == [PLANTED], "term 0 fails its own test"
    assert list(rows.numbers["signal"]) == [1] * len(plain)
    assert not rows.numbers["unexplained"].any()

    scores = Scores(evidence=ZEROS, groups=[[0]])
    rows = answer(method_that(lambda study: scores, kind=Kind.FINDINGS), top=1).rows
    assert list(rows.terms[rows.numbers["unexplained"]]) == plain
    assert np.isnan(rows.numbers["signal"]).all()


def test_a_method_for_rankings_gets_a_tables_ranking_and_refuses_a_list():
    method = method_that(lambda study: Scores(log_p=study.log_p), takes="ranking")
    expected = answer(make_method("classic"), Study(UNIVERSE, MASK, -SIGNED), statistic="ks")
    found = answer(method, Study(UNIVERSE, MASK, signed=SIGNED))
    np.testing.assert_array_equal(found.rows.numbers["p_value"], expected.rows.numbers["p_value"])
    with pytest.raises(UsageError, match="trial takes a ranking"):
        answer(method)


def test_direct_genes_are_those_annotated_to_the_term_itself():
    pairs = set(zip(INDEX.annotation_term, INDEX.annotation_gene, strict=True))
    for term, in_index in enumerate(UNIVERSE.index_terms):
        genes = UNIVERSE.index_genes[UNIVERSE.direct_genes.row(term)]
        assert list(genes) == sorted(gene for each, gene in pairs if each == in_index)
