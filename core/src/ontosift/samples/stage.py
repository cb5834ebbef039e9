"""The score stage: each term's score in each sample or cell."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from typing import IO, TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontosift.base import limits
from ontosift.base.arrays import Ints
from ontosift.base.errors import DataError, UsageError, listed, named
from ontosift.base.option_groups import takes
from ontosift.base.rows import Rows
from ontosift.files.opening import StrPath
from ontosift.index.loading import index_from
from ontosift.index.matching import GeneMatcher
from ontosift.index.model import Index
from ontosift.index.options import Sources
from ontosift.index.orthologs import OrthologMatcher
from ontosift.index.species import check_species
from ontosift.results.reading import load_results
from ontosift.results.writing import as_cell, format_header
from ontosift.samples.matrix import Matrix, TermScorer
from ontosift.samples.options import SCORE_OPTIONS, ScoreOptions
from ontosift.samples.reading import describe, match_genes, read_matrix
from ontosift.scoring.settings import Settings
from ontosift.scoring.universe import EmptyUniverseError, build_universe, chosen_namespaces
from ontosift.studies.options import StudyInputs

if TYPE_CHECKING:
    import pandas as pd

log = logging.getLogger("ontosift")


class Scored(NamedTuple):
    matrix: Matrix
    terms: list[tuple[str, str, str]]  # namespace, id and name
    scores: NDArray[np.float32]  # samples by terms

    def names(self) -> dict[str, str]:
        """The terms' names by their ids, which get their namespace if two collections share one."""
        uses = Counter(id_ for _, id_, _ in self.terms)
        labels = (id_ if uses[id_] == 1 else f"{space}:{id_}" for space, id_, _ in self.terms)
        return {label: term[2] or label for label, term in zip(labels, self.terms, strict=True)}

    def write(self, stream: IO[bytes]) -> None:
        """As the matrix lies: a row for each cell of an AnnData, and else for each term."""
        titles, scores = ["namespace", "term", "name", *self.matrix.names], self.scores.T
        heads: list[Any] = self.terms
        if self.matrix.cells is not None:
            titles, scores = ["cell", *self.names()], self.scores
            heads = [[name] for name in self.matrix.names]
        stream.write(format_header(map(as_cell, titles)))
        numbers = "\t%.5g" * scores.shape[1] + "\n"
        for head, row in zip(heads, scores, strict=True):
            stream.write(("\t".join(map(as_cell, head)) + numbers % tuple(row.tolist())).encode())


@takes(SCORE_OPTIONS)
def score(index: Index | StrPath | None = None, matrix: Any = None, **options: Any) -> pd.DataFrame:
    """Each term's score in each sample or cell: a row for each of those, and a column for each id.

    `matrix` is an AnnData, or a path or DataFrame of genes by samples. It scores `terms`, the
    findings of `results`, or else all terms. Their names are the result's `attrs["names"]`.
    """
    import pandas as pd

    scored = score_matrix(options | {"index": index, "matrix": matrix})
    cells, names = scored.matrix.cells, scored.names()
    rows = scored.matrix.names if cells is None else cells.index
    frame = pd.DataFrame(scored.scores, pd.Index(rows), list(names), copy=False)
    frame.attrs["names"] = names
    return frame


def score_matrix(options: Mapping[str, Any]) -> Scored:
    asked, sources = ScoreOptions.pick(options), Sources.pick(options)
    index = index_from(sources)
    ontology, matcher = index.ontology, GeneMatcher(index)
    species = StudyInputs.pick({**options, "matrix": None})
    if species.orthologs:
        matcher = OrthologMatcher(matcher, species.orthologs, str(species.ortholog_taxon or ""))
    is_chosen = bool(asked.terms) or asked.results is not None
    settings = Settings.pick({"min_size": 1 if is_chosen else None, **options})
    chosen = _chosen_terms(asked, index, chosen_namespaces(index, settings.namespaces))
    matrix = read_matrix(asked.matrix, matcher)
    log.info(describe(matrix))
    match = match_genes(matrix, matcher)
    if not sources.allow_other_species:
        check_species(matcher, match, "the matrix")
    scorer = TermScorer(matrix, match.genes, len(index.genes))
    found = _columns_of_terms(scorer.column_of, index, settings, chosen)
    if lacking := [ontology.ids[term] for term in chosen if term not in found]:
        log.warning(f"Not scored, for their number of genes in the matrix: {listed(lacking)}.")
    if not (terms := [term for term in chosen or sorted(found) if term in found]):
        sizes = f"{named('min_size')} and {named('max_size')}"
        raise DataError(f"no term has a fitting number of genes in the matrix; check {sizes}")
    if len(terms) * len(matrix.names) > limits.SCORES:
        raise UsageError(
            f"{len(terms):,} terms in {len(matrix.names):,} cells are over the limit of "
            f"{limits.SCORES:,} scores; choose some with {named('terms')} or {named('results')}"
        )
    columns = [found[term] for term in terms]
    members = Rows(np.cumsum([0, *map(len, columns)]), np.concatenate(columns))
    homes, ids, names = ontology.namespaces, ontology.ids, ontology.names
    described = [(homes[ontology.namespace_of[term]], ids[term], names[term]) for term in terms]
    return Scored(matrix, described, scorer.scores(members, np.float32))


def _chosen_terms(asked: ScoreOptions, index: Index, namespaces: list[str]) -> list[int]:
    """Their numbers in the index, in the order in which they are given; none for all."""
    wanted = [(namespaces, id_) for id_ in asked.terms]
    if asked.results is not None:
        rows = load_results(asked.results).rows()
        left_out = set(index.namespaces) - set(namespaces)
        wanted = [
            ([r.namespace], r.term) for r in rows if r.significant and r.namespace not in left_out
        ]
        if not wanted:
            raise DataError(f"the results have no finding to score; name some {named('terms')}")
    known = {name: index.ontology.terms_in(name) for name in namespaces}
    terms = []
    for homes, id_ in wanted:
        if not (own := [known[home][id_] for home in homes if id_ in known.get(home, ())]):
            raise DataError(f"the index has no term {id_!r} in {', '.join(homes)}; check the id")
        terms += own
    return list(dict.fromkeys(terms))


def _columns_of_terms(
    column_of: Ints, index: Index, settings: Settings, chosen: list[int]
) -> dict[int, Ints]:
    """The matrix's columns of each term that has a fitting number of them."""
    subset = np.isin(np.arange(len(index.ontology.ids)), chosen) if chosen else None
    sizes: dict[str, Any] = {"min_size": settings.min_size, "max_size": settings.max_size}
    found: dict[int, Ints] = {}
    for namespace in chosen_namespaces(index, settings.namespaces):
        with suppress(EmptyUniverseError):
            universe = build_universe(index, namespace, column_of >= 0, subset=subset, **sizes)
            start, genes = universe.term_genes
            columns = np.split(column_of[universe.index_genes[genes]], start[1:-1])
            found.update(zip(universe.index_terms.tolist(), columns, strict=True))
    return found
