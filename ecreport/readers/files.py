"""The files behind the paths that the user gave, and their bytes and text."""

import bz2
import gzip
import hashlib
import io
import lzma
import os
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from ecreport.model.errors import InputError, did_you_mean
from ecreport.model.limits import MAX_UNPACKED_BYTES, refuse_beyond
from ecreport.model.manifest import MANIFEST_NAME, listed_files

if TYPE_CHECKING:
    from ecreport.readers.packed import Unpacked

_ENCODINGS = [
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1252", "cp1250", "cp1251", "gb18030", "cp932"),
]
_NEVER_RESULTS = (
    "ecreport.toml",
    "__pycache__",
    "__MACOSX",
    "Thumbs.db",
    "_DS_Store",
    "desktop.ini",
)
_HYDRA = (".hydra", "config.yaml")
"""The one hidden file that is read: it has the settings of the run in the folder above."""
_CHUNK = 2**24
_PACKED = re.compile(r"(?<=[^.])\.(?:zip|tar|tgz|tar\.(?:gz|xz|bz2))$", re.IGNORECASE)
_DEEPEST_PACKING = 3
_COMPRESSED = re.compile(rb"(?P<gzip>\x1f\x8b)|(?P<xz>\xfd7zXZ\0)|(?P<bzip2>BZh\d1AY&SY)")
_OPENERS: dict[str, Callable[[io.BytesIO], io.BufferedIOBase]] = {
    "gzip": gzip.open,
    "xz": lzma.open,
    "bzip2": bz2.open,
}
_CODE = re.compile(r"(?i)(?<![a-z])(?:codes?|src|sources?)\.[\w.]+$")
_ABOUT = re.compile(
    r"(?i)readme.*|licen[cs]e.*|requirements\.txt|makefile"
    r"|.*\.(?:md|pdf|png|jpe?g|svg|eps|gif|docx?|pptx?|ipynb|py|r|rmd|m|jl|sh|java|c|cpp|h)"
)
"""Texts, plots and code."""


def as_text(name: str) -> str:
    """A file's name read as UTF-8, whatever the locale. Other bytes are shown by their number."""
    return name.encode(errors="surrogateescape").decode(errors="backslashreplace")


@dataclass(eq=False)
class InputFile:
    path: Path
    name: str
    """Relative to the input, as messages and the report give it."""
    folders: tuple[str, ...] = ()
    """From the input down."""
    given: bool = True
    """The user named this very file."""
    fields: dict[str, str] = field(default_factory=dict)
    """What `--pattern` takes from its path."""
    sha256: str = ""
    size: int = 0
    """In bytes as it is stored, once it has been read."""
    packed: "Unpacked | None" = None
    """The temporary folder that it was unpacked into."""
    stem: str = field(init=False)
    suffix: str = field(init=False)
    _text: str | None = field(default=None, init=False, repr=False)

    def __post_init__(self) -> None:
        self.name, self.folders = as_text(self.name), tuple(map(as_text, self.folders))
        name = re.sub(r"\.(?:gz|xz|bz2)$", "", as_text(self.path.name))
        stem, _, suffix = name.rpartition(".")
        # The dot of DE_0.5 or TIME.3 starts no suffix.
        has_suffix = stem and suffix[:1].isalpha()
        self.stem, self.suffix = (stem, f".{suffix.lower()}") if has_suffix else (name, "")

    def read_bytes(self, limit: int | None = None) -> bytes:
        """The content, unpacked if it is compressed. Reading it records the hash."""
        if self.packed and self.path in self.packed.links:
            raise InputError(
                f"{self.name} is a link, and those in a zip or tar file are not followed. Pack "
                f"the file that it leads to{self.or_omit}."
            )
        try:
            with self.path.open("rb", buffering=0) as stream:
                self.refuse_size(os.fstat(stream.fileno()).st_size, limit)
                data = stream.read()
        except OSError as error:
            raise InputError(f"{self.name} cannot be read: {error.strerror}.") from None
        self.sha256, self.size = hashlib.sha256(data).hexdigest(), len(data)
        kind = _COMPRESSED.match(data)
        return self._unpacked(data, str(kind.lastgroup), limit) if kind else data

    def _unpacked(self, data: bytes, kind: str, limit: int | None) -> bytes:
        try:
            with _OPENERS[kind](io.BytesIO(data)) as stream:
                # A first pass keeps nothing, so that a bomb is refused in little memory.
                while stream.read(_CHUNK):
                    self.refuse_size(stream.tell(), limit)
                stream.seek(0)
                return stream.read()
        except (OSError, EOFError, zlib.error, lzma.LZMAError):
            raise self.damaged(f"{kind} file") from None

    def refuse_size(self, size: int, limit: int | None = None) -> None:
        limit = limit or MAX_UNPACKED_BYTES
        refuse_beyond(limit, size, f"bytes in {self.name}", "Split the study.")

    def damaged(self, kind: str) -> InputError:
        return InputError(
            f"{self.name} is cut short, damaged or no {kind}. Save or copy it again{self.or_omit}."
        )

    @property
    def is_about(self) -> bool:
        """Whether it is a text, a plot or code."""
        return bool(_ABOUT.fullmatch(self.path.name))

    @property
    def or_omit(self) -> str:
        return "" if self.given else f', or leave it out with --exclude "file={self.name}"'

    def forget(self) -> None:
        self._text = None

    def read_text(self, encoding: str | None) -> str:
        """Kept until it is forgotten, since a tool may look at a file before its format does."""
        try:
            if self._text is None:
                self._text = _decoded(self.read_bytes(), encoding).removeprefix("\ufeff")
        except LookupError:
            raise InputError(f"--encoding {encoding}: there is no such encoding.") from None
        except UnicodeError as error:
            raise InputError(
                f"{self.name} is no text, or not in {getattr(error, 'encoding', encoding)}. Name "
                f"its encoding, as in --encoding cp1250{self.or_omit}."
            ) from None
        return self._text


def _decoded(data: bytes, encoding: str | None = None) -> str:
    from chardet import detect

    return data.decode(
        encoding
        or detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"]
        or "utf-8"  # chardet takes a log with many colour codes for binary.
    )


def files_of(paths: Sequence[Path]) -> list[InputFile]:
    """Each file once: in the order of the paths, and in natural order within a folder."""
    distinct = list({os.path.realpath(path): path for path in paths}.values())
    files: dict[str, InputFile] = {}
    unpacked = cache(_new_folder)
    for path, parts in zip(distinct, shortest_names(distinct), strict=True):
        # Path.is_dir raises on a name that is too long.
        if os.path.isdir(path) or (_PACKED.search(path.name) and os.path.isfile(path)):  # noqa: PTH112, PTH113
            for file in _files_in(path, parts, len(parts) * (len(distinct) == 1), unpacked):
                files.setdefault(os.path.normpath(file.path), file)
        elif os.path.exists(path):  # noqa: PTH110
            files[os.path.normpath(path)] = InputFile(path, "/".join(parts), parts[:-1])
        else:
            beside = [entry.name for entry in path.parent.glob("*")]
            hint = did_you_mean(path.name, beside)
            hint = hint if hint.startswith("Did") else ""
            raise InputError(f"There is no file or folder {path}. {hint}".strip())
    return list(files.values())


def _new_folder() -> "Unpacked":
    from ecreport.readers.packed import Unpacked

    return Unpacked(_decoded)


def _files_in(
    path: Path,
    parts: tuple[str, ...],
    unnamed: int,
    unpacked: Callable[[], "Unpacked"],
    within: "Unpacked | None" = None,
    depth: int = 0,
) -> Iterator[InputFile]:
    """Of a folder, or of a zip or tar file. Their names lack the first `unnamed` of its parts."""
    if not path.is_dir():
        within, stem = unpacked(), _PACKED.sub("", parts[-1])
        path, parts = within.add(path, "/".join(parts), stem), (*parts[:-1], stem)
    found = list(_walk(path))
    # Beside other data, a zip file is more likely a copy of them or a saved model.
    opens = depth < _DEEPEST_PACKING and all(
        _PACKED.search(b[-1]) or _ABOUT.fullmatch(b[-1]) for b in found
    )
    for below in found:
        own = path.joinpath(*below)
        if (
            opens
            and _PACKED.search(own.name)
            and not (_CODE.search(own.name) and "result" not in own.name.lower() and found[1:])
        ):
            yield from _files_in(own, (*parts, *below), unnamed, unpacked, within, depth + 1)
        else:
            name = "/".join((*parts, *below)[unnamed:])
            folders = (*parts, *below[: -2 if below[-2:] == _HYDRA else -1])
            yield InputFile(own, name, folders, given=False, packed=within)


def _public_parts(path: Path) -> tuple[str, ...]:
    """The parts of a path that may be printed: not the home folder, which names its user."""
    home = Path(os.path.expanduser("~"))  # noqa: PTH111, as Path.home raises where there is none
    if path.is_relative_to(home) and home.name:
        return ("home", *_public_parts(path.relative_to(home)))
    return tuple(as_text(part) for part in path.parts if part not in ("..", path.anchor))


def shortest_names(paths: Sequence[Path]) -> list[tuple[str, ...]]:
    """The fewest last parts that tell the paths apart."""
    whole = list(map(_public_parts, paths))
    depths = range(1, max(map(len, whole), default=0) + 1)
    depth = next((n for n in depths if len({parts[-n:] for parts in whole}) == len(whole)), 0)
    return [parts[-depth:] for parts in whole]


def _walk(folder: Path) -> Iterator[tuple[str, ...]]:
    from natsort import natsort_keygen, ns

    natural = cache(natsort_keygen(alg=ns.IGNORECASE))  # Folders tend to repeat their names.
    seen = {os.path.realpath(folder)}
    top = folder.resolve()
    written = {above / name for above in top.parents for name in listed_files(above)}
    reports = {path.relative_to(top).parts for path in written if path.is_relative_to(top)}

    def below(here: str, parts: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
        try:
            with os.scandir(here) as listing:
                entries = {entry.name: entry for entry in listing}
        except OSError as error:
            name = "/".join((folder.name, *parts))
            raise InputError(f"The folder {name} cannot be read: {error.strerror}.") from None
        if MANIFEST_NAME in entries:
            reports.update((*parts, *name.split("/")) for name in listed_files(Path(here)))
        for name in sorted(sorted(entries), key=natural):
            entry, own = entries[name], (*parts, name)
            if name == _HYDRA[0] and Path(here, *_HYDRA).is_file():
                yield (*parts, *_HYDRA)
            if name.startswith((".", "~$")) or name in _NEVER_RESULTS or own in reports:
                continue
            if entry.is_dir():
                if (real := os.path.realpath(entry)) not in seen:
                    seen.add(real)
                    yield from below(entry.path, own)
            elif entry.is_file() or not os.path.exists(entry):  # noqa: PTH110
                yield own

    return below(str(folder), ())
