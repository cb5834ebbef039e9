"""Every method on real experiments with a known cause, and its findings on simulated lists."""

import argparse
import logging
from pathlib import Path

import pandas as pd

import ontosift

SOURCES = {
    "human": ("go_2019-01-27.obo.gz", "goa_human_2019-01.gaf.gz"),
    "human2025": ("go-basic_2026-03-25.obo.gz", "human_symbol2go_2025-11.tsv.gz"),
    "yeast2025": ("go-basic_2025-03-16.obo.gz", "sgd_2025-01-06.gaf.gz"),
}
INDEX_OF = {"human": "human", "yeast": "yeast2025"}
MEASURES = ["lists", "top3", "top5", "findings", "repeats"]
BEST_GENES = 300  # the list that a ranking gives a method that needs one


class Bench:
    def __init__(self, data, cache, max_size):
        self.data, self.real, self.cache, self.max_size = data, data / "real", cache, max_size
        self.truth = pd.read_csv(self.real / "truth.tsv", sep="\t")
        self._indexes = {}

    def index(self, name):
        if name not in self._indexes:
            path, folder = self.cache / f"{name}.npz", self.data / "data"
            if not path.exists():
                ontology, annotations = SOURCES[name]
                id_map = folder / "annotations" / "human_entrez_symbol.tsv.gz"
                index = ontosift.prepare(
                    folder / "ontology" / ontology,
                    folder / "annotations" / annotations,
                    id_map=id_map if name == "human2025" else None,
                )
                self.cache.mkdir(parents=True, exist_ok=True)
                ontosift.save_index(index, path)
            self._indexes[name] = ontosift.load_index(path)
        return self._indexes[name]

    def enrich(self, index, method, **inputs):
        options = {"method": method.spec, "namespace": "BP", "top": 1, "max_size": self.max_size}
        return ontosift.enrich(self.index(index), **options, **inputs)

    def measure(self, truth, tables, index):
        """The metrics of one method, with a row for each scenario."""
        results = pd.concat(tables).query("study in @truth.study")
        metrics = ontosift.evaluate(
            truth,
            results,
            self.index(index),
            incomplete=True,
            namespace="BP",
            absent_as_empty=True,
            resamples=0,
        ).metrics
        return metrics.pivot(index="scenario", columns="metric", values="value")

    def lists(self, method, index="human"):
        if method.takes_plain_lists:
            table = self.enrich(index, method, lists=self.real / "lists.gmt.gz", background="all")
            truth = self.truth.query("kind == 'list'")
            return self.measure(truth, [table], index).reindex(columns=MEASURES)
        return None

    def lists2025(self, method):
        return self.lists(method, "human2025")

    def rankings(self, method):
        truth = self.truth.query("kind != 'list'")
        truth = truth[(truth["kind"] == "table") | (not method.needs_covariate)]
        truth = truth.assign(file=truth["study"], scenario=truth["terms"].map(self.cause))
        truth["study"] += truth["kind"].map({"table": ".up", "scores": ""})
        parts = []
        for organism, own in truth.groupby("organism"):
            tables = [self.ranking(row, method) for row in own.itertuples()]
            parts.append((own, tables, INDEX_OF[organism]))
        # Descendants are those of each organism's own release of GO, so each is measured apart.
        causes = pd.concat(self.measure(*part).drop(index="all") for part in parts)
        every = self.measure(truth, [t for _, tables, _ in parts for t in tables], "human").loc[
            "all"
        ]
        for share in ("top3", "top5"):
            every[share] = (causes[share] * causes["lists"]).sum() / causes["lists"].sum()
        return pd.concat([every.to_frame().T, causes]).reindex(columns=MEASURES)

    def cause(self, terms):
        ontology = self.index("human").ontology
        names = [ontology.names[ontology.number_of[term]] for term in terms.split()]
        return " / ".join(names[-2:])[:60]

    def ranking(self, row, method):
        index, path = INDEX_OF[row.organism], self.real / "rankings" / f"{row.file}.tsv.gz"
        if row.kind == "table":
            return self.enrich(index, method, table=path, name=row.file, **method.on_tables)
        if method.takes_scores:
            return self.enrich(index, method, scores=path, score_order="high", name=row.file)
        scores = pd.read_csv(path, sep="\t", index_col="gene", keep_default_na=False)["score"]
        best = scores.sort_values(ascending=False, kind="stable").index[:BEST_GENES]
        return self.enrich(index, method, genes=best, background=scores.index, name=row.file)

    def replicates(self, method):
        paths = sorted((self.real / "replicates").glob("*.tsv.gz"))
        names = [path.name.partition(".")[0] for path in paths]
        tables = [
            self.enrich("yeast2025", method, table=path, name=name, **method.on_tables)
            for name, path in zip(names, paths, strict=True)
        ]
        rows = [(f"{name}.{way}", "", way) for name in names for way in ("up", "down")]
        truth = pd.DataFrame(rows, columns=["study", "term", "scenario"])
        metrics = self.measure(truth, tables, "yeast2025")
        return metrics.reindex(columns=["lists", "findings", "repeats", "agreement"])

    def simulated(self, method):
        if not method.takes_plain_lists:
            return None
        folder = self.data / "benchmark"
        table = self.enrich("human", method, lists=folder / "lists.gmt.gz", background="all")
        results = table[["study", "term", "score", "significant"]]
        metrics = ontosift.evaluate(
            folder / "truth.tsv", results, absent_as_empty=True, resamples=0
        ).metrics.pivot(index="scenario", columns="metric", values="value")
        metrics = metrics.reindex(columns=["precision", "recall", "significant_per_list"])
        return pd.concat([metrics.mean().to_frame("all").T, metrics])


class Entrant:
    """Methods. `elim/ks` is given rankings, where `elim` is given their best genes."""

    def __init__(self, label):
        self.spec, _, statistic = label.partition("/")
        method = ontosift.make_method(self.spec)
        self.on_tables = {"statistic": statistic} if statistic else {}
        reads_both = method.kind is ontosift.Kind.FINDINGS and method.takes == "either"
        self.takes_scores = statistic == "ks" or method.takes == "ranking" or reads_both
        self.needs_covariate = method.needs_covariates
        on_rankings = statistic == "ks" or method.takes == "ranking"
        self.takes_plain_lists = not on_rankings and not self.needs_covariate


PARTS = {
    "lists": "Lists, 2019 annotation",
    "lists2025": "Lists, 2025 annotation",
    "rankings": "Tables and rankings",
    "replicates": "Replicates",
    "simulated": "Simulated lists; all is the mean over the scenarios",
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder of real data")
    parser.add_argument("--cache", type=Path, default=Path(".cache/real"), help="keeps indexes")
    every_method = [*ontosift.method_names(), "elim/ks"]
    parser.add_argument("--methods", nargs="+", default=every_method, help=Entrant.__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--max-size", type=int, help="the largest term to test")
    parser.add_argument("--totals", action="store_true", help="no row for each cause")
    args = parser.parse_args()
    logging.getLogger("ontosift").setLevel(logging.ERROR)
    bench = Bench(args.data, args.cache, args.max_size)
    for part in args.parts:
        tables = {label: getattr(bench, part)(Entrant(label)) for label in args.methods}
        if tables := {label: table for label, table in tables.items() if table is not None}:
            table = pd.concat(tables, names=["method", "scenario"]).swaplevel()
            table = table.loc[["all"] if args.totals else table.index.unique("scenario")]
            print(f"\n{PARTS[part]}")
            print(table.round(3).to_string(na_rep="", float_format="{:g}".format), flush=True)


if __name__ == "__main__":
    main()
