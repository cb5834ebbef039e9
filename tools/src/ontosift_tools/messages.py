"""Messages on stderr, in each platform's words: as they come, or for Galaxy the gravest first."""

import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import click

from ontosift import OntosiftError
from ontosift.base.errors import Naming, using_names
from ontosift_tools.flags import IN_NEXTFLOW, IN_SHELL

_STARTS = {logging.ERROR: "ontosift: error: ", logging.WARNING: "Warning: "}
_REPEATED_PLACE = re.compile(r"( \(under [^)]*\))(?=(?:,| or| and) “[^”]*”\1)")


@contextmanager
def messages_on_stderr(platform: str, arguments: Sequence[str] = ()) -> Iterator[None]:
    """A Galaxy history item keeps 255 characters of stderr, and shows 110 without scrolling."""
    held: list[logging.LogRecord] = []

    class Handler(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            take = held.append if platform == "galaxy" else _show
            take(record)

    log, handler = logging.getLogger("ontosift"), Handler()
    level = log.level
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        with using_names(naming_on(platform)):
            yield
    finally:
        log.removeHandler(handler)
        log.setLevel(level)
        held.sort(key=lambda record: -record.levelno)
        # A dataset's name, which an error starts with, could fill those characters.
        if held and isinstance(error := held[0].msg, OntosiftError):
            click.echo(shortened(error.problem, arguments), err=True)
        for record in held:
            _show(record)


def naming_on(platform: str) -> Naming:
    if platform == "galaxy":
        from ontosift_tools.galaxy_forms import IN_GALAXY

        return IN_GALAXY
    return IN_NEXTFLOW if platform == "nextflow" else IN_SHELL


def _show(record: logging.LogRecord) -> None:
    line = " ".join(record.getMessage().splitlines())
    click.echo(_STARTS.get(record.levelno, "") + line, err=True)


def shortened(problem: str, arguments: Sequence[str] = ()) -> str:
    """Fields in a row name their place once, and a dataset's long name is cut."""
    for name in (each for each in arguments if len(each) > 30):
        problem = problem.replace(name, f"{name[:27]}...")
    return _REPEATED_PLACE.sub("", problem)
