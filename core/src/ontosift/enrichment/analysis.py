"""Preparing a background: its universes, and every method on each of them."""

import operator
from collections import deque
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ontosift.base.arrays import Mask
from ontosift.base.errors import UsageError
from ontosift.enrichment.request import Request
from ontosift.files.opening import check_exists
from ontosift.index.loading import index_from
from ontosift.index.matching import GeneMatcher
from ontosift.index.readers.ontologies import subset_mask
from ontosift.results.record import BackgroundRecord, UniverseRecord
from ontosift.scoring.runner import MethodRunner
from ontosift.scoring.settings import Settings
from ontosift.scoring.universe import (
    EmptyUniverseError,
    Universe,
    build_universe,
    chosen_namespaces,
    is_flat,
)
from ontosift.studies.background import Background, is_measured, names_each_gene_once
from ontosift.studies.gene_lists import BackgroundIds


class _Scope(NamedTuple):
    namespace: str
    whole: bool  # the background's genes count even without an annotation there


class Analysis(NamedTuple):
    """All that the lists of one background share."""

    settings: Settings
    background: Background
    universes: Sequence[Universe]
    tested: Mask  # the genes of the index that are in a universe
    runners: Sequence[MethodRunner]  # by method, then by namespace
    notes: Sequence[str]  # of what was left out

    def describe(self) -> BackgroundRecord:
        """Of a namespace's two universes it has the annotated one; the other is the background."""
        universes: dict[str, UniverseRecord] = {}
        for each in self.universes:
            sizes = UniverseRecord(genes=each.gene_count, terms=each.term_count)
            universes.setdefault(each.namespace, sizes)
        genes, members = self.background.size, np.packbits(self.background.mask).tobytes()
        record = BackgroundRecord(genes=genes, universes=universes, members=members)
        if own := self.background.own_ids(self.tested):
            record.ids, record.status = len(own.fate), own.counts()
            record.matched_by, record.examples = own.matched_by(), own.examples()
        return record


class Workspace:
    """A request's index, loaded, and the analyses of the backgrounds that it last met."""

    def __init__(self, request: Request) -> None:
        for path in request.files().values():
            check_exists(path)  # before the seconds that an ontology takes
        self.index = index_from(request.sources)
        self.matcher = GeneMatcher(self.index)
        self._request = request
        # Calls a reader of a file. The samples of a batch mostly share those files.
        self.remembered = lru_cache(2)(operator.call)
        self._subset = subset_mask(self.index.ontology, request.settings.subset)
        # Lists may take turns between `all` with RNAs and without.
        self._recent: deque[tuple[tuple[BackgroundIds, GeneMatcher], Analysis]] = deque(maxlen=2)

    def analysis_of(self, ids: BackgroundIds, matcher: GeneMatcher) -> Analysis:
        for known, analysis in self._recent:
            if known == (ids, matcher):
                return analysis
        analysis = _analyse(self._request, matcher, ids, self._subset)
        self._recent.append(((ids, matcher), analysis))
        return analysis


def _analyse(
    request: Request, matcher: GeneMatcher, ids: BackgroundIds, subset: Mask | None
) -> Analysis:
    settings, index = request.settings, matcher.index
    namespaces = chosen_namespaces(index, settings.namespaces)
    flat = [name for name in namespaces if is_flat(index.ontology, name)]
    passing = [label for label, method in request.methods.items() if method.needs_graph and flat]
    if passing and flat == namespaces:
        raise UsageError(f"{passing[0]} needs an ontology's graph, and these gene sets are flat")
    sets = ", ".join(flat)
    notes = [f"{it} needs a graph, so it passes over the flat sets of {sets}." for it in passing]
    # GO lacks the genes that are little studied; a collection, those outside its subjects.
    whole = namespaces if settings.keep_unannotated else flat if is_measured(ids, index) else []
    plan = [
        (label, method, _Scope(namespace, method.keeps_unannotated or namespace in whole))
        for label, method in request.methods.items()
        for namespace in namespaces
        if not (method.needs_graph and namespace in flat)
    ]
    scopes = sorted(
        {scope for _, _, scope in plan},
        key=lambda scope: (namespaces.index(scope.namespace), scope.whole),
    )
    keep_unknown = any(scope.whole for scope in scopes)
    # If an unknown id stands for less than a gene, every term would look enriched.
    if keep_unknown and not (settings.keep_unannotated or names_each_gene_once(ids, matcher)):
        keep_unknown = False
        notes.append("Many genes have several ids, so unknown ids are not counted as genes.")
    allowed = request.sources.allow_other_species
    background = Background(matcher, ids, keep_unknown=keep_unknown, allow_other_species=allowed)
    universes, problems, tested = {}, {}, np.zeros_like(background.mask)
    for scope in scopes:
        try:
            universes[scope] = build_universe(
                background.index,
                scope.namespace,
                background.mask,
                min_size=settings.min_size,
                max_size=settings.max_size,
                keep_unannotated=scope.whole,
                subset=subset,
            )
            tested[universes[scope].index_genes] = True
        except EmptyUniverseError as problem:
            problems[scope.namespace] = problem
    if not universes:
        raise next(iter(problems.values()))
    notes += [f"Skipped: {problem}." for problem in problems.values()]
    runners = [
        MethodRunner(label, method, universes[scope], settings)
        for label, method, scope in plan
        if scope in universes
    ]
    return Analysis(settings, background, [*universes.values()], tested, runners, notes)
