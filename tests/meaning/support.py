"""Inputs on which a wrong winner is easy to name, and ways to look at their results."""

from pathlib import Path

import pytest

import ecreport
from ecreport.model.errors import InputError

INPUTS = Path(__file__).parent / "inputs"


def tables(*inputs, **options):
    return ecreport.analyze(list(inputs), **options).results.tables


def stop(*inputs, **options):
    with pytest.raises(InputError) as caught:
        ecreport.analyze(list(inputs), **options)
    return str(caught.value)


def mean_ranks(found):
    return dict(zip(found["ranks"]["algorithm"], found["ranks"]["mean_rank"], strict=True))


def winners(found):
    """By problem and metric, the significantly better of two algorithms, or None."""
    return {
        (row.problem, row.metric): {"better": row.algorithm, "worse": row.versus}.get(row.outcome)
        for row in found["comparisons"].itertuples()
    }


def archived(folder, *inputs, **options):
    ecreport.build(list(inputs), output=folder, format="csv", **options)
    return folder / "study.ecreport"
