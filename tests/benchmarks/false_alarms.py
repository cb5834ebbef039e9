"""How often each method calls a term significant when there is nothing to find.

Prints a Markdown table, and exits with 1 if a rate is above alpha by more than sampling error.
"""

import argparse
import sys
from collections import Counter
from dataclasses import replace
from functools import partial

import numpy as np
from scipy.stats import binom

import ontosift
from ontosift.base.progress import progress_bar
from ontosift.base.workers import map_in_order
from ontosift.scoring.ranking import correction_for
from ontosift.scoring.runner import MethodRunner
from ontosift.scoring.settings import Settings
from ontosift.simulation.drawing import draw_list
from ontosift.simulation.options import ScenarioParameters, choose_scenarios

SCENARIOS = choose_scenarios(["null"], ScenarioParameters())


def count_alarms(universe, methods, settings, replicates, threads=1):
    """By method and scenario: the random lists with a significant term.

    The ks test gets random scores in place of each list, so its scenarios are repeats.
    """
    runners = {label: MethodRunner(label, m, universe, settings) for label, m in methods.items()}
    work = partial(_alarms_of_replicate, universe, runners, settings)
    alarms = Counter()
    title = f"{universe.namespace}, {settings.statistic}"
    with progress_bar(title, "replicates", replicates) as advance:
        for found in map_in_order(work, range(replicates), threads):
            alarms.update(found)
            advance(1)
    return alarms


def _alarms_of_replicate(universe, runners, settings, number):
    if settings.ranked:
        scores = np.random.default_rng([settings.seed, number]).random(
            (len(SCENARIOS), universe.gene_count)
        )
        studies = [
            ontosift.Study(universe, np.zeros(len(row), bool), row, has_list=False)
            for row in scores
        ]
    else:
        drawn = (draw_list(scenario, universe, settings.seed, number) for scenario in SCENARIOS)
        studies = [ontosift.Study(universe, listed) for _, listed in drawn]
    lengths = {"length": np.random.default_rng(number).random(universe.gene_count)}
    with_lengths = [replace(study, covariates=lengths) for study in studies]
    return [
        (label, scenario.name)
        for label, runner in runners.items()
        for given in [with_lengths if label == "goseq" else studies]
        for scenario, block in zip(SCENARIOS, runner.run(given), strict=True)
        if block.rows.significant.any()
    ]


def most_allowed(lists, alpha=Settings.alpha):
    """A method whose true rate is alpha has more alarms than this once in 100 tries."""
    return binom.ppf(0.99, lists, alpha)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--method", help="between commas; default: all that are installed")
    parser.add_argument("--statistic", default="fisher,ks")
    parser.add_argument("--correction", help="default: each method's")
    parser.add_argument("--index", default=ontosift.example_data().human_index)
    parser.add_argument("--replicates", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int, default=1)
    args = parser.parse_args()
    labels = args.method.split(",") if args.method else [p.name for p in ontosift.list_methods()]
    methods = {label: ontosift.make_method(label) for label in labels}
    index = ontosift.load_index(args.index)
    universes = [ontosift.build_universe(index, name) for name in index.namespaces]

    print("Percent of lists with a significant term, in lists of 1 / 5 / 10% of the genes.\n")
    print("| Method | Test | Correction |", " | ".join(index.namespaces), "|")
    print("|---" * (3 + len(universes)) + "|")
    too_many = []
    for statistic in args.statistic.split(","):
        settings = Settings(statistic=statistic, correction=args.correction, seed=args.seed, top=0)
        taken = "ranking" if statistic == "ks" else "list"
        able = {label: m for label, m in methods.items() if m.takes in (taken, "either")}
        if not able:
            continue
        counts = [count_alarms(u, able, settings, args.replicates, args.threads) for u in universes]
        for label, method in able.items():
            alarms = np.array([[each[label, s.name] for s in SCENARIOS] for each in counts])
            lists = args.replicates
            if statistic == "ks":
                alarms, lists = alarms.sum(axis=1, keepdims=True), lists * len(SCENARIOS)
            cells = [" / ".join(f"{100 * n / lists:.1f}" for n in row) for row in alarms]
            own = {ontosift.Kind.POSTERIOR: "its signals"}
            correction = own.get(method.kind) or correction_for(method, settings)
            print(f"| {label} | {statistic} | {correction} |", " | ".join(cells), "|", flush=True)
            if alarms.max() > most_allowed(lists):
                too_many.append(f"{label} with {statistic}")
    if too_many:
        sys.exit(f"Too many false alarms: {', '.join(too_many)}")


if __name__ == "__main__":
    main()
