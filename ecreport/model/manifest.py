"""The hidden list of the files that a build wrote, and the paths that a bundle may have."""

import json
import re
from dataclasses import asdict, dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

from ecreport.model.formats import FORMATS

MANIFEST_NAME = ".ecreport-manifest.json"
ARCHIVE_NAME = "study.ecreport"

_PATHS = {"archive": (ARCHIVE_NAME,), **{str(name): each.paths for name, each in FORMATS.items()}}
# Windows reads a backslash or a colon as a way elsewhere, and drops a final dot or space.
_PLAIN_PART = re.compile(r"[^\\:\x00-\x1f\ud800-\udfff]{1,255}(?<![. ])")


@dataclass(frozen=True)
class Manifest:
    results_id: str = ""
    files: dict[str, str] = field(default_factory=dict)
    """The SHA-256 of each file as it was written, by its path in the bundle."""
    stale: tuple[str, ...] = ()
    """Those of `files` that are out of date, and stay because they were edited or are inputs."""

    def to_bytes(self) -> bytes:
        return json.dumps(asdict(self), indent=1, sort_keys=True).encode() + b"\n"


def format_of(path: str) -> str | None:
    """The format that a path in a bundle belongs to; None if no build writes such a path."""
    if not all(map(_PLAIN_PART.fullmatch, path.split("/"))):
        return None
    owners = (name for name, paths in _PATHS.items() for own in paths if fnmatchcase(path, own))
    return next(owners, None)


def stays_inside(folder: Path, path: str) -> bool:
    """Whether the way from `folder` to the file passes through no link."""
    parent = Path(path).parent
    try:
        return (folder / parent).resolve() == folder.resolve() / parent
    except (OSError, RuntimeError):  # a loop of links
        return False


def read_manifest(folder: Path) -> Manifest:
    """The folder's manifest, less any path that is not a bundle's. Empty without a valid one."""
    file = folder / MANIFEST_NAME
    try:
        stored = json.loads(file.read_bytes()) if file.is_file() else None
    except (OSError, ValueError, RecursionError):
        stored = None
    match stored:
        case {"results_id": str(results_id), "files": dict(listed), "stale": list(stale)}:
            files = {
                path: sha256
                for path, sha256 in listed.items()
                if isinstance(sha256, str) and format_of(path) and stays_inside(folder, path)
            }
            return Manifest(results_id, files, tuple(path for path in files if path in stale))
    return Manifest()


def listed_files(folder: Path) -> dict[str, str]:
    """The SHA-256 of each file that a build wrote into `folder`, by its relative POSIX path."""
    return read_manifest(folder).files
