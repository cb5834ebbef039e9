"""The text of the results table's rows."""

from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from ontosift.base.rows import Rows
from ontosift.enrichment.engine import Outcome
from ontosift.results.columns import BRIEF_COLUMNS, COLUMNS
from ontosift.results.kernels.text import (
    LONGEST_NUMBER,
    SLACK,
    Lines,
    as_words,
    names_by_term,
    pack_lines,
    write_rows,
)
from ontosift.scoring.ranking import Ranking
from ontosift.scoring.runner import Answer
from ontosift.scoring.universe import Universe

# The cells between the three that name the block and the genes.
_CELLS = {True: BRIEF_COLUMNS[3:], False: COLUMNS[3:-1]}
_IS_TEXT = {
    brief: np.isin(names, ("term", "name", "significant")) for brief, names in _CELLS.items()
}
_NO_NAMES = pack_lines([])
_NO_LISTS = Rows(np.zeros(1, np.int64), np.zeros(0, np.int32))
_texts_of: WeakKeyDictionary[Universe, Lines] = WeakKeyDictionary()


def format_rows(outcome: Outcome, brief: bool) -> bytes:
    """One list's rows. A brief table marks a method that scored nothing by a row with no term."""
    spellings = _NO_NAMES if brief else pack_lines(outcome.genes.match.ids)
    parts = []
    for block in outcome.blocks:
        prefix = f"{outcome.name}\t{block.method}\t{block.study.universe.namespace}"
        if block.ranking is not None and len(block.ranking.terms):
            genes = _NO_LISTS if brief else _genes_by_row(outcome, block, block.ranking)
            parts.append(_format_block(prefix, block, block.ranking, brief, genes, spellings))
        elif brief:
            cells = ["false" if name == "significant" else "" for name in _CELLS[brief]]
            parts.append(memoryview("\t".join([prefix, *cells]).encode() + b"\n"))
    return b"".join(parts)


def _format_block(
    prefix: str, block: Answer, ranking: Ranking, brief: bool, genes: Rows, spellings: Lines
) -> memoryview:
    texts, row_count = _texts(block.study.universe), len(ranking.terms)
    values = _cell_values(block, ranking, brief)
    cells = np.empty((len(_CELLS[brief]), row_count))
    for number, name in enumerate(_CELLS[brief]):
        cells[number] = values.get(name, np.nan)
    prefix_bytes = np.frombuffer(prefix.encode() + bytes(SLACK + 1), np.uint8)
    prefix_line = Lines(np.array([0, len(prefix_bytes) - SLACK]), as_words(prefix_bytes))
    longest_name = int((spellings.start[1:] - spellings.start[:-1]).max())
    room = row_count * (len(prefix_bytes) + (LONGEST_NUMBER + 1) * len(cells))
    room += len(texts.words) + len(genes.items) * (longest_name + 1) + SLACK
    out = np.empty(room, np.uint8)
    end = write_rows(
        prefix_line, cells, _IS_TEXT[brief], texts, genes, spellings, out, as_words(out)
    )
    return out[:end].data


def _texts(universe: Universe) -> Lines:
    """The two truth values, the terms' ids, then their names."""
    if universe not in _texts_of:
        _texts_of[universe] = pack_lines(
            ["false", "true", *universe.term_ids, *universe.term_names]
        )
    return _texts_of[universe]


def _cell_values(block: Answer, ranking: Ranking, brief: bool) -> dict[str, Any]:
    study, universe, terms = block.study, block.study.universe, ranking.terms
    values: dict[str, Any] = {
        "term": terms + 2,
        "score": ranking.score,
        "significant": ranking.significant,
    }
    if ranking.signal is not None:
        values["posterior"] = ranking.score
        values["signal"] = np.where(ranking.signal, ranking.signal, np.nan)
        values["signal_probability"] = ranking.signal_probability
    if brief:
        return values
    sizes = universe.term_sizes.take(terms)
    values |= {
        "name": terms + (2 + universe.term_count),
        "rank": ranking.rank,
        "p_value": ranking.p_value,
        "log10_p": ranking.log10_p,
        "p_adjusted": ranking.p_adjusted,
        "term_size": sizes,
        "background_size": universe.gene_count,
    }
    if study.size:  # scores alone have no study genes
        hits = study.hits.take(terms)
        fold = hits * (universe.gene_count / study.size) / sizes
        values |= {"hits": hits, "study_size": study.size, "fold_enrichment": fold}
    return values


def _genes_by_row(outcome: Outcome, block: Answer, ranking: Ranking) -> Rows:
    """Where the list names each row's study genes."""
    study, universe = block.study, block.study.universe
    places = outcome.genes.position.take(universe.index_genes.take(study.genes))
    return Rows(*names_by_term(universe.gene_terms, study.genes, places, ranking.terms, study.hits))
