"""What the commands print, and the progress bar."""

import io
import os
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from typing import TYPE_CHECKING

import click

from ecreport.model.errors import OutputError

if TYPE_CHECKING:
    from ecreport.api.writing import Bundle

_WIDEST = 100


def show(lines: Iterable[str], bullet: str = "", colour: str | None = None) -> None:
    """Print lines, wrapped on a terminal and whole in a pipe."""
    width = min(shutil.get_terminal_size().columns, _WIDEST) if sys.stdout.isatty() else None
    for line in lines:
        if width is not None:
            indent = " " * (len(bullet) + len(line) - len(line.lstrip()))
            line = textwrap.fill(
                line, width - len(bullet), subsequent_indent=indent, break_on_hyphens=False
            )
        _print(click.style(bullet, fg=colour) + line if bullet else line)


def _print(line: str) -> None:
    try:
        click.echo(line)
    except OSError as error:
        # What is left in the buffer would fail again as the interpreter exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # A reader that has had enough, such as head, is no reason to drop the build.
        if not isinstance(error, BrokenPipeError):
            raise OutputError(f"Cannot write to standard output: {error.strerror}.") from None


def note(text: str) -> None:
    click.echo(f"Note: {text}", err=True)


def show_outcome(bundle: "Bundle") -> None:
    found = bundle.digest
    show(["", *found.findings])
    if found.flagged:
        show([""])
        show(found.flagged, "! ", "yellow")
    entries = dict.fromkeys(name.partition("/")[0] + "/" * ("/" in name) for name in bundle.files)
    show(["", f"Wrote {bundle.folder}: {', '.join(entries)}"])
    for notice in bundle.notices:
        note(notice)
    if bundle.failure is not None:
        raise bundle.failure


@contextmanager
def libraries_silenced() -> Iterator[None]:
    """Drop what libraries print, such as WeasyPrint's own advice where Pango is missing."""
    with redirect_stdout(io.StringIO()):
        yield


@contextmanager
def progress_bar() -> Iterator[Callable[[str, float], None]]:
    """A bar on a terminal, which leaves nothing behind; silence elsewhere."""
    if not sys.stderr.isatty():
        yield lambda task, done: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = (TextColumn("{task.description:<20}"), BarColumn(), TimeElapsedColumn())
    with Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        row = bar.add_task("", total=1)
        # Never quite full, since rich stops the clock of a finished task.
        yield lambda task, done: bar.update(row, description=task, completed=min(done, 0.99))
