"""Short, non-redundant Gene Ontology enrichment.

The names here and in `ontosift.testing` are the public API. Each is imported on first use, so
that listing methods or printing help loads no numerical library.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from ontosift.base.errors import DataError as DataError
    from ontosift.base.errors import OntosiftError as OntosiftError
    from ontosift.base.errors import PluginError as PluginError
    from ontosift.base.errors import UsageError as UsageError
    from ontosift.base.kernels.jit import kernel as kernel
    from ontosift.base.naming import Naming as Naming
    from ontosift.base.naming import named as named
    from ontosift.base.naming import named_command as named_command
    from ontosift.base.naming import using_names as using_names
    from ontosift.base.option_groups import OptionGroup as OptionGroup
    from ontosift.base.option_groups import options_in as options_in
    from ontosift.base.options import Option as Option
    from ontosift.base.options import option as option
    from ontosift.base.rows import Rows as Rows
    from ontosift.enrichment.api import enrich as enrich
    from ontosift.enrichment.precompile import compile_methods as compile_methods
    from ontosift.evaluation.cutoffs import Robustness as Robustness
    from ontosift.evaluation.cutoffs import robustness as robustness
    from ontosift.evaluation.evaluator import Evaluation as Evaluation
    from ontosift.evaluation.evaluator import evaluate as evaluate
    from ontosift.examples import example_data as example_data
    from ontosift.index.fetching import fetch as fetch
    from ontosift.index.model import Index as Index
    from ontosift.index.options import FetchOptions as FetchOptions
    from ontosift.index.options import Sources as Sources
    from ontosift.index.preparation import prepare as prepare
    from ontosift.index.storage import load_index as load_index
    from ontosift.index.storage import save_index as save_index
    from ontosift.reporting.report import Report as Report
    from ontosift.reporting.report import report as report
    from ontosift.results.columns import read_results as read_results
    from ontosift.scoring.hookspec import Citation as Citation
    from ontosift.scoring.hookspec import Column as Column
    from ontosift.scoring.hookspec import Kind as Kind
    from ontosift.scoring.hookspec import Method as Method
    from ontosift.scoring.hookspec import Scorer as Scorer
    from ontosift.scoring.hookspec import Scores as Scores
    from ontosift.scoring.hookspec import Signal as Signal
    from ontosift.scoring.hookspec import hookimpl as hookimpl
    from ontosift.scoring.kernels.stats import TermTest as TermTest
    from ontosift.scoring.kernels.stats import fisher_log_p as fisher_log_p
    from ontosift.scoring.kernels.stats import log_p_without as log_p_without
    from ontosift.scoring.plugins import Plugin as Plugin
    from ontosift.scoring.plugins import get_method as get_method
    from ontosift.scoring.plugins import list_methods as list_methods
    from ontosift.scoring.plugins import make_method as make_method
    from ontosift.scoring.plugins import method_names as method_names
    from ontosift.scoring.settings import DEFAULT_METHOD as DEFAULT_METHOD
    from ontosift.scoring.settings import MethodOptions as MethodOptions
    from ontosift.scoring.settings import Settings as Settings
    from ontosift.scoring.study import Study as Study
    from ontosift.scoring.universe import Universe as Universe
    from ontosift.scoring.universe import build_universe as build_universe
    from ontosift.simulation.simulator import Simulation as Simulation
    from ontosift.simulation.simulator import simulate as simulate
    from ontosift.studies.options import StudyInputs as StudyInputs

_EXPORTS = {
    "base.naming": ["Naming", "named", "named_command", "using_names"],
    "enrichment.precompile": ["compile_methods"],
    "enrichment.api": ["enrich"],
    "base.errors": ["DataError", "OntosiftError", "PluginError", "UsageError"],
    "evaluation.cutoffs": ["Robustness", "robustness"],
    "evaluation.evaluator": ["Evaluation", "evaluate"],
    "examples": ["example_data"],
    "index.fetching": ["fetch"],
    "scoring.hookspec": [
        "Citation",
        "Column",
        "Kind",
        "Method",
        "Scorer",
        "Scores",
        "Signal",
        "hookimpl",
    ],
    "index.options": ["FetchOptions", "Sources"],
    "index.model": ["Index"],
    "index.storage": ["load_index", "save_index"],
    "base.kernels.jit": ["kernel"],
    "scoring.kernels.stats": ["TermTest", "fisher_log_p", "log_p_without"],
    "base.options": ["Option", "option"],
    "scoring.plugins": ["Plugin", "get_method", "list_methods", "make_method", "method_names"],
    "index.preparation": ["prepare"],
    "reporting.report": ["Report", "report"],
    "results.columns": ["read_results"],
    "base.rows": ["Rows"],
    "simulation.simulator": ["Simulation", "simulate"],
    "base.option_groups": ["OptionGroup", "options_in"],
    "scoring.settings": ["DEFAULT_METHOD", "MethodOptions", "Settings"],
    "studies.options": ["StudyInputs"],
    "scoring.study": ["Study"],
    "scoring.universe": ["Universe", "build_universe"],
}
_MODULE_OF = {name: module for module, names in _EXPORTS.items() for name in names}

if not TYPE_CHECKING:
    __all__ = sorted(_MODULE_OF)

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'ontosift' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"ontosift.{_MODULE_OF[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
