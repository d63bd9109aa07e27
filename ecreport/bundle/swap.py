"""Changes many files of a folder as one step, and leaves the folder itself in place.

A hidden work folder gets the new files in new/, a second name for the old ones in old/, and a
journal. Each path then becomes a link through `current`, which points at old/, so that one rename
of `current` changes what every path holds. Last, the files take the place of the links. Whenever
the process dies, the paths show one whole bundle.

Where there are no links, as on Windows, the files are renamed into place one by one. An error
undoes that at once, and a kill is undone from the journal by the next build.
"""

import json
import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from ecreport.bundle.plan import FileChanges, fingerprint
from ecreport.model.content import chunks_of
from ecreport.model.manifest import MANIFEST_NAME, format_of, stays_inside

WORK = ".ecreport-work"
_OLD, _NEW, _CURRENT, _JOURNAL = "old", "new", "current", "journal.json"
_PLACES = ("", f"{WORK}/{_OLD}/", f"{WORK}/{_NEW}/")

Changes = Mapping[str, tuple[str | None, str | None]]


def swap(folder: Path, plan: FileChanges) -> None:
    """Make all of the changes or, after an error, none."""
    work = folder / WORK
    try:
        _write_work_folder(folder, plan)
        if _can_link(work):
            for path in plan.changes:
                _replace_with_link(work, folder / path, _link_target(path))
            _replace_with_link(work, work / _CURRENT, _NEW)
        _move_into_place(folder, plan.changes, _NEW)
        (work / _JOURNAL).unlink()
    except BaseException:
        with suppress(OSError):
            _finish_from_journal(folder, _OLD)
        raise
    shutil.rmtree(work, ignore_errors=True)


def recover(folder: Path) -> None:
    """Finish or undo a swap that was cut short."""
    work = folder / WORK
    if work.is_symlink():
        work.unlink()
    if not work.exists():
        return
    current = work / _CURRENT
    switched = current.is_symlink() and current.readlink() == Path(_NEW)
    _finish_from_journal(folder, _NEW if switched else _OLD)


def _finish_from_journal(folder: Path, side: str) -> None:
    _move_into_place(folder, _journal(folder), side)
    (folder / WORK / _JOURNAL).unlink(missing_ok=True)
    shutil.rmtree(folder / WORK)


def _write_work_folder(folder: Path, plan: FileChanges) -> None:
    work = folder / WORK
    work.mkdir()
    for path, content in plan.write.items():
        with _with_parents(work / _NEW / path).open("wb") as file:
            file.writelines(chunks_of(content))
    for path, (before, _) in plan.changes.items():
        if before:
            backup = _with_parents(work / _OLD / path)
            try:
                os.link(folder / path, backup, follow_symlinks=False)
            except (OSError, NotImplementedError):
                shutil.copy2(folder / path, backup, follow_symlinks=False)
    (work / _JOURNAL).write_bytes(json.dumps(plan.changes).encode())


def _with_parents(file: Path) -> Path:
    file.parent.mkdir(parents=True, exist_ok=True)
    return file


def _can_link(work: Path) -> bool:
    # Windows may allow a link, but cannot rename one over a link to a folder.
    if os.name != "posix":
        return False
    try:
        (work / _CURRENT).symlink_to(_OLD)
    except OSError:
        return False
    return True


def _link_target(path: str) -> str:
    return "../" * path.count("/") + f"{WORK}/{_CURRENT}/{path}"


def _replace_with_link(work: Path, place: Path, target: str) -> None:
    link = work / "link"
    link.symlink_to(target)
    link.replace(_with_parents(place))


def _move_into_place(folder: Path, changes: Changes, side: str) -> None:
    """Give every path its old or its new file, unless it has it already or was edited since."""
    for path, (before, after) in changes.items():
        file, source = folder / path, folder / WORK / side / path
        is_linked = file.is_symlink() and file.readlink() == Path(_link_target(path))
        if not is_linked and fingerprint(file) != (before if side == _NEW else after):
            continue
        if os.path.lexists(source):
            source.replace(_with_parents(file))
        elif is_linked or not (after if side == _NEW else before):
            file.unlink(missing_ok=True)
    for parent in sorted({up for path in changes for up in Path(path).parents[:-1]}, reverse=True):
        with suppress(OSError):  # it is not empty
            (folder / parent).rmdir()


def _journal(folder: Path) -> Changes:
    """The changes that an interrupted build had planned; none if it died before it began them.

    Only paths of a bundle count, as the folder may have come from anyone.
    """
    try:
        stored = json.loads((folder / WORK / _JOURNAL).read_bytes())
        return {
            path: (before, after)
            for path, (before, after) in stored.items()
            if (format_of(path) or path == MANIFEST_NAME)
            and all(stays_inside(folder, f"{way}{path}") for way in _PLACES)
        }
    except (FileNotFoundError, ValueError, TypeError, AttributeError, RecursionError):
        return {}
