"""One declaration gives the keyword, the flag, the Galaxy field and the Nextflow parameter."""

import inspect
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import click
import numpy as np
import pytest

from ontosift import UsageError, named
from ontosift.base.errors import named_command, using_names
from ontosift.base.option_groups import OptionGroup, takes
from ontosift.base.options import input_file, option, output_file
from ontosift.scoring.settings import Settings
from ontosift.studies.options import StudyInputs
from ontosift_tools.flags import flags
from ontosift_tools.messages import naming_on


@dataclass(frozen=True)
class Every(OptionGroup):
    depth: int | Literal["auto"] = option("auto", minimum=1, label="How deep", help="A count.")
    sizes: tuple[int, ...] = option((5, 10), name="size", help="Counts.")
    quick: bool = option(False, only_with=("maps", "depth"), help="Not with `depth=auto`.")
    maps: tuple[str, ...] = input_file(many=True, help="Files.")
    output: str = output_file("-", help="A file.")


@click.command()
@flags(Every)
def command(**options):
    return options


def run(*args):
    return command.main(args, standalone_mode=False)


def test_values_are_normalised():
    assert StudyInputs(table="t", padj_column=4).padj_column == "4"
    settings = Settings.pick({"namespace": "BP, MF", "seed": np.int64(3), "top": None, "other": 1})
    assert settings == Settings(namespaces=("BP", "MF"), seed=3)
    assert type(settings.seed) is int
    assert Every(sizes=7, maps=Path("a,b")) == Every(sizes=(7,), maps=(Path("a,b"),))


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"depth": 0}, "depth= must be a whole number from 1 or auto, not 0"),
        ({"depth": True}, "not True"),
        ({"size": "5,x"}, "size= must be a whole number, not 'x'"),
        ({"quick": "no"}, "quick= must be true or false"),
        ({"quick": True, "depth": "auto"}, "it is for maps= or depth="),
        ({"maps": [3]}, "maps= must be a path"),
    ],
)
def test_a_bad_value_is_refused_by_name(keywords, message):
    with pytest.raises(UsageError, match=message):
        Every.pick(keywords)


@pytest.mark.parametrize("alpha", [0, 1.5, float("nan")])
def test_bounds_hold(alpha):
    with pytest.raises(UsageError, match="above 0 up to 1"):
        Settings(alpha=alpha)


def test_a_group_knows_its_files():
    assert Every(maps=["a", "b"]).files() == {"maps": "a", "maps 2": "b"}
    assert list(StudyInputs(genes=["TP53"], background="all", scores="s").files()) == ["scores"]


def test_a_function_shows_its_keywords_and_refuses_others():
    @takes(Every.without("output"))
    def function(first, **options):
        return first, options

    assert str(inspect.signature(function)) == (
        "(first, *, depth='auto', size=(5, 10), quick=False, maps=())"
    )
    assert function(1, depth=2) == (1, {"depth": 2})
    with pytest.raises(TypeError, match="'output'"):
        function(1, output="x")


def test_a_command_gets_what_was_given():
    assert run() == {}
    given = run("--depth=2", "--size=1, 2", "--quick", "--maps=a", "--maps=b", "-o", "x")
    assert given == {"depth": 2, "size": (1, 2), "quick": True, "maps": ("a", "b"), "output": "x"}
    assert "Not with --depth auto." in command.get_help(click.Context(command))


def test_a_second_file_is_not_passed_over():
    with pytest.raises(UsageError, match="output= takes one file, not 2"):
        run("-o", "a", "--output", "b")
    assert run("--depth=2", "--depth=3") == {"depth": 3}


@pytest.mark.parametrize(
    ("platform", "expected"),
    [
        ("shell", "--depth 2, --min-size, `ontosift prepare`"),
        ("nextflow", "--depth 2, --min_size, `ontosift prepare`"),
        (
            "galaxy",
            "“How deep” set to “2”, “Smallest term to test” (under “ontosift enrich”, "
            "“Advanced options”), the tool “ontosift prepare”",
        ),
    ],
)
def test_a_message_uses_its_readers_names(platform, expected):
    def names():
        return f"{named('depth', 2)}, {named('min_size')}, {named_command('prepare')}"

    with click.Context(command), using_names(naming_on(platform)):
        assert names() == expected
    assert names() == "depth=2, min_size=, ontosift.prepare()"
