"""The options of the score stage."""

from dataclasses import dataclass
from typing import Any

from ontosift.base.errors import UsageError, named
from ontosift.base.option_groups import OptionGroup, options_in
from ontosift.base.options import input_file, option
from ontosift.index.options import Sources
from ontosift.scoring.settings import Settings
from ontosift.studies.options import StudyInputs


@dataclass(frozen=True, eq=False)
class ScoreOptions(OptionGroup):
    """What to score, and for which terms."""

    matrix: Any = input_file(
        objects=True,
        label="Expression matrix",
        help="Genes by samples, as counts or logarithms; or cells, as an .h5ad file.",
    )
    terms: tuple[str, ...] = option(
        (), metavar="ID,...", label="Terms to score", help="Their ids.", default_text="all"
    )
    results: Any = input_file(
        objects=True, label="Results of enrich", help="Score the findings of this table."
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.matrix is None:
            raise UsageError(f"give {named('matrix')}: the expression of each gene in each sample")
        if self.terms and self.results is not None:
            raise UsageError(f"{named('terms')} cannot be combined with {named('results')}")


SCORE_OPTIONS = options_in(
    Sources.only("index", "sets", "id_map", "allow_other_species"),
    ScoreOptions,
    StudyInputs.only("orthologs", "ortholog_taxon"),
    Settings.only("namespace", "min_size", "max_size"),
)
