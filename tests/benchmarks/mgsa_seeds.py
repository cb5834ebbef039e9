"""How much mgsa depends on the seed, on every sixth real list."""

import argparse
import gzip
import itertools
from pathlib import Path

import numpy as np

import ontosift

SEEDS = range(5)
STRONG = 0.9


def moves(runs):
    """For each strong signal: how far it is from the one that holds its lead in another run."""
    for one, other in itertools.permutations(runs, 2):
        theirs = {term: signal.probability for signal in other.signals for term in signal.terms}
        for signal in one.signals:
            if signal.probability >= STRONG:
                lead = signal.terms[0]
                yield abs(signal.probability - theirs.get(lead, other.posterior[lead]))


def measure(universe, lists):
    scorer, moved, errors = ontosift.make_method("mgsa").prepare(universe), [], []
    for genes in lists:
        study = ontosift.Study(universe, np.array([gene in genes for gene in universe.gene_ids]))
        runs = [scorer.score(study, np.random.default_rng(seed)) for seed in SEEDS]
        moved += moves(runs)
        stated = np.mean([run.diagnostics["largest_standard_error"] for run in runs])
        errors.append((stated, np.std([run.posterior for run in runs], axis=0, ddof=1).max()))
    return *np.percentile(moved, [50, 95, 99, 100]), *np.mean(errors, axis=0), np.max(errors, 0)[1]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of real data")
    parser.add_argument("--first", type=int, default=3, help="mgsa was tuned on the lists from 0")
    parser.add_argument("--namespace", default="BP,MF,CC")
    args = parser.parse_args()
    with gzip.open(args.data / "real" / "lists.gmt.gz", "rt") as lines:
        lists = [set(line.rstrip().split("\t")[2:]) for line in lines][args.first :: 6]
    index = ontosift.load_index(ontosift.example_data().human_index)
    print(f"{len(lists)} lists, {len(SEEDS)} seeds")
    print("Moves are of strong signals; an error is the largest standard error of a list's terms.")
    print("namespace\tmedian move\t95%\t99%\tmost\tmean stated error\tmean real error\tmost")
    for namespace in args.namespace.split(","):
        figures = measure(ontosift.build_universe(index, namespace), lists)
        print(namespace, *np.round(figures, 3), sep="\t", flush=True)


if __name__ == "__main__":
    main()
