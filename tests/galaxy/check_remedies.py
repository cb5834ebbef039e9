"""Every option that a message can name is on the tool's form, as Galaxy reads it, where it says."""

import ast
import re
from fnmatch import fnmatch
from functools import cache
from pathlib import Path

import click
import pytest

from ontosift.base.errors import named, named_command, using_names
from ontosift_tools.cli import ontosift
from ontosift_tools.flags import Flag
from ontosift_tools.galaxy_forms import IN_GALAXY
from ontosift_tools.messages import shortened
from platforms.galaxy_client import ADMIN, History

ROOT = Path(__file__).parents[2]
CORE = ROOT / "core" / "src" / "ontosift"
KEPT = 255  # characters of stderr, in a history item
ROOM_FOR_A_VALUE = 15
A_LONG_FIELD = "“Column of the annotation's genes” (under “Advanced options”)"

SETS = "files/* index/species index/preparation index/readers/* index/storage index/options"
# The modules whose messages each tool can show.
MODULES = {
    "enrich": f"{SETS} index/orthologs index/gene_columns studies/* samples/* scoring/*"
    " enrichment/* reporting/* explaining/*",
    "prepare": f"{SETS} index/contents",
    "fetch": "index/fetching index/organisms index/pathway* index/preparation",
    "score": f"{SETS} samples/* results/reading",
    "export": "exporting/* index/storage results/reading",
    "simulate": "simulation/* index/storage",
    "evaluate": "evaluation/* index/storage",
}
# Within those, the options that are named only where no form leads, and why.
OUT_OF_REACH = {
    "enrich": {
        "index/preparation:*": ("evidence", "exclude_evidence", "relations"),  # it has an index
        "reporting/formats/page:*": ("figures",),  # its page is never the plain one
        "reporting/options:*": ("figures",),  # the tool chooses the outputs' paths
        "samples/options:*": ("terms", "results"),  # these two are of score
        "samples/stage:*": ("terms", "results"),
        "enrichment/api:*": ("output",),  # no tool runs batch
    },
    "evaluate": {
        "evaluation/inputs:read_truth": ("first_replicate",),  # it takes one truth table
        "evaluation/options:*": ("cutoffs", "sizes"),  # no tool runs robustness
        "evaluation/cutoffs:*": ("cutoffs", "sizes"),
    },
}


def matches(place, patterns):
    return any(fnmatch(place.split(":")[0], each) for each in patterns.split())


def is_out_of_reach(tool, place, call):
    options = {each.value for each in ast.walk(call.args[0]) if isinstance(each, ast.Constant)}
    return any(
        options and fnmatch(place, pattern) and options <= set(names)
        for pattern, names in OUT_OF_REACH.get(tool, {}).items()
    )


def is_naming(node):
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("named", "named_command")


@cache
def functions_of_the_core():
    """`module:function`, and its syntax."""
    return [
        (f"{file.relative_to(CORE).with_suffix('')}:{node.name}", node)
        for file in sorted(CORE.rglob("*.py"))
        for node in ast.walk(ast.parse(file.read_text()))
        if isinstance(node, ast.FunctionDef)
    ]


def reachable(tool):
    for place, function in functions_of_the_core():
        if matches(place, MODULES[tool]):
            yield place, function


def spellings(call):
    """What a call can give, if its option stands in the source."""
    names = [each.value for each in ast.walk(call.args[0]) if isinstance(each, ast.Constant)]
    values = [getattr(each, "value", "x") for each in call.args[1:]]
    values = [each if isinstance(each, str | int) else "x" for each in values]
    spell = named if call.func.id == "named" else named_command
    return [spell(name, *values) for name in names if isinstance(name, str)]


@cache
def form_of(tool):
    return History(ADMIN).get(f"tools/ontosift_{tool}", io_details=True).json()["inputs"]


def fields(inputs, above=()):
    """Each field, with the titles of the sections that hide it."""
    for each in inputs:
        if each["type"] == "conditional":
            inner = [field for case in each["cases"] for field in case["inputs"]]
            yield from fields([each["test_param"], *inner], above)
        elif "inputs" in each:
            yield from fields(each["inputs"], (*above, each["title"]))
        else:
            yield each, above


def is_on_form(words, tool):
    if other := re.fullmatch("the tool “ontosift (.+)”", words):
        return other[1] in MODULES
    label, value, under = re.fullmatch(r"“(.+?)”(?: set to “(.+?)”)?( \(.+\))?", words).groups()
    places = re.findall("“(.+?)”", under or "")
    if places and places[0].startswith("ontosift "):
        tool = places.pop(0).removeprefix("ontosift ")
    for field, above in fields(form_of(tool)):
        choices = [choice[0] for choice in field.get("options") or [] if field["type"] == "select"]
        if (field["label"], list(above)) == (label, places):
            if value in (None, "x", *choices) or not choices:
                return True
        elif label in choices and [*above, field["label"]] == places:
            return True
    return False


@pytest.fixture(params=MODULES)
def tool(request):
    command = ontosift.get_command(None, request.param)
    with click.Context(command), using_names(IN_GALAXY):
        yield request.param


def test_each_remedy_names_what_the_form_has(tool):
    told = {
        (place, words)
        for place, function in reachable(tool)
        for call in filter(is_naming, ast.walk(function))
        if not is_out_of_reach(tool, place, call)
        for words in spellings(call)
    }
    assert told
    wrong = "\n".join(sorted(str(each) for each in told if not is_on_form(each[1], tool)))
    assert not wrong, wrong


def test_each_option_of_a_form_is_named_as_the_form_has_it(tool):
    """This covers the messages that name whichever option is at fault."""
    offered = {field.get("argument") for field, _ in fields(form_of(tool))}
    flags = click.get_current_context().command.params
    names = [f.declared.name for f in flags if isinstance(f, Flag) and offered & set(f.opts)]
    assert names
    wrong = [named(name) for name in names if not is_on_form(named(name), tool)]
    assert not wrong, wrong


def test_a_history_item_has_room_for_each_remedy(tool):
    long = set()
    for place, function in reachable(tool):
        for error in (node for node in ast.walk(function) if isinstance(node, ast.Raise)):
            for message in (node for node in ast.walk(error) if isinstance(node, ast.JoinedStr)):
                text = ""
                for part in message.values:
                    if isinstance(part, ast.Constant):
                        text += part.value
                    elif not is_naming(part.value):
                        is_list = re.search(r"listed\(|join\(", ast.unparse(part))
                        text += "x" * (100 if is_list else ROOM_FOR_A_VALUE)
                    else:
                        text = shortened(text + max(spellings(part.value) or [A_LONG_FIELD]))
                        if len(text) > KEPT:
                            long.add(f"{place}: {text}")
    wrong = "\n".join(sorted(long))
    assert not wrong, wrong


def test_the_check_refuses_a_field_that_is_absent_or_elsewhere():
    assert is_on_form("“Gene id map” (under “Advanced options”)", "enrich")
    for words in ("“Gene id map”", "“brief”", "the tool “ontosift explain”"):
        assert not is_on_form(words, "enrich")
    assert not is_on_form("“Gene lists” (under “Your genes are in”)", "enrich")
    assert not is_on_form("“Covariates” set to “none”", "enrich")


def test_every_module_with_a_remedy_is_accounted_for():
    only_elsewhere = "base/* results/merging"  # base names whichever option is at fault
    known = " ".join([only_elsewhere, *MODULES.values()])
    naming = [p for p, node in functions_of_the_core() if any(map(is_naming, ast.walk(node)))]
    assert not [place for place in naming if not matches(place, known)]
