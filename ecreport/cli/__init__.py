"""The command line. Each command imports its stages when it runs, so that help is instant."""

import atexit
import io
import os
import sys
import warnings
from contextlib import suppress
from pathlib import Path

import click

from ecreport.cli.archives import diff, render, verify
from ecreport.cli.plan import plan
from ecreport.cli.studies import build, init, inspect
from ecreport.model.errors import InputError, OutputError
from ecreport.model.tuning import tune_memory
from ecreport.model.version import VERSION

_INTERRUPTED = 130


class _Program(click.Group):
    """Turns the failures that users can cause into a message and an exit status."""

    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
        except (InputError, OutputError) as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(2 if isinstance(error, InputError) else 1)
        except (KeyboardInterrupt, click.Abort):
            click.echo("Interrupted.", err=True)
            ctx.exit(_INTERRUPTED)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(
    "ecreport",
    cls=_Program,
    commands=[build, inspect, init, render, verify, diff, plan],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(VERSION, prog_name="ecreport")
def program() -> None:
    """Turn the runs of stochastic algorithms into statistics, LaTeX tables and a report.

    Start with: ecreport build runs.csv
    """


def main() -> None:
    """Run the command line, with process-wide settings that the Python API leaves alone."""
    # Our matrices are small, and starting a pool of BLAS threads only delays the imports.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    tune_memory()
    # It warns of the system's fonts, and the PDF uses none of them.
    warnings.filterwarnings("ignore", module="weasyprint")
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        stream = getattr(sys, name)
        if stream is None:  # it was closed before we started
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    statuses: list[object] = []
    # Registered before any library's, it runs after them.
    atexit.register(_leave_at_once, statuses)
    try:
        program(prog_name="ecreport")
    except SystemExit as end:
        statuses.append(end.code)
        raise


def _leave_at_once(statuses: list[object]) -> None:
    """Spare the interpreter taking millions of objects apart, where all ended as foreseen."""
    if statuses and isinstance(statuses[0], int):
        with suppress(OSError, ValueError):
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(statuses[0])
