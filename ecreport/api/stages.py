"""From a request to a Study and an Analysis, by way of an archive where one is given."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from ecreport.analysis import analyse
from ecreport.api.continuing import read_further
from ecreport.api.notices import unsealed_names
from ecreport.api.request import Request
from ecreport.api.settings_file import SETTINGS_FILE
from ecreport.archive import AlteredArchiveError, is_archive, read_archive
from ecreport.model.analysis import Analysis
from ecreport.model.display_names import refuse_misleading_names
from ecreport.model.errors import InputError
from ecreport.model.inspection import Inspection
from ecreport.model.settings import Settings
from ecreport.model.study import Study
from ecreport.readers import Reader, describe, filter_text, inspect_input, read_study
from ecreport.readers.scales import with_scales


def read(request: Request, reader: Reader = read_study) -> tuple[Study, Settings]:
    """The study, and the settings to analyse it by and to record with it."""
    request = _with_archive_opened(request)
    if request.earlier is not None:
        study, settings = read_further(request, request.earlier, reader)
    elif request.inputs:
        settings = request.settings()
        study = reader(request.inputs, settings, None)
    else:
        raise InputError(
            f"There is nothing to read. Name a file or a folder, or set 'inputs' in "
            f"{SETTINGS_FILE}."
        )
    refuse_misleading_names(settings, study.algorithms)
    base = request.earlier.study if request.earlier else None
    study = with_scales(study, settings, base, request.given_settings().normalize is not None)
    has_frames = len(request.paths) < len(request.inputs)
    exclude = _disclosed_exclusions(settings, study)
    if has_frames or exclude != settings.exclude or len(set(study.inputs)) < len(study.inputs):
        study = replace(study, inputs=())
    pattern = _without_parent_folders(settings.pattern, request.paths)
    if not isinstance(settings.reference_front, str | None):
        settings = replace(settings, reference_front="arrays")  # The study holds their numbers.
    return study, replace(settings, pattern=pattern, exclude=exclude)


def inspection_of(request: Request) -> Inspection:
    """The fields and the readings of the input, also where `read` would stop."""
    found = Inspection((), (), None, None)

    def reader(inputs: Sequence[object], settings: Settings, base: Study | None) -> Study:
        nonlocal found
        found = inspect_input(inputs, settings, base)
        if found.study is None:
            raise found.error or InputError()
        return found.study

    try:
        study, settings = read(request, reader)
    except InputError as error:
        return replace(found, study=None, error=error)
    return replace(found, study=study, account=tuple(describe(study, settings, full=True)))


def load_archive(path: Path, verify: bool = True) -> Analysis:
    """The stored analysis. Format 1 has no seal on its results, so they are computed again."""
    stored = read_archive(path)
    if not (verify and stored.study.format_1):
        return stored
    from ecreport.archive.verify import discrepancies

    if differences := discrepancies(stored, analyse(stored.study, stored.settings)):
        raise AlteredArchiveError(
            f"{path} holds results that its runs do not give, so they may have been edited: "
            f"{differences[0]}. `ecreport verify` lists them all. Get a fresh copy, or open it "
            "with --no-verify to see the results as they are stored."
        )
    return stored


def starting_from(archive: Path, request: Request, verify: bool = True) -> Request:
    """The request with one of its inputs opened as an archive."""
    others = [each for each in request.inputs if not (isinstance(each, Path) and each == archive)]
    earlier = load_archive(archive, verify)
    return replace(request, inputs=others, earlier=earlier, earlier_paths=[archive])


def verify_archive(
    path: Path,
    note: Callable[[str], None] = lambda text: None,
    progress: Callable[[str, float], None] = lambda task, done: None,
) -> list[str]:
    """What differs between an archive's stored results and those that its runs give now."""
    from ecreport.archive.verify import discrepancies

    try:
        stored = read_archive(path, allow_edits=True)
    except AlteredArchiveError as error:
        return [str(error)]
    for notice in unsealed_names(stored):
        note(notice)
    return discrepancies(stored, analyse(stored.study, stored.settings, progress))


def diff_archives(old: Path, new: Path) -> list[str]:
    from ecreport.archive.diff import changes

    return changes(*(read_archive(path, allow_edits=True) for path in (old, new)))


def _with_archive_opened(request: Request) -> Request:
    archives = [path for path in request.paths if is_archive(path)]
    studies = ["The analysis"] * (request.earlier is not None) + list(map(str, archives))
    if len(studies) > 1:
        raise InputError(
            f"{studies[0]} and {studies[1]} are two studies, each with its own settings. "
            "Give one as it is, and the other as its data/runs.csv."
        )
    return starting_from(archives[0], request) if archives else request


def _disclosed_exclusions(settings: Settings, study: Study) -> dict[str, tuple[str, ...]]:
    """`--exclude` without the names of files and sheets that were never read."""
    private = {entry.place for entry in study.skipped if not entry.public}
    kept = {
        key: tuple(name for name in names if filter_text("exclude", key, [name]) not in private)
        for key, names in settings.exclude.items()
    }
    return {key: names for key, names in kept.items() if names}


def _without_parent_folders(pattern: str | None, paths: list[Path]) -> str | None:
    """The pattern without the folders above the inputs, which may give the author away."""
    if pattern is None:
        return None
    above = {folder for path in paths for folder in path.absolute().parent.parts}
    parts = pattern.replace("\\", "/").split("/")
    for start, part in enumerate(parts):
        # The other three start an absolute path, a relative one and a Windows drive.
        if part not in above and part not in ("", ".") and not part.endswith(":"):
            return "/".join(parts[start:]) if start else pattern
    return pattern
