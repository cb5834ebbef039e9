"""Naming an option or a command in a message as its reader knows it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple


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
