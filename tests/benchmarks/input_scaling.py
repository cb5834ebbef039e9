"""Time and memory of reading inputs of the usual size and of ten times that, as Markdown."""

import random
import tempfile
import time
from contextlib import chdir
from pathlib import Path

from whole_process import measure

import ontosift
from ontosift.index.matching import GeneMatcher
from ontosift.studies.options import StudyInputs
from ontosift.studies.reading import read_studies

TERMS = 3000


def term(number):
    return f"GO:{number:07d}"


def write_ontology():
    stanzas = (
        f"[Term]\nid: {term(n)}\nname: term {n}\nnamespace: biological_process\n"
        + (f"is_a: {term(n // 4)}\n" if n else "")
        for n in range(TERMS)
    )
    Path("go.obo").write_text("\n".join(stanzas))


def write_organism(genes):
    """A GAF with 25 rows for each gene, an id map, and a table of results by the mapped ids."""
    rng = random.Random(0)
    terms = [term(number) for number in range(1, TERMS)]
    with Path("gaf").open("w") as gaf, Path("map").open("w") as ids, Path("de").open("w") as table:
        table.write("gene,log2FoldChange,pvalue,padj\n")
        for gene in range(genes):
            start = f"DB\tP{gene}\tG{gene}\tinvolved_in\t"
            end = f"\tPMID:1\tIDA\t\tP\ta protein\tS{gene}\tprotein\ttaxon:9606\t20240101\tDB\t\t\n"
            gaf.writelines(start + each + end for each in rng.choices(terms, k=25))
            ids.write(f"G{gene}\tENSG{gene:011d}\n")
            p = rng.random()
            table.write(f"ENSG{gene:011d}.1,{rng.gauss(0, 1)},{p},{p}\n")


def write_gene2go(rows):
    """Forty organisms of equal size."""
    per_taxon = rows // 40
    tails = [
        f"{n // 25}\t{term(1 + n % 2999)}\tIEA\t-\ta term\t-\tProcess\n" for n in range(per_taxon)
    ]
    with Path("gene2go").open("w") as stream:
        for taxon in range(9580, 9620):
            stream.write(f"{taxon}\t" + f"{taxon}\t".join(tails))


def costs(scale):
    write_organism(20_000 * scale)
    write_gene2go(2_000_000 * scale)
    commands = {
        "prepare: a GAF of 500,000 rows and an id map of 20,000 genes": (
            "prepare --ontology go.obo --annotations gaf --id-map map -o index"
        ),
        "enrich: a table of 20,000 genes": "enrich --index index --table de --method classic",
        "prepare: a gene2go of 2 million rows, for one taxon": (
            "prepare --ontology go.obo --annotations gene2go --taxon 9606 -o other"
        ),
    }
    return {name: measure("ontosift", *words.split()) for name, words in commands.items()}


def microseconds_per_list(pattern):
    """Reading and matching lists of 500 ids, against the index that `costs` wrote last."""
    rng, count = random.Random(0), 5000
    ids = [pattern.format(gene) for gene in range(20_000)]
    lines = ("\t".join([f"list{n}", "", *rng.sample(ids, 500)]) + "\n" for n in range(count))
    Path("lists").write_text("".join(lines))
    matcher = GeneMatcher(ontosift.load_index("index"))
    matcher.match(ids)  # as a background does
    start = time.process_time()
    for each in read_studies(StudyInputs(lists="lists"), matcher).groups[0].lists:
        matcher.match(each.ids)
    return (time.process_time() - start) / count * 1e6


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        write_ontology()
        measure("ontosift", "example")  # compiles
        usual = costs(1)
        for kind, pattern in (("symbols", "G{}"), ("Ensembl ids", "ENSG{:011d}.1")):
            print(f"A list of 500 {kind}: {microseconds_per_list(pattern):.0f} microseconds\n")
        tenfold = costs(10)
    print(
        "| Step | Usual size | Ten times that | Time ratio | Memory ratio |\n|---|---|---|---|---|"
    )
    for name, small in usual.items():
        large = tenfold[name]
        sizes = " | ".join(f"{c.seconds:.1f} s, {c.megabytes:,.0f} MB" for c in (small, large))
        ratios = f"{large.seconds / small.seconds:.1f} | {large.megabytes / small.megabytes:.1f}"
        print(f"| {name} | {sizes} | {ratios} |")
