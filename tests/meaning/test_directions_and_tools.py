"""Directions are assumed only where they are sure, and the tools' files mean what they say."""

import numpy as np
import pytest

from ecreport.readers.words.metric_names import direction_of
from tests.meaning.support import INPUTS, mean_ranks, stop, tables, winners
from tests.readers.support import directions, read, refusal, write


@pytest.mark.parametrize(
    "name",
    [
        *("MaxSpread", "max_spread", "HV_(gap)", "HV [diff]", "evals/s", "iterations_sec"),
        *("evaluations (1/s)", "Solved_in_(s)", "solved (evals)", "accuracy drop", "success (s)"),
        *("error (reduction %)", "relative HV", "time score", "loss (neg)"),
    ],
)
def test_a_name_that_is_only_partly_known_has_no_direction(name):
    assert direction_of(name, ["IGD"]) is None


@pytest.mark.parametrize(
    ("name", "better"),
    [
        *[(name, "lower") for name in ("time (s)", "Error (%)", "memory [MB]", "loss/train")],
        *[(name, "higher") for name in ("eval/reward", "Accuracy (test)", "throughput (req/s)")],
    ],
)
def test_units_and_qualifiers_are_harmless(name, better):
    assert direction_of(name) == better


def test_spread_needs_something_to_vouch_for_it(tmp_path):
    def direction(text):
        return directions(read(write(tmp_path, text)))["spread"]

    assert direction("algorithm,spread,time|A,900.5,1|A,910.5,2") is None
    assert direction("algorithm,spread,IGD|A,0.5,0.1|A,0.6,0.2") == "lower"
    assert direction("Algorithm,IndicatorName,IndicatorValue|A,spread,.5|A,spread,.6") == "lower"


def test_a_hypervolume_that_is_a_gap_stops():
    path = INPUTS / "hv-as-gap.csv"
    assert "--better HV=lower" in refusal(path, better="lower")
    assert "opposite orders" in stop(path, better="EPS=lower")
    found = winners(tables(path, better=["lower", "HV=lower"]))
    assert len(found) == 6
    assert set(found.values()) == {"Ant"}


def test_a_bare_direction_may_not_contradict_a_name(tmp_path):
    text = "algorithm,score,{}|A,1.5,3.5|A,2.5,4.7"
    assert "--better error=higher" in refusal(
        write(tmp_path, text.format("error")), better="higher"
    )
    study = read(write(tmp_path, text.format("time")), better="higher")
    assert directions(study) == {"score": "higher", "time": "lower"}


def test_cec_errors_at_the_precision_tie(tmp_path):
    for name, solved in ("Zero", 0), ("Rules", 1e-8):
        errors = np.outer(np.linspace(130, 0, 14), np.arange(1, 9)) + solved
        np.savetxt(tmp_path / f"{name}_1_10.txt", errors)
    assert winners(tables(tmp_path)) == {("1", "error"): None}
    assert winners(tables(tmp_path, floor=1e-8)) == {("1", "error"): None}
    assert winners(tables(tmp_path, floor=0)) == {("1", "error"): "Zero"}
    assert winners(tables(tmp_path, target=1e-9))["1", "error success"] == "Zero"


def test_a_coco_run_that_stops_at_the_final_target_ties():
    assert set(winners(tables(INPUTS / "coco-solved")).values()) == {None}
    assert set(winners(tables(INPUTS / "coco-solved", floor=0)).values()) == {"RunsOn"}


def test_coco_counts_the_evaluations_of_constraints_as_cocopp_does():
    assert tables(INPUTS / "coco-constrained", target=10)["targets"]["ert"].tolist() == [597.5, 456]


def test_the_best_points_of_an_ioh_index_show_the_direction():
    found = tables(INPUTS / "ioh-niching")
    assert mean_ranks(found) == {"HillClimb": 1, "Random": 2}
    assert 3.841285831640562e-07 in found["runs"]["value"].tolist()


def test_the_keys_of_an_info_file_may_have_capitals():
    found = tables(INPUTS / "ioh-capital-key")
    assert set(winners(found).values()) == {"Fast"}
    assert found["summary"]["median"].tolist() == pytest.approx([40.672, 46.552], abs=1e-3)


def test_other_metrics_are_consulted_only_for_a_name_that_depends_on_them():
    beside = iter(["IGD"])
    assert direction_of("cost", beside) == "lower"
    assert direction_of("spread", beside) == "lower"
