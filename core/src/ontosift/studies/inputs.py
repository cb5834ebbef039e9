"""What a request's inputs say before any is read: the test, and whether they go together."""

from ontosift.base.errors import UsageError, named
from ontosift.scoring.settings import Statistic
from ontosift.studies.options import StudyInputs


def choose_statistic(inputs: StudyInputs, asked: Statistic | None) -> Statistic:
    """The test to use. It also refuses inputs that do not go together."""
    given = [role for role in ("table", "lists", "genes", "scores", "regions") if inputs.has(role)]
    if not given:
        raise UsageError(
            f"give the genes of interest, with {named('genes')}, {named('table')}, "
            f"{named('lists')}, {named('scores')} or {named('regions')}"
        )
    if len(given) > 1 and given != ["genes", "scores"]:
        raise UsageError(f"{named(given[0])} cannot be combined with {named(given[1])}")
    if inputs.regions and inputs.gene_positions is None:
        raise UsageError(f"{named('regions')} needs {named('gene_positions')}, a GTF or a GFF3")
    for name in ("gene_column", "cluster_column") if inputs.regions else ():
        if inputs.has(name):
            raise UsageError(f"{named(name)} has no effect on {named('regions')}; leave it out")
    ranks_table = given == ["table"] and inputs.score_column is not None
    # A table with a score column counts as scores.
    for each in inputs.options() if ranks_table else ():
        if "table" in each.only_with and "scores" not in each.only_with and inputs.has(each.name):
            raise UsageError(
                f"{named(each.name)} has no effect on a table that {named('score_column')} ranks"
            )
    if ranks_table or inputs.scores:
        if asked == "fisher":
            raise UsageError(
                f"{named('score_column' if ranks_table else 'scores')} is for "
                f"{named('statistic', 'ks')}; Fisher's test takes a list"
            )
        asked = "ks"
    elif asked == "ks" and not inputs.table:
        raise UsageError(
            f"{named('statistic', 'ks')} needs a score for each gene, not a list; "
            f"give {named('scores')} or {named('table')}"
        )
    elif inputs.background is None and not (inputs.table or inputs.regions):
        raise UsageError(
            f"give {named('background')}: a file of all genes that were measured, "
            "or the word 'all' for every annotated gene"
        )
    if asked == "ks" and inputs.top_genes:
        raise UsageError(f"{named('top_genes')} has no effect on a ranking; leave it out")
    return asked or "fisher"
