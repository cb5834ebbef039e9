"""The options of simulate, beside the parameters of its scenarios."""

from dataclasses import dataclass

from ontosift.base.option_groups import OptionGroup
from ontosift.base.options import option
from ontosift.scoring.settings import Settings
from ontosift.simulation.scenarios import PROTOCOLS
from ontosift.studies.options import Genes

_CHOICES = "; ".join(f"{name} ({', '.join(each)})" for name, each in PROTOCOLS.items())


@dataclass(frozen=True, eq=False)
class SimulationOptions(OptionGroup):
    protocol: tuple[str, ...] = option(
        ("lu2008",),
        help=f"Protocols, each with all of its scenarios, or single scenarios: {_CHOICES}.",
    )
    background: Genes = option(
        "all", file="input", objects=True, choices=("all",), help="Genes to draw from."
    )
    namespace: str | None = option(
        None, help="Where to plant terms.", default_text="the index's first; for GO, BP"
    )
    replicates: int = option(100, minimum=1, help="Lists for each scenario.")
    first_replicate: int = option(
        0, minimum=0, help="The first list's number, to split replicates over jobs."
    )
    seed: int = option(Settings.seed, minimum=0, label="Random seed", help="Fixes all randomness.")
