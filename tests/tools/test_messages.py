"""A Galaxy history item shows 255 characters of stderr, which must hold what matters."""

import logging
from pathlib import Path

from ontosift_tools.messages import messages_on_stderr

DATA = Path(__file__).parents[2] / "galaxy" / "test-data"
log = logging.getLogger("ontosift")


def test_galaxy_gets_the_gravest_first(capsys):
    for platform, order in (("shell", "abcd"), ("galaxy", "ddbac")):
        with messages_on_stderr(platform):
            log.info("a"), log.warning("b"), log.info("c"), log.error("d")
        assert "".join(line[-1] for line in capsys.readouterr().err.splitlines()) == order


def test_an_error_starts_with_its_cause_and_its_remedy(capsys):
    message = "inputs/a b.txt, line 3: the ids are unknown: " + "ENSG187608, " * 20 + "; give a map"
    with messages_on_stderr("galaxy"):
        log.error(message)
    lines = capsys.readouterr().err.splitlines()
    assert lines == ["the ids are unknown; give a map", f"ontosift: error: {message}"]


def test_an_error_names_the_forms_field(cli, monkeypatch):
    monkeypatch.setenv("ONTOSIFT_PLATFORM", "galaxy")
    genes = ["--genes", DATA / "other_species.txt", "--background", "all"]
    done = cli("enrich", "--index", DATA / "index.npz", *genes)
    assert 'are in the index; check the species, or give "Gene id map"' in done.err[:110]
    assert "--" not in done.err
