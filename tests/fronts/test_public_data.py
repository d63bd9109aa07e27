"""The numbers that jMetal, PlatEMO and moocore give for real fronts."""

import numpy as np
import pytest

from ecreport import analyze
from tests.fronts.support import EVERY_INDICATOR, values


def saved_by_jmetal(public_data, found, name):
    files = {
        (a, p): next((public_data / "jmetal-dirs").rglob(f"{a}/{p}/{name}")) for _, a, p, _ in found
    }
    lists = {key: np.loadtxt(path) for key, path in files.items()}
    return {key: lists[key[1:3]][int(key[3])] for key in found}


def test_the_values_of_moocore(public_data):
    found = values(analyze(public_data / "jmetal-fronts", indicator=EVERY_INDICATOR))
    first = {metric: found[metric, "NSGAIIa", "ZDT1", "0"] for metric in ("HV", "IGD", "IGD+")}
    assert first == pytest.approx({"HV": 0.871012, "IGD": 0.00455348, "IGD+": 0.00289987}, rel=2e-6)


def test_jmetal_s_hypervolume_of_every_run(public_data):
    found = values(analyze(public_data / "jmetal-fronts", indicator="hv", reference_point=1))
    assert len(found) == 90
    assert found["HV", "NSGAIIa", "ZDT1", "0"] == pytest.approx(0.661022, abs=5e-7)
    assert found == pytest.approx(saved_by_jmetal(public_data, found, "HV"), abs=1e-12)


def test_jmetal_s_epsilon_of_every_run(public_data):
    found = values(analyze(public_data / "jmetal-fronts", indicator="epsilon", scaling="none"))
    assert found == pytest.approx(saved_by_jmetal(public_data, found, "EPSILON"), abs=1e-12)


def test_platemo_s_hypervolume_and_igd_of_every_run(public_data):
    first = np.linspace(0, 1, 10_000)
    optima = {"ZDT1": np.c_[first, 1 - first**0.5], "ZDT2": np.c_[first, 1 - first**2]}
    saved = values(analyze(public_data / "platemo-mat", metric=["HV", "IGD"]))
    options = {"indicator": ["hv", "igd"], "scaling": "platemo", "reference_front": optima}
    assert len(saved) == 72
    assert values(analyze(public_data / "platemo-mat", **options)) == pytest.approx(
        saved, abs=1e-12
    )
