"""Messages on stderr: as they come, or for Galaxy with what matters first."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import click

_INPUTS = "inputs/"  # where the Galaxy tools link their datasets


class _AsTheyCome(logging.Handler):
    def format(self, record: logging.LogRecord) -> str:
        starts = {logging.ERROR: "ontosift: error: ", logging.WARNING: "Warning: "}
        return starts.get(record.levelno, "") + record.getMessage()

    def emit(self, record: logging.LogRecord) -> None:
        click.echo(self.format(record), err=True)


class _GravestFirst(_AsTheyCome):
    """A history item keeps 255 characters of stderr, and shows about 110 without scrolling."""

    def __init__(self) -> None:
        super().__init__()
        self._held: list[logging.LogRecord] = []

    def emit(self, record: logging.LogRecord) -> None:
        self._held.append(record)

    def close(self) -> None:
        held, self._held = sorted(self._held, key=lambda record: -record.levelno), []
        if held and held[0].levelno == logging.ERROR:
            click.echo(_headline(held[0].getMessage()), err=True)
        for record in held:
            super().emit(record)
        super().close()


def _headline(message: str) -> str:
    """Of a message that reads `FILE: CAUSE: DETAILS; REMEDY`, the cause and the remedy."""
    problem, *remedy = message.rsplit("; ", 1)
    parts = [part for part in problem.split(": ") if not part.startswith(_INPUTS)]
    return "; ".join([*parts[:1], *remedy])


@contextmanager
def messages_on_stderr(platform: str) -> Iterator[None]:
    log = logging.getLogger("ontosift")
    handler, level = _GravestFirst() if platform == "galaxy" else _AsTheyCome(), log.level
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        yield
    finally:
        log.removeHandler(handler)
        log.setLevel(level)
        handler.close()
