"""What a request's inputs say before any is read: the test and the study's name."""

import re
from pathlib import Path

from ontosift.base.errors import UsageError
from ontosift.base.naming import named
from ontosift.scoring.settings import Statistic
from ontosift.studies.options import StudyInputs

_ROLES = ("table", "lists", "genes", "scores")
_TABLE_OPTIONS = (
    *("padj_column", "lfc_column", "cluster_column"),
    *("padj_cutoff", "lfc_cutoff", "pool_directions"),
)


def choose_statistic(inputs: StudyInputs, asked: Statistic | None) -> Statistic:
    """The test to use. It also refuses inputs that do not go together."""
    given = [role for role in _ROLES if getattr(inputs, role) is not None]
    if not given:
        raise UsageError(
            f"give the genes of interest, with {named('genes')}, {named('table')}, "
            f"{named('lists')} or {named('scores')}"
        )
    if len(given) > 1 and given != ["genes", "scores"]:
        raise UsageError(f"{named(given[0])} cannot be combined with {named(given[1])}")
    if inputs.table is not None:
        return asked or "fisher"
    for option in _TABLE_OPTIONS:
        if getattr(inputs, option) != getattr(StudyInputs, option):
            raise UsageError(f"{named(option)} is for {named('table')}")
    scored = inputs.scores is not None
    if asked == "ks" and not scored:
        raise UsageError(
            f"{named('statistic', 'ks')} needs a score for each gene, not a list; "
            f"give {named('scores')} or {named('table')}"
        )
    if asked == "fisher" and scored:
        raise UsageError(
            f"{named('scores')} is for {named('statistic', 'ks')}; "
            f"Fisher's test takes {named('genes')}"
        )
    if inputs.background is None and not scored:
        raise UsageError(
            f"give {named('background')}: a file of all genes that were measured, "
            "or the word 'all' for every annotated gene"
        )
    return "ks" if scored else "fisher"


def study_name(inputs: StudyInputs) -> str:
    files = inputs.files()
    source = files.get("genes") or files.get("scores") or files.get("table")
    if inputs.name is not None or source is None:
        return inputs.name or "study"
    return Path(re.sub(r"\.(gz|bz2|xz|zst)$", "", Path(source).name)).stem
