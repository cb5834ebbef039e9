"""The engine: gene lists that share a background go through every method and namespace."""

import hashlib
import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from ontosift.base.arrays import Floats, Mask
from ontosift.base.errors import DataError, OntosiftError, PluginError, UsageError
from ontosift.index.matching import GeneMatcher
from ontosift.index.model import Index
from ontosift.index.subsets import subset_mask
from ontosift.scoring.hookspec import Method, Scores
from ontosift.scoring.ranking import Ranking, checked_values, gives_p_values, rank_terms
from ontosift.scoring.settings import Settings
from ontosift.scoring.study import Study
from ontosift.scoring.universe import EmptyUniverseError, Universe, build_universe
from ontosift.studies.background import Background, PlacedList
from ontosift.studies.gene_lists import GeneList

log = logging.getLogger("ontosift")


@dataclass(frozen=True, eq=False)
class Block:
    """One method's answer for one study in one namespace. An empty study has no ranking."""

    method: str
    study: Study
    ranking: Ranking | None = None
    diagnostics: Mapping[str, Any] = field(default_factory=dict)
    warnings: Sequence[str] = ()


@dataclass(frozen=True, eq=False)
class Outcome:
    """All that was found for one list, in the order of methods, then namespaces."""

    name: str
    genes: PlacedList
    blocks: list[Block]


def check_request(methods: Mapping[str, Method], settings: Settings) -> None:
    """Refuse, before any work, what the methods cannot do."""
    for label, method in methods.items():
        if settings.statistic not in method.statistics:
            raise UsageError(
                f"{label} cannot use --statistic {settings.statistic}; "
                f"it takes {' or '.join(method.statistics)}"
            )
        fisher = gives_p_values(method) and settings.statistic == "fisher"
        if settings.correction == "permutation" and not fisher:
            raise UsageError(f"--correction permutation needs Fisher p-values, unlike {label}'s")


class Analysis:
    """The universes of one background, with every method prepared on each."""

    def __init__(
        self,
        index: Index,
        matcher: GeneMatcher,
        background: Sequence[str] | Literal["all"],
        methods: Mapping[str, Method],
        settings: Settings,
        subset: Mask | None = None,
    ) -> None:
        """`subset` spares finding the terms of `settings.subset` again for each background."""
        self.background = Background(
            index, matcher, background, keep_unknown=settings.keep_unannotated
        )
        self._matcher, self._settings = self.background.matcher, settings
        if subset is None:
            subset = subset_mask(index.ontology, settings.subset)
        self.universes = self._build_universes(self.background.index, subset)
        self._runners = [
            [MethodRunner(label, method, universe, settings) for universe in self.universes]
            for label, method in methods.items()
        ]

    def _build_universes(self, index: Index, subset: Mask | None) -> list[Universe]:
        settings = self._settings
        wanted = {index.ontology.find_namespace(name) for name in settings.namespaces}
        universes, problems = [], []
        for namespace in sorted(wanted, key=index.ontology.namespaces.index) or index.namespaces:
            try:
                universe = build_universe(
                    index,
                    namespace,
                    self.background.mask,
                    min_size=settings.min_size,
                    max_size=settings.max_size,
                    keep_unannotated=settings.keep_unannotated,
                    subset=subset,
                )
            except EmptyUniverseError as problem:
                problems.append(problem)
            else:
                universes.append(universe)
                self.background.mark_used(universe.index_genes)
        if not universes:
            raise problems[0]
        for skipped in problems:
            log.warning(f"Skipped: {skipped}.")
        return universes

    def run(self, gene_lists: Sequence[GeneList]) -> list[Outcome]:
        outcomes = [Outcome(each.name, self.background.place(each), []) for each in gene_lists]
        scores = [self._gene_scores(gene_list) for gene_list in gene_lists]
        studies = [
            [
                _study(universe, outcome, gene_scores)
                for outcome, gene_scores in zip(outcomes, scores, strict=True)
            ]
            for universe in self.universes
        ]
        for runners in self._runners:
            for runner, in_universe in zip(runners, studies, strict=True):
                for outcome, block in zip(outcomes, runner.run(in_universe), strict=True):
                    outcome.blocks.append(block)
        return outcomes

    def _gene_scores(self, gene_list: GeneList) -> Floats | None:
        """A score for each gene of the index: the best of its ids', and last if it has none."""
        if self._settings.statistic != "ks":
            return None
        if gene_list.scores is None:
            raise DataError(f"{gene_list.name} has no gene scores for --statistic ks")
        genes = self._matcher.match(list(gene_list.scores)).genes
        scores = np.full(len(self.background.mask) + 1, np.inf)
        np.fmin.at(scores, genes, np.fromiter(gene_list.scores.values(), np.float64))
        return scores[:-1]


def _study(universe: Universe, outcome: Outcome, scores: Floats | None) -> Study:
    genes = universe.index_genes
    mask = outcome.genes.position.take(genes) >= 0
    return Study(universe, mask, None if scores is None else scores[genes], outcome.name)


class MethodRunner:
    """One method, prepared on one universe."""

    def __init__(self, label: str, method: Method, universe: Universe, settings: Settings) -> None:
        if method.needs_graph and universe.flat:
            raise UsageError(f"{label} needs an ontology's graph, and these gene sets are flat")
        self._label, self._method = label, method
        self._universe, self._settings = universe, settings
        self._scorer = method.prepare(universe)
        self._null_best: dict[int, Floats] = {}

    def run(self, studies: Sequence[Study]) -> list[Block]:
        filled = [study for study in studies if study.size or study.scores is not None]
        blocks = {}
        for study, scores in zip(filled, self._score(filled), strict=True):
            permuted = self._settings.correction == "permutation"
            null_best = self._best_of_random_lists(study.size) if permuted else None
            ranking = rank_terms(self._method, scores, study, self._settings, null_best)
            blocks[study] = Block(self._label, study, ranking, scores.diagnostics, scores.warnings)
        return [blocks.get(study) or Block(self._label, study) for study in studies]

    def _score(self, studies: Sequence[Study]) -> Sequence[Scores]:
        # A study's generator depends on its genes, so neither its name nor its batch matters.
        rngs = [
            self._generator((study.genes if study.scores is None else study.scores).tobytes())
            for study in studies
        ]
        try:
            if studies and (score_batch := getattr(self._scorer, "score_batch", None)):
                return list(score_batch(studies, rngs))
            return list(map(self._scorer.score, studies, rngs))
        except (OntosiftError, MemoryError):
            raise
        except Exception as error:
            message = f"the method {self._label} failed: {type(error).__name__}: {error}"
            raise PluginError(message) from error

    def _generator(self, key: bytes) -> np.random.Generator:
        digest = hashlib.blake2b(f"{self._settings.seed} {self._method.name} ".encode() + key)
        return np.random.default_rng(int.from_bytes(digest.digest()[:16]))

    def _best_of_random_lists(self, size: int) -> Floats:
        if size not in self._null_best:
            universe, best = self._universe, []
            rng = self._generator(f"permutation {size}".encode())
            for _ in range(self._settings.permutations):
                mask = np.zeros(universe.gene_count, np.bool_)
                mask[rng.choice(universe.gene_count, size, replace=False, shuffle=False)] = True
                scores = self._scorer.score(Study(universe, mask), rng)
                best.append(checked_values(self._method, scores, universe.term_count).min())
            self._null_best[size] = np.sort(best)
        return self._null_best[size]
