"""Scoring lists a few at a time, and making their output, in this process or in a worker."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ontosift.base.errors import named
from ontosift.enrichment.engine import Score
from ontosift.results.columns import BRIEF_COLUMNS
from ontosift.results.mapping import format_mapping
from ontosift.results.model import Results
from ontosift.results.outcome import Outcome
from ontosift.results.record import StudyRecord
from ontosift.results.writing import format_rows
from ontosift.studies.gene_lists import GivenStudy

_LARGEST_CHUNK = 16
_FEW_GENES = 100  # with fewer, a table may lack findings only because of its cutoff
_FAIR_AGREEMENT = 0.9  # of a table's surest genes with the samples that it was made from

Chunk = tuple[int, Sequence[GivenStudy]]  # the first list's number in the run, and the lists


def chunks_of(gene_lists: Iterator[GivenStudy], first: int, workers: int) -> Iterator[Chunk]:
    # Chunks start small, so that even a few slow lists are shared between workers.
    done = 0
    while lists := list(islice(gene_lists, min(_LARGEST_CHUNK, 1 + done // (8 * workers)))):
        yield first + done, lists
        done += len(lists)


class Wanted(NamedTuple):
    """Which outputs a run makes."""

    columns: Sequence[str]
    rows: bool
    mapping: bool
    kept_lists: int


class ListOutput(NamedTuple):
    """What comes back from a worker for one list, ready to write."""

    rows: list[bytes]
    mapping: bytes
    kept: list[Results]
    record: StudyRecord
    warnings: list[str]


def outputs_of(wanted: Wanted, score: Score, background: int, chunk: Chunk) -> list[ListOutput]:
    """`background` is the number of the lists' background in the run."""
    first, lists = chunk
    return [_output(wanted, each, n, background) for n, each in enumerate(score(lists), first)]


def _output(wanted: Wanted, outcome: Outcome, number: int, background: int) -> ListOutput:
    parts, index = list(outcome.results(wanted.columns)), outcome.background.index
    regions = outcome.gene_list.regions
    return ListOutput(
        rows=list(map(format_rows, parts)) if wanted.rows else [],
        mapping=format_mapping(outcome.name, outcome.genes, index, regions)
        if wanted.mapping
        else b"",
        kept=parts if number < wanted.kept_lists else [],
        record=outcome.describe(number, background, wanted.columns == BRIEF_COLUMNS),
        warnings=list(_warnings(outcome)),
    )


def _warnings(outcome: Outcome) -> Iterator[str]:
    gene_list, ranked_terms = outcome.gene_list, [answer.rows for answer in outcome.answers]
    remedy = ""
    if gene_list.can_be_ranked:
        remedy = f"; for hints without a cutoff, {named('statistic', 'ks')} ranks all genes"
    size = outcome.genes.counts()["used"]
    if not any(ranked_terms) or (remedy and not size):
        lacking = (
            "passes the cutoffs" if gene_list.measured and not gene_list.ids else "can be tested"
        )
        yield f"{outcome.name} has no gene that {lacking}{remedy}."
    elif remedy and size < _FEW_GENES and not any(r.significant.any() for r in ranked_terms if r):
        genes = "gene" if size == 1 else "genes"
        yield f"{outcome.name} has only {size} significant {genes}, and no finding{remedy}."
    yield from outcome.bias_warnings()
    if (compared := outcome.comparison) and compared.agreement < _FAIR_AGREEMENT:
        yield (
            f"Only {compared.agreement:.0%} of the surest genes go the same way in "
            f"{compared.words}; check that {named('compare')} names the table's contrast."
        )
    for name in outcome.values.unused:
        yield f"Not allowed for: {name}, which is known for few genes besides the study's own."
    for answer in outcome.answers:
        for warning in answer.warnings:
            yield f"{outcome.name}, {answer.method}, {answer.study.universe.namespace}: {warning}"
