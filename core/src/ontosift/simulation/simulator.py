"""Simulated lists and their truth: as a stream, as two files, or as Python objects."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import IO, TYPE_CHECKING, NamedTuple

import numpy as np

from ontosift.base.arrays import Mask
from ontosift.base.errors import UsageError
from ontosift.base.progress import progress_bar
from ontosift.files.opening import StrPath
from ontosift.index.matching import GeneMatcher
from ontosift.index.model import Index
from ontosift.index.storage import load_index
from ontosift.scoring.settings import Settings
from ontosift.scoring.universe import build_universe
from ontosift.simulation.drawing import ListDrawer
from ontosift.simulation.scenarios import (
    DEFAULT_PROTOCOL,
    DEFAULT_REPLICATES,
    Parameters,
    Scenario,
    choose_scenarios,
)
from ontosift.studies.background import Background
from ontosift.studies.gene_lists import ALL
from ontosift.studies.options import Genes
from ontosift.studies.reading import read_background

if TYPE_CHECKING:
    import pandas as pd


class SimulatedList(NamedTuple):
    name: str
    genes: list[str]
    terms: list[str]


class Simulation(NamedTuple):
    """`lists` is what `enrich` takes as `lists`, and `truth` what `evaluate` takes."""

    lists: dict[str, list[str]]
    truth: pd.DataFrame


def background_mask(index: Index, background: Genes) -> Mask:
    """The index's genes that `enrich` takes for this background."""
    matcher = GeneMatcher(index)
    ids, _ = read_background(background, matcher)
    return Background(index, matcher, ids).mask


class Simulator:
    """The lists of some scenarios, one at a time, in the order of scenarios and then numbers."""

    def __init__(
        self,
        index: Index,
        scenarios: Sequence[Scenario],
        *,
        background: Genes = ALL,
        namespace: str | None = None,
        replicates: int = DEFAULT_REPLICATES,
        first_replicate: int = 0,
        seed: int = Settings.seed,
    ) -> None:
        if replicates < 1:
            raise UsageError("--replicates must be 1 or more")
        if first_replicate < 0 or seed < 0:
            raise UsageError("--first-replicate and --seed must be 0 or more")
        measured = background_mask(index, background)
        self.universe = build_universe(
            index, namespace or index.namespaces[0], measured, min_size=1
        )
        self._drawers = [ListDrawer(scenario, self.universe, seed) for scenario in scenarios]
        self._numbers = range(first_replicate, first_replicate + replicates)

    def __len__(self) -> int:
        return len(self._drawers) * len(self._numbers)

    def __iter__(self) -> Iterator[SimulatedList]:
        gene_ids, term_ids = np.array(self.universe.gene_ids, object), self.universe.term_ids
        for drawer in self._drawers:
            for number in self._numbers:
                terms, listed = drawer.draw(number)
                yield SimulatedList(
                    f"{drawer.scenario.name}.{number}",
                    gene_ids.take(listed.nonzero()[0]).tolist(),
                    sorted(term_ids[term] for term in terms.tolist()),
                )

    def write(self, lists: IO[bytes], truth: IO[bytes]) -> None:
        truth.write(b"study\tterm\n")
        with progress_bar("Simulating", "lists", len(self)) as advance:
            for name, genes, terms in self:
                lists.write(("\t".join([name, self.universe.namespace, *genes]) + "\n").encode())
                truth.write("".join(f"{name}\t{term}\n" for term in terms or [""]).encode())
                advance(1)


def simulate(
    index: Index | StrPath,
    protocol: str | Sequence[str] = DEFAULT_PROTOCOL,
    *,
    background: Genes = ALL,
    namespace: str | None = None,
    replicates: int = DEFAULT_REPLICATES,
    first_replicate: int = 0,
    seed: int = Settings.seed,
    terms: int | None = None,
    min_size: int | None = None,
    max_size: int | None = None,
    p: float | None = None,
    p_max: float | None = None,
    q: float | None = None,
    swap: float | None = None,
    share: float | None = None,
) -> Simulation:
    """Plant known terms in `replicates` gene lists for each scenario of `protocol`.

    The keywords are the options of `ontosift simulate`. `protocol` names protocols (`"lu2008"`)
    or single scenarios (`"lu-noisy,weak"`).
    """
    import pandas as pd

    parameters = Parameters(terms, min_size, max_size, p, p_max, q, swap, share)
    scenarios = choose_scenarios(protocol, parameters)
    simulator = Simulator(
        index if isinstance(index, Index) else load_index(index),
        scenarios,
        background=background,
        namespace=namespace,
        replicates=replicates,
        first_replicate=first_replicate,
        seed=seed,
    )
    drawn = list(simulator)
    truth = [(each.name, term) for each in drawn for term in each.terms or [""]]
    lists = {each.name: each.genes for each in drawn}
    return Simulation(lists, pd.DataFrame(truth, columns=["study", "term"]))
