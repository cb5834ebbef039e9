"""Which column of a table plays which role, for each contrast that it holds side by side.

The user's options decide, else a declared layout, else the words of the titles. Columns are of
one contrast if the rest of their titles is the same. Where that does not settle it, we ask.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

from ontosift.base.errors import DataError, UsageError, listed, named
from ontosift.files.cells import is_numeric, plain
from ontosift.files.grid import Grid
from ontosift.index.gene_columns import GeneColumns
from ontosift.index.matching import GeneMatcher
from ontosift.studies.layouts import MEASURES, Layout, Scale
from ontosift.studies.options import StudyInputs
from ontosift.studies.scales import says_up_or_down, titled_scale, verdicts
from ontosift.studies.stacking import SURE_TITLES, titled_clusters
from ontosift.studies.titles import Meaning, distinct_titles, find_layout, read_titles

_COLUMN = attrgetter("column")


class Plan(NamedTuple):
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
        return [ids, *map(self.columns.__getitem__, self.columns.keys() & {"padj", "score", "lfc"})]


def make_plans(grid: Grid, inputs: StudyInputs, matcher: GeneMatcher) -> Iterator[Plan]:
    planner = _Planner(grid, inputs, matcher)
    for number, lead in enumerate(planner.leads, 1):
        yield planner.plan(lead, number)


class _Planner:
    """`leads` has each contrast's column of adjusted p-values, or of scores."""

    def __init__(self, grid: Grid, inputs: StudyInputs, matcher: GeneMatcher) -> None:
        self._grid, self._inputs = grid, inputs
        self._titles = distinct_titles(grid.titles, grid.headings)
        self._layout = layout = find_layout(self._titles)
        meanings = filter(self._fits_cells, read_titles(self._titles, layout.declared_titles()))
        self._meanings = {each.column: each for each in meanings}
        # By role: the columns whose titles give it, and those that have it after the options.
        self._titled: dict[str, list[Meaning]] = defaultdict(list)
        for each in sorted(self._meanings.values(), key=attrgetter("preference")):
            self._titled[each.role].append(each)
        chosen = {role: self._chosen(role) for role in (*MEASURES, "score")}
        self._measures = {each.column for own in chosen.values() for each in own}
        self._best = {role: _best_by_contrast(own) for role, own in chosen.items()}
        self._role = "score" if inputs.is_scored else "padj"
        self.leads = chosen["score"] if inputs.is_scored else self._tests()
        titles = list(filter(None, [plain(layout.gene)]))
        self._genes = GeneColumns(grid, matcher, self._measures, inputs.gene_column, titles)
        self.leads = self.leads or [self._only_numbers()]

    def _fits_cells(self, meaning: Meaning) -> bool:
        """Words are no measure under `FDR passed` or `coef`. Under `FDR` they are an error."""
        cells = self._grid.sample(meaning.column)[:100]
        if meaning.role == "gene" or not cells or is_numeric(cells):
            return True
        is_clear = not meaning.contrast or (meaning.role == "lfc" and verdicts(cells) is None)
        return is_clear and not meaning.is_vague

    def _chosen(self, role: str) -> list[Meaning]:
        """An option names one column, or the words that several contrasts' titles share."""
        if (wanted := getattr(self._inputs, f"{role}_column", None)) is None:
            return self._titled[role]
        try:
            return [self._meaning(self._grid.column(wanted, f"{role}_column"))]
        except UsageError:
            meanings = read_titles(self._titles, [(role, wanted)])
            found = [each for each in meanings if each.words == plain(wanted)]
            if wanted.isdecimal() or len(found) < 2:
                raise
            return found

    def _meaning(self, column: int) -> Meaning:
        return self._meanings.get(column, Meaning(column, "", 0, "", ""))

    def _tests(self) -> list[Meaning]:
        """Those with fold changes, if any. No test is passed over unless the user chose another."""
        tests, folds, grid = self._best["padj"], self._best["lfc"], self._grid
        if not tests:
            raise grid.error(
                f"no column of adjusted p-values found; name it with {named('padj_column')} or, "
                f"for a plain list, use {named('genes')} "
                f"(it has {listed(grid.titles) or 'no header that names one'})"
            )
        paired = tests.keys() & folds.keys()
        passed_over = (tests.keys() | (folds.keys() & self._best["p"].keys())) - paired
        leads = [each for key, each in tests.items() if key in (paired or tests)]
        # `padj` and `FDR` with a `logFC` each may be two contrasts, though neither is named.
        times = Counter((m.role, m.key, titled_scale(m.words)) for m in self._meanings.values())
        twice = {(role, key) for (role, key, _), count in times.items() if count > 1}
        doubled = any({("padj", each.key), ("lfc", each.key)} <= twice for each in leads)
        given = sum(map(self._inputs.has, ["padj_column", "lfc_column"]))
        if (paired and passed_over and not given) or (doubled and given < 2):
            raise self._unpaired()
        return leads

    def _only_numbers(self) -> Meaning:
        """The scores, where no option names them."""
        grid, genes = self._grid, self._genes
        clusters = titled_clusters(grid, self._inputs.cluster_column, SURE_TITLES)
        found = grid.numeric_but({*genes.columns, *genes.numbering, genes.choose(), *clusters})
        if len(found) != 1:
            raise grid.error(
                f"{len(found) or 'no'} columns could hold the scores; name one with "
                f"{named('score_column')}, or use {named('table')} "
                f"(it has {grid.labels(found or range(grid.width))})"
            )
        return self._meaning(found[0])

    def plan(self, lead: Meaning, number: int) -> Plan:
        grid, inputs, layout = self._grid, self._inputs, self._layout
        contrast, gene = self._contrast(lead) | {self._role: lead}, self._gene_column(lead)
        columns = {role: each.column for role, each in contrast.items()} | {"gene": gene}
        words = {role: m.words or grid.plain_title(m.column) for role, m in contrast.items()}
        unknown = own = grid.columns_but({gene, lead.column, *self._measures}, among=2000)
        name = ""
        if self.leads[1:]:
            name = lead.contrast if all(map(attrgetter("key"), self.leads)) else str(number)
            own = [column for column in unknown if lead.key in grid.plain_title(column)]
        if len(ways := [column for column in own if says_up_or_down(grid, column)]) == 1:
            columns["direction"] = ways[0]
        fold, declared = contrast.get("lfc", lead._replace(words="")).words, inputs.lfc_scale
        if fold and plain(layout.lfc) in ("", fold):
            declared = declared or layout.lfc_scale
        if inputs.lfc_column:
            layout = replace(layout, has_direction=True)
        scale, probes = declared or titled_scale(words.get("lfc", "")), self._genes.finest(gene)
        return Plan(name, layout, columns, words, unknown, probes, scale, declared is not None)

    def _contrast(self, lead: Meaning) -> dict[str, Meaning]:
        """The columns whose titles name the lead's contrast. A lone one may name itself freely."""
        inputs, folds, keys = self._inputs, self._best["lfc"], [lead.key]
        is_alone = len(self.leads) == 1
        if is_alone and lead.key not in folds and not (inputs.is_scored and lead.key):
            # It takes the plain fold changes, or the only ones, unless they have their own test.
            tested = () if inputs.lfc_column else _best_by_contrast(self._titled["padj"])
            keys += ({""} if len(folds) > 1 else folds.keys()) & (folds.keys() - tested)
        contrast = self._with_key("", ["mean"])
        raw = self._best["p"].keys() - (folds.keys() - keys)
        if is_alone and len(raw) == 1 and not inputs.padj_column:
            contrast |= self._with_key(raw.pop(), ["p"])
        for key in reversed(keys):
            contrast |= self._with_key(key, MEASURES)
        if folds and "lfc" not in contrast and inputs.needs_folds:
            raise self._unpaired()
        return contrast

    def _with_key(self, key: str, roles: Sequence[str]) -> dict[str, Meaning]:
        return {role: self._best[role][key] for role in roles if key in self._best[role]}

    def _gene_column(self, lead: Meaning) -> int:
        """Contrasts side by side may each be sorted apart, also those that the user passed over."""
        siblings = [each for each in self._meanings.values() if each.words == lead.words]
        key_of = {each.column: each.key for each in [*siblings, *self.leads]}
        keys, genes = list(map(key_of.__getitem__, sorted(key_of))), self._genes
        shared, is_named = genes.choose(), genes.named is not None
        if len(set(keys)) == 1:
            return shared
        by_key, by_words = defaultdict(list), defaultdict(list)
        for each in self._titled["gene"]:
            if each.column in genes.columns:
                by_key[each.key].append(each.column)
                by_words[each.words].append(each.column)
        alike, own = sorted(by_words[self._meaning(shared).words]), None
        if by_key.keys() >= set(keys):
            own = genes.choose(by_key[lead.key])
        elif len(alike) == len(keys):
            own = alike[keys.index(lead.key)]
        elif not genes.rivals(shared) or (is_named and len(self.leads) == 1):
            return shared
        if own is None or (is_named and genes.rivals(shared, [own])):
            among = [*self.leads, *self._titled["gene"]]
            options = [f"{self._role}_column", "gene_column"]
            raise self._ask("which genes each contrast has", options, among)
        return shared if is_named else own

    def _unpaired(self) -> DataError:
        among = [*self._titled["padj"], *self._titled["lfc"]]
        question = "which fold changes go with which p-values"
        return self._ask(question, ["padj_column", "lfc_column"], among)

    def _ask(self, question: str, options: Sequence[str], among: Sequence[Meaning]) -> DataError:
        return self._grid.error(
            f"it is unclear {question}; choose one contrast with "
            f"{' and '.join(map(named, options))} "
            f"(there are {self._grid.labels(map(_COLUMN, among))})"
        )


def _best_by_contrast(meanings: Sequence[Meaning]) -> dict[str, Meaning]:
    """Each contrast's first, in the order of their columns."""
    best = {each.key: each for each in reversed(meanings)}
    return {each.key: each for each in sorted(best.values(), key=_COLUMN)}
