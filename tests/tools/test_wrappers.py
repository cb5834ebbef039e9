"""The Galaxy tools and the packaging agree with the code. Their real tests need a platform."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from xml.etree import ElementTree

import pytest

import ontosift
from ontosift import option
from ontosift.simulation.options import PROTOCOLS, SCENARIOS
from ontosift_tools.generators.galaxy import update

ROOT = Path(__file__).parents[2]
GALAXY = ROOT / "galaxy"


def test_the_galaxy_form_lists_the_installed_methods(cli):
    assert cli("generate", "galaxy", GALAXY / "methods.xml", "--check").code == 0, (
        "run: make generate"
    )


@pytest.mark.parametrize("file", sorted(GALAXY.glob("workflows/*.gxwf.yml")), ids=lambda f: f.name)
def test_a_workflow_has_a_value_for_each_generated_field(cli, file):
    assert cli("generate", "workflow", file, "--check").code == 0, "run: make generate"
    Path("stale").write_text(file.read_text().replace('"min_size": "5", ', ""))
    assert cli("generate", "workflow", "stale", "--check").code == 1


def test_the_form_keeps_the_paths_that_saved_workflows_use():
    macros = ElementTree.parse(GALAXY / "methods.xml")
    kept = {
        "cutoff": "padj-cutoff lfc-cutoff pool-directions",
        "table": "gene-column padj-column lfc-column cluster-column sheet",
        "genes": "gene-column sheet",
        "scores": "gene-column score-column sheet",
        "enrich": "id-map name alpha correction min-size max-size subset keep-unannotated seed",
        "prepare": "annotation-gene-column annotation-term-column",
    }
    for group, names in kept.items():
        fields = {each.get("argument") for each in macros.find(f"*[@name='{group}_fields']")}
        assert {f"--{name}" for name in names.split()} <= fields


def test_a_stale_form_fails_the_check_and_is_rewritten(cli):
    current = (GALAXY / "methods.xml").read_text()
    Path("methods.xml").write_text(current.replace("--elim-cutoff", "--elim-limit"))
    assert "out of date" in cli("generate", "galaxy", "methods.xml", "--check").err
    assert cli("generate", "galaxy", "methods.xml").code == 0
    assert Path("methods.xml").read_text() == current


def test_a_file_that_was_not_generated_is_left_alone(cli):
    Path("macros.xml").write_text("<macros/>")
    assert cli("generate", "galaxy", "macros.xml").code == 1
    assert Path("macros.xml").read_text() == "<macros/>"


def test_the_galaxy_test_index_is_current(cli):
    data = GALAXY / "test-data"
    cli("prepare", "--ontology", data / "toy.obo", "--annotations", data / "toy.gaf", "-o", "new")
    new, kept = ontosift.load_index("new"), ontosift.load_index(data / "index.npz")
    assert (new.genes, new.provenance) == (kept.genes, kept.provenance), (
        "run: make galaxy-test-data"
    )


@dataclass(frozen=True)
class EveryKind(ontosift.Method):
    """Has <every> kind of option & more."""

    name = "every_kind"
    kind = ontosift.Kind.P_VALUE
    citation = ontosift.Citation("unpublished")

    fast: bool = option(True, help="A <flag>.")
    maybe: bool | None = option(None, help="A flag or nothing.")
    steps: int = option(3, help="A count.", minimum=1, maximum=1e6)
    rate: float = option(1, help="A number.")
    limit: int | Literal["auto"] | None = option(None, help="A count or a word.")
    side: Literal["left", "right"] = option("right", help="A word.")
    note: str = option("it's $5", help="Text.")


def test_every_kind_of_option_gets_a_fitting_field():
    macros = ElementTree.fromstring(update("", [ontosift.get_method("elim"), EveryKind]))
    fields = {p.get("name"): p for p in macros.findall(".//when[@value='every_kind']/section/*")}
    kinds = ["boolean", "select", "integer", "float", "text", "select", "text"]
    assert [field.get("type") for field in fields.values()] == kinds
    assert fields["fast"].get("checked") == "true"
    assert fields["steps"].get("argument") == "--every-kind-steps"
    assert fields["steps"].get("max") == "1000000"
    assert fields["side"].find("option[@selected]").text == "right"
    assert fields["note"].get("value") == "it's $5"
    rule = fields["limit"].find("validator").text
    assert [text for text in ("", "7", "auto", "0.5", "7;x") if re.match(rule, text)] == [
        "",
        "7",
        "auto",
    ]
    assert [each.get("value") for each in macros.find("*[@name='ks_method']/*/param")] == ["elim"]


def test_the_simulate_form_offers_every_scenario():
    form = ElementTree.parse(GALAXY / "ontosift_simulate.xml")
    offered = {each.get("value") for each in form.find(".//param[@argument='--protocol']")}
    assert offered <= {*SCENARIOS, *PROTOCOLS}
    assert all({each.name, each.protocol} & offered for each in SCENARIOS.values())


@pytest.mark.parametrize(
    ("files", "pattern"),
    [
        ("galaxy/macros.xml", '@TOOL_VERSION@">(.*?)<'),
        ("galaxy/workflows/*.gxwf.yml", r"tool_version: (.*)\+"),
        ("containers/conda/recipe.yaml", "version: (.*)"),
        ("plugins/example/Dockerfile", "localhost/ontosift:(.*)"),
    ],
)
def test_wrappers_name_this_version(files, pattern):
    named = {found for file in ROOT.glob(files) for found in re.findall(pattern, file.read_text())}
    assert named == {ontosift.__version__}


def test_the_image_and_the_conda_recipe_have_every_dependency():
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    pinned = re.findall("(.+)==", (ROOT / "containers" / "requirements.txt").read_text())
    recipe = (ROOT / "containers" / "conda" / "recipe.yaml").read_text()
    in_conda = {"isal": "python-isal", "matplotlib": "matplotlib-base"}
    everywhere = [each for each in needed if ";" not in each]
    for name, bound in (re.fullmatch(r"([\w.-]+)(.*)", each).groups() for each in everywhere):
        assert name in pinned, "run: make pins"
        assert f"- {in_conda.get(name, name)} {bound}".strip() in recipe
