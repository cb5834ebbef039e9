"""Simulated lists and their truth: as two files, or as Python objects."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from typing import IO, TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ontosift.base.arrays import Mask
from ontosift.base.option_groups import takes
from ontosift.base.progress import progress_bar
from ontosift.files.opening import StrPath
from ontosift.index.loading import index_from
from ontosift.index.matching import GeneMatcher
from ontosift.index.model import Index
from ontosift.index.options import Sources
from ontosift.scoring.universe import build_universe
from ontosift.simulation.drawing import draw_list
from ontosift.simulation.options import ScenarioParameters, SimulationOptions, choose_scenarios
from ontosift.studies.background import Background
from ontosift.studies.options import Genes
from ontosift.studies.reading import read_background

if TYPE_CHECKING:
    import pandas as pd

log = logging.getLogger("ontosift")


class Simulation(NamedTuple):
    """`lists` is what `enrich` takes as `lists`, and `truth` what `evaluate` takes."""

    lists: dict[str, list[str]]
    truth: "pd.DataFrame"


def background_mask(index: Index, background: Genes) -> Mask:
    """The index's genes that `enrich` takes for this background."""
    matcher = GeneMatcher(index)
    ids, _ = read_background(background, matcher)
    return Background(matcher, ids, allow_other_species=True).mask


def _drawn_lists(options: Mapping[str, Any]) -> Iterator[tuple[str, str, list[str], list[str]]]:
    """Each list's name, namespace, genes and true terms. A null list has one empty term."""
    sources, asked = Sources.pick(options), SimulationOptions.pick(options)
    scenarios = choose_scenarios(asked.protocol, ScenarioParameters.pick(options))
    index = index_from(sources)
    measured = background_mask(index, asked.background)
    universe = build_universe(index, asked.namespace or index.namespaces[0], measured, min_size=1)
    gene_ids, namespace = np.array(universe.gene_ids, object), universe.namespace
    for scenario in scenarios:  # so that one which the universe cannot give is refused at once
        draw_list(scenario, universe, asked.seed, asked.first_replicate)
    with progress_bar("Simulating", "lists", asked.replicates * len(scenarios)) as advance:
        for scenario in scenarios:
            for number in range(asked.first_replicate, asked.first_replicate + asked.replicates):
                terms, listed = draw_list(scenario, universe, asked.seed, number)
                true_ids = sorted(universe.term_ids[term] for term in terms.tolist()) or [""]
                yield f"{scenario.name}.{number}", namespace, gene_ids[listed].tolist(), true_ids
                advance(1)
    names = ", ".join(scenario.name for scenario in scenarios)
    log.info(f"Lists in {namespace}: {asked.replicates:,} for each of {names}.")


def write_simulation(options: Mapping[str, Any], gmt: IO[bytes], truth: IO[bytes]) -> None:
    truth.write(b"study\tterm\n")
    for name, namespace, genes, terms in _drawn_lists(options):
        gmt.write(("\t".join([name, namespace, *genes]) + "\n").encode())
        truth.write("".join(f"{name}\t{term}\n" for term in terms).encode())


@takes(Sources, SimulationOptions, ScenarioParameters)
def simulate(
    index: Index | StrPath | None = None,
    protocol: str | Sequence[str] = SimulationOptions.protocol,
    **options: Any,
) -> Simulation:
    """Plant known terms in `replicates` gene lists for each scenario of `protocol`.

    The keywords are the options of `ontosift simulate`. `protocol` names protocols (`"lu2008"`)
    or single scenarios (`"lu-noisy,weak"`).
    """
    import pandas as pd

    drawn = list(_drawn_lists(options | {"index": index, "protocol": protocol}))
    truth = [(name, term) for name, _, _, terms in drawn for term in terms]
    lists = {name: genes for name, _, genes, _ in drawn}
    return Simulation(lists, pd.DataFrame(truth, columns=["study", "term"]))
