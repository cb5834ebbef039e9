"""ontosift beside goatools, GSEApy and genesets, on human BP. Keep the machine idle."""

import argparse
import filecmp
import gzip
import itertools
import os
import tempfile
import time
from pathlib import Path

from peers import Genesets, GSEApy
from whole_process import measure

import ontosift
from ontosift.files.gmt import gmt_rows
from ontosift.files.opening import read_text
from ontosift.index.model import AliasKind
from ontosift.scoring.plugins import method_names

EXAMPLE = ontosift.example_data()
BP = ["--namespace", "BP", "-o", "out.tsv"]
MGSA_MIX = "lu-clean,lu-noisy,alexa-10,alexa-40,uneven,weak"


def show(work, ours, peer, theirs, unit="s", scale=1):
    ratio = f"{theirs / ours.seconds:,.1f}" if theirs else ""
    print(
        f"{work}\t{ours.seconds * scale:.3g} {unit}\t{ours.megabytes:.0f} MB\t{peer}\t{ratio}",
        flush=True,
    )


def simulate(name, protocol, replicates):
    files = ["--lists", name, "--truth", os.devnull]
    arguments = ["--protocol", protocol, "--replicates", replicates, "--seed", 41, *files]
    measure("ontosift", "simulate", "--index", EXAMPLE.human_index, *arguments)


def batch(lists, method, *more, cores=1):
    Path("out.tsv").unlink(missing_ok=True)  # freeing gigabytes is no part of the run
    inputs = ["--index", EXAMPLE.human_index, "--lists", lists, "--background", "all"]
    return measure("ontosift", "enrich", *inputs, "--method", method, *BP, *more, cores=cores)


def seconds_per_list(peer, lists, step):
    sample = [
        ids
        for *_, ids in itertools.islice(
            gmt_rows(read_text(lists).split("\n"), lists), 0, None, step
        )
    ]
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    peer(sample[0])
    start = time.perf_counter()
    for genes in sample:
        peer(genes)
    os.sched_setaffinity(0, allowed)
    return (time.perf_counter() - start) / len(sample)


def raw_files(index, data):
    """Both tools get the same plain files, and genes as accessions, which goatools needs."""
    sources = {
        "go.obo": "ontology/go_2019-01-27.obo.gz",
        "human.gaf": "annotations/goa_human_2019-01.gaf.gz",
    }
    for name, source in sources.items():
        Path(name).write_bytes(gzip.decompress((data / "data" / source).read_bytes()))
    aliases = zip(index.aliases, index.alias_gene, index.alias_kind, strict=True)
    accession = {
        index.genes[gene]: alias for alias, gene, kind in aliases if kind == AliasKind.ACCESSION
    }
    for name, source in {"study": EXAMPLE.study, "population": EXAMPLE.background}.items():
        Path(name).write_text("\n".join(accession.get(g, g) for g in source.read_text().split()))
    theirs = measure(
        "goatools", "find_enrichment", "study", "population", "human.gaf", "--obo", "go.obo",
        "--ns", "BP", "--method", "fdr_bh", "--outfile", "goatools.tsv", repeats=3,
    )  # fmt: skip
    ours = measure(
        "ontosift", "enrich", "--ontology", "go.obo", "--annotations", "human.gaf",
        "--genes", "study", "--background", "population", "--method", "classic", *BP, repeats=3,
    )  # fmt: skip
    peer = f"goatools {theirs.seconds:.3g} s, {theirs.megabytes:.0f} MB"
    show("raw files to a classic table", ours, peer, theirs.seconds)
    return theirs.seconds


def main(data):
    index = ontosift.load_index(EXAMPLE.human_index)
    universe = ontosift.build_universe(index, "BP")
    one = [
        "--index",
        EXAMPLE.human_index,
        "--genes",
        EXAMPLE.study,
        "--background",
        EXAMPLE.background,
    ]
    measure("ontosift", "compile")
    print("work\tours\tpeak memory\tpeer\ttimes as fast")

    goatools = raw_files(index, data) if data else None
    for method in method_names():
        ours = measure("ontosift", "enrich", *one, "--method", method, *BP, repeats=5)
        show(f"index to a table, {method}", ours, "the same" if data else "needs --data", goatools)

    # Strong lists make classic write thousands of rows each; weak ones are like those of RNA-seq.
    simulate("weak", "weak", 1000)
    simulate("mixed", "lu-clean,uneven,weak,alexa-10", 250)
    for lists in ("weak", "mixed"):
        gseapy = seconds_per_list(GSEApy(universe), lists, 84)
        for method in sorted(set(method_names()) - {"mgsa"}):
            ours = batch(lists, method)
            per_list = ours._replace(seconds=ours.seconds / 1000)
            work = f"a list of 1,000 {lists}, {method}"
            show(work, per_list, f"GSEApy {gseapy:.3g} s", gseapy, "ms", 1000)

    simulate("30.gmt", MGSA_MIX, 5)
    genesets = seconds_per_list(Genesets(universe), "30.gmt", 1)
    ours = batch("30.gmt", "mgsa")
    per_list = ours._replace(seconds=ours.seconds / 30)
    show("a list of 30, mgsa", per_list, f"genesets {genesets:.3g} s", genesets, "ms", 1000)

    simulate("300.gmt", MGSA_MIX, 50)
    simulate("10000.gmt", "weak", 10_000)
    simulate("100000.gmt", "weak", 100_000)
    one_core = {}
    for lists, method in [("300.gmt", "mgsa"), ("100000.gmt", "classic")]:
        one_core[method] = batch(lists, method)
        Path("out.tsv").rename("one-core.tsv")
        ours = batch(lists, method, "--threads", 2, cores=2)
        same = (
            "the same bytes"
            if filecmp.cmp("out.tsv", "one-core.tsv", shallow=False)
            else "OTHER BYTES"
        )
        peer = f"1 core {one_core[method].seconds:.3g} s, {same}"
        show(f"{lists} on 2 cores, {method}", ours, peer, one_core[method].seconds)
    tenth = batch("10000.gmt", "classic")
    peer = f"10,000 lists {tenth.seconds:.3g} s, {tenth.megabytes:.0f} MB"
    show("100,000 lists, classic", one_core["classic"], peer, None)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--data", type=lambda path: Path(path).resolve(), help="the folder of real data"
    )
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        main(arguments.data)
