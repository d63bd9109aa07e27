from fractions import Fraction
from itertools import product

import numpy as np
import pandas as pd
import pytest

import ecreport
from ecreport.analysis.factors.factorial import factorial_tables
from ecreport.analysis.prepare.runs import analysed_values
from ecreport.model.errors import InputError
from ecreport.model.settings import Settings
from ecreport.model.study import Metric, Study
from tests.analysis.hand_built import names
from tests.stats.shapes_and_designs import FROM_R

NUMBERS = ["statistic", "df1", "df2", "p", "partial_eta_squared"]


def tables_of(frame, factors=("A", "B"), paired=False, better="lower", **options):
    """`frame` has the factors, `y`, and perhaps `subject`, `problem` and `method`."""
    frame = frame.reset_index(drop=True)
    parts = [name for name in ("method", *factors) if name in frame]
    runs = pd.DataFrame(
        {
            "metric": names(["y"] * len(frame)),
            "problem": names(frame.get("problem", ["all"] * len(frame))),
            "algorithm": names(frame[parts].astype(str).agg(" ".join, axis=1)),
            "run": names(frame.index),
            "value": frame["y"].astype(float),
        }
    )
    attributes = pd.DataFrame({name: names(frame[name]) for name in frame if name != "y"})
    study = Study(
        runs,
        attributes,
        (Metric("y", better),),
        factors=tuple(factors),
        pairing=("subject",) * paired,
    )
    settings = Settings(**options)
    prepared = analysed_values(study, settings)
    tables = factorial_tables(prepared.runs, study, settings, prepared.measures, study.pairing)
    return {table.name: frame for table, frame in tables.items()}


def effects_of(*args, **options):
    return tables_of(*args, **options)["factorial"].set_index(["test", "term"]).sort_index()


def crossed(seed=0, n=6, **more):
    levels = {**more, "A": "ab", "B": "xyz", "subject": range(n)}
    frame = pd.DataFrame(product(*levels.values()), columns=list(levels))
    return frame.assign(y=np.random.default_rng(seed).normal(size=len(frame)))


def in_cell(frame, a, b):
    return (frame["A"] == a) & (frame["B"] == b)


@pytest.mark.parametrize("name", FROM_R["designs"])
@pytest.mark.parametrize("factor", [1, -1e150, 1e-150])
def test_agrees_with_r_in_any_row_order_scale_and_direction(name, factor):
    case = FROM_R["designs"][name]
    frame = pd.DataFrame(case["runs"]).sample(frac=1, random_state=0)
    frame["y"] *= factor
    table = effects_of(frame, case["factors"], case["paired"])
    assert len(table) == 2 * len(case["anova"])
    for test in ("anova", "ats"):
        for term, expected in case[test].items():
            row = table.loc[test, ":".join(sorted(term.split(":")))]
            assert list(row[NUMBERS[: len(expected)]]) == pytest.approx(expected, rel=1e-7, abs=0)


def exact_wald(frame, contrasts):
    cells = [[Fraction(y) for y in rows["y"]] for _, rows in frame.groupby(["A", "B"])]
    means = np.array([sum(cell) / len(cell) for cell in cells])
    variances = [
        sum((y - mean) ** 2 for y in cell) / (len(cell) - 1) ** 2
        for cell, mean in zip(cells, means, strict=True)
    ]
    estimates = contrasts @ means
    (a, b), (c, d) = contrasts * np.array(variances) @ contrasts.T
    return float(estimates @ np.array([[d, -b], [-c, a]]) @ estimates / (a * d - b * c) / 2)


@pytest.mark.parametrize("scales", [(1e-30, 1e-29, 9, 1e-31, 1e-28, 2), (1, 1e-20, 1e-40) * 2])
def test_cells_many_orders_apart_agree_with_exact_arithmetic(scales):
    frame = crossed()
    frame["y"] = np.exp(frame["y"]) * np.repeat(scales, 6)
    steps = np.array([[1, -1, 0], [0, 1, -1]])
    table = effects_of(frame).loc["anova", "statistic"]
    assert table["B"] == pytest.approx(exact_wald(frame, np.kron([1, 1], steps)))
    assert table["A:B"] == pytest.approx(exact_wald(frame, np.kron([1, -1], steps)))


@pytest.mark.parametrize("paired", [False, True])
def test_other_problems_change_no_p_value_but_join_the_family(paired):
    alone = crossed(1).assign(problem="P1")
    others = [crossed(2).assign(problem="P2"), crossed(3, n=4).assign(problem="P3")]
    table = tables_of(pd.concat([alone, *others]), paired=paired, correction="bonferroni")
    table = table["factorial"]
    expected = tables_of(alone, paired=paired)["factorial"]
    assert list(table["problem"]) == ["P1"] * 6 + ["P2"] * 6 + ["P3"] * 6
    assert list(table["p"][:6]) == pytest.approx(list(expected["p"]))
    assert list(table["p_adjusted"]) == pytest.approx(list((9 * table["p"]).clip(upper=1)))


@pytest.mark.parametrize(
    ("values", "reason", "ranks_work"),
    [
        ([], "empty-cell", False),
        ([1], "single-run", False),
        ([0.3, 0.1 + 0.2], "constant-cell", True),
        ([1, np.inf], "infinite", True),
        ([1, np.nan], "infinite", True),
    ],
)
def test_an_undefined_test_names_its_cell(values, reason, ranks_work):
    frame = crossed()
    cell = pd.DataFrame({"A": "b", "B": "y", "y": values})
    table = effects_of(pd.concat([frame[~in_cell(frame, "b", "y")], cell]), failed="worst")
    assert set(table.loc["anova", "reason"]) == {reason}
    assert set(table.loc["anova", "cell"]) == {"A=b B=y"}
    assert table.loc["anova", NUMBERS].isna().all(axis=None)
    assert list(table.loc["ats", "p"].notna().unique()) == [ranks_work]
    assert set(table.loc["ats", "reason"]) == {"" if ranks_work else reason}


@pytest.mark.parametrize("paired", [False, True])
def test_a_problem_solved_everywhere_shows_no_effect(paired):
    table = effects_of(crossed().assign(y=0.1), paired=paired)
    assert list(table.loc["ats", "p"]) == [1, 1, 1]
    assert set(table.loc["anova", "reason"]) == {"constant-cell"}


def test_subjects_that_differ_only_among_themselves_show_no_effect():
    table = effects_of(crossed().assign(y=lambda frame: frame["subject"] / 7), paired=True)
    assert list(table.loc["ats", "p"]) == [1, 1, 1]
    assert table.loc["anova", "p"].isna().all()


@pytest.mark.parametrize(("better", "worst"), [("lower", 99), ("higher", -99)])
def test_a_failed_run_ranks_last(better, worst):
    frame = crossed()
    tables = [
        effects_of(frame.assign(y=[first, *frame["y"][1:]]), better=better, failed="worst")
        for first in (np.nan, worst)
    ]
    assert list(tables[0].loc["ats", "p"]) == list(tables[1].loc["ats", "p"])


def test_dropping_a_paired_run_drops_its_subject():
    frame = crossed()
    expected = effects_of(frame[frame["subject"] != 0], paired=True)
    frame.loc[0, "y"] = np.nan
    pd.testing.assert_frame_equal(effects_of(frame, paired=True, failed="drop"), expected)


@pytest.mark.parametrize("subject", [None, 99])
def test_a_run_without_partners_is_refused(subject):
    frame = crossed()
    frame = frame[1:] if subject is None else frame.assign(subject=[subject, *frame["subject"][1:]])
    with pytest.raises(InputError, match="every setting of A and B exactly once"):
        tables_of(frame, paired=True)


def test_a_factor_with_one_level_is_refused():
    with pytest.raises(InputError, match="--factor B: no problem was run with more than one"):
        tables_of(crossed().assign(B="x"))


def test_an_ablation_of_many_factors_lists_no_interactions():
    factors = [f"part{i}" for i in range(40)]
    frame = pd.DataFrame(np.eye(41, 40, dtype=int).repeat(2, axis=0), columns=factors)
    table = effects_of(frame.assign(y=range(82)), factors)
    assert len(table) == 80
    assert set(table["reason"]) == {"empty-cell"}


def test_algorithms_crossed_with_the_factors_are_one_more_factor():
    frame = crossed(method=["DE", "GA"])
    expected = effects_of(frame.rename(columns={"method": "M"}), ("M", "A", "B"))
    table = effects_of(frame)
    assert sorted(table["p"]) == pytest.approx(sorted(expected["p"]))


def test_a_baseline_without_the_parameters_takes_no_part():
    frame = crossed(method=["DE"])
    baseline = pd.DataFrame({"method": "Random", "A": "", "B": "", "subject": 0, "y": [5, 6, 7]})
    pd.testing.assert_frame_equal(effects_of(pd.concat([frame, baseline])), effects_of(frame))


@pytest.mark.parametrize(
    "levels", [{}, {"a": 0.5, "b": 0.9}, {"a": 1, "b": 2, "x": 1, "y": 2, "z": 3}]
)
def test_the_algorithm_is_found_in_the_names_that_the_readers_give(levels):
    frame = crossed(method=["DE", "DE 1"]).map(lambda cell: levels.get(cell, cell))
    frame = frame.rename(columns={"y": "error", "subject": "run"})
    analysis = ecreport.analyze(frame, factor=["A", "B"])
    assert analysis.factorial["p"].notna().tolist() == [True] * 14
    assert list(analysis.factor_levels["level"][:2]) == ["DE", "DE 1"]


def test_success_rates_of_levels_have_wilsons_interval():
    frame = crossed(n=10).assign(y=[1] * 4 + [0] * 56)
    table = tables_of(frame, target={"": 0.5})["factor_levels"]
    first = table[table["metric"] == "y success"].iloc[0]
    # R: prop.test(26, 30, correct = FALSE)
    assert [first["mean_low"], first["mean_high"]] == pytest.approx([0.703187, 0.946903], abs=1e-6)


def test_levels_are_described_over_all_their_runs():
    frame = crossed()
    table = tables_of(frame, better="higher")["factor_levels"]
    assert list(table["factor"] + table["by"]) == ["A"] * 2 + ["B"] * 3 + ["AB"] * 6
    of_b, expected = table[table["factor"] == "B"], frame.groupby("B")["y"]
    assert list(of_b["level"]) == ["x", "y", "z"]
    assert list(of_b["mean"]) == pytest.approx(list(expected.mean()))
    # R: qt(0.975, 11) = 2.200985, and the median of 12 lies from the third value to the tenth.
    assert list(of_b["mean_high"] - of_b["mean"]) == pytest.approx(list(2.200985 * expected.sem()))
    assert list(of_b["median_low"]) == list(expected.agg(lambda y: sorted(y)[2]))
    assert list(of_b["median_place"]) == list(expected.median().rank(ascending=False))
