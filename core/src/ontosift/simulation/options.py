"""What to simulate: the protocols, their named scenarios, and the options that change those."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ontosift.base.errors import UsageError, named
from ontosift.base.option_groups import OptionGroup
from ontosift.base.options import option
from ontosift.scoring.settings import Settings
from ontosift.studies.options import Genes


class Scenario(NamedTuple):
    """One protocol with one set of parameters. Its lists are named `NAME.0`, `NAME.1`, ..."""

    name: str
    protocol: str
    parameters: dict[str, Any]


def _planted(terms: int, min_size: int, max_size: int | None, **chances: float) -> dict[str, Any]:
    return {"terms": terms, "min_size": min_size, "max_size": max_size, **chances}


_PRESETS = [
    *(
        Scenario(f"lu-{noise}{suffix}", "lu2008", _planted(terms, 5, None, p=p, q=q))
        for noise, p, q in (("clean", 0.9, 0.01), ("noisy", 0.5, 0.15))
        for suffix, terms in (("", 5), ("-2", 2), ("-1", 1))
    ),
    Scenario("alexa-10", "alexa2006", _planted(50, 10, 50, swap=0.1)),
    Scenario("alexa-40", "alexa2006", _planted(50, 10, 1000, swap=0.4)),
    Scenario("uneven", "uneven", _planted(10, 10, 500, p=0.2, p_max=0.9, q=0.03)),
    Scenario("weak", "weak", _planted(3, 100, 1000, p=0.08, q=0.007)),
    *(Scenario(f"null-{n}", "null", {"share": n / 100}) for n in (1, 5, 10)),
    *(Scenario(f"null-branches-0.{n}", "null-branches", {"share": n / 1000}) for n in (1, 2, 5)),
]
SCENARIOS = {scenario.name: scenario for scenario in _PRESETS}
PROTOCOLS = {
    protocol: [name for name, each in SCENARIOS.items() if each.protocol == protocol]
    for protocol in dict.fromkeys(each.protocol for each in SCENARIOS.values())
}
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


def _chance(help: str) -> Any:
    return option(None, help=help, minimum=0, maximum=1)


@dataclass(frozen=True)
class ScenarioParameters(OptionGroup):
    """The numbers of a scenario that a user changes."""

    terms: int | None = option(None, help="How many terms to plant in each list.", minimum=1)
    min_size: int | None = option(
        None, help="Plant terms with at least this many genes.", minimum=1
    )
    max_size: int | None = option(None, help="Plant terms with at most this many.", minimum=1)
    p: float | None = _chance("The chance that a planted term's gene is in the list.")
    p_max: float | None = _chance("uneven: each term has its own chance, from p up to this.")
    q: float | None = _chance("The chance that any other gene is in the list.")
    swap: float | None = _chance("alexa2006: the share of the genes swapped for others.")
    share: float | None = _chance("null: the share of the genes that is drawn.")


def choose_scenarios(choice: Sequence[str], given: ScenarioParameters) -> list[Scenario]:
    """Scenarios from names of protocols or scenarios, each with any `:PARAMETER=VALUE`.

    Each of the `given` parameters changes every scenario that has it.
    """
    shared = {k: v for k, v in vars(given).items() if v is not None}
    unused = set(shared)
    chosen: list[Scenario] = []
    for spec in choice:
        name, *assignments = spec.strip().lower().split(":")
        presets = [each for each in SCENARIOS.values() if name in (each.name, each.protocol)]
        if not presets:
            raise UsageError(
                f"no protocol or scenario {name!r}; the protocols are {', '.join(PROTOCOLS)}, "
                f"and their scenarios {', '.join(SCENARIOS)}"
            )
        options = {each.name: each for each in ScenarioParameters.only(*presets[0].parameters)}
        changes = {key: value for key, value in shared.items() if key in options}
        unused -= changes.keys()
        for assignment in assignments:
            key, _, text = assignment.partition("=")
            if (key := key.replace("-", "_")) not in options:
                raise UsageError(f"{name} has no parameter {key!r}; it has {', '.join(options)}")
            changes[key] = options[key].check(options[key].parse(text))
        chosen += [_changed(preset, changes) for preset in presets]
    if not chosen:
        raise UsageError("name at least one protocol")
    if unused:
        raise UsageError(f"{named(min(unused))} is not a parameter of the chosen protocol")
    return list({each.name: each for each in chosen}.values())


def _changed(preset: Scenario, changes: Mapping[str, Any]) -> Scenario:
    """The name follows from the parameters alone, since it seeds the lists."""
    values = {**preset.parameters, **changes}
    for low, high in (("min_size", "max_size"), ("p", "p_max")):
        if values.get(high) is not None and values[high] < values[low]:
            raise UsageError(
                f"{preset.name}: {high} ({values[high]}) is under {low} ({values[low]})"
            )
    spellings = [
        [name, *(f"{k}={v}" for k, v in values.items() if v != SCENARIOS[name].parameters[k])]
        for name in PROTOCOLS[preset.protocol]
    ]
    shortest = min(spellings, key=len)
    return Scenario(":".join(shortest), preset.protocol, values)
