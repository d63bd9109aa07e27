"""The commands that work on archives: render, verify and diff."""

from pathlib import Path
from typing import Any

import click

from ecreport.cli.options import (
    PATH,
    SectionedCommand,
    config_option,
    options_for,
    output_option,
    request_from,
)
from ecreport.cli.studies import build
from ecreport.cli.terminal import libraries_silenced, note, progress_bar, show, show_outcome
from ecreport.model.errors import InputError
from ecreport.model.presentation_options import OutputOptions, PresentationOptions


class _RenderCommand(SectionedCommand):
    """Names the command that takes an option of the analysis, where click would guess at a typo."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.NoSuchOption as error:
            if not any(error.option_name in option.opts for option in build.params):
                raise
            raise InputError(
                f"{error.option_name} changes the results, and render keeps the stored ones. Give "
                f"the archive to build instead: ecreport build ARCHIVE {error.option_name} …"
            ) from None


@click.command(cls=_RenderCommand, short_help="Write the report from an archive's stored results.")
@click.argument("archive", type=PATH)
@output_option
@config_option
@click.option(
    "--no-verify", is_flag=True, help="Use a format 1 archive's results without checking them."
)
@options_for(PresentationOptions, OutputOptions)
def render(
    archive: Path, output: Path | None, config: str | None, no_verify: bool, **options: Any
) -> None:
    """Write the report from an archive's stored results.

    To change the test, the control or any other method, give the archive to build.
    """
    from ecreport.api.notices import unsealed_names
    from ecreport.api.writing import bundle_writer
    from ecreport.model.parse_settings import PATH_OPTIONS

    request = request_from((archive,), options, config, output)
    with bundle_writer(request) as writer, progress_bar() as progress, libraries_silenced():
        progress("Reading", 0)
        from ecreport.api.stages import starting_from

        request = starting_from(archive, request, verify=not no_verify)
        analysis = request.presented()
        bundle = writer.write(analysis, progress)
    for notice in unsealed_names(analysis):
        note(notice)
    # These are stored without their folders, so they differ even where they are the same.
    if unused := [
        name for name in request.changed_methods() if name not in (*PATH_OPTIONS, "pattern")
    ]:
        note(
            f"The archive has other settings than the file for: {', '.join(unused)}. "
            "render keeps the archive's; build applies the file's."
        )
    show_outcome(bundle)


@click.command(short_help="Check an archive by computing its results again.")
@click.argument("archive", type=PATH)
@click.pass_context
def verify(context: click.Context, archive: Path) -> None:
    """Check an archive's hashes, compute every result again and list what differs."""
    from ecreport.api.stages import verify_archive

    with progress_bar() as progress:
        progress("Verifying", 0)
        differences = verify_archive(archive, note, progress)
    show(differences or [f"{archive} is intact, and its runs give every stored result."])
    context.exit(1 if differences else 0)


@click.command(short_help="List what differs between two archives.")
@click.argument("old", type=PATH)
@click.argument("new", type=PATH)
@click.pass_context
def diff(context: click.Context, old: Path, new: Path) -> None:
    """List the conclusions, runs and settings that differ between two archives."""
    from ecreport.api.stages import diff_archives

    differences = diff_archives(old, new)
    show(differences or ["The two archives have the same runs, settings and conclusions."])
    context.exit(1 if differences else 0)
