"""What both reruns share: the stages, and a Markdown report."""

import sys
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

import ontosift
from ontosift.files.figures import save_figure

SOURCES = {
    "yeast": ("gene_ontology_2012-01-04.obo.gz", "sgd_2011-12-24.gaf.gz"),
    "human": ("go_2019-01-27.obo.gz", "goa_human_2019-01.gaf.gz"),
    "chip": ("go_2005-05-23.converted.obo.gz", "hgu95av2_probe2go_2005-05.map.gz"),
}


@dataclass
class Rerun:
    data: Path
    output: Path
    replicates: int
    seed: int
    threads: int
    also: Sequence[str]  # methods besides the papers'
    report: list[str] = field(default_factory=list)
    failed: list[str] = field(default_factory=list)
    started: float = field(default_factory=time.monotonic)

    def say(self, step: str) -> None:
        print(f"[{time.monotonic() - self.started:4.0f} s] {step}", file=sys.stderr, flush=True)

    def prepare(self, name: str) -> Path:
        self.say(f"{name}: preparing the index")
        ontology, annotations = SOURCES[name]
        index = ontosift.prepare(
            self.data / "ontology" / ontology, self.data / "annotations" / annotations
        )
        ontosift.save_index(index, self.output / f"{name}.npz")
        return self.output / f"{name}.npz"

    def benchmark(
        self, index: Path, protocol: str, methods: Sequence[Any], **options: Any
    ) -> ontosift.Evaluation:
        """Simulate, enrich and evaluate a scenario at a time, since each has millions of rows."""
        common = {"namespace": "BP", "background": "all", "seed": self.seed}
        options |= {"method": methods, "brief": True, "threads": self.threads, **common}
        lists, truth = ontosift.simulate(index, protocol, replicates=self.replicates, **common)
        parts = []
        for scenario, own in truth.groupby(truth["study"].str.rpartition(".")[0], sort=False):
            self.say(f"{index.stem}: {scenario}")
            chosen = {study: lists[study] for study in own["study"]}
            results = ontosift.enrich(index, lists=chosen, **options)
            parts.append(ontosift.evaluate(own, results, index))
        tables = (pd.concat(each, ignore_index=True) for each in zip(*parts, strict=True))
        evaluation = ontosift.Evaluation(*tables)
        self.save_table(f"{index.stem}_{protocol.split(',')[0]}_metrics", evaluation.metrics)
        return evaluation

    def save_table(self, name: str, table: pd.DataFrame) -> None:
        table.to_csv(self.output / f"{name}.tsv", sep="\t", index=False, float_format="%.8g")

    def show_figure(self, name: str, figure: Figure) -> None:
        with (self.output / f"{name}.svg").open("wb") as stream:
            save_figure(figure, stream, "svg")
        self.report.append(f"![{name}]({name}.svg)")

    def show_table(self, title: str, table: pd.DataFrame, digits: int = 0) -> None:
        rows = [[table.index.name or "", *table.columns], ["---"] * (1 + len(table.columns))]
        for label, *cells in table.itertuples():
            rows.append([label, *(_cell(cell, digits) for cell in cells)])
        lines = [f"| {' | '.join(map(str, row))} |" for row in rows]
        self.report += [f"## {title}", "\n".join(lines)]

    def check(self, claim: str, holds: bool) -> None:
        self.report.append(f"**{'Holds' if holds else 'Does not hold'}:** {claim}.")
        self.say(self.report[-1].replace("*", ""))
        if not holds:
            self.failed.append(claim)


def metric_table(
    evaluation: ontosift.Evaluation, metric: str, methods: Sequence[str]
) -> pd.DataFrame:
    """A row for each scenario that has the metric, a column for each method."""
    rows = evaluation.metrics[evaluation.metrics["metric"] == metric]
    table = rows.pivot(index="scenario", columns="method", values="value")
    return table.reindex(index=rows["scenario"].unique(), columns=methods)


def top_terms(results: pd.DataFrame, count: int) -> pd.DataFrame:
    """A column for each method: its top terms, with a dagger if they are not significant."""
    columns: Mapping[str, pd.Series] = {
        str(method): pd.Series(
            (rows["name"] + rows["significant"].map({True: "", False: " †"})).tolist()[:count]
        )
        for method, rows in results.groupby("method", sort=False)
    }
    table = pd.DataFrame(columns).rename(index=lambda place: place + 1)
    table.loc["Significant"] = results.groupby("method")["significant"].sum().astype(str)
    return table


def _cell(value: object, digits: int) -> str:
    if isinstance(value, str):
        return value
    return "" if pd.isna(value) else f"{value:.{digits}f}"
