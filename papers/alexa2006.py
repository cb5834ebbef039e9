"""Alexa et al. 2006: true terms among the top k, and B-cell against T-cell leukemia."""

from pathlib import Path

import pandas as pd
from papers.stages import Rerun, metric_table, top_terms

import ontosift

ELIM = "elim:cutoff=bonferroni"
METHODS = ["classic", ELIM, "weight", "weight:ratio=log"]
WEIGHT_AS_PRINTED = ["weight:rules=paper", "weight:rules=paper:ratio=log"]
PROBES = "leukemia_probes.tsv.gz"
# The paper's list has 515 probes; the others are a half and a quarter, twice and four times that.
SIZES = [515, 129, 258, 1030, 2060]


def rerun(run: Rerun) -> None:
    run.report.append("# Alexa et al. 2006")
    index = run.prepare("chip")
    _planted_lists(run, index)
    _leukemia(run, index)


def _planted_lists(run: Rerun, index: Path) -> None:
    methods = [*METHODS, "combined", *WEIGHT_AS_PRINTED, *run.also]
    combined = ontosift.get_method("combined")(methods=",".join(METHODS))
    chosen = [combined if method == "combined" else method for method in methods]
    evaluation = run.benchmark(index, "alexa2006", chosen, min_size=1, correction="by")
    names = [f"score_{k}" for k in (25, 50, 75, 100, "50_1p", "50_2p", "50_1", "50_2")]
    scores = {name: metric_table(evaluation, name, methods) for name in names}
    for scenario in scores["score_25"].index:
        table = pd.DataFrame({name: each.loc[scenario] for name, each in scores.items()})
        run.show_table(f"True terms of 50 among the top k, {scenario}", table, 1)
    run.show_figure("alexa_score_k", evaluation.figures()["score_k"])
    found = scores["score_25"].loc["alexa-10"]
    for method in (ELIM, "weight"):
        ratio = found[method] / found["classic"]
        run.check(
            f"{method} has at least 2.5 times classic's true terms in the top 25 ({ratio:.2f})",
            ratio >= 2.5,
        )


def _leukemia(run: Rerun, index: Path) -> None:
    run.say("chip: leukemia")
    methods = [*METHODS, *run.also]
    p_values = pd.read_csv(run.data / "lists" / PROBES, sep="\t", index_col="probe")["p_welch"]
    results = ontosift.enrich(
        index,
        p_values.nsmallest(SIZES[0]).index.tolist(),
        background=p_values.index.tolist(),
        namespace="BP",
        method=methods,
        min_size=1,
        correction="by",
        seed=run.seed,
    )
    run.save_table("leukemia", results)
    run.show_table(f"Leukemia ({results['study_size'].iloc[0]} probes)", top_terms(results, 10))

    run.say("chip: leukemia at other cutoffs")
    stability = ontosift.robustness(
        index,
        p_values.to_dict(),
        score_order="low",
        sizes=SIZES,
        method=methods,
        namespace="BP",
        min_size=1,
        seed=run.seed,
    )
    ranks, agreement = stability
    agreement["probes"] = agreement["other_cutoff"].map(
        dict(zip(ranks["cutoff"], ranks["genes"], strict=True))
    )
    within = agreement["method"] == agreement["other_method"]
    between = agreement[~within & (agreement["probes"] == SIZES[0])]
    correlations = between.pivot(index="method", columns="other_method", values="rank_correlation")
    run.show_table(
        "Rank correlation between methods", correlations.loc[methods[:-1], methods[1:]], 2
    )
    kept = agreement[within].pivot(index="method", columns="probes", values="shared_top_terms")
    run.show_table(
        "Top 20 terms that stay in the top 20, by the number of probes", kept.loc[methods]
    )
    run.show_figure("alexa_cutoffs", stability.figure())
