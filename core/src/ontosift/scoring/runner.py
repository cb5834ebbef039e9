"""Running one method on one universe. Nothing else calls a method's code."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ontosift.base.arrays import Floats
from ontosift.base.errors import UsageError, named
from ontosift.scoring.checks import checked_scores
from ontosift.scoring.hookspec import Method, Scores
from ontosift.scoring.plugins import blaming
from ontosift.scoring.ranking import RankedTerms, rank_terms
from ontosift.scoring.settings import Settings
from ontosift.scoring.study import ROW_COUNT, Study
from ontosift.scoring.universe import Universe


class Answer(NamedTuple):
    """One method's answer for one study in one namespace. An empty study has no rows."""

    method: str
    study: Study
    scores: Scores = Scores()
    rows: RankedTerms | None = None
    covariates: Sequence[str] = ()  # those that the method allowed for


class MethodRunner:
    """One method, prepared on one universe."""

    def __init__(self, label: str, method: Method, universe: Universe, settings: Settings) -> None:
        self._label, self._method = label, method
        self.universe, self._settings = universe, settings
        with blaming(self._label):
            self._scorer = method.prepare(universe)
        self._null_best: dict[int, Floats] = {}

    def run(self, studies: Sequence[Study]) -> list[Answer]:
        if self._method.takes == "ranking":
            if any(study.signed is None for study in studies):
                raise UsageError(
                    f"{self._label} takes a ranking of all genes, not a list; "
                    f"give {named('scores')}, or a {named('table')} of all tested genes"
                )
            studies = [study.as_ranking() for study in studies]
        covariates = (study.covariates.keys() - {ROW_COUNT} for study in studies)
        if self._method.needs_covariates and not all(covariates):
            raise UsageError(
                f"{self._label} needs a number for each gene, such as its length; give "
                f"{named('covariates')}, or a {named('table')} that has the mean expression"
            )
        filled = [study for study in studies if study.size or study.scores is not None]
        rngs = [self._generator_of(study) if self._method.needs_rng else None for study in filled]
        answers = {a.study: a for a in map(self._answer, filled, self._score(filled, rngs))}
        return [answers.get(study) or Answer(self._label, study) for study in studies]

    def _answer(self, study: Study, scores: Scores) -> Answer:
        permuted = self._settings.correction == "permutation"
        null_best = self._best_of_random_lists(study.size) if permuted else None
        rows = rank_terms(self._method, scores, study, self._settings, null_best)
        covariates = list(study.covariates) if self._method.reads_covariates else []
        return Answer(self._label, study, scores, rows, covariates)

    def _score(self, studies: Sequence[Study], rngs: Sequence[Any]) -> list[Scores]:
        with blaming(self._label):
            if studies and (score_batch := getattr(self._scorer, "score_batch", None)):
                batch = score_batch(studies, rngs)
            else:
                batch = map(self._scorer.score, studies, rngs)
            checked = [checked_scores(self._method, scores, self.universe) for scores in batch]
            if len(checked) != len(studies):
                raise ValueError("score_batch must return Scores for each study")
            return checked

    def _generator_of(self, study: Study) -> np.random.Generator:
        """It depends on the study's genes, so neither its name nor its batch matters."""
        return self._generator((study.genes if study.scores is None else study.scores).tobytes())

    def _generator(self, key: bytes) -> np.random.Generator:
        digest = hashlib.blake2b(f"{self._settings.seed} {self._method.name} ".encode() + key)
        return np.random.default_rng(int.from_bytes(digest.digest()[:16]))

    def _best_of_random_lists(self, size: int) -> Floats:
        if size not in self._null_best:
            universe, best = self.universe, []
            rng = self._generator(f"permutation {size}".encode())
            for _ in range(self._settings.permutations):
                mask = np.zeros(universe.gene_count, np.bool_)
                mask[rng.choice(universe.gene_count, size, replace=False, shuffle=False)] = True
                [scores] = self._score([Study(universe, mask, alpha=self._settings.alpha)], [rng])
                best.append(np.asarray(scores.log_p).min())
            self._null_best[size] = np.sort(best)
        return self._null_best[size]
