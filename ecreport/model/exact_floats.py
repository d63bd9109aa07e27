"""The argument that makes `pandas.read_csv` read each float back to the same bits."""

import pandas as pd


def exact_floats(pandas_version: str) -> dict[str, str]:
    """From 3.1 on pandas reads every float exactly, and warns of the argument that asks for it."""
    release = tuple(map(int, pandas_version.split(".")[:2]))
    return {} if release >= (3, 1) else {"float_precision": "round_trip"}


EXACT_FLOATS = exact_floats(pd.__version__)
