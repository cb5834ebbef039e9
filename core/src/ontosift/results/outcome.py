"""What the methods found for one list, as its rows and its entry in the run record."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from ontosift.base.rows import Rows
from ontosift.results.columns import BRIEF_COLUMNS, COLUMNS
from ontosift.results.kernels.text import Texts, names_by_term
from ontosift.results.model import Column, ListColumn, Results, TextColumn
from ontosift.results.record import AnswerRecord, StudyRecord
from ontosift.scoring.ranking import Ranking
from ontosift.scoring.runner import Answer
from ontosift.scoring.study import Study
from ontosift.scoring.universe import Universe
from ontosift.studies.background import PlacedList

_ids_and_names: WeakKeyDictionary[Universe, tuple[Texts, Texts]] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Outcome:
    """All that was found for one list, in the order of methods, then namespaces."""

    name: str
    genes: PlacedList
    answers: list[Answer]

    def results(self, names: Sequence[str] = COLUMNS) -> Iterator[Results]:
        """Each answer's rows. A brief table marks an answer without any by a row with no term."""
        brief = names == BRIEF_COLUMNS
        spellings = Texts([] if brief else self.genes.match.ids)
        for answer in self.answers:
            study, ranking = answer.study, answer.ranking
            columns: dict[str, Column] = dict.fromkeys(names, np.nan)
            columns.update(study=self.name, method=answer.method)
            columns["namespace"] = study.universe.namespace
            if ranking is not None and len(ranking.terms):
                columns |= _score_columns(study.universe, ranking)
                if not brief:
                    columns |= _count_columns(study, ranking)
                    columns["genes"] = ListColumn(self._places(study, ranking), spellings)
                yield Results(len(ranking.terms), columns)
            elif brief:
                yield Results(1, columns | {"term": "", "significant": 0.0})

    def _places(self, study: Study, ranking: Ranking) -> Rows:
        """Where the list names each row's study genes."""
        universe, genes = study.universe, study.genes
        places = self.genes.position.take(universe.index_genes.take(genes))
        return Rows(*names_by_term(universe.gene_terms, genes, places, ranking.terms, study.hits))

    def describe(self, background: int, with_ids: bool) -> StudyRecord:
        return StudyRecord(
            name=self.name,
            background=background,
            genes=self.genes.counts(),
            matched_by=self.genes.matched_by(),
            examples=self.genes.examples(),
            used_ids=self.genes.used_ids() if with_ids else None,
            results=list(map(_describe_answer, self.answers)),
        )


def _describe_answer(answer: Answer) -> AnswerRecord:
    return AnswerRecord(
        method=answer.method,
        namespace=answer.study.universe.namespace,
        study_size=answer.study.size,
        significant=int(np.count_nonzero(answer.ranking.significant)) if answer.ranking else 0,
        diagnostics=dict(answer.diagnostics),
    )


def _term_texts(universe: Universe) -> tuple[Texts, Texts]:
    if universe not in _ids_and_names:
        _ids_and_names[universe] = Texts(universe.term_ids), Texts(universe.term_names)
    return _ids_and_names[universe]


def _score_columns(universe: Universe, ranking: Ranking) -> dict[str, Column]:
    columns: dict[str, Column] = {
        "term": TextColumn(ranking.terms, _term_texts(universe)[0]),
        "score": ranking.score,
        "significant": ranking.significant,
    }
    if ranking.signal is not None:
        columns["signal"] = np.where(ranking.signal, ranking.signal, np.nan)
    optional = {"posterior": ranking.posterior, "signal_probability": ranking.signal_probability}
    return columns | {name: values for name, values in optional.items() if values is not None}


def _count_columns(study: Study, ranking: Ranking) -> dict[str, Column]:
    universe = study.universe
    sizes = universe.term_sizes.take(ranking.terms)
    columns: dict[str, Column] = {
        "name": TextColumn(ranking.terms, _term_texts(universe)[1]),
        "rank": ranking.rank,
        "p_value": ranking.p_value,
        "log10_p": ranking.log10_p,
        "p_adjusted": ranking.p_adjusted,
        "term_size": sizes,
        "background_size": float(universe.gene_count),
        **ranking.columns,
    }
    if study.size:  # scores alone have no study genes
        hits = study.hits.take(ranking.terms)
        fold = hits * (universe.gene_count / study.size) / sizes
        columns |= {"hits": hits, "study_size": float(study.size), "fold_enrichment": fold}
    return columns
