"""How much mgsa depends on the seed, on every twelfth real list. Give the folder of real data."""

import gzip
import itertools
import sys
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


def main(data, method):
    index = ontosift.load_index(ontosift.example_data().human_index)
    universe = ontosift.build_universe(index, "BP")
    scorer, moved, errors = ontosift.make_method(method).prepare(universe), [], []
    with gzip.open(data / "real" / "lists.gmt.gz", "rt") as lines:
        for line in itertools.islice(lines, 6, None, 12):
            study = ontosift.Study(
                universe, np.isin(universe.gene_ids, line.rstrip().split("\t")[2:])
            )
            runs = [scorer.score(study, np.random.default_rng(seed)) for seed in SEEDS]
            moved += moves(runs)
            stated = np.mean([run.diagnostics["largest_standard_error"] for run in runs])
            errors.append((stated, np.std([run.posterior for run in runs], axis=0, ddof=1).max()))
    print(f"{len(errors)} lists, {len(SEEDS)} seeds")
    print("A strong signal moves by: median, 95th percentile, most")
    print(*np.percentile(moved, [50, 95, 100]).round(3), sep="\t")
    print("The largest standard error of a posterior, as a mean over lists: stated, between seeds")
    print(*np.mean(errors, axis=0).round(3), sep="\t")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2] if sys.argv[2:] else "mgsa")
