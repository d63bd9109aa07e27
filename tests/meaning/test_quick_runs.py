"""A status whose name and values say nothing, beside a time that --metric picks."""

import numpy as np
import pandas as pd
import pytest

from tests.meaning.support import mean_ranks, stop, tables


def timed_runs(count=10, spread=0.1, seed=0):
    """Steady takes about 10 s and Shaky about 20 s."""
    levels = ["Steady", "Shaky"], ["P1", "P2", "P3", "P4"], range(count)
    index = pd.MultiIndex.from_product(levels, names=["algorithm", "problem", "run"])
    frame = index.to_frame(index=False)
    noise = np.random.default_rng(seed).lognormal(0, spread, len(frame))
    return frame.assign(runtime=np.where(frame["algorithm"] == "Shaky", 20, 10) * noise)


@pytest.mark.parametrize("count", [1, 10])
@pytest.mark.parametrize(("good", "bad"), [("bien", "mal"), (0, 7), (True, False)])
def test_runs_that_end_at_once_under_one_value_stop(tmp_path, count, good, bad):
    frame = timed_runs(count)
    crashed = (frame["algorithm"] == "Shaky") & (frame["problem"] != "P4") & (frame["run"] < 7)
    frame.loc[crashed, "runtime"] /= 100
    frame.assign(ausgang=np.where(crashed, bad, good)).to_csv(
        path := tmp_path / "a.csv", index=False
    )
    assert f"whose 'ausgang' is {bad} end in under a tenth" in stop(path, metric="runtime")
    told = tables(path, metric="runtime", status="ausgang", success=str(good), failed="worst")
    assert mean_ranks(told) == {"Steady": 1, "Shaky": 2}
    assert mean_ranks(tables(path, metric="runtime", status="none"))["Shaky"] == 1.25


@pytest.mark.parametrize("seed", range(3))
def test_ordinary_columns_do_not_stop(seed):
    frame, rng = timed_runs(spread=2, seed=seed), np.random.default_rng(seed + 10)
    is_shaky, node = frame["algorithm"] == "Shaky", rng.integers(3, size=len(frame))
    frame["runtime"] /= np.where(is_shaky, 1000, 1) * np.where(node == 0, 3, 1)
    frame = frame.assign(rack=node, lang=np.where(is_shaky, "C", "R"), hits=rng.poisson(0.1, 80))
    assert mean_ranks(tables(frame, metric="runtime")) == {"Shaky": 1, "Steady": 2}
