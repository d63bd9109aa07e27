"""`--normalize` and the probability of improvement, from the input to the sentences."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal
from scipy import stats

import ecreport
from ecreport.model.errors import InputError
from ecreport.model.text import plain
from tests.compose.support import (
    cells_of,
    document_of,
    methods_of,
    random_runs,
    runs_of,
    said,
    table_of,
)

RUNS = random_runs(0, algorithms=3, problems=6, runs=4)
ENDS = pd.DataFrame(
    {"problem": [f"P{p}" for p in range(6)], "low": 20.0 + np.arange(6), "high": 0.1}
)
REFERENCES = ENDS.melt("problem", var_name="algorithm", value_name="error").assign(run=1)
WITH_REFERENCES = pd.concat([RUNS, REFERENCES])


def by_hand(scores):
    """From a row of runs for each problem."""
    return [
        stats.trim_mean(scores, 0.25, axis=None),
        scores.mean(),
        np.median(scores.mean(axis=1)),
        1 - scores.clip(max=1).mean(),
    ]


def errors_of(algorithm, runs=RUNS):
    return runs[runs["algorithm"] == algorithm].pivot_table("error", "problem", "run").to_numpy()


def scores_of(analysis, algorithm):
    table = analysis.scores
    return table[table["algorithm"] == algorithm].set_index("statistic")[["value", "low", "high"]]


def test_two_algorithms_or_a_file_give_the_scale(tmp_path):
    low = ENDS[["low"]].to_numpy()
    analysis = ecreport.analyze(WITH_REFERENCES, normalize=["low", "high"])
    assert_allclose(
        scores_of(analysis, "A1")["value"], by_hand((errors_of("A1") - low) / (0.1 - low))
    )
    assert_frame_equal(analysis.comparisons, ecreport.analyze(RUNS).comparisons)
    ENDS.set_index("problem").apply(list, axis=1).to_json(tmp_path / "ends.json")
    from_json = ecreport.analyze(RUNS, normalize=tmp_path / "ends.json")
    assert_frame_equal(from_json.scores, analysis.scores)
    for columns in (["problem", "low", "high"], ["problem", "high", "low"]):
        ENDS[columns].to_csv(tmp_path / "ends.csv", index=False)
        assert_frame_equal(
            ecreport.analyze(RUNS, normalize=tmp_path / "ends.csv").scores, analysis.scores
        )


def test_an_optimum_moves_the_ends_with_the_runs():
    shifted = WITH_REFERENCES.assign(error=WITH_REFERENCES["error"] + 100, fopt=100.0)
    found = ecreport.analyze(shifted, normalize="low,high", optimum="fopt").scores
    assert_frame_equal(found, ecreport.analyze(WITH_REFERENCES, normalize="low,high").scores)


def test_range_runs_from_the_worst_run_to_the_best():
    ends = RUNS.groupby("problem")["error"].agg(["max", "min"]).to_numpy()
    scores = (errors_of("A2") - ends[:, :1]) / np.diff(ends)
    analysis = ecreport.analyze(RUNS, normalize="range")
    assert_allclose(scores_of(analysis, "A2")["value"], by_hand(scores))
    profile = analysis.score_profiles.query("algorithm == 'A2'")
    assert_allclose(profile["share"], [np.mean(scores > x) for x in profile["threshold"]])


def test_unscaled_values_keep_their_direction():
    analysis = ecreport.analyze(RUNS, normalize="none")
    found = scores_of(analysis, "A0")
    assert_allclose(found["value"], [*by_hand(errors_of("A0"))[:3], np.nan])
    assert (found["low"] < found["value"])[:3].all()
    profile = analysis.score_profiles.query("algorithm == 'A0'")
    assert_allclose(profile["share"], [np.mean(errors_of("A0") < x) for x in profile["threshold"]])
    best = min(("A0", "A1", "A2"), key=lambda name: by_hand(errors_of(name))[0])
    assert f"{best} has the best interquartile mean" in said(document_of(RUNS, normalize="none"))


def test_results_depend_on_neither_the_order_of_the_rows_nor_the_rivals():
    def results(runs):
        analysis = ecreport.analyze(runs, normalize="low,high", bayesian=True, control="A0")
        tables = analysis.scores, analysis.head_to_head, analysis.bayesian
        return [t[t["algorithm"] == "A1"].select_dtypes("number").to_numpy() for t in tables]

    shuffled = WITH_REFERENCES.query("algorithm != 'A2'").sample(frac=1, random_state=1)
    for found, expected in zip(results(shuffled), results(WITH_REFERENCES), strict=True):
        np.testing.assert_array_equal(found, expected)


def test_a_failed_run_never_helps():
    runs = RUNS.assign(error=RUNS["error"].mask(RUNS.index == 0))
    found = scores_of(ecreport.analyze(runs, normalize="none", failed="worst"), "A0")["value"]
    errors = errors_of("A0").copy()
    errors[0, 0] = 1e9
    assert_allclose(found, [by_hand(errors)[0], np.nan, by_hand(errors)[2], np.nan])


def test_an_infeasible_run_scores_as_a_failed_one():
    first = RUNS.index == 0
    infeasible = RUNS.assign(error=RUNS["error"].mask(first, -5), violation=first * 0.1)
    failed = RUNS.assign(error=RUNS["error"].mask(first))
    options = {"normalize": "range", "cutoff": 5, "failed": "worst"}
    found, expected = (ecreport.analyze(runs, **options) for runs in (infeasible, failed))
    assert_frame_equal(found.scores, expected.scores)
    assert_frame_equal(found.solvers, expected.solvers)


def test_scores_cover_the_problems_that_all_ran():
    runs = RUNS.query("not (algorithm == 'A2' and problem == 'P0')")
    found = scores_of(ecreport.analyze(runs, normalize="none"), "A0")
    assert found.loc["mean", "value"] == pytest.approx(errors_of("A0")[1:].mean())
    assert "Over the 5 problems that all algorithms ran" in said(
        document_of(runs, normalize="none")
    )


def test_folds_get_no_intervals():
    analysis = ecreport.analyze(RUNS, normalize="range", folds=4)
    assert analysis.scores["low"].isna().all()
    assert analysis.head_to_head["improvement_low"].isna().all()


def traces():
    steps = pd.DataFrame({"step": [10, 20, 30, 40, 50], "factor": [9, 5, 2, 2, 2]})
    records = WITH_REFERENCES.merge(steps, how="cross")
    return records.assign(error=records["error"] * records.pop("factor"))


def test_the_learning_curve_is_the_iqm_at_each_budget():
    curve = ecreport.analyze(traces(), normalize="low,high").score_curves.query("algorithm == 'A1'")
    low = 2 * ENDS[["low"]].to_numpy()
    expected = [by_hand((errors_of("A1") * f - low) / (0.2 - low))[0] for f in (9, 5, 2, 2)]
    assert curve["budget"].tolist() == [10, 20, 30, 50]  # No value changes at 40.
    assert_allclose(curve["iqm"], expected)
    assert ((curve["low"] < curve["iqm"]) & (curve["iqm"] < curve["high"])).all()


@pytest.mark.parametrize(("last", "factor"), [(4, 11 / 4), (9, 20 / 5)])
def test_a_run_can_be_the_mean_of_its_last_records_which_may_repeat(last, factor):
    options = {"trace": "mean", "last": last, "normalize": "low,high"}
    analysis = ecreport.analyze(traces(), **options)
    assert_allclose(
        errors_of("A1", analysis.runs.rename(columns={"value": "error"})), errors_of("A1") * factor
    )
    assert_allclose(analysis.scales["high"], 0.1 * factor)


def test_the_mean_of_the_last_records_needs_them_all(tmp_path):
    ecreport.build(traces(), tmp_path, format="csv")
    with pytest.raises(InputError, match="build from the result files"):
        ecreport.analyze(tmp_path / "study.ecreport", trace="mean", last=2)
    assert "the mean of the last 2 records" in methods_of(
        document_of(traces(), trace="mean", last=2)
    )


def test_improvement_is_the_mean_a12():
    analysis = ecreport.analyze(RUNS.drop(index=[0, 30]))
    a12 = analysis.comparisons.groupby(["algorithm", "versus"], observed=True)["a12"].mean()
    assert_allclose(
        analysis.head_to_head.set_index(["algorithm", "versus"])["improvement"][a12.index], a12
    )


def test_a_function_counts_once_in_the_improvement():
    won, lost = {"A": [1, 2], "B": [3, 4]}, {"A": [3, 4], "B": [1, 2]}
    runs = runs_of({"F1_D10": lost, "F1_D30": lost, "F1_D50": lost, "F2_D10": won})
    assert ecreport.analyze(runs).head_to_head["improvement"].tolist() == [0.5]
    each = ecreport.analyze(runs, count_dimensions=True).head_to_head
    assert each[["algorithm", "improvement"]].to_numpy().tolist() == [["B", 0.75]]


def test_failed_runs_do_not_choose_the_statistic_of_the_headline():
    cells = {f"P{p}": {"A": [np.nan] * 2 if p < 2 else [1, 2], "B": [3, 4]} for p in range(5)}
    summary = said(document_of(runs_of(cells), normalize="range", failed="worst"))
    assert summary.startswith("Over the 5 problems, B has the better interquartile mean")
    assert "A has no IQM" in summary
    assert "However, the best median is that of A." in summary


def test_a_statistic_that_the_leader_lacks_names_no_other_leader():
    cells = {f"P{p}": {"A": [1, 2 if p else np.nan], "B": [3, 4]} for p in range(5)}
    assert "However" not in said(document_of(runs_of(cells), normalize="range", failed="worst"))


def test_the_table_has_no_column_of_dashes():
    cells = {
        f"P{p}": {"A": [1, 2 if p else np.nan], "B": [3, 4 if p else np.nan]} for p in range(5)
    }
    table = table_of(document_of(runs_of(cells), normalize="range", failed="worst"), "scores-error")
    assert list(cells_of(table)["A"]) == ["IQM", "Median"]
    assert "leave no mean or optimality gap" in plain(table.note)


def test_the_ends_of_a_scale_are_feasible_and_above_the_floor():
    cells = {"low": [8, 8], "high": [0.4, 0.4], "A": [4, 4], "B": [0.1, 0.2]}
    runs = runs_of({"P": cells, "Q": cells})
    floored = ecreport.analyze(runs, normalize="low,high", floor=0.5)
    assert floored.scores.query("statistic == 'mean'")["value"].tolist() == [0.5, 1]
    with pytest.raises(InputError, match="high has no finite, feasible value for P"):
        ecreport.analyze(runs.assign(violation=1.0 * (runs.index == 2)), normalize="low,high")


def test_few_runs_on_many_problems_lead_with_the_improvement():
    runs = runs_of({f"P{p}": {"A": [1, 2, 4], "B": [3, 5, 6], "C": [7, 8, 9]} for p in range(26)})
    document = document_of(runs)
    assert said(document).startswith(
        "On a random problem of the suite, a run of A beats one of B with probability 0.89"
    )
    assert cells_of(table_of(document, "improvement-error"))["A B"]["Probability"].bold
    assert document.values["error", "*", "B", "improvement:A"] == "0.11"
    assert "random problem" not in said(document_of(random_runs(0, runs=30)))


@pytest.mark.parametrize(
    ("runs", "normalize", "message"),
    [
        (
            WITH_REFERENCES.replace({"error": {22.0: 0.1}}),
            "low,high",
            "on P2, both ends .*exclude.*P2",
        ),
        (
            RUNS.assign(error=RUNS["error"].mask(RUNS["problem"] == "P3", 0)),
            "range",
            "P3, both ends",
        ),
        (
            WITH_REFERENCES.iloc[:-1],
            "low,high",
            "high has no finite value for P5.*range",
        ),
        (WITH_REFERENCES, "high,low", "write normalize=.low,high"),
        (
            WITH_REFERENCES.replace({"error": {22.0: 0.0}}),
            "low,high",
            "on P2, the end that should score 0",
        ),
        (WITH_REFERENCES, "low,hihg", "no algorithm 'hihg'. Did you mean 'high'"),
        (WITH_REFERENCES, "low,low", "cannot score both"),
        (RUNS, "ends.csv", "no such file"),
        (RUNS.query("run == 1"), "range", "one value for each .*bayesian"),
    ],
)
def test_a_senseless_scale_is_refused(runs, normalize, message):
    with pytest.raises(InputError, match=message):
        ecreport.analyze(runs, normalize=normalize)


@pytest.mark.parametrize("from_file", [False, True])
def test_an_archive_needs_neither_the_file_nor_the_references(tmp_path, monkeypatch, from_file):
    inputs = tmp_path / "private"
    inputs.mkdir()
    (RUNS if from_file else WITH_REFERENCES).to_csv(inputs / "runs.csv", index=False)
    if from_file:
        ENDS.to_csv(inputs / "ends.csv", index=False)
    choice = inputs / "ends.csv" if from_file else "low,high"
    first = ecreport.analyze(inputs, normalize=choice)
    ecreport.build(inputs, tmp_path / "report", normalize=choice, format="csv")
    ENDS.assign(high=5).to_csv(inputs / "ends.csv", index=False)
    monkeypatch.chdir(inputs)
    archive = tmp_path / "report" / "study.ecreport"
    assert not ecreport.verify(archive)
    again = ecreport.analyze(archive, alpha=0.1)
    assert_allclose(again.scores["value"], first.scores["value"])
    assert again.results.settings.normalize == ("ends.csv" if from_file else "low,high")
    if not from_file:
        with pytest.raises(InputError, match="left low and high out before the runs were stored"):
            ecreport.analyze(archive, normalize="range")
