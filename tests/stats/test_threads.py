"""Work that is spread over threads comes back as if it had been done in turn."""

import numpy as np
import pytest

from ecreport.stats.threads import threaded_map


@pytest.fixture(params=[1, 4], autouse=True)
def cores(request, monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: request.param)


def test_the_results_keep_their_order():
    assert list(threaded_map(str, range(50))) == [str(number) for number in range(50)]


def test_numpy_treats_errors_as_the_caller_has_set():
    with np.errstate(divide="ignore"):
        assert list(threaded_map(np.log, [0.0, 1.0])) == [-np.inf, 0]
    with np.errstate(divide="raise"), pytest.raises(FloatingPointError):
        list(threaded_map(np.log, [1.0, 0.0]))
