"""From what users give, as files or as Python objects, to groups of gene lists."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from ontosift.base.errors import DataError, UsageError
from ontosift.base.naming import named
from ontosift.files.opening import StrPath
from ontosift.files.tables import cell_text
from ontosift.index.matching import GeneMatcher
from ontosift.scoring.settings import Statistic
from ontosift.studies.expression import read_expression
from ontosift.studies.gene_lists import ALL, BackgroundIds, GeneList, ListGroup, Measured, Reading
from ontosift.studies.inputs import study_name
from ontosift.studies.list_files import read_gene_file, read_gmt
from ontosift.studies.options import Genes, StudyInputs
from ontosift.studies.score_files import ScoreColumn, is_p_value_title, read_score_file
from ontosift.studies.table_studies import best_scores, table_studies


def read_studies(inputs: StudyInputs, matcher: GeneMatcher, statistic: Statistic) -> Reading:
    """Read the inputs, except that a file of `lists` is streamed."""
    background, notes = read_background(inputs.background, matcher)
    if inputs.table is not None:
        table = read_expression(inputs.table, inputs, matcher)
        reading = table_studies(table, inputs, background, ranked=statistic == "ks")
    elif inputs.lists is not None:
        reading = Reading([ListGroup(_read_lists(inputs.lists), background)])
    else:
        reading = _read_one_list(inputs, background, matcher)
    notes += reading.notes
    groups = reading.groups
    if statistic == "ks":
        groups = [_scored_only(group, matcher, notes) for group in groups]
    return replace(reading, groups=groups, notes=notes)


def read_background(given: Genes | None, matcher: GeneMatcher) -> tuple[BackgroundIds, list[str]]:
    """The measured genes, and notes on how they were read."""
    if given is None or (isinstance(given, str) and given == ALL):
        return ALL, []
    if isinstance(given, str | os.PathLike):
        return read_gene_file(given, matcher)
    return _as_text(given), []


def _read_lists(given: StrPath | Mapping[str, Iterable[str]]) -> Iterator[GeneList]:
    if isinstance(given, str | os.PathLike):
        return read_gmt(given)
    return (GeneList(str(name), _as_text(ids)) for name, ids in given.items())


def _read_one_list(inputs: StudyInputs, background: BackgroundIds, matcher: GeneMatcher) -> Reading:
    ids: list[str] = []
    notes: list[str] = []
    if isinstance(inputs.genes, str | os.PathLike):
        ids, notes = read_gene_file(
            inputs.genes, matcher, inputs.gene_column, inputs.sheet, study=True
        )
    elif inputs.genes is not None:
        ids = _as_text(inputs.genes)
    scores = measured = None
    if (scored := _read_scores(inputs, matcher)) is not None:
        order = inputs.score_order
        if order is None and is_p_value_title(scored.title):
            notes.insert(0, f"The scores are titled {scored.title!r}, so low scores come first.")
            order = "low"
        if order not in ("low", "high"):
            raise UsageError(
                f"say which scores come first: {named('score_order', 'low')} (p-values) or high"
            )
        sign = 1.0 if order == "low" else -1.0
        scores = best_scores(scored.ids, [sign * score for score in scored.scores])
        if not scores:
            raise DataError(f"{scored.source}: no gene has a score")
        notes += scored.notes
        measured = Measured(list(scores), -np.array(list(scores.values())))
    study = GeneList(study_name(inputs), ids, scores, measured, has_list=inputs.genes is not None)
    return Reading([ListGroup([study], background)], notes)


def _read_scores(inputs: StudyInputs, matcher: GeneMatcher) -> ScoreColumn | None:
    if inputs.scores is None:
        return None
    if isinstance(inputs.scores, str | os.PathLike):
        return read_score_file(inputs.scores, inputs, matcher)
    pairs = list(inputs.scores.items())
    try:
        values = [float(cell_text(score) or "nan") for _, score in pairs]
    except ValueError as error:
        raise UsageError(f"scores must map each gene to a number: {error}") from error
    ids = [cell_text(id_) for id_, _ in pairs]
    return ScoreColumn("the scores", ids, values, str(getattr(inputs.scores, "name", "")))


def _scored_only(group: ListGroup, matcher: GeneMatcher, notes: list[str]) -> ListGroup:
    """A gene without a score has no rank, so a background can only narrow a ranking."""
    lists = list(group.lists)
    scored = list(lists[0].scores or ())
    if isinstance(group.background, str):
        return ListGroup(lists, scored)

    def genes_of(ids: Sequence[str]) -> list[int | str]:
        numbers = matcher.match(ids).genes.tolist()
        return [gene if gene >= 0 else id_ for gene, id_ in zip(numbers, ids, strict=True)]

    measured, genes = set(genes_of(group.background)), genes_of(scored)
    kept = [id_ for id_, gene in zip(scored, genes, strict=True) if gene in measured]
    if not kept:
        raise DataError("no gene of the background has a score; do both use the same kind of id?")
    unscored, outside = len(measured - set(genes)), len(scored) - len(kept)
    if unscored or outside:
        notes.append(
            f"Left out of the ranking: {unscored:,} background genes without a score, and "
            f"{outside:,} scored ids outside the background."
        )
    return ListGroup(lists, kept)


def _as_text(ids: Iterable[object]) -> list[str]:
    if isinstance(ids, str):
        raise UsageError(f"a list must be a sequence of gene ids, not the text {ids[:30]!r}")
    if hasattr(ids, "columns"):
        raise UsageError(
            f"give a DataFrame as {named('table')}, or one of its columns as the genes"
        )
    return [text for id_ in ids if (text := id_ if type(id_) is str else cell_text(id_))]
