"""ontosift beside goatools, GSEApy and genesets, on human data. Keep the machine idle."""

import gzip
import os
import time
from contextlib import contextmanager
from pathlib import Path

import pandas as pd
from peers import Genesets, GSEApy
from whole_process import measure
from workloads import (
    BP,
    EXAMPLE,
    LEUKEMIA,
    LIST_METHODS,
    MGSA_MIX,
    airway,
    batches,
    enrich,
    of_lists,
    run_parts,
    simulated,
)

import ontosift
from ontosift.index.model import AliasKind

INDEX = ontosift.load_index(EXAMPLE.human_index)


def show(work, ours, peer, theirs, count=1):
    """With `count`, the time of each of as many lists."""
    each = ours.seconds / count
    taken = f"{each:.3g} s" if count == 1 else f"{1000 * each:.3g} ms"
    ratio = f"{theirs / each:,.1f}" if theirs else ""
    print(work, taken, f"{ours.megabytes:.0f} MB", peer, ratio, sep="\t", flush=True)


@contextmanager
def one_core():
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    yield
    os.sched_setaffinity(0, allowed)


def seconds_per_list(peer_class, lists, step):
    peer = peer_class(ontosift.build_universe(INDEX, "BP"))
    sample = [line.split("\t")[2:] for line in Path(lists).read_text().splitlines()[::step]]
    with one_core():
        peer(sample[0])
        start = time.perf_counter()
        for genes in sample:
            peer(genes)
        return (time.perf_counter() - start) / len(sample)


def goatools(data, study, population, *options):
    """It gets plain files, and genes as accessions, which it needs."""
    sources = {
        "go.obo": "ontology/go_2019-01-27.obo.gz",
        "human.gaf": "annotations/goa_human_2019-01.gaf.gz",
    }
    for name, source in sources.items():
        Path(name).write_bytes(gzip.decompress((data / "data" / source).read_bytes()))
    rows = zip(INDEX.aliases, INDEX.alias_gene, INDEX.alias_kind, strict=True)
    accession = {INDEX.genes[gene]: id_ for id_, gene, kind in rows if kind == AliasKind.ACCESSION}
    for name, genes in {"study": study, "population": population}.items():
        Path(name).write_text("\n".join(accession[gene] for gene in genes if gene in accession))
    return measure(
        "goatools", "find_enrichment", "study", "population", "human.gaf", "--obo", "go.obo",
        "--method", "fdr_bh", "--outfile", "goatools.tsv", *options, repeats=3,
    )  # fmt: skip


def one_list(data):
    theirs, peer = None, "needs --data"
    if data:
        genes = (path.read_text().split() for path in (EXAMPLE.study, EXAMPLE.background))
        cost = goatools(data, *genes, "--ns", "BP")
        theirs, peer = cost.seconds, f"goatools {cost.seconds:.3g} s, {cost.megabytes:.0f} MB"
        ours = measure(
            "ontosift", "enrich", "--ontology", "go.obo", "--annotations", "human.gaf", *BP,
            "--genes", "study", "--background", "population", "--method", "classic", repeats=3,
        )  # fmt: skip
        show("raw files to a classic table", ours, peer, theirs)
    for method in LIST_METHODS:
        ours = enrich(*LEUKEMIA, "--method", method, *BP, repeats=5)
        show(f"index to a table, {method}", ours, peer, theirs)


def one_table(data):
    """goatools gets only the genes that went up; we read the table and do both directions."""
    if data:
        table = pd.read_csv(airway(data)[1], sep="\t", index_col="gene").dropna(subset="padj")
        theirs = goatools(
            data, table.query("padj < 0.05 and log2FoldChange > 0").index, table.index
        )
        ours = enrich(*airway(data), repeats=5)
        show("a table, three namespaces", ours, f"goatools {theirs.seconds:.3g} s", theirs.seconds)


def many_lists(data):
    for lists, count in batches(data).items():
        theirs = seconds_per_list(GSEApy, lists, 84)
        for method in sorted(set(LIST_METHODS) - {"mgsa", "combined"}):
            ours = enrich(*of_lists(lists, method))
            show(f"a {lists} list, {method}", ours, f"GSEApy {theirs:.3g} s", theirs, count)
    theirs = seconds_per_list(Genesets, simulated("30.gmt", MGSA_MIX, 5), 1)
    ours = enrich(*of_lists("30.gmt", "mgsa"))
    show("a list of 30, mgsa", ours, f"genesets {theirs:.3g} s", theirs, 30)


if __name__ == "__main__":
    print("work\tours\tpeak memory\tpeer\ttimes as fast")
    run_parts(__doc__, [one_list, one_table, many_lists])
