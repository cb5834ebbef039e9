"""The options that say how a request runs."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ontosift.base.option_groups import OptionGroup
from ontosift.base.options import option


class FlaggedMethods(NamedTuple):
    """The value of `method` when flags such as `--elim-cutoff` set the methods' options."""

    names: str | None
    options: Mapping[str, Mapping[str, str]]  # as text, by method


@dataclass(frozen=True)
class RunOptions(OptionGroup):
    brief: bool = option(False, help="Write every scored term, in the columns for evaluate.")
    threads: int = option(1, minimum=1, help="Cores to spread the lists over.")
