"""What the methods found for one list, as its rows and its entry in the run record."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from ontosift.base.arrays import Ints, picked
from ontosift.base.limits import LISTS_IN_DETAIL, RANKINGS_IN_DETAIL
from ontosift.base.rows import Rows
from ontosift.results.columns import BRIEF_COLUMNS, COLUMNS, GENE_SEPARATOR, SAMPLE_COLUMNS
from ontosift.results.details import pack_details
from ontosift.results.model import Cells, Results, Texts, as_genes, as_texts
from ontosift.results.record import AnswerRecord, ComparisonRecord, StudyRecord
from ontosift.scoring.ranking import RankedTerms
from ontosift.scoring.row_genes import depths_of
from ontosift.scoring.runner import Answer
from ontosift.scoring.study import Study
from ontosift.scoring.universe import Universe
from ontosift.studies.background import Background, Fate, PlacedList
from ontosift.studies.gene_lists import GivenStudy
from ontosift.studies.gene_values import GeneValues

_FIRST_ROWS, _REJECTED_IDS, _SCORED_FINDINGS = 5, 200, 24
# By the study's direction: the words for against it, neither, and with it.
_DIRECTIONS = {"up": ["down", "", "up"], "down": ["up", "", "down"], "": ["bottom", "", "top"]}
_texts: WeakKeyDictionary[Universe, tuple[Texts, Texts, Texts]] = WeakKeyDictionary()


class Outcome(NamedTuple):
    """All that was found for one list."""

    gene_list: GivenStudy
    background: Background
    genes: PlacedList
    values: GeneValues
    list_was_given: bool  # beside the ranking, if there is one; a table's cutoff is no such list
    comparison: ComparisonRecord | None
    answers: Sequence[Answer] = ()  # by method, then by namespace

    @property
    def name(self) -> str:
        return self.gene_list.name

    def results(self, names: Sequence[str] = COLUMNS) -> Iterator[Results]:
        """Each answer's rows. A brief table marks an answer without any by a row with no term."""
        brief = names == BRIEF_COLUMNS
        for answer in self.answers:
            study, rows = answer.study, answer.rows
            cells: dict[str, Cells] = {"study": self.name, "method": answer.method}
            cells["namespace"] = study.universe.namespace
            if rows and len(rows.terms):
                cells |= _term_columns(study, rows)
                if not brief:
                    cells |= self._gene_columns(answer, rows)
                yield Results(len(rows.terms), {name: cells.get(name, np.nan) for name in names})
            elif brief:
                cells.update(term="", significant=0.0)
                yield Results(1, {name: cells.get(name, np.nan) for name in names})

    def _gene_columns(self, answer: Answer, rows: RankedTerms) -> dict[str, Cells]:
        """A list's rows count its genes in the term; a ranking's, those that lead the term."""
        study, universe = answer.study, answer.study.universe
        columns: dict[str, Cells] = {"direction": study.direction}
        if rows.direction is not None and (study.direction or study.scores is not None):
            columns["direction"] = as_texts(_DIRECTIONS[study.direction]).take(rows.direction + 1)
        is_ranking = self._is_ranking(study)
        genes = rows.genes if is_ranking or study.scores is None else None
        size: Any
        if is_ranking:
            assert genes and study.scores is not None and rows.direction is not None
            depths = depths_of(genes, study.scores, rows.direction)
            hits, size = genes.sizes(), np.where(depths, depths, np.nan)
        else:
            hits, size = study.hits.take(rows.terms), float(study.size or np.nan)
        total, term_sizes = float(universe.gene_count), universe.term_sizes.take(rows.terms)
        columns.update(hits=hits, term_size=term_sizes, study_size=size, background_size=total)
        if not is_ranking or answer.scores.effect is None:  # a ranking's row has one effect size
            columns["fold_enrichment"] = hits * (total / size) / term_sizes
        return columns | self._named(study, rows.terms, genes)

    def _is_ranking(self, study: Study) -> bool:
        return study.scores is not None and not self.list_was_given

    def _named(self, study: Study, terms: Ints, genes: Rows | None) -> dict[str, Cells]:
        """Each row's `genes` or else its study genes, as the user spelled them and by symbol."""
        universe, places, ids = study.universe, self.genes.position, self.genes.match.ids
        if genes is None:
            used, among = study.genes, universe.places_among(study.genes, terms)
        else:
            is_used = np.bincount(genes.items, minlength=universe.gene_count) > 0
            used = is_used.nonzero()[0].astype(np.int32)
            among = Rows(genes.start, (is_used.cumsum(dtype=np.int32) - 1).take(genes.items))
            if self.values.row is not None:
                places, ids = self.values.row, self.values.ids
        symbols = _texts_of(universe)[2].take(used)
        places = places.take(universe.index_genes.take(used))
        spelled = symbols.copy()
        spelled[places >= 0] = as_genes(picked(ids, places[places >= 0]))
        return _gene_cells(among, spelled, symbols)

    def bias_warnings(self) -> Iterator[str]:
        """Regions favour genes with large territories, so a method that ignores that misleads."""
        ignoring = (each.method for each in self.answers if not each.covariates)
        for method in dict.fromkeys(ignoring if self.gene_list.regions else ()):
            yield (
                f"{method} does not allow for territory here, so random regions would have "
                "findings too, mostly neural and developmental; use sift or goseq with covariates."
            )

    def describe(self, number: int, background: int, brief: bool) -> StudyRecord:
        """`number` is the study's place in the run, and `background` its background's."""
        placed, in_detail = self.genes, number < LISTS_IN_DETAIL and not brief
        record = StudyRecord(
            name=self.name,
            background=background,
            genes=placed.counts(),
            matched_by=placed.matched_by(),
            examples=placed.examples(_REJECTED_IDS) if in_detail else placed.examples(),
            direction=self.gene_list.direction,
            regions=self.gene_list.regions.counts if self.gene_list.regions else None,
            comparison=self.comparison,
            results=[self._describe_answer(answer, brief) for answer in self.answers],
        )
        if in_detail:
            used = placed.match.genes[placed.fate == int(Fate.USED)]
            members = self.background.mask if number < RANKINGS_IN_DETAIL else None
            record.used_ids = placed.used_ids()
            ranked = any(each.ranked for each in record.results)
            record.details = pack_details(used, self.values, members, ranked)
        return record

    def _describe_answer(self, answer: Answer, brief: bool) -> AnswerRecord:
        study, rows = answer.study, answer.rows
        record = AnswerRecord(
            method=answer.method,
            namespace=study.universe.namespace,
            study_size=study.size,
            significant=int(np.count_nonzero(rows.significant)) if rows else 0,
            ranked=self._is_ranking(study),
            covariates=list(answer.covariates),
            own_test=answer.scores.log_p is not None,
            diagnostics=dict(answer.scores.diagnostics),
            warnings=list(answer.scores.warnings),
            vetoed=rows.vetoed if rows else 0,
        )
        if rows and not brief:
            ids, p_adjusted = study.universe.term_ids, rows.numbers["p_adjusted"]
            first = (each[:_FIRST_ROWS].tolist() for each in (rows.terms, p_adjusted))
            record.first_rows = {ids[term]: p for term, p in zip(*first, strict=True)}
            if study.samples:
                for term in rows.terms[rows.significant][:_SCORED_FINDINGS]:
                    record.sample_scores[ids[term]] = study.samples.scores[term].round(4).tolist()
        return record


def _texts_of(universe: Universe) -> tuple[Texts, Texts, Texts]:
    """Its terms' ids and names, and its genes' symbols. The index has tidied the names."""
    if universe not in _texts:
        names = np.fromiter(universe.term_names, object)
        _texts[universe] = as_texts(universe.term_ids), names, as_genes(universe.gene_ids)
    return _texts[universe]


def _term_columns(study: Study, rows: RankedTerms) -> dict[str, Cells]:
    """Each row's term, and what the method and the samples say of it."""
    ids, names = (each.take(rows.terms) for each in _texts_of(study.universe)[:2])
    columns = {"term": ids, "name": names, "significant": rows.significant}
    if samples := study.samples:
        tested = samples.difference, samples.p_value, samples.p_adjusted
        columns.update(zip(SAMPLE_COLUMNS, (each.take(rows.terms) for each in tested), strict=True))
    return {**columns, **rows.numbers}


def _gene_cells(rows: Rows, spelled: Texts, symbols: Texts) -> dict[str, Cells]:
    """Each row's genes, which are places in `spelled` and `symbols`, as one text of each."""
    names, bounds = spelled.take(rows.items).tolist(), rows.start.tolist()
    cells = [GENE_SEPARATOR.join(names[first:end]) for first, end in pairwise(bounds)]
    genes = np.fromiter(cells, object, len(cells))
    # Most ids are their gene's symbol, so only some rows need to be joined again.
    renamed, by_symbol = (spelled != symbols).take(rows.items).nonzero()[0], genes.copy()
    for place, symbol in zip(renamed.tolist(), symbols.take(rows.items[renamed]), strict=True):
        names[place] = symbol
    for end in set(rows.start.searchsorted(renamed, "right").tolist()):
        by_symbol[end - 1] = GENE_SEPARATOR.join(names[bounds[end - 1] : bounds[end]])
    return {"genes": genes, "symbols": by_symbol}
