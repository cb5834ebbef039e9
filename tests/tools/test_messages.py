"""A Galaxy history item shows 255 characters of stderr, which must hold what matters."""

import logging
from pathlib import Path

from ontosift_tools.messages import messages_on_stderr

DATA = Path(__file__).parents[2] / "galaxy" / "test-data"
log = logging.getLogger("ontosift")


def test_galaxy_gets_the_gravest_first(capsys):
    for platform, order in (("shell", "abcd"), ("galaxy", "dbac")):
        with messages_on_stderr(platform):
            log.info("a"), log.warning("b"), log.info("c"), log.error("d")
        assert "".join(line[-1] for line in capsys.readouterr().err.splitlines()) == order


def test_a_long_error_keeps_its_start_and_its_remedy_in_view(capsys):
    message = "the ids are unknown: " + "ENSG00000187608, " * 20 + "and others; give a map"
    with messages_on_stderr("galaxy"):
        log.error(message)
    shown = capsys.readouterr().err
    assert "the ids are unknown" in shown[:255]
    assert "; give a map\n" in shown[:255]
    assert message in shown


def test_an_error_names_the_forms_field(cli, monkeypatch):
    monkeypatch.setenv("ONTOSIFT_PLATFORM", "galaxy")
    genes = ["--genes", DATA / "other_species.txt", "--background", "all"]
    done = cli("enrich", "--index", DATA / "index.npz", *genes)
    assert done.err.startswith("ontosift: error: ")
    assert '"Gene id map"' in done.err[:255]
    assert "--" not in done.err
