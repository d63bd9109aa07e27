"""Zip and tar files, unpacked into a temporary folder within the limits."""

import lzma
import re
import shutil
import stat
import tarfile
import weakref
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import mkdtemp
from typing import IO

from ecreport.model.errors import InputError
from ecreport.model.limits import MAX_PACKED_FILES, MAX_UNPACKED_BYTES, refuse_beyond

_FAULTS = (
    zipfile.BadZipFile,
    tarfile.TarError,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    OverflowError,
    RuntimeError,
)
_TAR_MODES = {b"\x1f\x8b\x08": "r:gz", b"\xfd7z": "r:xz", b"BZh": "r:bz2"}
_DEEPEST = 64
_LONGEST_HEADER = 2**20
_ENCRYPTED, _UTF_8 = 0x1, 0x800


@dataclass
class _Member:
    name: str
    open: Callable[[], IO[bytes] | None] | None
    """None for a link or a device."""


class Unpacked:
    """A temporary folder, which is removed with the last reference to it or at exit.

    The limits hold for all that is unpacked into it together.
    """

    def __init__(self, decode: Callable[[bytes], str]) -> None:
        self.decode = decode
        self.folder = Path(mkdtemp(prefix="ecreport-"))
        self.links: set[Path] = set()
        """The empty files that stand for links, which are never made or followed."""
        self.files = self.size = 0
        weakref.finalize(self, shutil.rmtree, self.folder, ignore_errors=True)

    def add(self, path: Path, name: str, stem: str) -> Path:
        """Unpack a file into a folder of its own, which is called `stem`."""
        top = Path(mkdtemp(dir=self.folder), stem)
        try:
            top.mkdir()
            with path.open("rb") as stream:
                is_zip = path.suffix.lower() == ".zip"
                members = self._of_zip(stream, name) if is_zip else self._of_tar(stream, name)
                names = [self._write(member, top) for member in members]
        except InputError:
            raise
        except (FileExistsError, NotADirectoryError):
            raise InputError(f"{name} holds two files of one name. Pack it again.") from None
        except (*_FAULTS, OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or "it is cut short or damaged. Copy it again"
            raise InputError(f"{name} cannot be unpacked: {cause}.") from None
        # Most hold one folder of their own name. An absolute path would give its user away.
        is_absolute = any(re.match(r"[/\\]|\w:", own) for own in names)
        while len(inside := {*top.iterdir()} - {top / "__MACOSX"}) == 1:
            if not ((own := inside.pop()).is_dir() and (is_absolute or own.name == top.name)):
                break
            top = own
        return top

    def _count(self, size: int, name: str, files: int = 1) -> None:
        self.files, self.size = self.files + files, self.size + max(size, 0)
        fix = "Unpack it yourself, and name the results."
        refuse_beyond(MAX_PACKED_FILES, self.files, f"files in {name}", fix)
        refuse_beyond(MAX_UNPACKED_BYTES, self.size, f"bytes in {name}", fix)

    def _of_zip(self, stream: IO[bytes], name: str) -> Iterator[_Member]:
        with zipfile.ZipFile(stream) as packed:
            entries = [entry for entry in packed.infolist() if entry.filename[-1:] not in "/\\"]
            for entry in entries:
                self._count(entry.file_size, name)
                # Of the other methods, zipfile unpacks more than the declared size at once.
                is_usual = entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
                if entry.flag_bits & _ENCRYPTED or not is_usual:
                    raise InputError(
                        f"{name} has a password or an unusual compression. Unpack it yourself."
                    )
            # Many programs write names in their system's encoding, and do not say which.
            unmarked = [entry for entry in entries if not entry.flag_bits & _UTF_8]
            raw = "\n".join(entry.filename.replace("\n", " ") for entry in unmarked).encode("cp437")
            names = dict(zip(unmarked, self.decode(raw).split("\n"), strict=bool(unmarked)))
            for entry in entries:
                is_link = stat.S_ISLNK(entry.external_attr >> 16)
                opener = None if is_link else partial(packed.open, entry)
                yield _Member(names.get(entry, entry.filename), opener)

    def _of_tar(self, stream: IO[bytes], name: str) -> Iterator[_Member]:
        count = self._count

        class Counted(tarfile.TarInfo):
            def _proc_member(self, packed: tarfile.TarFile) -> tarfile.TarInfo:
                """tarfile's hook for each header. It would read a long name of any size."""
                count(0 if self.isreg() else self.size, name)
                if self.size < 0 or (self.size > _LONGEST_HEADER and not self.isreg()):
                    raise ValueError(self.size)
                return super()._proc_member(packed)  # type: ignore[misc,no-any-return]

        mode = _TAR_MODES.get(stream.read(3), "r:")
        stream.seek(0)
        with tarfile.open(None, mode, stream, tarinfo=Counted) as packed:  # type: ignore[call-overload]
            entries = []
            for entry in packed:
                count(entry.size, name, files=0)
                entries += [entry] * (not entry.isdir())
            # tarfile takes a missing or damaged header for the end, and gzip checks only there.
            packed.fileobj.seek(packed.offset)
            end = packed.fileobj.read(16 * _LONGEST_HEADER)
            if not end or end.strip(b"\0"):
                raise EOFError
            for entry in entries:
                opener = partial(packed.extractfile, entry) if entry.isreg() else None
                yield _Member(entry.name, opener)

    def _write(self, member: _Member, top: Path) -> str:
        # As unzip does, leave out what would lead elsewhere: a root, a drive, `.` and `..`.
        parts = re.split(r"[/\\]", re.sub(r"^\w:", "", member.name))
        parts = [part for part in parts if part.strip(". ")]
        target = top.joinpath(*parts)
        if not (0 < len(parts) <= _DEEPEST and target.is_relative_to(top)):
            raise ValueError(member.name)
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("xb") as copy:
            if member.open and (content := member.open()):
                with content:
                    shutil.copyfileobj(content, copy)
            else:
                self.links.add(target)
        return member.name
