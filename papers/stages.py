"""What both reruns share: the stages, and a Markdown report."""

import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

import ontosift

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
        self, index: Path, protocol: str, methods: Sequence[str], options: Sequence[str] = ()
    ) -> ontosift.Evaluation:
        """Simulate, enrich and evaluate. The results, up to a gigabyte, are not kept."""
        name = f"{index.stem}_{protocol.partition(',')[0]}"
        common = ["--index", index, "--namespace", "BP", "--background", "all", "--seed", self.seed]
        with tempfile.TemporaryDirectory(dir=self.output) as scratch:
            lists, results = Path(scratch, "lists.gmt"), Path(scratch, "results.tsv")
            self.say(f"{name}: simulating")
            _run(
                "simulate",
                *common,
                "--protocol",
                protocol,
                "--replicates",
                self.replicates,
                "-o",
                scratch,
            )
            self.say(f"{name}: running {', '.join(methods)}")
            chosen = ["--method", ",".join(methods), "--threads", self.threads, *options]
            _run("enrich", *common, *chosen, "--lists", lists, "--brief", "-o", results)
            self.say(f"{name}: evaluating")
            evaluation = evaluate(Path(scratch, "truth.tsv"), results, index)
        self.save_table(f"{name}_metrics", evaluation.metrics)
        return evaluation

    def save_table(self, name: str, table: pd.DataFrame) -> None:
        with (self.output / f"{name}.tsv").open("wb") as stream:
            write_table(table, stream)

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


def metric_table(evaluation: ontosift.Evaluation, metric: str, methods: Sequence[str]) -> pd.DataFrame:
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


def _run(*args: object) -> None:
    if code := main([str(arg) for arg in args]):
        sys.exit(code)
