"""Whether the output folder can be written."""

import os
from pathlib import Path

from ecreport.model.errors import OutputError


def check_folder(folder: Path) -> None:
    """Refuse a folder that cannot be written, before any work is done. Nothing is created."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
    if not nearest.is_dir():
        cause = f"{nearest} is not a folder"
    elif not os.access(nearest, os.W_OK | os.X_OK):
        cause = f"there is no permission to write in {nearest}"
    else:
        return
    raise OutputError(f"Cannot write to {folder}: {cause}. Choose another folder with -o.")
