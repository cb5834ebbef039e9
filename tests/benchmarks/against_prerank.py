"""gsea beside gseapy.prerank; sift on real rankings; both on ten times the genes or terms."""

import time
from functools import partial

import numpy as np
import pandas as pd
from peers import gene_sets
from workloads import EXAMPLE, run_parts

import ontosift
from ontosift.testing import toy_index


def seconds(work, repeats=3):
    """The median, after a run that loads the compiled code."""
    times = []
    for _ in range(repeats + 1):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return np.median(times[1:])


def prerank(data):
    import gseapy

    if not data:
        print("gsea beside gseapy.prerank needs --data")
        return
    path = data / "real" / "fgsea" / "human_scores.tsv.gz"
    scores = pd.read_csv(path, sep="\t", index_col="gene", keep_default_na=False)["score"]
    index, sizes = ontosift.load_index(EXAMPLE.human_index), {"min_size": 10, "max_size": 500}
    universe = ontosift.build_universe(index, "BP", np.isin(index.genes, scores.index), **sizes)
    options = {"scores": scores, "method": "gsea", "namespace": "BP", "top": "all", **sizes}
    ours = seconds(lambda: ontosift.enrich(index, **options))
    sets, start = gene_sets(universe), time.perf_counter()
    gseapy.prerank(scores.sort_values(ascending=False), sets, outdir=None, **sizes)
    theirs = time.perf_counter() - start
    print(
        f"gsea, both directions of {universe.term_count:,} terms\t{ours:.3g} s\t"
        f"gseapy.prerank {theirs:.3g} s\t{theirs / ours:,.0f} times as fast"
    )


def sift_on_rankings(data):
    """One direction in biological process, the largest namespace, once the universe is built."""
    for name in ("macrophage", "gtex_heart_brain", "cytosig_ifng") if data else ():
        path = data / "real" / "rankings" / f"{name}.tsv.gz"
        role = "scores" if name.startswith("cytosig") else "table"
        request = ontosift.Request.pick(
            {"index": EXAMPLE.human_index, role: path, "namespace": "BP"}
        )
        lists, scorer = next(ontosift.Enrichment(request).read(request.inputs)[1])
        taken = seconds(partial(scorer.score, list(lists)[:1]), repeats=9)
        print(f"sift, {name}\t{1000 * taken:.3g} ms")


def scaling(data):
    """Random sets, of which one in fifty is raised by six standard errors."""
    for method in ("gsea", "sift"):
        first = None
        for genes, terms in ((20_000, 200), (200_000, 200), (200_000, 2000)):
            universe = ontosift.build_universe(
                toy_index(term_count=terms, gene_count=genes, flat=True), "T"
            )
            signed = np.random.default_rng(0).normal(size=genes)
            for term in range(0, universe.term_count, 50):
                signed[universe.term_genes.row(term)] += 6 / universe.term_sizes[term] ** 0.5
            scorer = ontosift.make_method(method).prepare(universe)

            def score(scorer=scorer, universe=universe, signed=signed):
                nothing = np.zeros(len(signed), bool)
                study = ontosift.Study(universe, nothing, -signed, has_list=False)
                scorer.score(study, np.random.default_rng(0))

            taken = seconds(score)
            first = first or taken
            print(
                f"{method}, {genes:,} genes in {terms:,} sets\t{taken:.3g} s\t{taken / first:.1f}"
            )


if __name__ == "__main__":
    run_parts(__doc__, [prerank, sift_on_rankings, scaling])
