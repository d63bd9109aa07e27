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


def refuse_beyond(limit: int, count: int, things: str, fix: str) -> None:
    """Stop when `count` of `things` is past `limit`."""
    if count > limit:
        raise InputError(f"Too many {things}: {count:,}, and the limit is {limit:,}. {fix}")
