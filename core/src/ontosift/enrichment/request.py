"""A request: what the options of enrich ask for, checked before any file is read."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from ontosift.base.errors import UsageError, named
from ontosift.enrichment.options import FlaggedMethods, RunOptions
from ontosift.files.opening import StrPath
from ontosift.index.options import Sources
from ontosift.results.columns import BRIEF_COLUMNS, SAMPLE_COLUMNS, full_columns
from ontosift.scoring.choice import MethodChoice, choose_methods
from ontosift.scoring.hookspec import Method
from ontosift.scoring.settings import Settings
from ontosift.studies.options import StudyInputs, choose_statistic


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
        statistic = choose_statistic(inputs, options.get("statistic"))
        settings = Settings.pick({**options, "statistic": statistic})
        if settings.permutations != Settings.permutations and settings.correction != "permutation":
            raise _no_effect("permutations", f"without {named('correction', 'permutation')}")
        if run.brief:
            if settings.top not in (Settings.top, "all"):
                raise _no_effect("top", f"with {named('brief')}, which writes every term")
            settings = replace(settings, top="all")
        methods = _methods(options.get("method"), settings)
        if inputs.matrix is not None and not inputs.compare:
            example = named("compare", "condition=treated,control")
            raise UsageError(f"say which samples of {named('matrix')} to compare, as in {example}")
        for label, method in methods.items():
            if method.needs_matrix and inputs.matrix is None:
                raise UsageError(
                    f"{label} needs the samples; give {named('matrix')}, {named('samples')} and "
                    f"{named('compare')}, beside a table or a ranking"
                )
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


def _methods(choice: MethodChoice | FlaggedMethods, settings: Settings) -> dict[str, Method]:
    if not isinstance(choice, FlaggedMethods):
        return choose_methods(choice, settings)
    methods = choose_methods(choice.names, settings, choice.options)
    if unused := sorted(choice.options.keys() - {each.name for each in methods.values()}):
        raise UsageError(f"options of {unused[0]} are given, but it is not in {named('method')}")
    return methods
