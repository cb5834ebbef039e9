"""Lu et al. 2008: precision and recall, random lists, and the top terms of four real lists."""

from pathlib import Path

import pandas as pd
from papers.stages import Rerun, metric_table, top_terms

import ontosift

METHODS = ["classic", "parentchild", "elim", "weight", "gengo"]
REAL_LISTS = {
    "yeast": {
        "Cell cycle": "spellman1998_cellcycle_800.txt",
        "Amino acid starvation": "gasch2000_aa_starvation_top500.txt",
        "Swi6 targets": "harbison2004_swi6_targets.txt",
    },
    "human": {"E2F targets": "ren2002_bound_by_E2F.tsv"},
}


def rerun(run: Rerun) -> None:
    run.report.append("# Lu et al. 2008")
    for organism, lists in REAL_LISTS.items():
        index = run.prepare(organism)
        _planted_lists(run, index)
        _random_lists(run, index)
        for title, file in lists.items():
            _real_list(run, index, title, run.data / "lists" / file)


def _planted_lists(run: Rerun, index: Path) -> None:
    methods = [*METHODS, *run.also]
    evaluation = run.benchmark(index, "lu2008", methods)
    precision = metric_table(evaluation, "average_precision", methods)
    run.show_table(f"Average precision, {index.stem}", precision, 3)
    run.show_figure(f"lu_{index.stem}", evaluation.figures()["precision_recall"])
    run.check(
        f"gengo leads the paper's five methods in all six {index.stem} settings",
        bool((precision["gengo"] > precision[METHODS].drop(columns="gengo").max(axis=1)).all()),
    )


def _random_lists(run: Rerun, index: Path) -> None:
    methods = ["gengo", *run.also]
    evaluation = run.benchmark(index, "null,null-branches", methods)
    quiet = 100 * (1 - metric_table(evaluation, "false_alarm_rate", methods))
    run.show_table(f"Percent of random lists with no significant term, {index.stem}", quiet.T)


def _real_list(run: Rerun, index: Path, title: str, file: Path) -> None:
    run.say(f"{index.stem}: {title}")
    genes = (
        file
        if file.suffix == ".txt"
        else pd.read_csv(file, sep="\t")["symbol_2022"].dropna().tolist()
    )
    results = ontosift.enrich(
        index, genes, background="all", namespace="BP", method=[*METHODS, *run.also], seed=run.seed
    )
    run.save_table(title.lower().replace(" ", "_"), results)
    run.show_table(f"{title} ({results['study_size'].iloc[0]} genes)", top_terms(results, 5))
