"""Where Galaxy's forms have each option, and what they call it."""

import tomllib
from importlib.resources import files

import click

from ontosift.base.errors import Naming
from ontosift.base.option_groups import options_in
from ontosift.base.options import Option
from ontosift.enrichment.options import RunOptions
from ontosift.index.options import FetchOptions, Sources
from ontosift.reporting.options import ReportFiles
from ontosift.results.options import ResultFiles
from ontosift.samples.options import SCORE_OPTIONS
from ontosift.scoring.settings import MethodOptions, Settings
from ontosift.studies.options import StudyInputs
from ontosift_tools.flags import Flag

_KINDS_OF_INPUT = ("table", "genes", "lists", "scores")
_CUTOFFS = ("padj_cutoff", "lfc_cutoff", "pool_directions")
_SAMPLES = ("matrix", "samples", "compare", "block", "sample_column")
_ADVANCED = ("orthologs", "ortholog_taxon", "name")
_BY_HAND = ("background", "covariates", "score_order", "regions", "gene_positions", "max_distance")
_STUDY = StudyInputs.without(*_KINDS_OF_INPUT, *_CUTOFFS, *_SAMPLES, *_ADVANCED, *_BY_HAND)
_FILTERS = [each.name for each in Sources.filters()]
_READING = Sources.without("index", "ontology", "annotations", "sets", "id_map", "taxon", *_FILTERS)
_SCORE_BY_HAND = ("index", "sets", "matrix", "terms", "results", "namespace", "min_size")
_COLLECTIONS = ("reactome", "kegg", "hallmark")

# The macros NAME_fields. They leave out only what a form has by hand, so a new option appears.
FIELD_GROUPS = {
    "cutoff": StudyInputs.only(*_CUTOFFS),
    "samples": StudyInputs.only(*_SAMPLES),
    **{
        kind: [each for each in _STUDY if kind in (each.only_with or [kind])]
        for kind in _KINDS_OF_INPUT
    },
    "enrich": [
        *Sources.only("id_map", "taxon"),
        *StudyInputs.only(*_ADVANCED),
        *Settings.without("statistic", "namespace", "top"),
        *_READING,
    ],
    "prepare": _READING,
    "score": [each for each in SCORE_OPTIONS if each.name not in _SCORE_BY_HAND],
    "organism": FetchOptions.only("organism", "release", *_COLLECTIONS),
    "fetch": FetchOptions.without("organism", "release", *_COLLECTIONS, "cache"),
}
_FORMS = tomllib.loads(files(__package__).joinpath("galaxy_forms.toml").read_text("utf-8"))


def field_name(
    option: Option, value: object = None, tool: str = "", elsewhere: bool = False
) -> str:
    """`“Correction” set to “Holm” (under “Advanced options”)`, on the form of `tool`."""
    form = _FORMS.get("enrich" if tool == "explain" else tool, {})
    sections = [
        title
        for group, title in form.get("sections", {}).items()
        if option.name in (each.name for each in FIELD_GROUPS[group])
    ]
    if choice := form.get(f"{option.name}={value}"):
        value = None
    label, *places = choice or form.get(option.name) or [option.label, *sections[:1]]
    setting = "" if value is None else f" set to “{option.choice_label(str(value))}”"
    where = ", ".join(f"“{place}”" for place in [f"ontosift {tool}"] * elsewhere + places)
    return f"“{label}”{setting}" + (f" (under {where})" if where else "")


def _as_field(name: str, value: object) -> str:
    """On the running tool's form or, if only another tool has the option, on that one's."""
    command = click.get_current_context().command
    own = [flag.declared for flag in command.params if isinstance(flag, Flag)]
    enrich = options_in(StudyInputs, MethodOptions, Settings, RunOptions, ResultFiles, ReportFiles)
    for tool, options in (command.name, own), ("prepare", Sources.options()), ("enrich", enrich):
        for option in options:
            if option.name == name:
                return field_name(option, value, tool or "", elsewhere=options is not own)
    return f"“{name}”"


def _as_tool(command: str) -> str:
    if command == "explain":
        return "“Term to explain” (under “Output options”)"
    return f"the tool “ontosift {command}”"


IN_GALAXY = Naming(_as_field, _as_tool)
