"""Each message of the command line itself that names a remedy: the remedy is followed."""

import shutil
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

import pytest

import ontosift
from ontosift.base.option_groups import OptionGroup
from ontosift.enrichment import precompile
from ontosift.testing import toy_index

SIMULATE = "simulate --index index --protocol lu-clean-2 --replicates 2"
ENRICH = "enrich --index index --lists lists.gmt --background all --method classic"
EVALUATE = "evaluate --truth truth.tsv --results own.tsv"
REPORT = "report --index index --results results.tsv"
LISTS, TABLE, METRICS = "lu-clean-2.1\tT\tg0", "lu-clean-2.1\tclassic\tT", "\tlists\t2\t"

# A command, what is wrong with it, the message, its remedy, and a text that `new` then holds.
REMEDIES = [
    (SIMULATE, "--lists new", "both --lists FILE and --truth", "--lists new --truth t", LISTS),
    (SIMULATE, "--truth t --lists index", "choose another path", "--truth t --lists new", LISTS),
    (SIMULATE, "--truth new --lists new", "another output", "--truth t --lists new", LISTS),
    (EVALUATE, "", "or --metrics FILE", "--metrics new", "own\tlu-clean-2" + METRICS),
    (EVALUATE, "--label a --label b -o d", "one --label", "--label a --metrics new", "\na\tlu-"),
    (REPORT, "", "say what to write", "--findings new", "lu-clean-2.1"),
    (ENRICH, "-o .", "name a file", "-o new", TABLE),
    (ENRICH, "-o a -o b", "takes one file", "-o new", TABLE),
    (ENRICH, "--brief --report r", "--brief leaves out", "--report new", "<html"),
    (ENRICH, "--alpha 5", "above 0 up to 1", "--alpha 0.05 -o new", TABLE),
]


@pytest.mark.parametrize(("command", "wrong", "message", "remedy", "text"), REMEDIES)
def test_the_file_is_written_after_the_remedy(cli, command, wrong, message, remedy, text):
    ontosift.save_index(toy_index(), "index")
    assert cli(*f"{SIMULATE} -o .".split()).code == cli(*f"{ENRICH} -o results.tsv".split()).code
    truth = Path("truth.tsv").read_text()
    Path("own.tsv").write_text(truth.replace("\n", "\t1\n").replace("term\t1", "term\tscore"))
    done = cli(*f"{command} {wrong}".split())
    assert done.code == 2 and message in done.err and not Path("new").exists()
    assert cli(*f"{command} {remedy}".split()).code == 0
    assert text in Path("new").read_text()


def test_the_generated_file_is_named(cli):
    Path("macros.xml").write_text("<macros/>")
    assert "name the Galaxy tools' methods.xml" in cli("generate", "galaxy", "macros.xml").err
    shutil.copy(Path(__file__).parents[2] / "galaxy" / "methods.xml", ".")
    assert cli("generate", "galaxy", "methods.xml").code == 0


def test_compiled_code_gets_a_folder(cli, monkeypatch):
    from ontosift.base.kernels import jit

    Path("file").touch()
    unusable = Path("file").absolute()
    monkeypatch.setattr(jit, "platformdirs", SimpleNamespace(user_cache_path=lambda _: unusable))
    monkeypatch.setattr(jit, "tempfile", SimpleNamespace(gettempdir=lambda: unusable))
    monkeypatch.setattr(jit, "_INSTALLED_CACHE", Path("file", "installed"))
    monkeypatch.setattr(precompile, "compile_methods", jit.cache_root.__wrapped__)
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    assert "set NUMBA_CACHE_DIR" in cli("compile").err
    monkeypatch.setenv("NUMBA_CACHE_DIR", "mine")
    assert "is in mine/ontosift" in cli("compile").err


def test_a_field_is_declared_as_an_option():
    def group(default):
        @dataclass(frozen=True)
        class Group(OptionGroup):
            depth: int = default

        return Group()

    with pytest.raises(ontosift.PluginError, match=r"depth with ontosift\.option"):
        group(3)
    assert group(ontosift.option(3, help="How deep.")).depth == 3
