"""The protocols and their named settings, free of numerical imports so that help can show them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ontosift.base.errors import UsageError
from ontosift.base.naming import named
from ontosift.base.option_groups import OptionGroup
from ontosift.base.options import Option, option
from ontosift.scoring.settings import Settings


@dataclass(frozen=True)
class ScenarioParameters(OptionGroup):
    """The numbers of a scenario. Those that its protocol does not use are None."""

    terms: int | None = option(None, help="How many terms to plant in each list.", minimum=1)
    min_size: int | None = option(
        None, help="Plant terms with at least this many genes.", minimum=1
    )
    max_size: int | None = option(None, help="Plant terms with at most this many.", minimum=1)
    p: float | None = option(
        None, help="The chance that a planted term's gene is in the list.", minimum=0, maximum=1
    )
    p_max: float | None = option(
        None, help="uneven: each term has its own chance, from p up to this.", minimum=0, maximum=1
    )
    q: float | None = option(
        None, help="The chance that any other gene is in the list.", minimum=0, maximum=1
    )
    swap: float | None = option(
        None, help="alexa2006: the share of the genes swapped for others.", minimum=0, maximum=1
    )
    share: float | None = option(
        None, help="null: the share of the genes that is drawn.", minimum=0, maximum=1
    )


@dataclass(frozen=True)
class Scenario:
    """One protocol with one set of parameters. Its lists are named `NAME.0`, `NAME.1`, ..."""

    name: str
    protocol: str
    parameters: ScenarioParameters


def _presets() -> list[Scenario]:
    presets = [
        Scenario(
            f"lu-{noise}{suffix}", "lu2008", ScenarioParameters(terms, Settings.min_size, p=p, q=q)
        )
        for noise, p, q in (("clean", 0.9, 0.01), ("noisy", 0.5, 0.15))
        for suffix, terms in (("", 5), ("-2", 2), ("-1", 1))
    ]
    presets += [
        Scenario("alexa-10", "alexa2006", ScenarioParameters(50, 10, 50, swap=0.1)),
        Scenario("alexa-40", "alexa2006", ScenarioParameters(50, 10, 1000, swap=0.4)),
        Scenario("uneven", "uneven", ScenarioParameters(10, 10, 500, p=0.2, p_max=0.9, q=0.03)),
        Scenario("weak", "weak", ScenarioParameters(3, 100, 1000, p=0.08, q=0.007)),
    ]
    for protocol, shares in (("null", (0.01, 0.05, 0.1)), ("null-branches", (0.001, 0.002, 0.005))):
        presets += [
            Scenario(f"{protocol}-{100 * share:g}", protocol, ScenarioParameters(share=share))
            for share in shares
        ]
    return presets


SCENARIOS = {scenario.name: scenario for scenario in _presets()}
PROTOCOLS = {
    protocol: [name for name, each in SCENARIOS.items() if each.protocol == protocol]
    for protocol in dict.fromkeys(each.protocol for each in SCENARIOS.values())
}


def choose_scenarios(choice: Sequence[str], given: ScenarioParameters) -> list[Scenario]:
    """Scenarios from names of protocols or scenarios, each with any `:PARAMETER=VALUE`.

    Each of the `given` parameters changes every scenario that has it.
    """
    shared = {k: v for k, v in vars(given).items() if v is not None}
    unused = set(shared)
    chosen: dict[str, Scenario] = {}
    for spec in choice:
        name, *assignments = spec.strip().lower().split(":")
        presets = [each for each in SCENARIOS.values() if name in (each.name, each.protocol)]
        if not presets:
            raise UsageError(
                f"no protocol or scenario {name!r}; the protocols are {', '.join(PROTOCOLS)}, "
                f"and their scenarios {', '.join(SCENARIOS)}"
            )
        options = _options_of(presets[0])
        changes = {key: value for key, value in shared.items() if key in options}
        unused -= changes.keys()
        for assignment in assignments:
            key, _, text = assignment.partition("=")
            key = key.replace("-", "_")
            if key not in options:
                raise UsageError(f"{name} has no parameter {key!r}; it has {', '.join(options)}")
            changes[key] = options[key].parse(text)
        for preset in presets:
            scenario = _changed(preset, changes)
            chosen.setdefault(scenario.name, scenario)
    if not chosen:
        raise UsageError("name at least one protocol")
    if unused:
        raise UsageError(f"{named(min(unused))} is not a parameter of the chosen protocol")
    return list(chosen.values())


def _options_of(preset: Scenario) -> dict[str, Option]:
    used = {key for key, value in vars(preset.parameters).items() if value is not None}
    if "min_size" in used:
        used.add("max_size")
    return {each.name: each for each in ScenarioParameters.options() if each.name in used}


def _changed(preset: Scenario, changes: Mapping[str, Any]) -> Scenario:
    """The name follows from the parameters alone, since it seeds the lists."""
    parameters = replace(preset.parameters, **changes)
    values = vars(parameters)
    for low, high in (("min_size", "max_size"), ("p", "p_max")):
        if values[high] is not None and values[high] < values[low]:
            raise UsageError(
                f"{preset.name}: {high} ({values[high]}) is under {low} ({values[low]})"
            )
    spellings = [
        [each.name, *(f"{k}={v}" for k, v in values.items() if v != getattr(each.parameters, k))]
        for each in SCENARIOS.values()
        if each.protocol == preset.protocol
    ]
    shortest = min(spellings, key=len)
    return Scenario(":".join(shortest), preset.protocol, parameters)
