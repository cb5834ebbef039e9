"""The engine: gene lists that share a background go through every method and namespace."""

import logging
from collections.abc import Mapping, Sequence

import numpy as np

from ontosift.base.arrays import Floats, Mask
from ontosift.index.matching import GeneMatcher
from ontosift.index.model import Index
from ontosift.results.outcome import Outcome
from ontosift.results.record import BackgroundRecord, UniverseRecord
from ontosift.scoring.hookspec import Method
from ontosift.scoring.runner import MethodRunner
from ontosift.scoring.settings import Settings
from ontosift.scoring.study import Study
from ontosift.scoring.universe import EmptyUniverseError, Universe, build_universe
from ontosift.studies.background import Background
from ontosift.studies.gene_lists import BackgroundIds, GeneList

log = logging.getLogger("ontosift")


class Analysis:
    """The universes of one background, with every method prepared on each."""

    def __init__(
        self,
        index: Index,
        matcher: GeneMatcher,
        background: BackgroundIds,
        methods: Mapping[str, Method],
        settings: Settings,
        subset: Mask | None,
    ) -> None:
        self.background = Background(
            index, matcher, background, keep_unknown=settings.keep_unannotated
        )
        self._matcher, self._settings = self.background.matcher, settings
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
                self._study(universe, outcome, gene_scores)
                for outcome, gene_scores in zip(outcomes, scores, strict=True)
            ]
            for universe in self.universes
        ]
        for runners in self._runners:
            for runner, in_universe in zip(runners, studies, strict=True):
                for outcome, answer in zip(outcomes, runner.run(in_universe), strict=True):
                    outcome.answers.append(answer)
        return outcomes

    def _gene_scores(self, gene_list: GeneList) -> Floats | None:
        """A score for each gene of the index: the best of its ids', and last if it has none."""
        if gene_list.scores is None:
            return None
        genes = self._matcher.match(list(gene_list.scores)).genes
        scores = np.full(len(self.background.mask) + 1, np.inf)
        np.fmin.at(scores, genes, np.fromiter(gene_list.scores.values(), np.float64))
        return scores[:-1]

    def _study(self, universe: Universe, outcome: Outcome, scores: Floats | None) -> Study:
        genes = universe.index_genes
        mask = outcome.genes.position.take(genes) >= 0
        ranked = None if scores is None else scores[genes]
        return Study(universe, mask, ranked, outcome.name, alpha=self._settings.alpha)

    def describe(self) -> BackgroundRecord:
        universes = {
            universe.namespace: UniverseRecord(genes=universe.gene_count, terms=universe.term_count)
            for universe in self.universes
        }
        record = BackgroundRecord(genes=self.background.counts["genes"], universes=universes)
        if own := self.background.own_ids():
            record.ids, record.status = len(own.fate), own.counts()
            record.matched_by, record.examples = own.matched_by(), own.examples()
        return record
