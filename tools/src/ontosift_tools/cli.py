"""The `ontosift` command, and the one place where errors become messages and exit codes."""

import atexit
import gc
import logging
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any

import click

from ontosift import OntosiftError, UsageError, __version__
from ontosift.files.outputs import discard_drafts
from ontosift_tools.messages import messages_on_stderr

# Schedulers warn of a job's end with the last three.
_ENDING_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGUSR1", "SIGUSR2", "SIGXCPU")
# Each module is loaded only when one of its commands is asked for.
_COMMANDS = {
    "enriching": ("enrich", "example"),
    "analysis": ("batch", "explain", "score"),
    "indexes": ("fetch", "prepare"),
    "reports": ("export", "merge", "pdf", "report"),
    "benchmarking": ("evaluate", "robustness", "simulate"),
    "plugins": ("compile", "generate", "methods"),
}


class _Stages(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(name for names in _COMMANDS.values() for name in names)

    def get_command(self, ctx: click.Context, cmd_name: str) -> Any:
        for module, names in _COMMANDS.items():
            if cmd_name in names:
                return getattr(import_module(f"ontosift_tools.commands.{module}"), cmd_name)
        return None


@click.group(
    "ontosift",
    cls=_Stages,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, message="%(version)s")
def ontosift() -> None:
    """Find the few Gene Ontology terms that explain a list of genes."""


def main(args: Sequence[str]) -> int:
    """Run a command line and return its exit code: 1 for bad data, 2 for bad usage."""
    with messages_on_stderr(os.environ.get("ONTOSIFT_PLATFORM", "shell"), args):
        try:
            return ontosift.main(list(args), "ontosift", standalone_mode=False) or 0
        except click.exceptions.NoArgsIsHelpError as error:
            click.echo(error.format_message(), err=True)
            return 2
        except click.ClickException as error:
            return _fail(error.format_message(), error.exit_code)
        except OntosiftError as error:
            return _fail(error, 2 if isinstance(error, UsageError) else 1)
        except MemoryError as error:
            return _fail(str(error) or "out of memory", 137)
        except click.Abort:
            return _fail("interrupted", 130)
        except SystemExit as ending:
            if ending.code == 0:  # click's, after a shell's completions
                return 0
            raise


def run() -> None:
    """The entry point of the process."""
    for number in signal.Signals:
        # One that is ignored stays so: that is how nohup works.
        if number.name in _ENDING_SIGNALS and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _end_at_once)
    # We use no BLAS, whose threads would only delay the start and exceed a job's share of CPUs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Without a home, matplotlib uses a temporary cache and says so at length.
    logging.getLogger("matplotlib").addHandler(logging.NullHandler())
    # Imports make many objects that never die; scanning them costs a fifth of a short run.
    gc.set_threshold(500_000)
    code = 1
    # Last of all, since Python would free each object, and try a failed write again and complain.
    atexit.register(lambda: os._exit(code))
    code = main(sys.argv[1:])
    with suppress(OSError):
        print(end="", flush=True)
    sys.exit(code)


def _end_at_once(number: int, frame: object) -> None:
    """An exception could be swallowed, or its clean-up cut short by the next signal."""
    discard_drafts()
    if number == signal.SIGINT:
        with suppress(OSError):
            os.write(2, b"\nontosift: error: interrupted\n")
    os._exit(128 + number)


def _fail(message: str | OntosiftError, code: int) -> int:
    logging.getLogger("ontosift").error(message)
    return code
