"""Messages on stderr: as they come, or for Galaxy with what matters first."""

import logging
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager

import click

# Of stderr, a Galaxy history item keeps 255 characters.
_ROOM_IN_HISTORY = 240
_SHORTEST_CAUSE = 80


class _AsTheyCome(logging.Handler):
    def format(self, record: logging.LogRecord) -> str:
        starts = {logging.ERROR: "ontosift: error: ", logging.WARNING: "Warning: "}
        return starts.get(record.levelno, "") + record.getMessage()

    def emit(self, record: logging.LogRecord) -> None:
        click.echo(self.format(record), err=True)


class _GravestFirst(_AsTheyCome):
    def __init__(self) -> None:
        super().__init__()
        self._held: list[logging.LogRecord] = []

    def emit(self, record: logging.LogRecord) -> None:
        self._held.append(record)

    def close(self) -> None:
        held, self._held = sorted(self._held, key=lambda record: -record.levelno), []
        for place, record in enumerate(held):
            text, is_grave = self.format(record), record.levelno >= logging.WARNING
            click.echo(_with_remedy_in_view(text) if is_grave and not place else text, err=True)
        super().close()


def _with_remedy_in_view(message: str) -> str:
    """A message ends in its remedy, after a semicolon. Make room for that in the cause."""
    cause, _, remedy = message.rpartition("; ")
    if len(message) <= _ROOM_IN_HISTORY or not cause:
        return message
    room = max(_ROOM_IN_HISTORY - len(remedy), _SHORTEST_CAUSE)
    return f"{textwrap.shorten(cause, room, placeholder=' ...')}; {remedy}\nIn full: {message}"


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
