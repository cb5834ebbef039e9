"""From what users give, as files or as Python objects, to groups of gene lists."""

from __future__ import annotations

import math
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from ontosift.base.errors import DataError, UsageError
from ontosift.files.opening import StrPath
from ontosift.files.tables import cell_text, frame_table, open_table
from ontosift.index.matching import GeneMatcher
from ontosift.scoring.settings import DEFAULT_PADJ_CUTOFF, Statistic
from ontosift.studies.expression import ColumnNames, has_p_values, read_expression
from ontosift.studies.gene_lists import (
    ALL,
    GeneColumns,
    GeneList,
    ListGroup,
    PendingGroups,
    Reading,
)
from ontosift.studies.list_files import (
    ScoreFile,
    is_p_value_title,
    read_gene_columns,
    read_gmt,
    read_scores,
)
from ontosift.studies.table_studies import TableRules, best_scores, table_studies

if TYPE_CHECKING:
    import pandas as pd

Genes = StrPath | Iterable[str]
ScoreOrder = Literal["low", "high"]
_Background = Sequence[str] | Literal["all"] | None
_Finish = Callable[[GeneMatcher | None, _Background, bool], Reading]

_TABLE_OPTIONS = ("padj_column", "lfc_column", "cluster_column", "padj_cutoff", "lfc_cutoff")


@dataclass(frozen=True, eq=False)
class StudyInputs:
    """The genes of a run. A string is a path; the background may also be the word `all`."""

    genes: Genes | None = None
    lists: StrPath | Mapping[str, Iterable[str]] | None = None
    scores: StrPath | Mapping[str, float] | pd.Series[float] | None = None
    score_order: ScoreOrder | None = None
    background: Genes | None = None
    name: str | None = None
    table: StrPath | pd.DataFrame | None = None
    sheet: str | None = None
    gene_column: str | None = None
    score_column: str | None = None
    padj_column: str | None = None
    lfc_column: str | None = None
    cluster_column: str | None = None
    padj_cutoff: float = DEFAULT_PADJ_CUTOFF
    lfc_cutoff: float = 0.0
    pool_directions: bool = False
    subset: StrPath | None = None  # a setting, but one of the run's files if it names one

    def statistic(self, asked: Statistic | None) -> Statistic:
        """The test to use. It also refuses inputs that do not go together."""
        given = [role for role in ("table", "lists", "genes", "scores") if self._has(role)]
        if not given:
            raise UsageError(
                "give the genes of interest, with --genes, --table, --lists or --scores"
            )
        if len(given) > 1 and given != ["genes", "scores"]:
            raise UsageError(f"--{given[0]} cannot be combined with --{given[1]}")
        if self.table is not None:
            if not 0 < self.padj_cutoff <= 1 or not 0 <= self.lfc_cutoff < math.inf:
                raise UsageError("--padj-cutoff must be above 0 and at most 1; --lfc-cutoff >= 0")
            return asked or "fisher"
        for option in (*_TABLE_OPTIONS, "pool_directions"):
            if getattr(self, option) != getattr(StudyInputs, option):
                raise UsageError(f"--{option.replace('_', '-')} is for --table")
        scored = self.scores is not None
        if asked == "ks" and not scored:
            raise UsageError(
                "--statistic ks needs a score for each gene, not a list; give --scores or --table"
            )
        if asked == "fisher" and scored:
            raise UsageError("--scores is for --statistic ks; Fisher's test takes --genes")
        if self.background is None and not scored:
            raise UsageError(
                "give --background: a file of all genes that were measured, "
                "or the word 'all' for every annotated gene"
            )
        return "ks" if scored else "fisher"

    def _has(self, role: str) -> bool:
        return getattr(self, role) is not None

    def files(self) -> dict[str, StrPath]:
        """The inputs that are files, by their role."""
        roles = ("genes", "lists", "scores", "table", "background", "subset")
        given = {role: getattr(self, role) for role in roles}
        if _is_all(self.background):
            del given["background"]
        if self.subset is not None and not os.path.isfile(self.subset):  # noqa: PTH113
            del given["subset"]
        return {role: path for role, path in given.items() if isinstance(path, str | os.PathLike)}

    def groups(self) -> PendingGroups:
        """Read the files, except that `lists` is streamed."""
        measured = None
        if self.background is not None and not _is_all(self.background):
            measured = _gene_columns(self.background)
        if self.table is not None:
            finish = self._from_table(self.table)
        elif self.lists is not None:
            finish = _from_lists(self.lists)
        else:
            finish = self._from_one_list()

        def settle(matcher: GeneMatcher | None, ranked: bool) -> Reading:
            background: _Background = ALL if self.background is not None else None
            if measured is not None:
                background = measured.ids(matcher)
            reading = finish(matcher, background, ranked)
            notes = [*_column_note(measured, matcher), *reading.notes]
            if not ranked:
                return replace(reading, notes=notes)
            groups = [_scored_only(group, matcher, notes) for group in reading.groups]
            return replace(reading, groups=groups, notes=notes)

        return PendingGroups(settle, ranked=self.scores is not None)

    def _from_table(self, given: StrPath | pd.DataFrame) -> _Finish:
        names = ColumnNames(
            self.gene_column, self.padj_column, self.lfc_column, self.cluster_column
        )
        with (
            open_table(given, self.sheet, has_p_values)
            if isinstance(given, str | os.PathLike)
            else nullcontext(frame_table(given))
        ) as rows:
            needs_fold = bool(self.lfc_cutoff) or not self.pool_directions
            table = read_expression(rows, names, needs_fold=needs_fold)

        def finish(matcher: GeneMatcher | None, background: _Background, ranked: bool) -> Reading:
            rules = TableRules(
                self._study_name(), self.padj_cutoff, self.lfc_cutoff, self.pool_directions, ranked
            )
            return table_studies(table, table.genes.choose(matcher), background, rules)

        return finish

    def _from_one_list(self) -> _Finish:
        genes = None
        if isinstance(self.genes, str | os.PathLike):
            genes = read_gene_columns(self.genes, self.gene_column, self.sheet, study=True)
        elif self.genes is not None:
            genes = _gene_columns(self.genes)
        scored = self._read_scores()
        order = self.score_order
        notes = []
        if scored is not None and order is None and is_p_value_title(scored.title):
            notes.append(f"The scores are titled {scored.title!r}, so low scores come first.")
            order = "low"
        if scored is not None and order not in ("low", "high"):
            raise UsageError("say which scores come first: --score-order low (p-values) or high")

        def finish(matcher: GeneMatcher | None, background: _Background, ranked: bool) -> Reading:
            scores = None
            if scored is not None:
                ids = scored.genes.columns[scored.genes.choose(matcher)]
                sign = 1.0 if order == "low" else -1.0
                scores = best_scores(ids, [sign * score for score in scored.scores])
                if not scores:
                    raise DataError(f"{scored.genes.source}: no gene has a score")
            study = GeneList(self._study_name(), genes.ids(matcher) if genes else [], scores)
            told = _column_note(genes, matcher)
            told += _column_note(scored.genes, matcher) if scored else []
            group = ListGroup([study], ALL if background is None else background)
            return Reading([group], notes + told)

        return finish

    def _read_scores(self) -> ScoreFile | None:
        if self.scores is None:
            return None
        if isinstance(self.scores, str | os.PathLike):
            return read_scores(self.scores, self.gene_column, self.score_column, self.sheet)
        pairs = list(self.scores.items())
        try:
            values = [float(cell_text(score) or "nan") for _, score in pairs]
        except ValueError as error:
            raise UsageError(f"scores must map each gene to a number: {error}") from error
        ids = GeneColumns("the scores", {"": [cell_text(id_) for id_, _ in pairs]})
        return ScoreFile(ids, values, str(getattr(self.scores, "name", "")))

    def _study_name(self) -> str:
        files = self.files()
        source = files.get("genes") or files.get("scores") or files.get("table")
        if self.name is not None or source is None:
            return self.name or "study"
        return Path(re.sub(r"\.(gz|bz2|xz|zst)$", "", Path(source).name)).stem


def _from_lists(given: StrPath | Mapping[str, Iterable[str]]) -> _Finish:
    def finish(matcher: GeneMatcher | None, background: _Background, ranked: bool) -> Reading:
        if isinstance(given, str | os.PathLike):
            lists = read_gmt(given)
        else:
            lists = (GeneList(str(name), _as_text(ids)) for name, ids in given.items())
        return Reading([ListGroup(lists, ALL if background is None else background)])

    return finish


def _scored_only(group: ListGroup, matcher: GeneMatcher | None, notes: list[str]) -> ListGroup:
    """A gene without a score has no rank, so a background can only narrow a ranking."""
    lists = list(group.lists)
    scored = list(lists[0].scores or ())
    if isinstance(group.background, str):
        return ListGroup(lists, scored)

    def genes_of(ids: Sequence[str]) -> list[int | str]:
        numbers = matcher.match(ids).genes.tolist() if matcher else [-1] * len(ids)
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


def _column_note(genes: GeneColumns | None, matcher: GeneMatcher | None) -> list[str]:
    if genes is None or len(genes.columns) == 1 or genes.ids_are_wrapped(matcher):
        return []
    return [f"{genes.source}: genes from {genes.choose(matcher)!r}."]


def _is_all(background: Genes | None) -> bool:
    return isinstance(background, str) and background == ALL


def _gene_columns(genes: Genes) -> GeneColumns:
    if isinstance(genes, str | os.PathLike):
        return read_gene_columns(genes)
    return GeneColumns("the genes", {"": _as_text(genes)})


def _as_text(ids: Iterable[object]) -> list[str]:
    if isinstance(ids, str):
        raise UsageError(f"a list must be a sequence of gene ids, not the text {ids[:30]!r}")
    if hasattr(ids, "columns"):
        raise UsageError("give a DataFrame as `table`, or one of its columns as the genes")
    return [text for id_ in ids if (text := id_ if type(id_) is str else cell_text(id_))]
