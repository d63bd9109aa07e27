"""NumPy's .npy and .npz files. Nothing is unpickled."""

import io
import math
import tokenize
import zlib
from collections.abc import Iterator
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import numpy as np
from numpy.lib import format as npy

from ecreport.model.errors import InputError
from ecreport.model.ignored_warnings import ignored_warnings
from ecreport.model.limits import MAX_ARRAY_BYTES, refuse_large_arrays
from ecreport.readers.files import InputFile

_FAULTS = (BadZipFile, zlib.error, tokenize.TokenError, EOFError, OSError, OverflowError)
_LONGEST_HEADER = 10_012  # NumPy's own limit


def variables(file: InputFile) -> dict[str, np.ndarray]:
    """The arrays by name. That of a .npy file has the empty name."""
    data = file.read_bytes(MAX_ARRAY_BYTES)
    try:
        with ignored_warnings():
            values = size = 0
            for name, stream in _members(data, file):
                count, dtype = _declared(stream)
                if dtype.hasobject:
                    raise _pickled(name, file)
                values += count * max(len(dtype.names or ()), 1)
                size += count * dtype.itemsize
                refuse_large_arrays(file.name, values=values, size=size)
            return {name: npy.read_array(own) for name, own in _members(data, file)}
    except InputError:
        raise
    except (*_FAULTS, RuntimeError, SyntaxError, TypeError, ValueError):
        raise file.damaged("NumPy file") from None


def _members(data: bytes, file: InputFile) -> Iterator[tuple[str, IO[bytes]]]:
    if not data.startswith(b"PK"):
        yield "", io.BytesIO(data)
        return
    with ZipFile(io.BytesIO(data)) as packed:
        refuse_large_arrays(file.name, arrays=len(packed.infolist()))
        for member in packed.infolist():
            if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise BadZipFile
            with packed.open(member) as stream:
                yield member.filename.removesuffix(".npy"), stream


def _declared(stream: IO[bytes]) -> tuple[int, np.dtype]:
    start = io.BytesIO(stream.read(_LONGEST_HEADER))
    is_first = npy.read_magic(start) == (1, 0)
    shape, _, dtype = (npy.read_array_header_1_0 if is_first else npy.read_array_header_2_0)(start)
    if min(shape, default=0) < 0:
        raise ValueError(shape)
    return math.prod(max(length, 1) for length in shape), dtype


def _pickled(name: str, file: InputFile) -> InputError:
    place = f"{file.name}: '{name}'" if name else file.name
    return InputError(
        f"{place} holds pickled Python objects. They are never opened, since that can run code. "
        "Save plain arrays, as with numpy.savez(path, DE=values), or load the file yourself and "
        f"pass its content to ecreport.analyze{file.or_omit}."
    )
