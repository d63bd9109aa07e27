"""DataFrames, and Parquet files."""

import io

import numpy as np
import pandas as pd

from ecreport.model.errors import InputError
from ecreport.readers.context import Context, refuse_too_many_values
from ecreport.readers.files import InputFile
from ecreport.readers.labels import from_codes, labels_of, starts_of
from ecreport.readers.numbers import marks_of, text_of
from ecreport.readers.table import Table


def read(file: InputFile, context: Context) -> list[Table]:
    try:
        import pyarrow
        from pyarrow import parquet
    except ImportError:
        raise InputError(
            f"{file.name}: reading Parquet needs pyarrow. Install it with: pip install pyarrow"
        ) from None
    data = file.read_bytes()
    try:
        source = parquet.ParquetFile(io.BytesIO(data))
        refuse_too_many_values(source.metadata.num_rows)
        groups = map(source.metadata.row_group, range(source.metadata.num_row_groups))
        file.refuse_size(sum(group.total_byte_size for group in groups))
        content = source.read()
        content.validate(full=True)
        frame = content.to_pandas()
    except InputError:
        raise
    except (pyarrow.ArrowException, OSError, ValueError, KeyError, TypeError):
        raise file.damaged("Parquet file") from None
    return [table_of(frame, file, context)] if frame.size else []


def table_of(frame: pd.DataFrame, file: InputFile, context: Context) -> Table:
    header = [_heading(name) for name in frame.columns]
    series = [frame.iloc[:, position] for position in range(frame.shape[1])]
    for level in reversed(range(frame.index.nlevels)):
        index = frame.index.get_level_values(level)
        is_position = index.name is None and pd.api.types.is_integer_dtype(index)
        if not is_position and _heading(index.name) not in header:
            header.insert(0, _heading(index.name))
            series.insert(0, index.to_series())
    columns = [cells_of(column) for column in series]
    texts = (name for c in columns if isinstance(c, pd.Categorical) for name in c.categories[:999])
    return Table(
        file,
        tuple(header),
        columns,
        np.arange(1, len(frame) + 1, dtype=np.int32),
        marks=context.settings.decimal or marks_of(texts),
        unit="row",
        levels=tuple(map(text_of, frame.columns.names)) if any(frame.columns.names) else (),
    )


def _heading(name: object) -> tuple[str, ...]:
    parts = map(text_of, name if isinstance(name, tuple) else [name])
    heading = tuple(part for part in parts if part and not part.startswith("Unnamed: "))
    return heading or ("",)


def cells_of(column: "pd.Series") -> np.ndarray | pd.Categorical:
    """Numbers as an array, anything else as its text, in the order of the rows."""
    if column.dtype.kind == "f":
        return column.to_numpy(np.float64, na_value=np.nan)
    if column.dtype.kind == "i" and not column.hasnans:
        return column.to_numpy(np.int64)
    if isinstance(column.array, pd.Categorical):
        codes, distinct = column.array.codes, column.array.categories
    else:
        try:
            codes, distinct = pd.factorize(column)
        except (TypeError, NotImplementedError):
            codes, distinct = pd.factorize(column.map(str))
    # A missing cell has the code -1, and so takes the last name.
    names = np.array([*map(text_of, distinct.tolist()), ""], object)
    seen = pd.unique(codes[starts_of(codes)])
    in_order = labels_of(names[seen])
    recoded = np.zeros(len(names), in_order.codes.dtype)
    recoded[seen] = in_order.codes
    return from_codes(recoded[codes], in_order.categories)
