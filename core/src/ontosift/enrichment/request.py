"""A request: what the options of enrich ask for, checked before any file is read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from ontosift.base.errors import UsageError, named
from ontosift.enrichment.options import FlaggedMethods, RunOptions
from ontosift.files.opening import StrPath
from ontosift.index.options import Sources
from ontosift.results.columns import BRIEF_COLUMNS, SAMPLE_COLUMNS, full_columns
from ontosift.scoring.hookspec import Kind, Method
from ontosift.scoring.plugins import get_method, make_method
from ontosift.scoring.settings import DEFAULT_METHOD, Settings, Statistic
from ontosift.studies.options import TABLE_RULES, StudyInputs


@dataclass(frozen=True)
class Request:
    sources: Sources
    inputs: StudyInputs
    settings: Settings
    methods: Mapping[str, Method]  # by their label in the table
    run: RunOptions

    @classmethod
    def pick(cls, options: Mapping[str, Any]) -> Self:
        inputs, run = StudyInputs.pick(options), RunOptions.pick(options)
        statistic = _statistic(inputs, options.get("statistic"))
        settings = Settings.pick({**options, "statistic": statistic})
        if settings.permutations != Settings.permutations and settings.correction != "permutation":
            raise _no_effect("permutations", f"without {named('correction', 'permutation')}")
        if run.brief:
            if settings.top not in (Settings.top, "all"):
                raise _no_effect("top", f"with {named('brief')}, which writes every term")
            settings = replace(settings, top="all")
        if inputs.matrix is not None and not inputs.compare:
            example = named("compare", "condition=treated,control")
            raise UsageError(f"say which samples of {named('matrix')} to compare, as in {example}")
        methods = choose_methods(options.get("method"))
        for label, method in methods.items():
            _check_method(label, method, inputs, settings)
        return cls(Sources.pick(options), inputs, settings, methods, run)

    @property
    def columns(self) -> tuple[str, ...]:
        declared = [column.name for method in self.methods.values() for column in method.columns]
        declared += SAMPLE_COLUMNS if self.inputs.compare else ()
        return BRIEF_COLUMNS if self.run.brief else full_columns(declared)

    def files(self) -> dict[str, StrPath]:
        """The files to read, by their option's name."""
        return self.inputs.files() | self.settings.files() | self.sources.files()


def _no_effect(option: str, when: str) -> UsageError:
    return UsageError(f"{named(option)} has no effect {when}; leave it out")


def choose_methods(
    choice: str | Method | Sequence[str | Method] | FlaggedMethods | None,
) -> dict[str, Method]:
    """The methods by their label in the table."""
    choice, flagged = choice if isinstance(choice, FlaggedMethods) else (choice, {})
    if choice is None or isinstance(choice, str):
        choice = _split_specs(DEFAULT_METHOD if choice is None else choice)
    methods: dict[str, Method] = {}
    for each in [choice] if isinstance(choice, Method) else choice:
        label = each.name if isinstance(each, Method) else each
        if label in methods:
            raise UsageError(f"{label} is named twice; name a variant as {label}:OPTION=VALUE")
        options = flagged.get(label.partition(":")[0])
        methods[label] = each if isinstance(each, Method) else make_method(each, options)
    if not methods:
        raise UsageError("name at least one method")
    if unused := sorted(flagged.keys() - {each.name for each in methods.values()}):
        raise UsageError(f"options of {unused[0]} are given, but it is not in {named('method')}")
    return methods


def _split_specs(text: str) -> list[str]:
    """Commas part methods, up to an option that is itself a list: that takes all the rest."""
    specs = [spec.strip() for spec in text.split(",")]
    for place, spec in enumerate(specs):
        name, *assignments = spec.split(":")
        if assignments:
            last = assignments[-1].partition("=")[0].replace("-", "_")
            if any(o.name == last and "," in str(o.default) for o in get_method(name).options()):
                return [*specs[:place], ",".join(specs[place:])]
    return specs


def _check_method(label: str, method: Method, inputs: StudyInputs, settings: Settings) -> None:
    """Refuse, before any work, what the method cannot do."""
    if settings.ranked and method.takes == "list":
        raise UsageError(f"{label} cannot use {named('statistic', 'ks')}; it takes a gene list")
    gives_p_values = method.kind in (Kind.P_VALUE, Kind.CONDITIONAL_P_VALUE)
    needs_more = settings.ranked or method.takes == "ranking" or method.needs_covariates
    if settings.correction == "permutation" and (needs_more or not gives_p_values):
        permutation = named("correction", "permutation")
        raise UsageError(f"{permutation} needs Fisher p-values, unlike {label}'s")
    if method.needs_matrix and inputs.matrix is None:
        raise UsageError(
            f"{label} needs the samples; give {named('matrix')}, {named('samples')} and "
            f"{named('compare')}, beside a table or a ranking"
        )


def _statistic(inputs: StudyInputs, asked: Statistic | None) -> Statistic:
    """The test to use. It also refuses inputs that do not go together."""
    _check_together(inputs)
    if inputs.is_scored and asked == "fisher":
        raise UsageError(
            f"{named('scores' if inputs.scores else 'score_column')} is for "
            f"{named('statistic', 'ks')}; Fisher's test takes a list"
        )
    statistic = "ks" if inputs.is_scored else asked or "fisher"
    if statistic == "ks" and not (inputs.scores or inputs.table):
        raise UsageError(
            f"{named('statistic', 'ks')} needs a score for each gene, not a list; "
            f"give {named('scores')} or {named('table')}"
        )
    if statistic == "ks" and inputs.top_genes:
        raise UsageError(f"{named('top_genes')} has no effect on a ranking; leave it out")
    if not any(map(inputs.has, ["background", "table", "scores", "regions"])):
        raise UsageError(
            f"give {named('background')}: a file of all genes that were measured, "
            "or the word 'all' for every annotated gene"
        )
    return statistic


def _check_together(inputs: StudyInputs) -> None:
    given = list(filter(inputs.has, ["table", "lists", "genes", "scores", "regions"]))
    if not given:
        raise UsageError(
            f"give the genes of interest, with {named('genes')}, {named('table')}, "
            f"{named('lists')}, {named('scores')} or {named('regions')}"
        )
    if len(given) > 1 and given != ["genes", "scores"]:
        raise UsageError(f"{named(given[0])} cannot be combined with {named(given[1])}")
    if inputs.regions and inputs.gene_positions is None:
        raise UsageError(f"{named('regions')} needs {named('gene_positions')}, a GTF or a GFF3")
    if inputs.regions:
        for name in filter(inputs.has, ["gene_column", "cluster_column"]):
            raise UsageError(f"{named(name)} has no effect on {named('regions')}; leave it out")
    if inputs.table and inputs.is_scored:
        for name in filter(inputs.has, [*TABLE_RULES, "top_genes"]):
            ranked = f"a table that {named('score_column')} ranks"
            raise UsageError(f"{named(name)} has no effect on {ranked}")
