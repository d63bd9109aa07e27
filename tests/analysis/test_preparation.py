from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from ecreport.analysis import analyse
from ecreport.analysis.prepare.runs import analysed_values
from ecreport.model.errors import InputError, UnknownDirectionError
from ecreport.model.parse_settings import parse_settings
from ecreport.model.study import Metric
from tests.analysis.hand_built import names, study_of


def prepared(study, **options):
    return analysed_values(study, parse_settings(options))


def values_of(study, metric="error", **options):
    runs = prepared(study, **options).runs
    return runs["value"][runs["metric"] == metric].tolist()


def sample(*values, **fields):
    return study_of({("F1", "A"): values}, **fields)


def with_metrics(*metrics):
    parts = [sample(1, 0, metric=metric).runs for metric in metrics]
    runs = pd.concat(parts, ignore_index=True)
    runs["metric"] = names(runs["metric"])
    return replace(sample(1, 0, 1, 0), runs=runs, metrics=metrics)


def test_optimum_then_floor_then_resolution():
    study = sample(100.04, 99.96, 100.06, 100.31, 90, np.inf)
    study.runs["optimum"] = 100.0
    values = values_of(study, floor=0.07, resolution=0.1)
    assert values == [0, 0, 0, 0.3, -10, np.inf]
    assert study.runs["value"][0] == 100.04


def test_rounding_neither_overflows_nor_leaves_a_negative_zero():
    values = values_of(sample(1e300, -1e-30), resolution=1e-20)
    assert values == [1e300, 0]
    assert not np.signbit(values[1])


def test_runs_come_in_display_order_and_point_to_their_rows():
    study = study_of({("F1", "A"): [1], ("F2", "A"): [2], ("F1", "B"): [3, 4]})
    runs = prepared(study).runs
    assert runs["value"].tolist() == [1, 3, 4, 2]
    assert runs["row"].tolist() == [0, 2, 3, 1]


def test_published_samples_move_as_their_runs_would():
    study = sample(101, 102)
    study.runs["optimum"] = 100.0
    published = study.runs.loc[[0, 0, 0], ["metric", "problem", "algorithm"]].assign(
        mean=[100.001, 103.26, 103.26], std=[0.001, 0.01, 2], n=30
    )
    result = prepared(replace(study, published=published), floor=0.01, resolution=0.1).published
    assert result["mean"].tolist() == pytest.approx([0, 3.3, 3.26])
    assert result["std"].tolist() == [0, 0, 2]


@pytest.mark.parametrize(("better", "expected"), [("lower", [1, 1, 0]), ("higher", [0, 1, 1])])
def test_a_value_as_good_as_the_target_succeeds(better, expected):
    study = sample(0.2, 0.1 + 0.2, 0.4, metric=Metric("error", better))
    assert values_of(study, "error success", target=0.3) == expected


@pytest.mark.parametrize(("failed", "success", "n"), [("worst", 0, 2), ("drop", np.nan, 1)])
def test_a_failed_run_misses_its_target_or_is_left_out(failed, success, n):
    result = prepared(sample(1, np.nan), target=2, failed=failed)
    np.testing.assert_equal(result.runs["value"].tolist(), [1, np.nan, 1, success])
    settings = parse_settings({"target": 2, "failed": failed})
    targets = analyse(sample(1, np.nan), settings).tables["targets"]
    assert targets[["n", "successes"]].to_numpy().tolist() == [[n, 1]]


@pytest.mark.parametrize("key", ["", "error"])
def test_a_problems_own_target_wins_and_a_problem_may_have_none(key):
    study = study_of({("F1", "A"): [1, 5], ("F2", "A"): [1, 5]})
    own = {key: {"F2": 9}}
    assert values_of(study, "error success", problem_targets=own, target=2) == [1, 0, 1, 1]
    assert values_of(study, "error success", problem_targets=own) == [1, 1]


def test_derived_metrics_follow_their_source():
    result = prepared(with_metrics(Metric("a", "lower"), Metric("b", "lower")), target="a=0")
    assert [measure.name for measure in result.measures] == ["a", "a success", "b"]
    assert result.runs["metric"].tolist() == ["a", "a", "a success", "a success", "b", "b"]


def test_a_bare_value_passes_over_true_or_false_metrics():
    study = with_metrics(Metric("error", "lower"), Metric("solved", "higher", binary=True))
    assert prepared(study, floor=5).runs["value"].tolist() == [0, 0, 1, 0]


def test_an_unknown_direction_names_the_option_to_add():
    with pytest.raises(UnknownDirectionError, match="--better lower or --better higher"):
        prepared(sample(1, metric=Metric("fitness", None)))
    with pytest.raises(UnknownDirectionError, match="--better 'Best f=lower'") as caught:
        prepared(with_metrics(Metric("time", "lower"), Metric("Best f", None)))
    assert caught.value.metrics == ("Best f",)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        *(
            ({name: 1}, f"Write it as --{name} METRIC=X")
            for name in ("floor", "resolution", "target", "margin", "sigma")
        ),
        ({"floor": "eror=1"}, "no metric 'eror'. Did you mean 'error'"),
        ({"target": "solved=1"}, "'solved' is true or false"),
        ({"problem_targets": {"error": {"f1": 1}}}, "no problem 'f1'. Did you mean 'F1'"),
        ({"problem_targets": {"": {"F1": 1}}}, "the study has several"),
        ({"target": "error=1"}, "adds the metric 'error success', which the input already has"),
        ({"at": 100}, "--at needs traces"),
    ],
)
def test_options_that_do_not_fit_are_refused(options, message):
    metrics = [
        Metric(name, "lower", name == "solved") for name in ("error", "error success", "solved")
    ]
    with pytest.raises(InputError, match=message):
        prepared(with_metrics(*metrics), **options)
