"""What counts, what it is measured against, and the errors of bad fronts."""

import numpy as np
import pandas as pd
import pytest

import ecreport
from ecreport import analyze
from ecreport.model import limits
from ecreport.model.text import plain
from tests.fronts import brute_force
from tests.fronts.support import (
    EVERY_INDICATOR,
    FRONTS,
    PLANAR,
    assert_values,
    expected,
    jmetal_study,
    lines,
    refusal,
    study,
    tidy,
    true_fronts,
    values,
)

NAMED = {"objectives": "f1,f2,f3", "better": "lower"}
ALL_FOUR = ("HV", "IGD", "IGD+", "epsilon")
FIRST = ("NSGA2", "ZDT1", 1)


def flagged(analysis):
    return set(analysis.checks.query("status == 'flagged'")["check"])


def test_every_indicator_agrees_with_its_definition():
    found = analyze(tidy(), indicator=EVERY_INDICATOR, reference_point=1.5, **NAMED)
    assert_values(found, expected(metrics=ALL_FOUR, bound=1.5))
    better = {measure.name: measure.better for measure in found.results.measures}
    assert better == {"HV": "higher", "IGD": "lower", "IGD+": "lower", "epsilon": "lower"}


def test_a_maximised_objective_is_turned_in_the_runs_and_in_the_reference_front():
    turned = {key: points * [1, -1] for key, points in PLANAR.items()}
    table, options = tidy(turned, ("cost", "accuracy")), {"objectives": "cost,accuracy"}
    assert "'cost', 'accuracy'" in refusal(table, **options)
    assert "objective 'accuracy'" in refusal(table, better="cost=lower", **options)
    options["better"] = {"cost": "lower", "accuracy": "higher"}
    assert_values(analyze(table, **options), expected(PLANAR))
    found = analyze(table, reference_front=true_fronts()["ZDT1"] * [1, -1], **options)
    assert_values(found, expected(PLANAR, true_fronts()))
    ranges = found.objectives[["ideal", "nadir", "reference_point"]].to_numpy()
    assert ranges == pytest.approx(np.array([[2, 3, 3.1], [-2, -4, -4.2]]))
    assert "beyond-reference" not in flagged(found)


def test_a_bare_better_higher_never_turns_the_objectives_of_jmetal(tmp_path):
    jmetal_study(tmp_path)
    assert "jMetal minimises" in refusal(tmp_path, better="higher")
    assert "higher values of HV" in refusal(tmp_path, better="HV=lower")
    assert "Did you mean 'f1'" in refusal(tmp_path, better="ff1=higher")
    assert_values(analyze(tmp_path, better={"HV": "higher"}), expected())
    turned = {key: points * [-1, 1, 1][: points.shape[1]] for key, points in FRONTS.items()}
    assert_values(analyze(tmp_path, better="f1=higher"), expected(turned))


def test_unscaled_objectives_take_the_reference_point_in_their_own_units():
    table = tidy({key: points * [1, -1] for key, points in PLANAR.items()})
    options = {"objectives": "f1,f2", "better": ["lower", "f2=higher"], "scaling": "none"}
    assert "reference_point" in refusal(table, **options)
    found = values(analyze(table, reference_point={"f1": 4, "f2": -5}, **options))
    volume = brute_force.hypervolume(FRONTS[FIRST], np.array([4, 5]))
    assert found["HV", "NSGA2", "ZDT1", "1"] == pytest.approx(volume)


def test_dominated_points_do_not_count():
    """They would lower IGD, and widen the reference front of all runs."""
    worse = {key: np.vstack([points, points + 0.01, points]) for key, points in FRONTS.items()}
    found = analyze(tidy(worse), indicator=EVERY_INDICATOR, **NAMED)
    assert_values(found, expected(metrics=ALL_FOUR))
    sizes = found.front_sizes.query("algorithm == 'NSGA2' and problem == 'ZDT1' and run == '1'")
    assert (sizes["points"] - sizes["dominated"]).item() == len(
        brute_force.nondominated(FRONTS[FIRST])
    )


def with_cheat(**columns):
    """SPEA2's first run also has a point that would dominate all, with the second value of each."""
    table = tidy(PLANAR).assign(**{name: own[0] for name, own in columns.items()})
    cheat = {"algorithm": "SPEA2", "problem": "ZDT1", "run": 1, "f1": 1.0, "f2": 1.0}
    return pd.concat([table, pd.DataFrame([cheat | {n: own[1] for n, own in columns.items()}])])


@pytest.mark.parametrize(
    ("columns", "options"),
    [
        ({"cv": (0.0, 0.3)}, {}),
        ({"constraint_violation": (0.0, 0.3)}, {}),
        ({"feasible": (True, False)}, {}),
        ({"feasible": ("yes", "no")}, {}),
        ({"g1": (-1.0, -2.0), "g2": (0.0, 0.3)}, {"violation": "g1,g2"}),
        ({"cv": (1e-7, 0.3)}, {"violation_tolerance": 1e-6}),
    ],
)
def test_infeasible_points_do_not_count(columns, options):
    found = analyze(with_cheat(**columns), **NAMED, **options)
    assert_values(found, expected(PLANAR))
    assert found.front_sizes["infeasible"].sum() == 1


def test_columns_that_may_be_constraints_stop_until_their_meaning_is_given():
    assert "may hold constraints" in refusal(with_cheat(g1=(-1.0, 2.0)), **NAMED)
    assert "may be infeasible" in refusal(with_cheat(cv=(0.0, np.nan)), **NAMED)
    assert "no such column" in refusal(tidy(), violation="penalty", **NAMED)


def runs_without_a_point(folder):
    table = tidy(PLANAR)
    first = (table["algorithm"] == "NSGA2") & (table["run"] == 1)
    blank = table.assign(f1=table["f1"].mask(first), f2=table["f2"].mask(first))
    jmetal_study(folder, PLANAR | {FIRST: np.empty((0, 2))})
    crashed = table.assign(status=np.where(first, "crash", "ok"), f1=table["f1"].mask(first, 0))
    return [
        (table.assign(cv=first * 0.5), NAMED),
        (blank, NAMED),
        (folder, {}),
        (crashed, {"success": "ok", **NAMED}),
    ]


def test_a_run_without_a_point_has_failed_and_adds_nothing_to_the_reference_front(tmp_path):
    others = {key: points for key, points in PLANAR.items() if key != FIRST}
    failed = {(metric, "NSGA2", "ZDT1", "1"): np.nan for metric in ("HV", "IGD+")}
    for data, options in runs_without_a_point(tmp_path):
        message = refusal(data, **options)
        assert "run 1 of NSGA2 on ZDT1" in message and "failed=" in message
        found = analyze(data, failed="worst", **options)
        assert_values(found, expected(others) | failed)
        assert found.summary.query("algorithm == 'NSGA2'")["failed"].tolist() == [1, 1]


def test_a_problem_on_which_every_run_failed_leaves_the_others_whole(tmp_path):
    table = tidy().assign(cv=lambda t: (t["problem"] == "DTLZ2") * 1.0)
    found = analyze(table, failed="worst", **NAMED)
    failed = {key: np.nan for key in expected() if key[2] == "DTLZ2"}
    assert_values(found, expected(PLANAR) | failed)
    ecreport.build(found, tmp_path, format="html")
    assert ecreport.verify(tmp_path / "study.ecreport") == []


def test_the_reference_front_of_the_runs_is_that_of_those_who_take_part():
    everyone = study(("NSGA2", "SPEA2", "GDE3"))
    rest = {key: points for key, points in everyone.items() if key[0] != "NSGA2"}
    found = analyze(tidy(everyone), exclude="algorithm=NSGA2", **NAMED)
    assert_values(found, expected(rest))
    assert expected(rest).items() - expected(everyone).items()
    assert "reference-from-runs" in flagged(found)
    assert "depend on who took part" in repr(found)
    assert "reference-from-runs" not in flagged(
        analyze(tidy(), reference_front=true_fronts(), **NAMED)
    )


def test_each_number_of_objectives_has_its_own_reference_front(tmp_path):
    table = tidy().assign(M=lambda t: t["problem"].map({"ZDT1": 2, "DTLZ2": 3}), problem="WFG4")
    for name, points in true_fronts().items():
        (tmp_path / f"WFG4.{points.shape[1]}D.pf").write_text(lines(points))
        (tmp_path / f"{name}.pf").write_text("not opened")
    wanted = sorted(expected(references=true_fronts()).values())
    for grouping in ({}, {"group_by": "M"}):
        found = analyze(table, reference_front=tmp_path, **NAMED, **grouping)
        assert sorted(found.runs["value"]) == pytest.approx(wanted)


def test_the_reference_fronts_of_a_report_can_be_given_to_the_next(tmp_path):
    ecreport.build(tidy(), tmp_path, format="csv", **NAMED)
    frozen = tmp_path / "data" / "reference_fronts.csv"
    found = analyze(tidy(), reference_front=frozen, exclude="algorithm=NSGA2", **NAMED)
    assert_values(found, {key: value for key, value in expected().items() if key[1] != "NSGA2"})


def test_a_folder_of_reference_fronts_within_the_input_holds_no_runs(tmp_path):
    tidy().to_csv(tmp_path / "runs.csv", index=False)
    (tmp_path / "true_pf").mkdir()
    for name, points in true_fronts().items():
        np.save(tmp_path / "true_pf" / f"pf_{name.lower()}.npy", points)
    assert "seems to be a reference front" in refusal(tmp_path, **NAMED)
    found = analyze(tmp_path, reference_front=tmp_path / "true_pf", **NAMED)
    assert_values(found, expected(references=true_fronts()))


def test_a_reference_front_that_runs_far_outdo_is_flagged():
    wrong = {name: points + 1 for name, points in true_fronts().items()}
    assert "beyond-reference" in flagged(analyze(tidy(), reference_front=wrong, **NAMED))


TRUE = true_fronts()
BAD_STUDIES = {
    "unequal widths": (
        {FIRST: np.ones((2, 3))},
        None,
        "data/NSGA2/ZDT1/FUN1.csv has 3, and data/NSGA2/ZDT1/FUN2.csv has 2",
    ),
    "NaN": ({FIRST: [[1, 2], [2, np.nan]]}, None, "FUN1.csv, line 2: objective 2 is NaN"),
    "infinite": ({FIRST: [[np.inf, 2]]}, None, "FUN1.csv, line 1: objective 1 is infinite"),
    "one objective": ({FIRST: [[1.0], [2.0]]}, None, "FUN1.csv has one objective"),
    "too many objectives": ({FIRST: np.ones((2, 32))}, None, "32, and the limit is 31"),
    "a single best point": (
        {FIRST: [[0.0, 0.0]]},
        None,
        "ZDT1, the non-dominated points of all runs, has no extent",
    ),
    "missing reference": ({}, {"ZDT1": TRUE["ZDT1"]}, "no reference front for DTLZ2"),
    "empty reference": ({}, TRUE | {"ZDT1": []}, "ZDT1.csv is empty"),
    "flat reference": (
        {},
        TRUE | {"ZDT1": [[1, 5.0], [2, 5]]},
        "ZDT1 has no extent: all its points have f2 = 5",
    ),
    "wider reference": (
        {},
        TRUE | {"ZDT1": TRUE["DTLZ2"]},
        "ZDT1.csv has 3 objectives, and the runs on ZDT1 have 2",
    ),
    "NaN in the reference": ({}, TRUE | {"ZDT1": [[1, 2], [np.nan, 1]]}, "in its point 2"),
}


@pytest.mark.parametrize("fault", BAD_STUDIES)
def test_bad_fronts_are_named(tmp_path, fault):
    fronts, references, message = BAD_STUDIES[fault]
    assert message in refusal(jmetal_study(tmp_path, FRONTS | fronts, references))


@pytest.mark.parametrize(
    ("text", "message"),
    [("1 2\n3\n", "line 2 has 1 number"), ("1 2\n3 x4\n", "line 2: 'x4' is no number")],
)
def test_broken_lines_are_named(tmp_path, text, message):
    (jmetal_study(tmp_path) / "data/NSGA2/ZDT1/FUN1.csv").write_text(text)
    assert message in refusal(tmp_path)


def test_a_bad_front_that_is_left_out_stops_nothing(tmp_path):
    jmetal_study(tmp_path, FRONTS | {("GDE3", "ZDT1", 1): [[1, np.nan]]})
    assert_values(analyze(tmp_path, exclude="algorithm=GDE3"), expected())


def test_bad_tables_and_options_are_named(tmp_path, monkeypatch):
    table = tidy()
    assert "row 3: objective 'f2' is NaN" in refusal(
        table.assign(f2=table["f2"].mask(table.index == 2)), **NAMED
    )
    assert "no column 'f4'" in refusal(table, objectives="f4,f2", better="lower")
    assert "no column 'f33'" in refusal(table, objectives="f1,f2,f33", better="lower")
    assert "two or more" in refusal(table, objectives="f1", better="lower")
    assert "no file or folder" in refusal(table, reference_front=tmp_path / "absent", **NAMED)
    assert "cannot be 0" in refusal(table, reference_point=0, **NAMED)
    assert "one objective" in refusal(table, optimum="f3", **NAMED)
    assert "study of fronts" in refusal(table, normalize="NSGA2,SPEA2", **NAMED)
    assert "Did you mean" in refusal(table, exclude="metric=IGD++", **NAMED)
    (tmp_path / "ZDT1.pf").write_text(lines(TRUE["ZDT1"]))
    assert "no reference front for DTLZ2" in refusal(
        table, reference_front=tmp_path / "ZDT1.pf", **NAMED
    )
    monkeypatch.setattr(limits, "MAX_FRONT_POINTS", 5)
    assert "Too many points" in refusal(table, **NAMED)


def methods_of(analysis):
    from ecreport.compose import compose

    document = compose(analysis.results, analysis.results.settings)
    [section] = [each for each in document.sections if each.key == "methods"]
    return " ".join(
        plain(block.text) for block in section.blocks if hasattr(block, "text")
    ), document


def test_many_objectives_get_a_repeatable_estimate_that_is_labelled(tmp_path):
    from ecreport.analysis import analyse

    rng = np.random.default_rng(0)
    data = {
        name: {
            "big": rng.dirichlet(np.ones(15), (2, 40)),
            "small": rng.dirichlet(np.ones(3), (2, 9)),
        }
        for name in ("NSGA3", "RVEA")
    }
    found = analyze(data, indicator="hv", better="lower")
    assert found.front_problems["hypervolume"].tolist() == ["estimated", "exact"]
    assert "estimated-hypervolume" in flagged(found)
    text, document = methods_of(found)
    assert "exact but on big with 15 objectives, where it was approximated" in text
    assert "approximated" in plain(next(t for t in document.tables if t.key == "results-hv").note)
    shares = []
    again = analyse(
        found.results.study, found.results.settings, lambda task, done: shares.append(done)
    )
    assert again.tables["runs"]["value"].tolist() == found.runs["value"].tolist()
    assert shares[:8] == [n / 8 for n in range(8)]


def test_the_methods_state_every_choice():
    table = with_cheat(cv=(0.0, 0.3)).assign(f2=lambda t: -t["f2"])
    options = {"objectives": "f1,f2", "better": ["lower", "f2=higher"], "reference_point": 1.2}
    text, _ = methods_of(analyze(table, indicator=EVERY_INDICATOR, **options))
    for choice in (
        "f1 was minimised, and f2 was maximised",
        "a constraint violation above 0 (1) were not counted",
        "non-dominated points of the fronts of all runs of all algorithms",
        "depends on who took part",
        "ideal point is 0 and its nadir point is 1",
        "reference point 1.2 in every objective",
        "It is exact",
        "mean Euclidean distance",
        "additive ε",
        "moocore",
    ):
        assert choice in text


@pytest.mark.parametrize("point", ["1.2,2", [1.2, 2], np.array([1.2, 2]), ["f1=1.2", "f2=2"]])
def test_a_reference_point_with_a_coordinate_for_each_objective(point):
    options = {"objectives": "f1,f2", "better": "lower", "reference_point": point}
    found = analyze(tidy(PLANAR, ("f1", "f2")), **options)
    assert_values(found, expected(PLANAR, bound=np.array([1.2, 2])))


def test_a_reference_point_with_too_few_coordinates_is_refused():
    options = {"objectives": "f1,f2,f3", "better": "lower", "reference_point": "1,2"}
    assert "each of the 3 objectives" in refusal(tidy(), **options)
