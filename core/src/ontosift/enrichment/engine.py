"""The engine: a request's lists are read, placed in their background and given to each method."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ontosift.enrichment.analysis import Analysis, Workspace
from ontosift.enrichment.request import Request
from ontosift.results.outcome import Outcome
from ontosift.samples.cells import with_markers
from ontosift.scoring.settings import Settings
from ontosift.scoring.study import Study
from ontosift.scoring.universe import Universe
from ontosift.studies.background import split_by_rnas
from ontosift.studies.covariates import choose_covariates
from ontosift.studies.gene_lists import GivenStudy, ListGroup, Reading
from ontosift.studies.gene_values import ValueFinder
from ontosift.studies.reading import read_studies

if TYPE_CHECKING:
    from ontosift.samples.asking import Verdict

Score = Callable[[Sequence[GivenStudy]], list[Outcome]]


class Group(NamedTuple):
    """Lists that share a background, and the function that scores some of them."""

    lists: Iterable[GivenStudy]
    analysis: Analysis
    score: Score


def read_groups(request: Request, workspace: Workspace) -> tuple[Reading, Iterator[Group]]:
    """How the inputs are understood, and their lists, which are read as they are asked for."""
    (inputs, of_markers), methods = with_markers(request.inputs), request.methods
    matcher, any_species = workspace.matcher, request.sources.allow_other_species
    # What few runs need is imported late, so that the others start sooner.
    if inputs.orthologs is not None:
        from ontosift.index.orthologs import OrthologMatcher

        table, taxon = Path(inputs.orthologs), str(inputs.ortholog_taxon or "")
        matcher = workspace.remembered(OrthologMatcher, matcher, table, taxon)
    if inputs.gene_positions is None:
        ranker = next((label for label, each in methods.items() if each.takes == "ranking"), "")
        reading = read_studies(inputs, matcher, ranked=request.settings.ranked, ranker=ranker)
    else:
        from ontosift.studies.regions import read_region_studies
        from ontosift.studies.territories import Territories

        territories = workspace.remembered(Territories, Path(inputs.gene_positions))
        reading = read_region_studies(inputs, territories, matcher, any_species)
    experiment = None
    if inputs.compare:
        from ontosift.samples.asking import Verdict, read_experiment

        experiment, reading = read_experiment(inputs, reading, matcher)
    with_matrix = any(each.needs_matrix for each in methods.values())
    covariates, notes = choose_covariates(inputs, methods, matcher)
    if inputs.orthologs is not None:
        notes = [*notes, "Each id counts as one orthologue, or as unknown if the index has none."]
    elif any_species:
        notes = [*notes, "Genes of another species were allowed, and matched by their symbols."]

    def prepared(group: ListGroup) -> Group:
        analysis = workspace.analysis_of(group.background, matcher)
        finder = ValueFinder(analysis.background, covariates)
        lists, verdicts = group.lists, {}
        if experiment:
            lists = list(lists)
            for number, study in {each.contrast: each for each in reversed(lists)}.items():
                verdicts[number] = Verdict(experiment, study, analysis.background, request.settings)
                for universe in analysis.universes:
                    verdicts[number].test(universe, with_matrix)
        score = partial(_score, analysis, finder, verdicts, bool(inputs.genes))
        return Group(lists, analysis, score)

    groups = (prepared(part) for whole in reading.groups for part in split_by_rnas(whole, matcher))
    return reading._replace(notes=[*of_markers, *reading.notes, *notes]), groups


def _score(
    analysis: Analysis,
    finder: ValueFinder,
    verdicts: Mapping[int, "Verdict"],
    list_was_given: bool,
    lists: Sequence[GivenStudy],
) -> list[Outcome]:
    background, outcomes = analysis.background, []
    for each in lists:
        genes = background.place(each, analysis.tested)
        values = finder.values(each, genes)
        compared = verdicts[each.contrast].record if verdicts else None
        outcomes.append(Outcome(each, background, genes, values, list_was_given, compared))
    studies = {
        universe: [_study(each, universe, analysis.settings, verdicts) for each in outcomes]
        for universe in analysis.universes
    }
    answers = [runner.run(studies[runner.universe]) for runner in analysis.runners]
    return [each._replace(answers=own) for each, *own in zip(outcomes, *answers, strict=True)]


def _study(
    outcome: Outcome, universe: Universe, settings: Settings, verdicts: Mapping[int, "Verdict"]
) -> Study:
    """All that a method may know of one list in one universe."""
    genes, given, values = universe.index_genes, outcome.gene_list, outcome.values
    study = Study(
        universe,
        mask=outcome.genes.position.take(genes) >= 0,
        name=given.name,
        signed=None if values.signed is None else values.signed.take(genes),
        direction=given.direction,
        covariates={name: each.take(genes) for name, each in values.covariates.items()},
        has_list=given.has_list,
        alpha=settings.alpha,
        correction=settings.correction or Study.correction,
        samples=verdicts[given.contrast].samples[universe][given.direction] if verdicts else None,
    )
    return study.as_ranking() if settings.ranked else study
