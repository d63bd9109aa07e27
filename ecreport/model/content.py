"""The content of a file that is to be written: in memory, or if it is huge in a temporary file."""

import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from tempfile import SpooledTemporaryFile, gettempdir
from typing import IO

from ecreport.model.errors import OutputError

_MOST_IN_MEMORY = 64 * 1024**2
_CHUNK = 8 * 1024**2


class Spilled:
    """Bytes in a temporary file without a name, which is deleted with this object."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file, self._size = file, file.tell()
        weakref.finalize(self, file.close)

    def __len__(self) -> int:
        return self._size


Content = bytes | Spilled


@contextmanager
def scratch_file() -> Iterator[IO[bytes]]:
    """A file to write into, and then to hand to `content_of`."""
    try:
        yield SpooledTemporaryFile(_MOST_IN_MEMORY)  # noqa: SIM115
    except OSError as error:
        raise OutputError(
            f"Cannot write a temporary file in {gettempdir()}: {error.strerror}. Make room, or "
            "name another folder in the environment variable TMPDIR."
        ) from error


def content_of(file: IO[bytes]) -> Content:
    """All that was written into a `scratch_file`."""
    if file.tell() > _MOST_IN_MEMORY:
        file.flush()
        return Spilled(file)
    with file:
        file.seek(0)
        return file.read()


def chunks_of(content: Content) -> Iterator[bytes]:
    if isinstance(content, bytes):
        yield content
        return
    content.file.seek(0)
    while chunk := content.file.read(_CHUNK):
        yield chunk


def sha256_of(*contents: Content) -> str:
    digest = sha256()
    for chunk in (chunk for content in contents for chunk in chunks_of(content)):
        digest.update(chunk)
    return digest.hexdigest()
