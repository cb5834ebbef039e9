"""The errors that users can expect. Each message is one line: where, what, and the mend.

A message names an option or a command as its reader knows it.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import islice
from typing import NamedTuple


class OntosiftError(Exception):
    """Base of every expected error.

    `problem` is the cause and its remedy. `place` is the file, and perhaps the line, that it is
    about: a reader with little room shows the problem alone.
    """

    def __init__(self, problem: str, *, place: object = "") -> None:
        super().__init__(problem)
        self.problem, self.place = problem, str(place)

    def __str__(self) -> str:
        return f"{self.place}: {self.problem}" if self.place else self.problem


class DataError(OntosiftError):
    """An input cannot be read, or does not fit the other inputs."""


class NoGenesError(DataError):
    """A file of genes is readable, but names none."""

    def __init__(self, path: object) -> None:
        super().__init__("the file has no gene ids", place=path)
        self.path = path


class UsageError(OntosiftError):
    """The options ask for something impossible."""


class PluginError(OntosiftError):
    """A method's plugin cannot be loaded, or breaks the contract."""


class Naming(NamedTuple):
    """One kind of reader's words: Python's, the command line's or a platform's."""

    option: Callable[[str, object], str]  # from the keyword, and a value or None
    command: Callable[[str], str]


_IN_PYTHON = Naming(
    lambda option, value: f"{option}=" if value is None else f"{option}={value!r}",
    "ontosift.{}()".format,
)
_naming: ContextVar[Naming] = ContextVar("naming", default=_IN_PYTHON)


def named(option: str, value: object = None) -> str:
    """The option with this Python keyword, and its value if one is meant, for a message."""
    return _naming.get().option(option, value)


def named_command(command: str) -> str:
    """A stage such as `prepare`, for a message."""
    return _naming.get().command(command)


@contextmanager
def using_names(naming: Naming) -> Iterator[None]:
    """Inside this, messages use these names."""
    token = _naming.set(naming)
    try:
        yield
    finally:
        _naming.reset(token)


def listed(words: Iterable[str], most: int = 12) -> str:
    """Users' words for a message: quoted, and cut short."""
    shown = [repr(word[:40]) for word in islice(words, most + 1)]
    return ", ".join(shown[:most] + ["..."] * (len(shown) > most))
