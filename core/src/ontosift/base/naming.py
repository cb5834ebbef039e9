"""Naming an option in a message as its reader knows it: a keyword, a flag or a form's field."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Speller = Callable[[str, object], str]


def _as_keyword(option: str, value: object) -> str:
    return f"{option}=" if value is None else f"{option}={value!r}"


_speller: ContextVar[Speller] = ContextVar("speller", default=_as_keyword)


def named(option: str, value: object = None) -> str:
    """The option with this Python keyword, and its value if one is meant, for a message."""
    return _speller.get()(option, value)


@contextmanager
def naming_options(speller: Speller) -> Iterator[None]:
    """Inside this, messages name options as `speller` does from a keyword and a value or None."""
    token = _speller.set(speller)
    try:
        yield
    finally:
        _speller.reset(token)
