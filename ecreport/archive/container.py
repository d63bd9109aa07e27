"""The zip file and its Frictionless descriptor, which lists and hashes every other member."""

import json
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from ecreport.archive.contents import CONTENTS_PATH, json_bytes
from ecreport.model.content import Content, chunks_of, content_of, scratch_file, sha256_of
from ecreport.model.errors import InputError
from ecreport.model.limits import MAX_UNPACKED_BYTES

FORMAT_VERSION = 2
_DESCRIPTOR = "datapackage.json"
_MAX_JSON_BYTES = 256 * 1024**2
_MEDIA_TYPES = {"csv": "text/csv", "json": "application/json", "md": "text/markdown"}
_DIALECT = {"delimiter": ",", "lineTerminator": "\n", "quoteChar": '"', "skipInitialSpace": False}
_UNIX = 3
_ZIP_FAULTS = (BadZipFile, zlib.error, EOFError, OSError, OverflowError, RuntimeError, ValueError)
_FIX = "Get a fresh copy, or build it again from the runs."


class AlteredArchiveError(InputError):
    """The archive can be read, but it was changed after it was written."""


@dataclass(frozen=True)
class Member:
    """One file in the archive."""

    path: str
    content: Content
    field_types: dict[str, str] = field(default_factory=dict)

    @cached_property
    def hash(self) -> str:
        return "sha256:" + sha256_of(self.content)


def is_archive(path: Path) -> bool:
    """Whether the file is an archive, even one that was renamed to .zip, as journals ask."""
    if path.suffix.lower() != ".zip":
        return path.suffix.lower() == ".ecreport"
    try:
        with ZipFile(path) as archive:
            return {_DESCRIPTOR, CONTENTS_PATH} <= {*archive.namelist()}
    except _ZIP_FAULTS:
        return False


def zip_members(members: Sequence[Member], progress: Callable[[float], None]) -> Content:
    """The archive's bytes, with a descriptor that lists the members."""
    descriptor = {
        "name": "ecreport-study",
        "ecreport": {"format_version": FORMAT_VERSION},
        "resources": [_resource(member) for member in members],
    }
    members = [Member(_DESCRIPTOR, json_bytes(descriptor, indent=1)), *members]
    if excess := _beyond_size_limit({member.path: len(member.content) for member in members}):
        raise InputError(f"The study is too large to archive: {excess}. Analyse it in parts.")
    done, total = 0, sum(len(member.content) for member in members)
    with scratch_file() as file:
        # Digits hardly compress: level 6 saves a twentieth and takes five times as long.
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            for member in members:
                with archive.open(member.path, "w") as packed:
                    for chunk in chunks_of(member.content):
                        done += packed.write(chunk)
                        progress(done / total)
            # The date is left at 1980, and nothing tells of the system that wrote it.
            for entry in archive.infolist():
                entry.create_system, entry.external_attr = _UNIX, 0o100644 << 16
        return content_of(file)


def _resource(member: Member) -> dict[str, Any]:
    stem, _, suffix = member.path.partition(".")
    resource = {
        "name": stem.lower().replace("/", "-"),
        "path": member.path,
        "format": suffix,
        "mediatype": _MEDIA_TYPES[suffix],
        "encoding": "utf-8",
        "bytes": len(member.content),
        "hash": member.hash,
    }
    if not member.field_types:
        return resource
    fields = [{"name": name, "type": kind} for name, kind in member.field_types.items()]
    table = {"profile": "tabular-data-resource", "dialect": _DIALECT, "schema": {"fields": fields}}
    return resource | table


def _beyond_size_limit(sizes: dict[str, int]) -> str | None:
    if (total := sum(sizes.values())) > MAX_UNPACKED_BYTES:
        return f"it unpacks to {total:,} bytes, and the limit is {MAX_UNPACKED_BYTES / 2**30:g} GiB"
    for path, size in sizes.items():
        if path.endswith(".json") and size > _MAX_JSON_BYTES:
            return f"{path} has {size:,} bytes, and the limit is {_MAX_JSON_BYTES >> 20} MiB"
    return None


class OpenArchive:
    """Hands out members by name, in memory, once their hash is found to match."""

    def __init__(self, path: Path, archive: ZipFile) -> None:
        self._path = path
        self._archive = archive
        sizes = {entry.filename: entry.file_size for entry in archive.infolist()}
        if _DESCRIPTOR not in sizes:
            raise InputError(f"{path} is not an ecreport archive: it has no {_DESCRIPTOR}.")
        if len(sizes) < len(archive.infolist()):
            raise self.damaged("two of its members have the same name")
        if excess := _beyond_size_limit(sizes):
            raise InputError(f"{path} is too large: {excess}.")
        with self.reading(_DESCRIPTOR):
            self.format_version, self.hashes = self._listing(json.loads(self._unpack(_DESCRIPTOR)))

    def read(self, name: str) -> bytes:
        if name not in self.hashes:
            raise self.damaged(f"{_DESCRIPTOR} does not list {name}")
        content = self._unpack(name)
        if Member(name, content).hash != self.hashes[name]:
            raise self.altered(f"{name} does not match its SHA-256 hash")
        return content

    def damaged(self, cause: str) -> InputError:
        return InputError(f"{self._path} is damaged: {cause}. {_FIX}")

    def altered(self, sign: str) -> AlteredArchiveError:
        return AlteredArchiveError(f"{self._path} was changed after it was written: {sign}. {_FIX}")

    @contextmanager
    def reading(self, name: str) -> Iterator[None]:
        """Report what a parser raises over a member's content as damage to that member."""
        try:
            yield
        except InputError:
            raise
        except (ValueError, TypeError, OverflowError, RecursionError) as error:
            cause = " ".join(str(error).split())[:200].rstrip(".")
            raise self.damaged(f"{name} cannot be read: {cause}") from None

    def _listing(self, descriptor: Any) -> tuple[int, dict[str, Any]]:
        """The format version, and the hash of each member."""
        match descriptor:
            case {"ecreport": {"format_version": int(version)}} if version > FORMAT_VERSION:
                raise InputError(
                    f"{self._path} is in archive format {version}, which is newer than the format "
                    f"{FORMAT_VERSION} that this version reads. Upgrade ecreport."
                )
            case {"ecreport": {"format_version": int(version)}, "resources": list(resources)} if (
                version > 0
            ):
                if not all(isinstance(r, dict) and {"path", "hash"} <= r.keys() for r in resources):
                    raise ValueError("a resource lacks its path or its hash")
                return version, {resource["path"]: resource["hash"] for resource in resources}
        raise InputError(
            f"{self._path} is not an ecreport archive: {_DESCRIPTOR} is not one of ours."
        )

    def _unpack(self, name: str) -> bytes:
        try:
            entry = self._archive.getinfo(name)
        except KeyError:
            raise self.damaged(f"{name} is missing") from None
        # The other methods inflate without a bound, whatever size the entry declares.
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise self.damaged(f"{name} is compressed by another method than Deflate")
        try:
            with self._archive.open(entry) as member:
                return member.read(entry.file_size)
        except _ZIP_FAULTS:
            raise self.damaged(f"{name} cannot be unpacked") from None


@contextmanager
def open_archive(path: Path) -> Iterator[OpenArchive]:
    if path.is_dir():
        raise InputError(f"{path} is a folder. Give the archive itself: {path / 'study.ecreport'}.")
    try:
        file = path.open("rb")
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    with file:
        try:
            archive = ZipFile(file)
        except _ZIP_FAULTS:
            raise InputError(
                f"{path} is not an ecreport archive, or it is cut short or corrupt. "
                "Give the study.ecreport that a build wrote."
            ) from None
        yield OpenArchive(path, archive)
