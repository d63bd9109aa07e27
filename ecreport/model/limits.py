"""The largest input that is accepted."""

from ecreport.model.errors import InputError

MAX_VALUES = 20_000_000
MAX_ALGORITHMS = 200
MAX_PROBLEMS = 20_000
MAX_COMPARISONS = 5_000_000
MAX_RESAMPLED_RUNS = 10_000
MAX_OBJECTIVES = 31
MAX_FRONT_POINTS = 50_000
MAX_REFERENCE_POINTS = 500_000
MAX_OBJECTIVE_VALUES = 50_000_000
MAX_UNPACKED_BYTES = 2 * 1024**3
MAX_YAML_CHARACTERS = 10_000_000
MAX_PACKED_FILES = 200_000
MAX_ARRAYS = 500_000
MAX_ARRAY_BYTES = 16 * MAX_VALUES


def refuse_beyond(limit: int, count: int, things: str, fix: str) -> None:
    """Stop when `count` of `things` is past `limit`."""
    if count > limit:
        raise InputError(f"Too many {things}: {count:,}, and the limit is {limit:,}. {fix}")


def refuse_large_arrays(file: str, *, values: int = 0, arrays: int = 0, size: int = 0) -> None:
    """Stop on a NumPy or MATLAB file that holds too much. `size` is in bytes, unpacked."""
    if values > MAX_VALUES or arrays > MAX_ARRAYS or size > MAX_ARRAY_BYTES:
        fix = "Save only the results, with fewer steps, or split the study."
        refuse_beyond(MAX_VALUES, values, f"values in {file}", fix)
        refuse_beyond(MAX_ARRAYS, arrays, f"arrays in {file}", fix)
        refuse_beyond(MAX_ARRAY_BYTES, size, f"bytes in {file}", fix)
