"""The contract that every method must keep, as tests for pytest.

from ontosift.testing import MethodContract

class TestMyMethod(MethodContract):
    method = "my_method"
"""

import dataclasses
import pickle
import subprocess
import sys
from collections.abc import Iterator, Sequence
from typing import ClassVar

import numpy as np

from ontosift.base.arrays import Mask
from ontosift.index.model import Index
from ontosift.index.ontology import Term, assemble_ontology
from ontosift.scoring.checks import FIELD_OF_KIND, checked_scores
from ontosift.scoring.hookspec import Method, Scorer, Scores
from ontosift.scoring.plugins import check_declaration, make_method
from ontosift.scoring.ranking import rank_terms
from ontosift.scoring.settings import Settings
from ontosift.scoring.study import Samples, Study
from ontosift.scoring.universe import Universe, build_universe

__all__ = ["MethodContract", "toy_index"]


def toy_index(
    seed: int = 0, *, term_count: int = 60, gene_count: int = 600, flat: bool = False
) -> Index:
    """A small random index, with one namespace named `T`. `flat` leaves out the graph."""
    rng = np.random.default_rng(seed)
    terms = []
    for number in range(term_count):
        parents = rng.integers(0, max(1, (number + 1) // 2), int(rng.integers(1, 3)))
        links = [("is_a", f"T:{parent:07d}") for parent in parents if number and not flat]
        terms.append(Term(f"T:{number:07d}", f"term {number}", parents=links))
    genes = np.repeat(np.arange(gene_count, dtype=np.int32), rng.integers(1, 4, gene_count))
    return Index.of(
        assemble_ontology(terms, ["is_a"], "toy"),
        [f"g{number:06d}" for number in range(gene_count)],
        annotation_gene=genes,
        annotation_term=rng.integers(1, term_count, len(genes), np.int32),
        annotation_evidence=np.zeros(len(genes), np.int32),
    )


def _toy_samples(universe: Universe, mask: Mask) -> Samples:
    """Three against three, in which the study's genes are higher. They veto no term."""
    design = np.array([[1.0, 1.0]] * 3 + [[0.0, 1.0]] * 3)
    matrix = np.random.default_rng(2).normal(8, 0.2, (len(mask), 6)) + np.outer(mask, design[:, 0])
    start, genes = universe.term_genes
    scores = np.add.reduceat(matrix[genes] - 8, start[:-1]) / universe.term_sizes[:, None]
    difference, p = scores @ np.linalg.pinv(design)[0], np.zeros(universe.term_count)
    return Samples(tuple("abcdef"), matrix, design, scores, difference, p, p, p == 0)


class MethodContract:
    """Subclass it with a name that starts with `Test`, and set `method`."""

    method: ClassVar[str | Method]
    """An installed method's name, with any options (`elim:cutoff=0.05`), or a method object."""

    def test_declaration_is_complete(self) -> None:
        method = self._method()
        check_declaration(type(method), method.name)
        assert not method.summary().startswith(f"{type(method).__name__}("), "write a docstring"
        assert all(option.help for option in method.options())
        assert all(column.help for column in method.columns)
        assert pickle.loads(pickle.dumps(method)) == method

    def test_declaration_loads_no_numerical_library(self) -> None:
        module = type(self._method()).__module__
        program = (
            f"import sys; sys.path[:] = {sys.path!r}; import {module}; "
            "print(*{'numpy', 'numba', 'scipy', 'pandas'} & sys.modules.keys())"
        )
        done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        assert not done.stdout.strip(), f"import {done.stdout.strip()} inside prepare()"

    def test_scores_are_valid_from_one_gene_to_all(self) -> None:
        method = self._method()
        for universe in self._universes():
            scorer = method.prepare(universe)
            sizes = [1, 3, 40, universe.gene_count - 1, universe.gene_count]
            for study in self._studies(universe, sizes):
                genes = self._score(scorer, study).genes
                for term in range(universe.term_count if genes else 0):
                    assert genes and set(genes.row(term)) <= set(universe.term_genes.row(term))

    def test_a_planted_term_ranks_near_the_top(self) -> None:
        method = self._method()
        for universe in self._universes():
            planted = int(np.searchsorted(universe.term_sizes, 20))
            mask = np.zeros(universe.gene_count, np.bool_)
            mask[universe.term_genes.row(planted)] = mask[::100] = True
            for study in self._views(universe, mask):
                scores = self._score(method.prepare(universe), study)
                assert planted in rank_terms(method, scores, study, Settings(), None).terms[:3]

    def test_scores_depend_only_on_the_genes_and_the_generator(self) -> None:
        method = self._method()
        for universe in self._universes():
            studies = list(self._studies(universe, [30, 80]))
            alone = [self._score(method.prepare(universe), study) for study in studies]
            scorer = method.prepare(universe)
            renamed = [dataclasses.replace(study, name="another") for study in studies]
            reruns = [[self._score(scorer, study) for study in renamed[::-1]][::-1]]
            if score_batch := getattr(scorer, "score_batch", None):
                reruns.append(score_batch(studies, [np.random.default_rng(0) for _ in studies]))
            for rerun in reruns:
                for first, again in zip(alone, rerun, strict=True):
                    field = FIELD_OF_KIND[method.kind]
                    np.testing.assert_array_equal(getattr(again, field), getattr(first, field))

    def _method(self) -> Method:
        return make_method(self.method) if isinstance(self.method, str) else self.method

    def _universes(self) -> Iterator[Universe]:
        yield build_universe(toy_index(), "T")
        if not self._method().needs_graph:
            yield build_universe(toy_index(flat=True), "T")

    def _studies(self, universe: Universe, sizes: Sequence[int]) -> Iterator[Study]:
        for size in sizes:
            mask = np.random.default_rng(size).permutation(universe.gene_count) < size
            yield from self._views(universe, mask)

    def _views(self, universe: Universe, mask: Mask) -> Iterator[Study]:
        """The study as a list, as a table with a ranking, and as a ranking, if the method may."""
        method = self._method()
        samples = _toy_samples(universe, mask) if method.needs_matrix else None
        scores = np.random.default_rng(0).random(len(mask)) - mask
        lengths = {"length": np.random.default_rng(1).lognormal(8, 1, len(mask))}
        needed = lengths if method.needs_covariates else {}
        study = Study(universe, mask, covariates=needed, samples=samples)
        if method.takes != "ranking":
            yield study
            yield dataclasses.replace(study, signed=-scores, direction="up", covariates=lengths)
        if method.takes != "list":
            yield Study(universe, mask & False, scores, has_list=False, samples=samples)
            yield dataclasses.replace(study, scores=scores)

    def _score(self, scorer: Scorer, study: Study) -> Scores:
        scores = scorer.score(study, rng := np.random.default_rng(0))
        has_drawn = rng.random() != np.random.default_rng(0).random()
        assert self._method().needs_rng or not has_drawn, "set needs_rng = True"
        return checked_scores(self._method(), scores, study.universe)
