"""goseq beside Bioconductor's, on real tables. It needs Debian's r-bioc-goseq."""

import argparse
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

import ontosift
from ontosift_methods.goseq import score, score_with

TABLES = ["li2008_prostate_androgen", "airway_dex"]
TRUSTED = 1e-4  # R's tails are off by up to about 1e-6


def in_r(universe, chosen, covariate):
    """Each gene's chance, and each term's p-value."""
    genes, terms = universe.term_genes.items, np.arange(universe.term_count)
    with tempfile.TemporaryDirectory() as folder:
        names = np.char.add("g", np.arange(universe.gene_count).astype(str))
        tables = {
            "genes": {"gene": names, "chosen": chosen.astype(int), "covariate": covariate},
            "members": {"gene": names[genes], "term": terms.repeat(universe.term_sizes)},
        }
        for name, columns in tables.items():
            pd.DataFrame(columns).to_csv(f"{folder}/{name}.tsv", sep="\t", index=False)
        subprocess.run(["Rscript", Path(__file__).with_suffix(".R"), folder], check=True)
        tests = pd.read_csv(f"{folder}/tests.tsv", sep="\t", index_col="category").loc[terms]
        chances = pd.read_csv(f"{folder}/fit.tsv", sep="\t")["pwf"]
    return chances.to_numpy(), tests["over_represented_pvalue"].to_numpy()


def compare(index, table, covariate):
    table = table[covariate.reindex(table.index).notna()]
    universe = ontosift.build_universe(index, "BP", np.isin(index.genes, table.index))
    genes = list(universe.gene_ids)
    chosen, values = (table["padj"][genes] < 0.05).to_numpy(), covariate[genes].to_numpy(float)
    study = ontosift.Study(universe, chosen, covariates={"bias": values})
    ours = score(study, None).log_p
    chances, theirs = in_r(universe, chosen, values)
    kept = theirs > TRUSTED
    gap, same_fit, fisher = (
        abs(log_p[kept] / np.log(10) - np.log10(theirs[kept]))
        for log_p in (ours, score_with(study, chances).log_p, study.log_p)
    )
    return {
        "terms": kept.sum(),
        "gap in log10 p: median": np.median(gap),
        "99th percentile": np.percentile(gap, 99),
        "largest": gap.max(),
        "largest, given R's fit": same_fit.max(),
        "largest, for Fisher's test": fisher.max(),
        "shared of the first 100": len(set(ours.argsort()[:100]) & set(theirs.argsort()[:100])),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder of real data")
    data = parser.parse_args().data
    index = ontosift.load_index(ontosift.example_data().human_index)
    lengths = pd.read_csv(
        next(data.glob("data/*/human_gene_lengths.tsv.gz")), sep="\t", index_col=0
    )
    rows = {}
    for name in TABLES:
        table = pd.read_csv(data / "real" / "tables" / f"{name}.tsv.gz", sep="\t", index_col="gene")
        rows[name, "length"] = compare(index, table, lengths["tx_length"])
        rows[name, "expression"] = compare(index, table, np.log1p(table["baseMean"]))
    print(pd.DataFrame(rows).round(4).to_string(float_format="{:.4g}".format))


if __name__ == "__main__":
    main()
