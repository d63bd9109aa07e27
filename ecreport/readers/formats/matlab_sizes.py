"""The sizes that a MAT-file declares, checked before a library allocates them.

The layout is that of MathWorks' "MAT-File Format". Version 7.3 is HDF5. A file that contradicts
itself raises ValueError.
"""

import io
import math
import struct
import zlib
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from ecreport.model.limits import refuse_large_arrays

_HEADER = 128
_MATRIX, _COMPRESSED = 14, 15
_PLAIN_TYPES = frozenset((1, 2, 3, 4, 5, 6, 7, 9, 12, 13, 16, 17, 18))
_CELL, _STRUCT, _OBJECT, _SPARSE, _OPAQUE = 1, 2, 3, 5, 17
_COMPLEX = 0x800
_DEEPEST = 64


def is_hdf5(data: bytes) -> bool:
    return data[124:128] in (b"\0\2IM", b"\2\0MI")


def check_sizes(data: bytes, name: str, *, objects: bool = True) -> None:
    """Without `objects`, the part that holds the properties of MATLAB's objects is passed over."""
    if is_hdf5(data):
        _check_hdf5(data, name)
    elif 0 in data[:4]:
        _check_version_4(data)
    else:
        _Version5(name, {b"IM": "<", b"MI": ">"}[data[126:128]]).check(memoryview(data), objects)


def _room(shape: Iterable[int]) -> int:
    """Even a text without columns takes room for each row."""
    return math.prod(max(length, 1) for length in shape)


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("The file contradicts itself.")


def _check_version_4(data: bytes) -> None:
    """It has no compression, so its matrices must fit into the file."""
    order, at = "<" if any(data[16:18]) else ">", 0  # By the length of the first name.
    while at < len(data):
        kind, rows, columns, is_complex, name = struct.unpack_from(f"{order}5I", data, at)
        at += 20 + name + rows * columns * (8, 4, 4, 2, 2, 1)[kind // 10 % 10] * (1 + is_complex)
    _require(at == len(data))


class _Version5:
    def __init__(self, name: str, order: str) -> None:
        self.name, self.order = name, order
        self.values = self.arrays = self.size = 0

    def check(self, data: memoryview, objects: bool) -> None:
        (subsystem,) = struct.unpack_from(f"{self.order}Q", data, 116)
        at, starts = _HEADER, {0, int.from_bytes(b" " * 8)}
        while at < len(data):
            kind, size = struct.unpack_from(f"{self.order}II", data, at)
            element = data[at : at + 8 + size]
            _require(len(element) == 8 + size)
            if objects or at != subsystem:
                whole = self._unpacked(element[8:]) if kind == _COMPRESSED else element
                ((kind, matrix),) = self._elements(whole)
                _require(kind == _MATRIX)
                if at == subsystem:  # A matrix of bytes, which are a file of their own.
                    matrix = next(self._elements(list(self._elements(matrix))[3][1][8:]))[1]
                self._count(matrix, 0)
            starts.add(at)
            at += 8 + size
        _require(subsystem in starts or not objects)

    def _unpacked(self, packed: memoryview) -> memoryview:
        tag = zlib.decompressobj().decompress(packed[:1024], 8)
        size = 8 + struct.unpack(f"{self.order}II", tag)[1]
        self.size += size
        refuse_large_arrays(self.name, size=self.size)
        return memoryview(zlib.decompressobj().decompress(packed, size))

    def _elements(self, data: memoryview) -> Iterator[tuple[int, memoryview]]:
        at = 0
        while at < len(data):
            kind, size = struct.unpack_from(f"{self.order}II", data, at)
            start = at + 8
            if kind >> 16:  # Up to four bytes stand within the tag.
                kind, size, start = kind & 0xFFFF, kind >> 16, at + 4
                _require(size <= 4)
            _require(start + size <= len(data) and (kind == _MATRIX or kind in _PLAIN_TYPES))
            yield kind, data[start : start + size]
            at = (start + size + 7) // 8 * 8

    def _count(self, matrix: memoryview, depth: int) -> None:
        self.arrays += 1
        refuse_large_arrays(self.name, arrays=self.arrays)
        if not matrix:
            return
        parts = self._elements(matrix)
        flags, _ = struct.unpack(f"{self.order}II", next(parts)[1])
        kind, shape = flags & 0xFF, next(parts)[1]
        _require(depth < _DEEPEST and (kind == _OPAQUE or 8 <= len(shape) <= 128))
        lengths = () if kind == _OPAQUE else struct.unpack(f"{self.order}{len(shape) // 4}I", shape)
        count = math.prod(lengths)
        self.values += _room(lengths) * (kind != _SPARSE)
        refuse_large_arrays(self.name, values=self.values)
        plain, inner = [], 0
        for own, part in parts:
            if own == _MATRIX:
                inner += 1
                self._count(part, depth + 1)
            else:
                plain.append(part)
                _require(len(plain) <= 5 and not inner)
        # The library would take whatever follows for the parts that are missing.
        if kind in (_STRUCT, _OBJECT):
            (width,) = struct.unpack(f"{self.order}I", plain[-2])
            _require(len(plain) == 1 + kind and inner == count * (len(plain[-1]) // max(width, 1)))
        elif kind == _CELL:
            _require(len(plain) == 1 and inner == count)
        elif kind < 16:
            _require(len(plain) == 2 + 2 * (kind == _SPARSE) + bool(flags & _COMPLEX))


def _check_hdf5(data: bytes, name: str) -> None:
    import h5py

    @cache
    def declared(item: Any) -> tuple[int, int]:
        """Its values and arrays. What is referred to twice is read twice, and counts twice."""
        values, inner = 0, []
        if isinstance(item, h5py.Group):
            keys = [key for key in item if key != "#refs#"]
            _require(all(isinstance(item.get(key, getlink=True), h5py.HardLink) for key in keys))
            inner = [item[key] for key in keys]
        else:
            _require(not (item.external or item.is_virtual))  # Those would read other files.
            values = max(item.size, math.prod(item.chunks or ()))
            is_cell = h5py.check_ref_dtype(item.dtype) is not None
            size = values * item.dtype.itemsize
            refuse_large_arrays(name, values=values, arrays=values * is_cell, size=size)
            _require(is_cell or not item.dtype.hasobject)
            if is_cell:
                inner = [file[reference] for reference in item[()].flat]
        if item.attrs.get("MATLAB_empty"):  # It holds its shape in place of its values.
            _require(values <= 32)
            values = _room(item[()].tolist())
        arrays = 1
        for more_values, more_arrays in map(declared, inner):
            values, arrays = values + more_values, arrays + more_arrays
            refuse_large_arrays(name, values=values, arrays=arrays)
        return values, arrays

    with h5py.File(io.BytesIO(data)) as file:
        declared(file)
