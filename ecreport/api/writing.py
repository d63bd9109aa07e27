"""From an Analysis to the bundle on disk."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from ecreport.api.request import Request
from ecreport.bundle.folder import check_folder
from ecreport.model.content import Content
from ecreport.model.errors import InputError, OutputError, did_you_mean, refusing_broken_text
from ecreport.model.formats import needs_document
from ecreport.model.manifest import ARCHIVE_NAME, listed_files
from ecreport.model.settings import Settings
from ecreport.render.processes import Processes, processes_for

if TYPE_CHECKING:
    from ecreport.compose import Context, Digest
    from ecreport.model.analysis import Analysis
    from ecreport.model.document import Document
    from ecreport.model.study import Study
    from ecreport.render.job import Progress
    from ecreport.render.outputs import Outputs


@dataclass(frozen=True)
class Bundle:
    """What a build wrote.

    Attributes
    ----------
    folder : Path
        The output folder.
    files : tuple of str
        The path of each file within it.
    notices : tuple of str
        What the checklist flagged, what was skipped in the input, and any remarks on the files.
    """

    folder: Path
    files: tuple[str, ...]
    notices: tuple[str, ...]
    digest: "Digest"
    failure: OutputError | None = None

    def __repr__(self) -> str:
        return "\n".join(
            [f"<ecreport bundle of {len(self.files)} files in {self.folder}>", *self.notices]
        )


@contextmanager
def bundle_writer(request: Request) -> Iterator["Writer"]:
    """Check the output folder and start the other processes. Enter it before reading the input."""
    check_folder(request.output)
    with processes_for(request.settings()) as processes:
        yield Writer(request, processes)


@dataclass(frozen=True)
class Writer:
    """Writes a bundle into a folder that has been checked."""

    request: Request
    processes: Processes

    def write(self, analysis: "Analysis", progress: "Progress" = lambda task, done: None) -> Bundle:
        """Write the bundle that the analysis's own settings ask for."""
        from ecreport.archive import pack, refuse_oversized_results
        from ecreport.compose import Context, digest_of

        refuse_oversized_results(analysis)
        self._refuse_another_study(analysis.study, analysis.settings)
        settings, folder = analysis.settings, self.request.output
        files: dict[str, Content] = {}
        notices: list[str] = []
        formats, failure = set(settings.format), None
        with refusing_broken_text():
            context = Context(analysis, settings)
            rendered = self._render(context, progress) if needs_document(settings.format) else None
            # It may refuse a display name, which must happen before anything is written.
            found = digest_of(context)
            packed = pack(_with_used_columns(analysis), progress)
            # Only now, while the other processes are at work and wait for nothing.
            from ecreport.bundle.write import write_bundle

            if rendered is not None:
                outputs = rendered()
                files, notices = dict(outputs.files), outputs.notices
                formats -= outputs.failures.keys()
                failure = next(iter(outputs.failures.values()), None)
            progress("Writing", 0)
        files |= packed.data if "csv" in formats else {}
        files |= {} if self._renders_own_archive(analysis) else {ARCHIVE_NAME: packed.archive}
        notices += write_bundle(
            folder,
            files,
            results_id=packed.results_id,
            formats=formats,
            inputs=self.request.protected_paths,
            force=settings.force,
        )
        return Bundle(folder, tuple(sorted(files)), tuple(notices), found, failure)

    def _refuse_another_study(self, study: "Study", settings: Settings) -> None:
        """Stop before replacing what may be the only archive of an earlier study."""
        from ecreport.archive import shares_runs

        archive = self.request.output / ARCHIVE_NAME
        # A file that no build wrote is refused as such when the bundle is written.
        is_ours = ARCHIVE_NAME in listed_files(self.request.output) and archive.is_file()
        if is_ours and not settings.force and not shares_runs(archive, study, settings):
            raise InputError(
                f"{archive} is the archive of another study: the two share no runs. Nothing was "
                "written. Choose another folder with -o, or add --force to replace it."
            )

    def _render(self, context: "Context", progress: "Progress") -> "Callable[[], Outputs]":
        from ecreport.compose import document_of
        from ecreport.render.job import Job
        from ecreport.render.outputs import start_rendering

        progress("Composing", 0)
        settings, document = context.settings, document_of(context)
        notices = _unused_captions(document, settings)
        return start_rendering(Job(document, settings, progress, notices, self.processes))

    def _renders_own_archive(self, analysis: "Analysis") -> bool:
        """Whether the folder's archive is an input that holds these results, and so must stay."""
        from ecreport.archive import was_read_from

        own = self.request.output / ARCHIVE_NAME
        is_input = any(path.resolve() == own.resolve() for path in self.request.protected_paths)
        return is_input and was_read_from(analysis, own)


def _with_used_columns(analysis: "Analysis") -> "Analysis":
    """The analysis without the unused columns of the input, which format 1 stored."""
    if not analysis.study.format_1:
        return analysis
    from ecreport.readers.meaning.privacy import with_used_columns

    return replace(analysis, study=with_used_columns(analysis.study, analysis.settings, None))


def _unused_captions(document: "Document", settings: Settings) -> list[str]:
    keys = [table.key for table in document.tables] + [figure.key for figure in document.figures]
    return [
        f"The settings give a caption or note to '{key}', but no table or figure has that key. "
        + did_you_mean(key, keys)
        for key in {**settings.captions, **settings.notes}
        if key not in keys
    ]
