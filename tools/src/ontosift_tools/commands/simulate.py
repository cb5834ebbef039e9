"""`ontosift simulate`"""

import logging
from pathlib import Path
from typing import Any

import click

from ontosift import UsageError
from ontosift.scoring.settings import Settings
from ontosift.simulation.scenarios import (
    DEFAULT_PROTOCOL,
    DEFAULT_REPLICATES,
    PROTOCOLS,
    SCENARIOS,
    Parameters,
    choose_scenarios,
    parameter_options,
)
from ontosift_tools.params import option_group, take
from ontosift_tools.sources import Sources, source_options

_parameter_options = option_group(
    *(
        click.option(f"--{each.name.replace('_', '-')}", type=each.type, help=each.help)
        for each in parameter_options()
    )
)
_SCENARIO_TABLE = "\b\nProtocols and their scenarios:\n" + "\n".join(
    f"  {protocol:15}" + ", ".join(s.name for s in SCENARIOS.values() if s.protocol == protocol)
    for protocol in PROTOCOLS
)


@click.command("simulate", epilog=_SCENARIO_TABLE)
@source_options
@click.option(
    "--background", metavar="FILE|all", default="all", show_default=True, help="Genes to draw from."
)
@click.option("--namespace", help="Where to plant terms.  [default: the index's first; for GO, BP]")
@click.option(
    "--protocol",
    metavar="A,B,...",
    default=DEFAULT_PROTOCOL,
    show_default=True,
    help="Protocols, each with all of its scenarios, or single scenarios: see below.",
)
@_parameter_options
@click.option(
    "--replicates", default=DEFAULT_REPLICATES, show_default=True, help="Lists for each scenario."
)
@click.option(
    "--first-replicate",
    default=0,
    show_default=True,
    help="The first list's number, to split replicates over jobs.",
)
@click.option("--seed", default=Settings.seed, show_default=True, help="Fixes all randomness.")
@click.option("-o", "--output", metavar="DIR", help="The folder for lists.gmt and truth.tsv.")
@click.option("--lists", metavar="FILE", help="The gene lists.  [default: DIR/lists.gmt]")
@click.option("--truth", metavar="FILE", help="Their true terms.  [default: DIR/truth.tsv]")
def command(
    background: str,
    namespace: str | None,
    protocol: str,
    replicates: int,
    first_replicate: int,
    seed: int,
    output: str | None,
    lists: str | None,
    truth: str | None,
    **options: Any,
) -> None:
    """Make gene lists with known true terms, to compare methods."""
    from ontosift.files.outputs import staged_outputs
    from ontosift.simulation.simulator import Simulator

    if output is None and not (lists and truth):
        raise UsageError("give -o DIR, or both --lists FILE and --truth FILE")
    scenarios = choose_scenarios(protocol, take(Parameters, options))
    sources, folder = take(Sources, options), Path(output or "")
    simulator = Simulator(
        sources.load(),
        scenarios,
        background=background,
        namespace=namespace,
        replicates=replicates,
        first_replicate=first_replicate,
        seed=seed,
    )
    with staged_outputs([*sources.files(), *({background} - {"all"})]) as outputs:
        simulator.write(
            outputs.open(lists or folder / "lists.gmt"), outputs.open(truth or folder / "truth.tsv")
        )
    logging.getLogger("ontosift").info(
        f"Lists in {simulator.universe.namespace}: {replicates:,} for each of "
        f"{', '.join(scenario.name for scenario in scenarios)}."
    )
