"""MATLAB's .mat files of any version, as plain arrays and dicts."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd

from ecreport.model.errors import InputError
from ecreport.model.ignored_warnings import ignored_warnings
from ecreport.model.limits import MAX_ARRAY_BYTES, refuse_large_arrays
from ecreport.readers.files import InputFile
from ecreport.readers.formats.matlab_sizes import check_sizes

_OPTION = "future.infer_string"


def is_text(file: InputFile) -> bool:
    """Whether it is what `save -ascii` writes."""
    return bool(
        re.fullmatch(rb"(?:[-+.eE\d\s]|NaN|Inf)+[NaI]*n?", file.read_bytes(MAX_ARRAY_BYTES)[:128])
    )


def variables(file: InputFile) -> dict[str, Any]:
    """A struct or an object is a dict, a table a DataFrame and a text a str. Cells and arrays of
    structs are arrays of those. Numbers keep MATLAB's two or more axes. Anything else is None.
    """
    # Importing mat-io changes an option of pandas for the whole program.
    with ignored_warnings(), pd.option_context(_OPTION, pd.get_option(_OPTION)):
        from matio import load_from_mat

    data = file.read_bytes(MAX_ARRAY_BYTES)
    with damage_reported(file, "MAT-file"), TemporaryDirectory() as folder:
        check_sizes(data, file.name)
        copy = Path(folder, "checked.mat")  # The library reads only from a path.
        copy.write_bytes(data)
        saved = load_from_mat(copy, spmatrix=False)
        visits = count()
        return {
            name: _plain(value, file, visits)
            for name, value in saved.items()
            if not name.startswith("__")
        }


@contextmanager
def damage_reported(file: InputFile, kind: str) -> Iterator[None]:
    try:
        with ignored_warnings():
            yield
    except InputError:
        raise
    except Exception:  # The libraries raise a dozen kinds on a damaged file.
        raise file.damaged(kind) from None


def _plain(node: Any, file: InputFile, visits: Iterator[int]) -> Any:
    # Objects may share their parts, so that a small file has very many.
    refuse_large_arrays(file.name, arrays=next(visits))
    if isinstance(node, str):  # What mat-io puts in place of a variable that it cannot read.
        raise ValueError(node)
    node = getattr(node, "properties", node)
    if isinstance(node, Mapping):
        return {str(key): _plain(own, file, visits) for key, own in node.items()}
    if isinstance(node, pd.DataFrame):
        cells = [name for name, kind in node.dtypes.items() if pd.api.types.is_object_dtype(kind)]
        return node.assign(**{str(name): node[name].map(_in_cell) for name in cells})
    if isinstance(node, pd.Categorical):
        node = np.asarray(node, str)
    if not isinstance(node, np.ndarray) or type(node).__name__ == "MatlabFunction":
        return None
    if node.dtype.kind in "UT":
        texts = np.strings.strip(np.array(node.tolist(), str))
        return texts if texts.size > 1 else "".join(texts.flat)
    if node.dtype.kind not in "OV":
        return np.asarray(node)
    items = np.empty(node.shape, object)
    for at in np.ndindex(node.shape):
        own = {name: node[at][name] for name in node.dtype.names or ()} or node[at]
        items[at] = _plain(own, file, visits)
    return items.item() if items.size == 1 and isinstance(items.item(), dict) else items


def _in_cell(content: Any) -> Any:
    """In a table, a cell array holds each text or number as an array of its own."""
    if not isinstance(content, np.ndarray) or content.size > 1:
        return content
    return content.item() if content.size else None
