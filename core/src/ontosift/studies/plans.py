"""Which column of a table plays which role, for each contrast that it holds side by side.

The user's options decide, else a declared layout, else the words of the titles. Columns are of
one contrast if the rest of their titles is the same. Where that does not settle it, we ask.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ontosift.base.errors import DataError, UsageError, listed, named
from ontosift.files.columns import is_numeric, plain
from ontosift.files.grid import Grid
from ontosift.index.matching import GeneMatcher
from ontosift.studies import stacking
from ontosift.studies.gene_columns import GeneColumns, id_columns
from ontosift.studies.headers import GALAXY_TITLES, is_galaxy_deseq2
from ontosift.studies.layouts import MEASURES, Layout, Scale
from ontosift.studies.options import StudyInputs
from ontosift.studies.scales import says_up_or_down, titled_scale, verdicts
from ontosift.studies.titles import Meaning, distinct_titles, find_layout, read_titles


@dataclass(frozen=True)
class Plan:
    """How to read one contrast."""

    name: str  # empty if it is the table's only one
    layout: Layout
    columns: dict[str, int]  # gene, padj, score, p, lfc, statistic, direction and mean, if there
    words: dict[str, str]  # of each measure's title, without the contrast's name
    unknown: Sequence[int]  # the columns without a role
    probes: int  # the ids that tell most rows apart, which may be the genes
    lfc_scale: Scale | None  # None if nothing says it
    is_declared: bool  # the user or the layout gave that scale, and not a title

    @property
    def padj_is_complement(self) -> bool:
        return self.layout.padj_is_complement and self.words.get("padj") == plain(self.layout.padj)

    def with_numbers(self, ids: int) -> list[int]:
        """A column of ids, and those that tell whether two of its rows are the same."""
        return [ids, *(c for role, c in self.columns.items() if role in ("padj", "score", "lfc"))]


class _Titles:
    """The columns of each role, by preference."""

    def __init__(self, grid: Grid, inputs: StudyInputs) -> None:
        is_galaxy = not grid.titles and is_galaxy_deseq2(grid.head)
        self._titles = distinct_titles(GALAXY_TITLES if is_galaxy else grid.titles, grid.headings)
        self.grid, self.layout = grid, find_layout(self._titles)
        meanings = read_titles(self._titles, self.layout.declared_titles())
        self.all = sorted(filter(self._fits_cells, meanings), key=lambda each: each.preference)
        self.of = {role: self.titled(role) for role in (*MEASURES, "score")}
        for role in ("padj", "lfc", "score"):
            if (wanted := getattr(inputs, f"{role}_column")) is not None:
                self.of[role] = self._wanted(role, wanted)

    def _fits_cells(self, meaning: Meaning) -> bool:
        """Words are no measure under `FDR passed` or `coef`. Under `FDR` they are an error."""
        cells = self.grid.sample(meaning.column)[:100]
        if meaning.role == "gene" or not cells or is_numeric(cells):
            return True
        is_clear = not meaning.contrast or (meaning.role == "lfc" and verdicts(cells) is None)
        return is_clear and not meaning.is_vague

    def _wanted(self, role: str, wanted: str) -> list[Meaning]:
        """One column, or those of several contrasts whose titles share these words."""
        try:
            return [self.meaning(self.grid.column(wanted, f"{role}_column"))]
        except UsageError:
            meanings = read_titles(self._titles, {role: (wanted,)})
            found = [each for each in meanings if each.words == plain(wanted)]
            if wanted.isdecimal() or len(found) < 2:
                raise
            return found

    def titled(self, role: str) -> list[Meaning]:
        """Those whose titles give them this role, whatever the user named."""
        return [each for each in self.all if each.role == role]

    def meaning(self, column: int) -> Meaning:
        own = (each for each in self.all if each.column == column)
        return next(own, Meaning(column, "", 0, "", ""))

    def by_contrast(self, role: str) -> dict[str, Meaning]:
        best = {each.key: each for each in reversed(self.of[role])}
        return dict(sorted(best.items(), key=lambda item: item[1].column))

    def ask(self, question: str, options: Sequence[str], among: Sequence[Meaning]) -> DataError:
        return DataError(
            f"it is unclear {question}; choose one contrast with "
            f"{' and '.join(map(named, options))} "
            f"(there are {listed(self.grid.label(each.column) for each in among)})",
            place=self.grid.source,
        )


def make_plans(grid: Grid, inputs: StudyInputs, matcher: GeneMatcher) -> Iterator[Plan]:
    if not len(grid):
        raise DataError("the table has a header and no rows", place=grid.source)
    titles = _Titles(grid, inputs)
    layout, role = titles.layout, "score" if inputs.is_scored else "padj"
    leads = [] if inputs.is_scored else _tests(titles, inputs)
    measures = {each.column for meanings in titles.of.values() for each in meanings}
    genes = GeneColumns(grid, matcher, id_columns(grid, measures, layout.gene), inputs.gene_column)
    leads = leads or titles.of["score"] or [_only_numbers(titles, genes, inputs)]
    alone, are_named = len(leads) == 1, all(lead.key for lead in leads)
    for number, lead in enumerate(leads, 1):
        contrast = _contrast(titles, lead, inputs, alone=alone) | {role: lead}
        gene = _gene_column(titles, genes, lead, leads, role)
        columns = {role: each.column for role, each in contrast.items()} | {"gene": gene}
        words = {role: m.words or grid.plain_title(m.column) for role, m in contrast.items()}
        unknown = grid.columns_but({gene, lead.column, *measures}, among=2000)
        own = [c for c in unknown if alone or lead.key in grid.plain_title(c)]
        if len(ways := [c for c in own if says_up_or_down(grid, c)]) == 1:
            columns["direction"] = ways[0]
        fold = contrast.get("lfc")
        is_the_layouts = fold and fold.words and plain(layout.lfc) in ("", fold.words)
        declared = inputs.lfc_scale or (layout.lfc_scale if is_the_layouts else None)
        yield Plan(
            name="" if alone else lead.contrast if are_named else str(number),
            layout=replace(layout, has_direction=True) if inputs.lfc_column else layout,
            columns=columns,
            words=words,
            unknown=unknown,
            probes=genes.finest(gene),
            lfc_scale=declared or titled_scale(words.get("lfc", "")),
            is_declared=declared is not None,
        )


def _tests(titles: _Titles, inputs: StudyInputs) -> list[Meaning]:
    """Each contrast's adjusted p-values. No test is passed over, unless the user chose another."""
    grid, leads, folds = titles.grid, titles.by_contrast("padj"), titles.by_contrast("lfc")
    if not leads:
        has = f"it has {listed(grid.titles)}" if grid.titles else "it has no header that names one"
        raise DataError(
            f"no column of adjusted p-values found; name it with "
            f"{named('padj_column')} or, for a plain list, use {named('genes')} ({has})",
            place=grid.source,
        )
    chosen = {key: lead for key, lead in leads.items() if key in folds} or leads
    tests = leads.keys() | (folds.keys() & titles.by_contrast("p").keys())
    is_named = inputs.has("padj_column") or inputs.has("lfc_column")
    passed_over = not is_named and len(tests) > len(chosen) and leads.keys() & folds.keys()
    # `padj` and `FDR` with a `logFC` each may be two contrasts, though neither is named.
    times = Counter((each.role, each.key, titled_scale(each.words)) for each in titles.all)
    twice = {(role, key) for (role, key, _), count in times.items() if count > 1}
    doubled = any({("padj", key), ("lfc", key)} <= twice for key in chosen)
    if passed_over or (doubled and not (inputs.padj_column and inputs.lfc_column)):
        raise _unpaired(titles)
    return list(chosen.values())


def _unpaired(titles: _Titles) -> DataError:
    among = [*titles.titled("padj"), *titles.titled("lfc")]
    question = "which fold changes go with which p-values"
    return titles.ask(question, ["padj_column", "lfc_column"], among)


def _contrast(
    titles: _Titles, lead: Meaning, inputs: StudyInputs, *, alone: bool
) -> dict[str, Meaning]:
    """The columns whose titles name the lead's contrast. A lone one may name itself freely."""
    found = {role: titles.by_contrast(role) for role in MEASURES}
    folds, keys = found["lfc"], [lead.key]
    if alone and lead.key not in folds and not (inputs.is_scored and lead.key):
        # It takes the plain fold changes, or the only ones, unless they have a test of their own.
        free = folds.keys() - {each.key for each in titles.titled("padj") if not inputs.lfc_column}
        keys += [key for key in free if not key or len(folds) == 1]
    contrast = {
        role: each[key] for key in keys[::-1] for role, each in found.items() if key in each
    }
    if folds and "lfc" not in contrast and inputs.needs_folds:
        raise _unpaired(titles)
    raw = [each for key, each in found["p"].items() if key not in folds.keys() - set(keys)]
    if alone and len(raw) == 1 and not inputs.padj_column:
        contrast.setdefault("p", raw[0])
    if mean := found["mean"].get(""):
        contrast.setdefault("mean", mean)
    return contrast


def _only_numbers(titles: _Titles, genes: GeneColumns, inputs: StudyInputs) -> Meaning:
    """The scores, where no option names them."""
    grid = titles.grid
    clusters = stacking.titled_clusters(grid, inputs.cluster_column)
    found = grid.numeric_but({*genes.columns, *genes.numbering, genes.choose(), *clusters})
    if len(found) != 1:
        raise DataError(
            f"{len(found) or 'no'} columns could hold the scores; name one with "
            f"{named('score_column')}, or use {named('table')} "
            f"(it has {listed(map(grid.label, found or range(grid.width)))})",
            place=grid.source,
        )
    return titles.meaning(found[0])


def _gene_column(
    titles: _Titles, genes: GeneColumns, lead: Meaning, leads: Sequence[Meaning], role: str
) -> int:
    """Contrasts side by side may each be sorted apart, also those that the user passed over."""
    siblings = {each.column: each.key for each in titles.all if each.words == lead.words}
    siblings |= {each.column: each.key for each in leads}
    keys, shared = [siblings[column] for column in sorted(siblings)], genes.choose()
    titled = [each for each in titles.titled("gene") if each.column in genes.columns]
    if len(set(keys)) == 1:
        return shared
    alike = sorted(each.column for each in titled if each.words == titles.meaning(shared).words)
    own = None
    if set(keys) <= {each.key for each in titled}:
        own = genes.choose([each.column for each in titled if each.key == lead.key])
    elif len(alike) == len(keys):
        own = alike[keys.index(lead.key)]
    elif not genes.rivals(shared) or (genes.named is not None and len(leads) == 1):
        return shared
    if own is None or (genes.named is not None and genes.rivals(shared, [own])):
        among = [*leads, *titles.titled("gene")]
        raise titles.ask("which genes each contrast has", [f"{role}_column", "gene_column"], among)
    return own if genes.named is None else shared
