import os
import shutil
import subprocess
import sys
import textwrap
from dataclasses import dataclass

import pytest

import ontosift
from ontosift import Column
from ontosift.enrichment.request import choose_methods
from ontosift.results.columns import ResultRow
from ontosift.scoring.plugins import RESERVED_COLUMNS, check_declaration, method_names
from ontosift.testing import MethodContract, toy_index

PLUGIN = """
    from dataclasses import dataclass
    from ontosift import Citation, Kind, Method, Scores, hookimpl, option

    @dataclass(frozen=True)
    class Half(Method):
        "Scales the classic log p-value."
        name = "half"
        kind = Kind.P_VALUE
        citation = Citation("unpublished")
        share: float = option(0.5, help="The scale.", minimum=0, maximum=1)

        def prepare(self, universe):
            return self

        def score(self, study, rng):
            return Scores(log_p=study.log_p * self.share)

    @hookimpl
    def ontosift_method():
        return Half
"""


class TestBuiltIns(MethodContract):
    @pytest.fixture(autouse=True, params=method_names())
    def each_method(self, request):
        self.method = request.param


@pytest.fixture
def with_plugins(tmp_path):
    """Install distributions, given as {name: (method, source)}, and run the command line."""

    def run(distributions, *args):
        for name, (method, source) in distributions.items():
            (tmp_path / f"{name}.py").write_text(textwrap.dedent(source))
            info = tmp_path / f"{name}-1.0.dist-info"
            info.mkdir(exist_ok=True)
            (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
            (info / "entry_points.txt").write_text(f"[ontosift.methods.v1]\n{method} = {name}\n")
        return subprocess.run(
            [sys.executable, "-m", "ontosift_tools", *map(str, args)],
            env=os.environ | {"PYTHONPATH": str(tmp_path)},
            capture_output=True,
            text=True,
        )

    return run


@pytest.fixture
def enrich_args(example):
    files = [f"--index={example.human_index}", f"--genes={example.study}"]
    return ["enrich", *files, "--background=all", "--namespace=CC"]


def test_an_outside_plugin_runs_with_its_flag_and_no_other_is_imported(with_plugins, enrich_args):
    installed = {"good": ("half", PLUGIN), "loud": ("loud", "import os; os._exit(9)")}
    done = with_plugins(installed, *enrich_args, "--method", "classic,half", "--half-share", "0.25")
    assert done.returncode == 0, done.stderr
    best = {
        row[1]: float(row[6])
        for row in map(lambda line: line.split("\t"), done.stdout.splitlines())
        if row[5] == "1"
    }
    assert best["half"] == pytest.approx(best["classic"] / 4)


def test_a_broken_plugin_is_listed_and_the_others_run(with_plugins, enrich_args):
    installed = {"bad": ("crash", "import no_such_module")}
    listing = with_plugins(installed, "methods")
    assert "crash: broken, from bad 1.0: ModuleNotFoundError" in listing.stdout
    assert "elim: Tests" in listing.stdout
    done = with_plugins(installed, *enrich_args, "--method", "crash")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)


def test_two_plugins_with_one_name_are_an_error(with_plugins, enrich_args):
    done = with_plugins({"rival": ("elim", PLUGIN)}, *enrich_args, "--method", "elim")
    assert done.returncode == 1
    assert "rival 1.0" in done.stderr
    assert f"ontosift {ontosift.__version__}" in done.stderr
    assert "uninstall all but one" in done.stderr
    shutil.rmtree("rival-1.0.dist-info")
    assert "\telim\tCC\t" in with_plugins({}, *enrich_args, "--method", "elim").stdout


@pytest.mark.parametrize("args", [["--help"], ["methods"], ["enrich", "--help"]])
def test_help_loads_no_numerical_library(args):
    program = (
        f"import sys; from ontosift_tools.cli import main; assert main({args}) == 0; "
        "assert not {'numpy', 'numba', 'scipy', 'pandas', 'fastobo'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", program], check=True, capture_output=True)


@pytest.mark.parametrize(
    "spec",
    [
        "elim:cutoff=2",
        "elim:cutoff=nan",
        "elim:cut=0.1",
        "weight:ratio=x",
        "gengo:p=0.1:q=0.2",
        "combined:methods=gengo",
    ],
)
def test_bad_options_are_refused(spec):
    with pytest.raises(ontosift.UsageError, match=spec.partition(":")[0]):
        ontosift.make_method(spec)


@dataclass(frozen=True)
class Dice(ontosift.Method):
    """Random p-values, in batches."""

    name = "dice"
    kind = ontosift.Kind.P_VALUE
    citation = ontosift.Citation("none")

    def prepare(self, universe):
        return self

    def score_batch(self, studies, rngs):
        sizes = [study.universe.term_count for study in studies]
        return [ontosift.Scores(log_p=-r.random(n)) for n, r in zip(sizes, rngs, strict=True)]


def test_the_contract_notices_a_draw_by_a_method_that_inherits_no_generator():
    class Jittered(ontosift.get_method("classic")):
        def prepare(self, universe):
            return self

        def score(self, study, rng):
            return ontosift.Scores(log_p=study.log_p * rng.uniform(0.9, 1))

    contract = MethodContract()
    contract.method = Jittered()
    with pytest.raises(AssertionError, match="set needs_rng = True"):
        contract.test_scores_are_valid_from_one_gene_to_all()
    Jittered.needs_rng = True
    contract.test_scores_are_valid_from_one_gene_to_all()


def test_the_generator_follows_the_seed_and_the_genes_but_not_the_name():
    index = toy_index()
    lists = {"a": index.genes[:9], "b": index.genes[:9][::-1], "c": index.genes[:10]}

    def scores(seed):
        table = ontosift.enrich(index, lists=lists, background="all", method=Dice(), seed=seed)
        return {name: list(rows.score) for name, rows in table.groupby("study")}

    assert scores(1)["a"] == scores(1)["b"] != scores(1)["c"]
    assert scores(1)["a"] != scores(2)["a"]


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("elim:cutoff=0.1, classic", ["elim:cutoff=0.1", "classic"]),
        ("lea,combined:methods=classic,elim", ["lea", "combined:methods=classic,elim"]),
    ],
)
def test_commas_part_methods_up_to_an_option_that_is_a_list(text, labels):
    methods = choose_methods(text)
    assert methods == {label: ontosift.make_method(label) for label in labels}


@pytest.mark.parametrize(
    ("member", "wrong", "message", "right"),
    [
        ("takes", "table", "set takes to 'list', 'ranking' or 'either'", "either"),
        ("name", "die", "set name = 'dice'", "dice"),
        ("kind", "p-value", "set kind to an ontosift.Kind", ontosift.Kind.P_VALUE),
        ("citation", "none", "set citation to an ontosift.Citation", ontosift.Citation("none")),
        ("columns", [Column("p_value", "")], "names of their own", [Column("own", "")]),
        ("columns", [Column("two\twords", "")], "lower-case", [Column("two_words", "")]),
    ],
)
def test_a_wrong_declaration_is_refused_until_it_is_mended(member, wrong, message, right):
    with pytest.raises(ontosift.PluginError, match=message):
        check_declaration(dataclass(frozen=True)(type("Wrong", (Dice,), {member: wrong})), "dice")
    mended = type("Mended", (Dice,), {member: right})
    with pytest.raises(ontosift.PluginError, match="decorate the class"):
        check_declaration(mended, "dice")
    check_declaration(dataclass(frozen=True)(mended), "dice")


def test_no_column_of_the_table_is_free_for_a_method():
    assert set(ResultRow._fields) == RESERVED_COLUMNS


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("@hookimpl", "", "no function ontosift_method marked with @hookimpl"),
        ("return Half", "return Half()", "must return a subclass of ontosift.Method"),
    ],
)
def test_a_wrong_hook_is_broken_until_it_is_mended(with_plugins, right, wrong, message):
    assert message in with_plugins({"a": ("half", PLUGIN.replace(right, wrong))}, "methods").stdout
    assert "half: Scales the classic" in with_plugins({"a": ("half", PLUGIN)}, "methods").stdout


def test_importing_changes_nothing_in_numba_or_scipy():
    program = """
        import numba, numpy as np
        from numba.core import event
        settings, listeners = dict(vars(numba.config)), list(event._registered["numba:compile"])
        import ontosift.testing
        from ontosift import fisher_log_p
        assert settings == vars(numba.config)
        assert listeners == event._registered["numba:compile"]
        from numba.np import arraymath
        assert arraymath._HAVE_BLAS
    """
    subprocess.run([sys.executable, "-c", textwrap.dedent(program)], check=True)


@pytest.mark.parametrize(
    ("answer", "told"), [("['mine']", "['mine']"), ("[7]", "the layout plugin tool is broken")]
)
def test_a_plugins_layouts_are_found_and_checked(tmp_path, answer, told):
    hook = f"import ontosift\n@ontosift.hookimpl\ndef ontosift_layouts():\n    return {answer}\n"
    (tmp_path / "tool.py").write_text(hook)
    (info := tmp_path / "tool-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: tool\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[ontosift.layouts.v1]\ntool = tool\n")
    program = "from ontosift.scoring.plugins import plugin_layouts; print(plugin_layouts(str))"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert told in done.stdout + done.stderr


def test_a_default_run_imports_nothing_that_it_does_not_use(enrich_args):
    unused = {"numba", "scipy", "pandas", "matplotlib", "numpy.random", "ontosift.samples.asking"}
    program = (
        f"import sys; from ontosift_tools.cli import main; assert main({enrich_args}) == 0; "
        f"assert not {unused} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", program], check=True, capture_output=True)
