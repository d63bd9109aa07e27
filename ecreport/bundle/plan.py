"""Decides what a build may replace and must remove. It changes nothing."""

import os
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from hashlib import file_digest
from pathlib import Path

from ecreport.model.content import Content, sha256_of
from ecreport.model.errors import InputError, OutputError, some_of
from ecreport.model.formats import written_for
from ecreport.model.manifest import (
    ARCHIVE_NAME,
    MANIFEST_NAME,
    Manifest,
    format_of,
    read_manifest,
    stays_inside,
)

_NOT_A_FILE = "not a plain file"


@dataclass(frozen=True)
class FileChanges:
    """What a build will write into its folder and remove from it."""

    write: dict[str, Content]
    changes: dict[str, tuple[str | None, str | None]]
    """The fingerprint before and after, of each path that is written or removed."""
    notices: list[str]


def fingerprint(file: Path) -> str | None:
    """A file's SHA-256, or None where there is nothing. No link is followed."""
    if not os.path.lexists(file):
        return None
    if file.is_symlink() or not file.is_file():
        return _NOT_A_FILE
    with file.open("rb") as content:
        return file_digest(content, "sha256").hexdigest()


def plan_bundle(
    folder: Path,
    files: Mapping[str, Content],
    *,
    results_id: str,
    formats: Collection[str],
    inputs: Sequence[Path],
    force: bool,
) -> FileChanges:
    """Compare `files` with the folder and its manifest. Raises where a file would be lost."""
    for path in files:
        _refuse_blocked_path(folder, path)
    previous = read_manifest(folder)
    wanted = {path: sha256_of(content) for path, content in files.items()}
    found = {path: fingerprint(folder / path) for path in previous.files | wanted}
    present = [path for path in found if found[path]]
    edited = {path for path in present if found[path] != previous.files.get(path)}
    protected = _inputs_among(folder, present, previous.files, inputs)

    if overwritten := [path for path in files if path in protected]:
        raise InputError(
            f"The report would replace its own input: {_listed(folder, overwritten)}. "
            "Choose another folder with -o."
        )
    foreign = [path for path in files if path in edited and found[path] != wanted[path]]
    if foreign and not force:
        raise OutputError(
            f"These files were edited, or ecreport did not write them: {_listed(folder, foreign)}. "
            "Nothing was written. Add --force to replace them, or choose another folder with -o."
        )

    others = [path for path in present if path not in files]
    outdated = previous.files if previous.results_id != results_id else previous.stale
    written = written_for(formats)
    stale = [
        path
        for path in others
        if path != ARCHIVE_NAME and (path in outdated or format_of(path) in written)
    ]
    spared = {
        path
        for path in stale
        if path in protected or (folder / path).is_dir() or (path in edited and not force)
    }
    removed = [path for path in stale if path not in spared]
    kept = {path: previous.files[path] for path in others if path not in removed}
    manifest = Manifest(results_id, kept | wanted, tuple(sorted(spared))).to_bytes()

    _refuse_folder(folder / MANIFEST_NAME)
    found[MANIFEST_NAME] = fingerprint(folder / MANIFEST_NAME)
    wanted[MANIFEST_NAME] = sha256_of(manifest)
    changed = [path for path in [*removed, *wanted] if found[path] != wanted.get(path)]
    contents = {**files, MANIFEST_NAME: manifest}
    return FileChanges(
        write={path: contents[path] for path in changed if path in contents},
        changes={path: (found[path], wanted.get(path)) for path in changed},
        notices=list(_notices(folder, removed, spared - protected, spared & protected)),
    )


def _refuse_blocked_path(folder: Path, path: str) -> None:
    if format_of(path) is None:
        raise ValueError(f"'{path}' is not a path of a bundle")
    file = folder / path
    if not stays_inside(folder, path):
        raise OutputError(
            f"{file.parent} is a link, and nothing is written outside {folder}. "
            "Remove the link, or choose another folder with -o."
        )
    _refuse_folder(file)
    for parent in Path(path).parents[:-1]:
        if (folder / parent).is_file():
            raise OutputError(
                f"{folder / parent} is a file, where the report needs a folder. "
                "Move it, or choose another folder with -o."
            )


def _refuse_folder(file: Path) -> None:
    if file.is_dir():
        raise OutputError(
            f"{file} is a folder, where the report needs a file. "
            "Move it, or choose another folder with -o."
        )


def _inputs_among(
    folder: Path, paths: Sequence[str], written: Collection[str], inputs: Sequence[Path]
) -> set[str]:
    """The paths that were given, and the data that an input folder holds and no build wrote."""
    given = {_file_identity(path) for path in inputs} - {None}
    found = set()
    for path in paths:
        file = folder / path
        is_users_data = path not in written and format_of(path) in ("csv", "xlsx", "archive")
        holders = file.parent.resolve().joinpath(file.name).parents if is_users_data else ()
        if any(_file_identity(place) in given for place in (file, *holders)):
            found.add(path)
    return found


def _file_identity(path: Path) -> tuple[int, int] | None:
    """The device and inode, which are the same however the path is spelled or linked."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


def _notices(
    folder: Path, removed: Iterable[str], edited: Collection[str], inputs: Collection[str]
) -> Iterator[str]:
    tops = Counter(path.partition("/")[0] + "/" * ("/" in path) for path in removed)
    if tops:
        counted = (f"{n} in {top}" if top.endswith("/") else top for top, n in tops.items())
        yield f"Removed stale files from {folder}: {some_of(counted)}."
    if edited:
        yield f"Stale, but kept since edited (--force removes them): {_listed(folder, edited)}."
    if inputs:
        yield f"Stale, but kept as inputs: {_listed(folder, inputs)}."


def _listed(folder: Path, paths: Iterable[str]) -> str:
    return some_of(folder / path for path in sorted(paths))
