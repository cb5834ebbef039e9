"""Finding plugins by their entry points, and importing only those that are asked for."""

import functools
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.metadata import EntryPoint, entry_points
from typing import Any, NamedTuple, TypeVar, get_args

import pluggy

from ontosift.base.errors import OntosiftError, PluginError, UsageError
from ontosift.scoring import hookspec
from ontosift.scoring.hookspec import LAYOUT_GROUP, METHOD_GROUP, Citation, Kind, Method, Takes

RESERVED_COLUMNS = {
    *("study", "method", "namespace", "term", "name", "rank", "score", "significant"),
    *("p_value", "log10_p", "p_adjusted", "posterior", "signal", "signal_probability"),
    *("hits", "term_size", "study_size", "background_size", "fold_enrichment", "genes"),
    *("unexplained", "effect", "direction", "symbols"),
    *("sample_difference", "sample_p_value", "sample_p_adjusted"),
}

_Layout = TypeVar("_Layout")

_manager = pluggy.PluginManager("ontosift")
_manager.add_hookspecs(hookspec)


class Plugin(NamedTuple):
    """An installed plugin: its method, or the problem that keeps it from loading."""

    name: str
    owner: str  # the distribution and its version
    method: type[Method] | None
    problem: str = ""


@functools.cache
def _installed() -> dict[str, list[EntryPoint]]:
    found: dict[str, list[EntryPoint]] = {}
    for entry in entry_points(group=METHOD_GROUP):
        found.setdefault(entry.name, []).append(entry)
    return dict(sorted(found.items()))


def method_names() -> list[str]:
    """The installed methods' names, without importing any."""
    return list(_installed())


@functools.cache
def method_owner(name: str) -> str:
    """The distribution and version that provide a method; empty if it is not installed."""
    owners = (entry.dist.metadata for entry in _installed().get(name, ()) if entry.dist)
    return " and ".join(f"{each['Name']} {each['Version']}" for each in owners)


def list_methods() -> list[Plugin]:
    """Every installed plugin, broken ones included."""
    return [load_plugin(name) for name in _installed()]


def get_method(name: str) -> type[Method]:
    """A method's class, by name. Call it with its options to get a method that `enrich` takes."""
    if name not in _installed():
        from difflib import get_close_matches

        close = get_close_matches(name.lower(), _installed(), n=1)
        hint = f" (did you mean {close[0]}?)" if close else ""
        raise UsageError(f"unknown method {name!r}{hint}; choose from {', '.join(_installed())}")
    plugin = load_plugin(name)
    if plugin.method is None:
        raise PluginError(f"the method {name}, from {plugin.owner}, is broken: {plugin.problem}")
    return plugin.method


def make_method(spec: str, options: Mapping[str, str] | None = None) -> Method:
    """A method from text such as `elim` or `weight:ratio=log`, which overrides `options`."""
    name, *assignments = spec.split(":")
    method_class = get_method(name)
    declared = {option.name: option for option in method_class.options()}
    texts = dict(options or {})
    for assignment in assignments:
        key, _, text = assignment.partition("=")
        texts[key.replace("-", "_")] = text
    for key in texts.keys() - declared.keys():
        raise UsageError(f"{name} has no option {key!r}; it has {', '.join(declared) or 'none'}")
    with blaming(name):
        return method_class(**{key: declared[key].parse(text) for key, text in texts.items()})


@functools.cache
def load_plugin(name: str) -> Plugin:
    entries, owner = _installed()[name], method_owner(name)
    if len(entries) > 1:
        return Plugin(name, owner, None, "several plugins have this name; uninstall all but one")
    try:
        method_class = _call_hook(entries[0], _manager.hook.ontosift_method)
        check_declaration(method_class, name)
    except (Exception, SystemExit) as error:  # a plugin can fail in any way; the others must run
        return Plugin(name, owner, None, _describe(error))
    return Plugin(name, owner, method_class)


def plugin_layouts(layout_class: type[_Layout]) -> list[_Layout]:
    """The layouts of tables that installed plugins declare."""
    layouts = []
    for entry in sorted(entry_points(group=LAYOUT_GROUP)):
        try:
            declared = list(_call_hook(entry, _manager.hook.ontosift_layouts))
            if not all(isinstance(each, layout_class) for each in declared):
                raise TypeError(f"ontosift_layouts must return a list of {layout_class.__name__}")
        except (Exception, SystemExit) as error:
            problem = _describe(error)
            raise PluginError(f"the layout plugin {entry.name} is broken: {problem}") from error
        layouts += declared
    return layouts


@contextmanager
def blaming(label: str) -> Iterator[None]:
    """Turn whatever a method's own code raises into a `PluginError` that names it."""
    try:
        yield
    except (OntosiftError, MemoryError):
        raise
    except Exception as error:
        raise PluginError(f"the method {label} failed: {_describe(error)}") from error


def _describe(error: BaseException) -> str:
    return " ".join(f"{type(error).__name__}: {error}".split())


def _call_hook(entry: EntryPoint, hook: pluggy.HookCaller) -> Any:
    """What this plugin alone answers."""
    module = entry.load()
    if not _manager.is_registered(module):
        _manager.register(module, entry.value)
    for implementation in hook.get_hookimpls():
        if implementation.plugin is module:
            return implementation.function()
    raise PluginError(f"{entry.value} has no function {hook.name} marked with @hookimpl")


def check_declaration(method_class: object, name: str) -> None:
    """Raise `PluginError` unless this is a complete declaration of the method `name`."""
    if not (isinstance(method_class, type) and issubclass(method_class, Method)):
        raise PluginError("the hook ontosift_method must return a subclass of ontosift.Method")
    columns = [column.name for column in method_class.columns]
    rules = {
        "decorate the class with @dataclass(frozen=True)": (
            "__dataclass_fields__" in vars(method_class)
        ),
        f"set name = {name!r}, as in the entry point": getattr(method_class, "name", "") == name,
        "its name and its columns' must be lower-case letters, digits and underscores": all(
            each.isascii() and each.isidentifier() and each.islower() for each in [name, *columns]
        ),
        "its columns need names of their own, which the results table does not have": (
            len(set(columns) - RESERVED_COLUMNS) == len(columns)
        ),
        "set takes to 'list', 'ranking' or 'either'": method_class.takes in get_args(Takes),
        "set kind to an ontosift.Kind": isinstance(getattr(method_class, "kind", None), Kind),
        "set citation to an ontosift.Citation": (
            isinstance(getattr(method_class, "citation", None), Citation)
        ),
    }
    for rule, holds in rules.items():
        if not holds:
            raise PluginError(rule)
    method_class.sentence.format(method="", alpha=0.05, correction="")  # no other placeholder
    method_class()  # its defaults must pass its own bounds
