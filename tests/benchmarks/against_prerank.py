"""gsea beside gseapy.prerank, and sift on real rankings."""

import time
from functools import partial

import numpy as np
import pandas as pd
from peers import gene_sets
from whole_process import call_seconds
from workloads import EXAMPLE, run_parts

import ontosift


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
    ours = call_seconds(lambda: ontosift.enrich(index, **options))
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
        taken = call_seconds(partial(scorer.score, list(lists)[:1]), repeats=9)
        print(f"sift, {name}\t{1000 * taken:.3g} ms")


if __name__ == "__main__":
    run_parts(__doc__, [prerank, sift_on_rankings])
