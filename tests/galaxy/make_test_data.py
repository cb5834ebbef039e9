"""Write galaxy/test-data: a made-up organism, and experiments on it with known answers."""

import random
from pathlib import Path

import ontosift

FOLDER = Path(__file__).parents[2] / "galaxy" / "test-data"
GENES = [f"Gene{number:03d}" for number in range(1, 361)]
# The ids of the terms below the roots are made up, and so are their genes.
TREES = {
    ("GO:0008150", "biological_process", "P"): {
        "cell cycle": ["DNA replication", "chromosome segregation", "cytokinesis"],
        "immune response": ["B cell activation", "T cell activation", "phagocytosis"],
        "metabolism": ["glycolysis", "lipid synthesis", "translation"],
        "transport": ["ion transport", "exocytosis", "nuclear import"],
    },
    ("GO:0003674", "molecular_function", "F"): {
        "binding": ["DNA binding", "RNA binding", "ion binding"],
        "catalysis": ["kinase activity", "protease activity", "ligase activity"],
    },
}


def write(name, rows):
    (FOLDER / name).write_text("".join("\t".join(map(str, row)) + "\n" for row in rows))


def write_organism(rng):
    """Write the ontology, annotations and id map. Return each leaf's genes."""
    stanzas, annotations, members = ["format-version: 1.2\ndata-version: toy\n"], [], {}

    def add_term(name, namespace, parent):
        term = f"GO:{9900000 + len(stanzas)}"
        stanzas.append(
            f"[Term]\nid: {term}\nname: {name}\nnamespace: {namespace}\nis_a: {parent}\n"
        )
        return term

    for (root, namespace, aspect), branches in TREES.items():
        stanzas.append(f"[Term]\nid: {root}\nname: {namespace}\nnamespace: {namespace}\n")
        unused, size = rng.sample(GENES, len(GENES)), len(GENES) // (3 * len(branches))
        for branch, leaves in branches.items():
            parent = add_term(branch, namespace, root)
            for leaf in leaves:
                term = add_term(leaf, namespace, parent)
                members[leaf] = [unused.pop() for _ in range(size)]
                for gene in members[leaf]:
                    evidence = "IEA" if leaf == "exocytosis" else "IDA"
                    first = ["TOY", f"T{gene[4:]}", gene, "", term, "TOY:1", evidence, "", aspect]
                    annotations.append([*first, "", "", "gene", "taxon:1", "20260101", "TOY"])
    (FOLDER / "toy.obo").write_text("\n".join(stanzas))
    write("toy.gaf", [["!gaf-version: 2.1"], *sorted(annotations)])
    write("id_map.tabular", [("symbol", "gene_id"), *((gene, other_id(gene)) for gene in GENES)])
    return members


def other_id(gene):
    return f"TOYG00000{gene[4:]}"


def write_experiments(rng, members):
    """DNA replication goes up, and B cell activation down."""
    up, down = members["DNA replication"][:25], members["B cell activation"][:25]
    measured = [gene for gene in GENES if gene in up + down or rng.random() < 0.95]
    write("study.txt", [[gene] for gene in sorted({*up, *measured[:3]})] + [["NoSuchGene"]])
    write("measured.txt", [[gene] for gene in measured])
    write("other_species.txt", [[f"YAL{number:03d}W"] for number in range(30)])
    write("clusters.gmt", [["dividing", "", *up], ["immune", "", *down]])
    deseq2, edger, limma = [], [], []
    for gene in measured:
        sign = (gene in up) - (gene in down)
        change = round(3 * sign + rng.gauss(0, 0.3), 2)
        p = float(f"{rng.uniform(1e-7, 1e-5) if sign else rng.uniform(0.05, 1):.3g}")
        adjusted = f"{min(1, 7 * p):.3g}"
        deseq2.append([gene, 500.5, change, 0.3, round(change / 0.3, 2), p, adjusted])
        edger.append([other_id(gene), change, 5.5, round(change**2, 2), p, adjusted])
        limma.append([gene, change, 5.5, round(change / 0.3, 2), p, adjusted, 1.5])
    write("deseq2.tabular", deseq2)
    write("edger.tabular", [["GeneID", "logFC", "logCPM", "F", "PValue", "FDR"], *edger])
    header = ["GeneID", "logFC", "AveExpr", "t", "P.Value", "adj.P.Val", "B"]
    write("limma.tabular", [header, *limma])
    write("scores.tabular", [(row[0], row[2]) for row in deseq2])
    write("lengths.tabular", [("gene", "length"), *((g, rng.randint(500, 9000)) for g in measured)])


def write_benchmark():
    """One method ranks the true term first, the other second: average precision 1 and 0.5."""
    studies, true, false = ["toy.0", "toy.1"], "GO:9900003", "GO:9900008"
    write("truth.tabular", [("study", "term"), *((study, true) for study in studies)])
    for name, terms in (("good", (false, true)), ("poor", (true, false))):
        rows = [(study, term, score) for study in studies for score, term in enumerate(terms, 1)]
        write(f"{name}.tabular", [("study", "term", "score"), *rows])


if __name__ == "__main__":
    rng = random.Random(1)
    write_experiments(rng, write_organism(rng))
    write_benchmark()
    ontosift.save_index(
        ontosift.prepare(FOLDER / "toy.obo", FOLDER / "toy.gaf"), FOLDER / "index.npz"
    )
