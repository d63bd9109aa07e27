"""The commands that read result files: build, inspect and init."""

import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ecreport.cli.head_start import take_head_start
from ecreport.cli.options import (
    SectionedCommand,
    config_option,
    inputs_argument,
    options_for,
    output_option,
    request_from,
)
from ecreport.cli.terminal import libraries_silenced, progress_bar, show, show_outcome
from ecreport.model.analysis_options import AnalysisOptions
from ecreport.model.errors import (
    InputError,
    OutputError,
    refusing_broken_text,
)
from ecreport.model.inspection import Inspection, SeveralReadingsError
from ecreport.model.presentation_options import OutputOptions, PresentationOptions
from ecreport.model.reading_options import ReadingOptions

if TYPE_CHECKING:
    from ecreport.api.request import Request
    from ecreport.model.settings import Settings
    from ecreport.model.study import Study

every_option = options_for(ReadingOptions, AnalysisOptions, PresentationOptions, OutputOptions)


@click.command(cls=SectionedCommand, short_help="Analyse result files and write the report.")
@inputs_argument
@output_option
@config_option
@every_option
def build(
    inputs: tuple[Path, ...], output: Path | None, config: str | None, **options: Any
) -> None:
    """Read result files, folders or an archive, analyse them and write the report.

    \b
    ecreport build runs.csv --control DE
    ecreport build results/ --better lower --venue ieee -o paper/report
    """
    from ecreport.api.writing import bundle_writer

    request = request_from(inputs, options, config, output)
    with bundle_writer(request) as writer:
        study, settings, _ = _read_with_questions(request, keep_in=config)
        from ecreport.analysis import analyse
        from ecreport.archive import refuse_oversized_study
        from ecreport.readers import describe

        show(describe(study, settings, full=False))
        refuse_oversized_study(study, settings)
        with progress_bar() as progress, libraries_silenced():
            progress("Analysing", 0)
            bundle = writer.write(analyse(study, settings, progress), progress)
    show_outcome(bundle)


def _read_with_questions(
    request: "Request", keep_in: str | None
) -> "tuple[Study, Settings, Request]":
    """Read the study. On a terminal, ask for the reading and the directions that nothing settles.

    `keep_in` is the settings file for the answer: None for the usual one, and empty for none.
    """
    is_terminal = _is_terminal()
    try:
        study, settings = _read(request)
    except SeveralReadingsError as error:
        if not is_terminal:
            raise
        request = _with_reading_chosen(error, request, keep_in)
        study, settings = _read(request)
    if not is_terminal:
        return study, settings, request
    metrics, better = list(study.metrics), dict(settings.better)
    for index, metric in enumerate(metrics):
        if metric.better is None:
            question = f"Which values of '{metric.name}' are better"
            better[metric.name] = click.prompt(
                question, type=click.Choice(["lower", "higher"]), err=True
            )
            metrics[index] = replace(metric, better=better[metric.name])
    return replace(study, metrics=tuple(metrics)), replace(settings, better=better), request


def _is_terminal() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


def _read(request: "Request") -> "tuple[Study, Settings]":
    with progress_bar() as progress:
        progress("Reading", 0)
        take_head_start(request)
        from ecreport.api.stages import read

        return read(request)


def _with_reading_chosen(
    error: SeveralReadingsError, request: "Request", keep_in: str | None
) -> "Request":
    from ecreport.api.settings_file import SETTINGS_FILE
    from ecreport.api.starter import keep_options

    click.echo(str(error).rpartition("\n")[0], err=True)
    numbers = click.IntRange(0, len(error.readings))
    if not (number := click.prompt("Which is right (0 for none)", type=numbers, err=True)):
        raise InputError(
            "Give the fields their roles with --column; `ecreport inspect` lists them."
        )
    chosen, path = error.readings[number - 1].keywords, Path(keep_in or SETTINGS_FILE)
    if keep_in != "" and click.confirm(f"Keep this choice in {path}", err=True):
        click.echo(keep_options(chosen, request, path), err=True)
    return replace(request, chosen=chosen)


@click.command(cls=SectionedCommand, short_help="Show how result files are read.")
@inputs_argument
@config_option
@click.option("--json", "as_json", is_flag=True, help="Print the fields and the readings as JSON.")
@every_option
def inspect(inputs: tuple[Path, ...], config: str | None, as_json: bool, **options: Any) -> None:
    """Show the input's fields and how it is read, with the options of build, and write nothing."""
    from ecreport.api.stages import inspection_of

    try:
        found = inspection_of(request_from(inputs, options, config))
    except InputError as error:
        found = Inspection((), (), None, error)
    if as_json:
        click.echo(json.dumps(found.as_dict(), indent=1))
    else:
        show([*found.account, *found.field_lines()])
    if found.error is not None:
        raise found.error


@click.command(cls=SectionedCommand, short_help="Write a commented ecreport.toml.")
@inputs_argument
@output_option
@every_option
def init(inputs: tuple[Path, ...], output: Path | None, **options: Any) -> None:
    """Write a commented ecreport.toml for the input, with any options of build filled in."""
    from ecreport.api.settings_file import SETTINGS_FILE
    from ecreport.api.starter import starter_file

    if not inputs:
        raise click.UsageError("Name the result files or their folder.")
    if SETTINGS_FILE.exists() and not options["force"]:
        raise OutputError(f"{SETTINGS_FILE} exists already. Add --force to replace it.")
    request = request_from(inputs, options, config="", output=output)
    study, _, request = _read_with_questions(request, keep_in="")
    with refusing_broken_text():
        content = starter_file(study, request).encode()
    try:
        SETTINGS_FILE.write_bytes(content)
    except OSError as error:
        raise OutputError(f"Cannot write {SETTINGS_FILE}: {error.strerror}.") from None
    show([f"Wrote {SETTINGS_FILE}. Edit it, then run: ecreport build"])
