"""Writes a bundle, one build at a time."""

import errno
import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, SoftFileLock, Timeout

from ecreport.bundle.folder import check_folder
from ecreport.bundle.plan import plan_bundle
from ecreport.bundle.swap import recover, swap
from ecreport.model.content import Content
from ecreport.model.errors import OutputError

LOCK_NAME = ".ecreport-lock"
_LOCK_WAIT_SECONDS = 120
_NO_LOCKS = (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP, errno.ENOTSUP, errno.EINVAL)


def write_bundle(
    folder: Path,
    files: Mapping[str, Content],
    *,
    results_id: str,
    formats: Collection[str],
    inputs: Sequence[Path],
    force: bool,
) -> list[str]:
    """Write all of `files` or none, and return the notices for the user.

    `formats` are those that `files` holds, and `inputs` the files and folders that were read.
    """
    check_folder(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with _locked(folder):
            recover(folder)
            plan = plan_bundle(
                folder, files, results_id=results_id, formats=formats, inputs=inputs, force=force
            )
            swap(folder, plan)
            # Make and its like judge by the time whether a file is up to date.
            for path in files.keys() - plan.write.keys():
                with suppress(OSError):
                    os.utime(folder / path)
    except OutputError:
        raise
    except Timeout as error:
        raise OutputError(
            f"Another build is still writing to {folder}. Wait for it, or choose another folder. "
            f"If none is running, delete {error.lock_file}."
        ) from None
    except OSError as error:
        place = error.filename2 or folder
        raise OutputError(
            f"Cannot write {place}: {error.strerror or error}. Make room, close any program that "
            "holds the report open, or choose another folder with -o."
        ) from error
    return plan.notices


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Hold the folder's lock.

    Many clusters' file systems have no locks. There a file's existence is the lock.
    """
    # The library's own fallback would wait on the file that a system with locks has left behind.
    lock: BaseFileLock = FileLock(folder / LOCK_NAME, fallback_to_soft=False)
    try:
        lock.acquire(_LOCK_WAIT_SECONDS)
    except (OSError, NotImplementedError) as error:
        if isinstance(error, OSError) and error.errno not in _NO_LOCKS:
            raise
        lock = SoftFileLock(folder / f"{LOCK_NAME}-held")
        lock.acquire(_LOCK_WAIT_SECONDS)
    try:
        yield
    finally:
        lock.release()
