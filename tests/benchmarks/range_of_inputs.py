"""Every method, test and correction, on small and large inputs, from Python."""

import argparse
import time
from pathlib import Path

import numpy as np

import ontosift
from ontosift.scoring.plugins import method_names

OTHER_SPECIES = {
    "yeast": ("go-basic_2025-03-16.obo.gz", "sgd_2025-01-06.gaf.gz"),
    "fly": ("go-basic_2025-03-16.obo.gz", "fb_2025.gaf.gz"),
}
METHODS = [name for name in method_names() if name not in ("goseq", "gsea")]
SIZES = [20, 500, 5000]


def planted_lists(universe, size, count):
    """A third of each list comes from random terms, and the rest is noise."""
    rng, lists = np.random.default_rng(size), {}
    for number in range(count):
        weights = np.ones(universe.gene_count)
        while (weights > 1).sum() < size / 3:
            term = rng.integers(np.searchsorted(universe.term_sizes, size / 3, side="right"))
            weights[universe.term_genes.row(term)] = 1000
        genes = rng.choice(universe.gene_count, size, replace=False, p=weights / weights.sum())
        lists[str(number)] = [universe.gene_ids[gene] for gene in genes]
    return lists


def milliseconds(index, **options):
    start = time.perf_counter()
    ontosift.enrich(index, namespace="BP", **options)
    return 1000 * (time.perf_counter() - start)


def warm_milliseconds(index, **options):
    return min(milliseconds(index, **options) for _ in range(2))


def main(data):
    indexes = {"human": ontosift.load_index(ontosift.example_data().human_index)}
    for name, (ontology, annotations) in OTHER_SPECIES.items() if data else ():
        folder = data / "data"
        indexes[name] = ontosift.prepare(
            folder / "ontology" / ontology, folder / "annotations" / annotations
        )
    print("Milliseconds to a DataFrame: one list / each list of 50 (mgsa: of 5)")
    print("species", "genes", *METHODS, sep="\t")
    for name, index in indexes.items():
        universe = ontosift.build_universe(index, "BP")
        for size in SIZES:
            lists, cells = planted_lists(universe, size, 50), []
            for method in METHODS:
                many = dict(list(lists.items())[: 5 if method == "mgsa" else 50])
                one = warm_milliseconds(index, genes=lists["0"], background="all", method=method)
                each = milliseconds(index, lists=many, background="all", method=method) / len(many)
                cells.append(f"{one:.0f} / {each:.1f}")
            print(name, size, *cells, sep="\t", flush=True)

    human, example = indexes["human"], ontosift.example_data()
    print("Milliseconds for the leukemia list")
    for method in ["classic", "elim", "weight01", "lea"]:
        print(f"{method}, ks\t{warm_milliseconds(human, scores=example.scores, method=method):.0f}")
    for correction in ["bh", "by", "bonferroni", "holm", "none", "permutation"]:
        inputs = {"genes": example.study, "background": example.background}
        taken = warm_milliseconds(human, method="elim", correction=correction, **inputs)
        print(f"elim, {correction}\t{taken:.0f}")

    print("Milliseconds to score the leukemia list, once the universe is built")
    background = np.isin(human.genes, example.background.read_text().split())
    universe = ontosift.build_universe(human, "BP", background)
    mask = np.isin(universe.gene_ids, example.study.read_text().split())
    for method in METHODS:
        scorer, times = ontosift.make_method(method).prepare(universe), []
        for _ in range(5):
            start = time.perf_counter()
            scorer.score(ontosift.Study(universe, mask), np.random.default_rng(0))
            times.append(time.perf_counter() - start)
        print(f"{method}\t{1000 * np.median(times):.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="the folder of real data")
    main(parser.parse_args().data)
