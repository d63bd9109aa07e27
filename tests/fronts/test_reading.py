"""Every way of saving the same fronts gives the same indicators, which brute force confirms."""

import json
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from scipy.io import savemat

from ecreport import analyze, inspect
from ecreport.cli.studies import init
from tests.fronts.support import (
    ALGORITHMS,
    FRONTS,
    PLANAR,
    RUNS,
    WIDTHS,
    assert_values,
    expected,
    jmetal_study,
    lines,
    refusal,
    save,
    study,
    tidy,
    true_fronts,
    values,
)

MINIMISED = {"across": "objectives", "better": "lower"}
NAMED = {"objectives": "f1,f2,f3", "better": "lower"}
NESTED = {
    a: {problem: [FRONTS[a, problem, run] for run in RUNS] for problem in WIDTHS}
    for a in ALGORITHMS
}
SAMPLES = {(a, problem, 0): runs for a, own in NESTED.items() for problem, runs in own.items()}


@pytest.mark.parametrize(
    ("name", "between", "end"),
    [
        ("data/{algorithm}/{problem}/FUN.{run}", " ", " \n"),  # jMetal 4
        ("data/{algorithm}/{problem}/FUN{run}.tsv", "\t", "\t\r\n"),  # jMetal 5
        ("data/{algorithm}/{problem}/FUN{run}.csv", ",", "\n"),  # jMetal 6
        ("{algorithm}/{problem}/FUN.{run}.tsv", " ", " \n"),  # jMetalPy
        ("{problem}/{algorithm}/FUN.{run}.tsv", " ", "\n"),
        ("FUN.{algorithm}.{problem}.{run}", " ", " \n"),
    ],
)
def test_the_fun_files_of_jmetal_need_no_option(tmp_path, name, between, end):
    save(tmp_path, name, lambda points: lines(points, between, end))
    save(tmp_path, name.replace("FUN", "VAR"), lambda points: lines(points * 7))
    assert_values(analyze(tmp_path), expected())


def test_jmetal_s_copies_of_fronts_are_no_runs_and_its_reference_fronts_are_found(tmp_path):
    jmetal_study(tmp_path, references=true_fronts())
    save(tmp_path, "data/{algorithm}/{problem}/BEST_HV_FUN.csv", lines)
    save(tmp_path, "referenceFronts/{problem}.{algorithm}.csv", lines)
    wanted = expected(references=true_fronts())
    assert_values(analyze(tmp_path), wanted)
    assert_values(analyze([tmp_path / "data" / name for name in ALGORITHMS]), wanted)
    assert_values(analyze(tmp_path, reference_front="runs"), expected())


def test_saved_indicators_are_kept_unless_others_are_asked_for(tmp_path):
    jmetal_study(tmp_path)
    save(tmp_path, "data/{algorithm}/{problem}/HV", lambda points: "0.2\n0.3\n0.1\n")
    assert set(values(analyze(tmp_path)).values()) == {0.1, 0.2, 0.3}
    assert_values(analyze(tmp_path, indicator="hv"), expected(metrics=["HV"]))
    assert "indicator=" in refusal(tmp_path, reference_point=1)


def test_a_rival_s_files_beside_jmetal_s_are_not_left_out(tmp_path):
    ours, rival = ({k: p for k, p in FRONTS.items() if k[0] == name} for name in ALGORITHMS)
    jmetal_study(tmp_path, ours)
    save(tmp_path, "data/{algorithm}/{problem}/run{run}.txt", lines, rival)
    assert_values(analyze(tmp_path, **MINIMISED), expected())


def test_positions_choose_among_jmetal_s_objectives(tmp_path):
    found = analyze(jmetal_study(tmp_path), objectives="1,2")
    assert_values(found, expected({key: points[:, :2] for key, points in FRONTS.items()}))


def test_a_settings_file_from_init_keeps_the_objectives_directions(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tidy().to_csv("points.csv", index=False)
    CliRunner().invoke(init, ["points.csv", "--objectives", "f1,f2,f3", "--better", "lower"])
    assert_values(analyze(config="ecreport.toml"), expected())


def test_the_times_of_jmetalpy_stay_a_metric(tmp_path):
    save(tmp_path, "{algorithm}/{problem}/FUN.{run}.tsv", lines)
    save(tmp_path, "{algorithm}/{problem}/TIME.{run}", lambda points: str(len(points)))
    times = {("TIME", a, problem, str(run)): len(p) for (a, problem, run), p in FRONTS.items()}
    assert_values(analyze(tmp_path), expected() | times)
    assert_values(analyze(tmp_path, indicator="igd"), expected(metrics=["IGD"]))
    assert_values(analyze(tmp_path, metric=["IGD", "TIME"]), expected(metrics=["IGD"]) | times)
    assert_values(analyze(tmp_path, exclude="metric=HV"), expected(metrics=["IGD+"]) | times)


TEXTS = {
    "savetxt": lambda points: lines(points),
    "commas": lambda points: lines(points, ","),
    "a comment as header": lambda p: (
        "# " + " ".join(["f1", "f2", "f3"][: p.shape[1]]) + "\n" + lines(p)
    ),
    "pandas": lambda points: pd.DataFrame(points).to_csv(index=False),
    "pandas with its index": lambda points: pd.DataFrame(points).to_csv(),
    "a header": lambda points: pd.DataFrame(points).rename(columns=lambda n: f"f{n + 1}").to_csv(),
    "decimal commas": lambda points: lines(points, ";").replace(".", ","),
    "decimal commas and tabs": lambda points: lines(points, "\t").replace(".", ","),
    "csv on Windows": lambda points: lines(points, ",", "\r\r\n"),
    "printed": lambda points: np.array2string(points, precision=17),
}


@pytest.mark.parametrize("options", [MINIMISED, NAMED], ids=["across", "objectives"])
@pytest.mark.parametrize("form", TEXTS)
def test_a_text_file_for_each_run(tmp_path, form, options):
    save(tmp_path, "{algorithm}_{problem}_run{run}.csv", TEXTS[form])
    assert_values(analyze(tmp_path, **options), expected())


@pytest.mark.parametrize(
    ("body", "points"),
    [
        ("0.5,0.29289|1,0", 3),  # MATLAB's csvwrite of ZDT1
        ("0.002,0.95515|0.85,-0.77", 3),  # and of ZDT3
        ("0.0,1.0|0.5,0.29289", 2),
        ("0.1,0.30000000000000004|0.5,0.2", 2),
        ("120.5,0.4|300.0,0.1", None),
        ("7,30|9,12", None),
    ],
)
def test_a_first_line_0_1_is_the_header_of_pandas_or_a_point(tmp_path, body, points):
    save(tmp_path, "{algorithm}_run{run}.csv", lambda _: f"0,1|{body}".replace("|", "\n"), PLANAR)
    if points is None:
        assert "could be a header or a point" in refusal(tmp_path, **MINIMISED)
    else:
        assert set(analyze(tmp_path, **MINIMISED).front_sizes["points"]) == {points}


@pytest.mark.parametrize("gap", ["\n", "\n\n \n", "# next run\n"])
def test_sets_between_blank_lines_or_comments_are_runs(tmp_path, gap):
    save(
        tmp_path,
        "{algorithm}_{problem}.dat",
        lambda runs: "# x\n" + gap.join(map(lines, runs)),
        SAMPLES,
    )
    assert_values(analyze(tmp_path, **MINIMISED), expected())


def test_positions_choose_the_objectives_and_a_further_column_can_count_the_runs(tmp_path):
    def with_sets(runs):
        return "".join(lines(np.column_stack([p, [run] * len(p)])) for run, p in enumerate(runs, 1))

    planar = {key: runs for key, runs in SAMPLES.items() if key[1] == "ZDT1"}
    save(tmp_path, "{algorithm}/{problem}.txt", with_sets, planar)
    assert "objectives=" in refusal(tmp_path, objectives="a,b", better="lower")
    found = values(analyze(tmp_path, objectives="1,2", better="lower", column="run=3"))
    assert sorted(found.values()) == pytest.approx(sorted(expected(PLANAR).values()))


def with_an_infeasible_point(points):
    """It would dominate all others."""
    violation = np.append(np.zeros(len(points)), 0.5)[:, None]
    return np.vstack([points, np.zeros(points.shape[1])]), violation


ARRAYS = {
    ".npy": np.save,
    ".npz": lambda path, p: np.savez(
        path, F=(both := with_an_infeasible_point(p))[0], CV=both[1], X=p * 3, exec_time=1.5
    ),
    ".mat": lambda path, points: savemat(path, {"objs": points, "decs": points * 3}),
    ".json": lambda points: json.dumps({"F": points.tolist(), "X": (points * 3).tolist()}),
}


@pytest.mark.parametrize("suffix", ARRAYS)
def test_a_file_of_arrays_for_each_run(tmp_path, suffix):
    save(tmp_path, "{problem}/{algorithm}_seed{run}" + suffix, ARRAYS[suffix])
    assert_values(analyze(tmp_path, **MINIMISED), expected())


@pytest.mark.parametrize("suffix", [".txt", ".npy"])
def test_the_variables_and_violations_of_pymoo_beside_the_objectives(tmp_path, suffix):
    for name, part in (("F", 0), ("CV", 1), ("X", 0)):
        writers = {
            ".txt": lambda points, part=part: lines(with_an_infeasible_point(points)[part]),
            ".npy": lambda path, p, part=part: np.save(path, with_an_infeasible_point(p)[part]),
        }
        save(tmp_path, f"{{algorithm}}_{{problem}}_{{run}}_{name}{suffix}", writers[suffix])
    assert_values(analyze(tmp_path, **MINIMISED), expected())
    assert "a single point" in refusal(tmp_path, violation="none", **MINIMISED)


def padded(runs):
    stack = np.full((len(runs), max(map(len, runs)), runs[0].shape[1]), np.nan)
    for own, points in zip(stack, runs, strict=True):
        own[: len(points)] = points
    return stack


def cells(runs):
    array = np.empty((1, len(runs)), object)
    array[0, :] = runs
    return array


@pytest.mark.parametrize(
    ("suffix", "write"),
    [
        (".npy", lambda path, runs: np.save(path, padded(runs))),
        (
            ".npz",
            lambda path, runs: np.savez(path, **{f"run{n}": p for n, p in enumerate(runs, 1)}),
        ),
        (".mat", lambda path, runs: savemat(path, {"results": cells(runs)})),
        (".mat", lambda path, runs: savemat(path, {"results": np.moveaxis(padded(runs), 0, 2)})),
    ],
)
def test_a_file_of_arrays_for_each_sample(tmp_path, suffix, write):
    save(tmp_path, "{algorithm}_{problem}" + suffix, write, SAMPLES)
    assert_values(analyze(tmp_path, **MINIMISED), expected())


def result_of_pymoo(points):
    objectives, violation = with_an_infeasible_point(points)
    return SimpleNamespace(F=objectives, CV=violation, X=points)


def mapped(change):
    return {
        a: {problem: change(runs) for problem, runs in own.items()} for a, own in NESTED.items()
    }


RECORDS = [
    {"algorithm": a, "problem": problem, "seed": run, "F": points.tolist()}
    for (a, problem, run), points in FRONTS.items()
]
IN_PYTHON = {
    "lists of arrays": NESTED,
    "problems first": {p: {a: NESTED[a][p] for a in ALGORITHMS} for p in WIDTHS},
    "lists of lists": mapped(lambda runs: [points.tolist() for points in runs]),
    "padded arrays": mapped(padded),
    "results of pymoo": mapped(lambda runs: list(map(result_of_pymoo, runs))),
    "DataFrames": mapped(lambda runs: list(map(pd.DataFrame, runs))),
    "records of runs": RECORDS,
    "a DataFrame with a front in each cell": pd.DataFrame(RECORDS),
    "records of points": tidy().to_dict("records"),
    "a DataFrame": tidy(),
}


@pytest.mark.parametrize("form", IN_PYTHON)
def test_arrays_in_python(form):
    assert_values(analyze(IN_PYTHON[form], **NAMED), expected())


def test_arrays_of_one_problem_with_its_reference_front():
    data = {name: NESTED[name]["ZDT1"] for name in ALGORITHMS}
    found = analyze(data, better="lower", reference_front=true_fronts()["ZDT1"])
    wanted = expected(PLANAR, true_fronts())
    assert_values(found, {(m, a, "all", run): value for (m, a, _, run), value in wanted.items()})
    by_problem = analyze(NESTED, better="lower", reference_front=true_fronts())
    assert_values(by_problem, expected(references=true_fronts()))


def with_columns_of_points(table):
    rng = np.random.default_rng(0)
    return table.assign(
        solution=table.groupby(["algorithm", "problem", "run"]).cumcount(),
        x1=rng.random(len(table)),
        x2=rng.integers(2, size=len(table)),
        thickness=rng.random(len(table)),
        rank=0,
        runtime=table["run"] * 1.5,
    )


TABLES = {
    "plain": tidy(),
    "with columns of points": with_columns_of_points(tidy()),
    "shuffled": with_columns_of_points(tidy()).sample(frac=1, random_state=0),
    "objectives in another order": tidy()[["f2", "run", "f3", "problem", "algorithm", "f1"]],
    "other names": tidy().rename(
        columns={"algorithm": "Method", "problem": "Instance", "run": "seed"}
    ),
}


@pytest.mark.parametrize("form", TABLES)
def test_a_table_with_a_row_for_each_point(tmp_path, form):
    TABLES[form].to_csv(tmp_path / "points.csv", index=False)
    assert_values(analyze(tmp_path / "points.csv", **NAMED), expected())


def test_a_workbook_with_a_sheet_for_each_algorithm(tmp_path):
    with pd.ExcelWriter(tmp_path / "fronts.xlsx") as book:
        for name, own in tidy().groupby("algorithm"):
            own.drop(columns="algorithm").to_excel(book, sheet_name=name, index=False)
    assert_values(analyze(tmp_path / "fronts.xlsx", **NAMED), expected())


def test_a_setting_in_a_column_of_its_own_is_never_merged_into_one_front():
    table = tidy(PLANAR).assign(size=lambda t: t["algorithm"].map({"NSGA2": 50, "SPEA2": 100}))
    table = table.assign(algorithm="GA")
    assert analyze(table, **NAMED).front_sizes["points"].sum() == len(table)
    assert len(analyze(table, **NAMED).front_sizes) == len(PLANAR)
    assert "'size' could tell fronts apart" in refusal(
        table.sample(frac=1, random_state=0), **NAMED
    )
    found = values(analyze(table, factor="size", **NAMED))
    assert sorted(found.values()) == pytest.approx(sorted(expected(PLANAR).values()))


@pytest.mark.parametrize("name", ["id", "front", "attempt_tag"])
def test_runs_under_an_unusual_name_are_never_merged_into_one_front(name):
    table = tidy().assign(run=lambda t: t["run"] + 10 * (t["algorithm"] == "SPEA2"))
    table = table.rename(columns={"run": name}).sample(frac=1, random_state=0)
    assert "could tell fronts apart" in refusal(table, **NAMED)
    found = analyze(table, column={"run": name}, **NAMED)
    assert sorted(found.runs["value"]) == pytest.approx(sorted(expected().values()))


def test_snapshots_become_traces_against_the_reference_front_of_the_last_ones():
    early = {key: points + 0.25 for key, points in FRONTS.items()}
    table = pd.concat([tidy(early).assign(generation=10), tidy().assign(generation=20)])
    assert_values(analyze(table, **NAMED), expected())
    references = analyze(table, **NAMED).reference_fronts.groupby("problem")
    last = {name: own.filter(like="f").dropna(axis=1).to_numpy() for name, own in references}
    assert_values(analyze(table, at=15, **NAMED), expected(early, last))


def test_a_run_whose_snapshots_end_early_does_not_pass_for_finished():
    table = pd.concat([tidy().assign(evaluations=budget) for budget in (100, 200, 300)])
    table = table[
        (table["run"] != 2) | (table["algorithm"] != "NSGA2") | (table["evaluations"] == 100)
    ]
    assert "run 2 of NSGA2 on ZDT1 ends at evaluations 100" in refusal(table, **NAMED)


@pytest.mark.parametrize(
    ("header", "options"),
    [("", ["--across", "objectives"]), ("f1,f2\n", ["--objectives", "f1,f2"])],
)
def test_sorted_fronts_never_pass_for_traces(tmp_path, header, options):
    firsts = np.sort(np.random.default_rng(0).random((len(PLANAR), 20)))
    fronts = {key: np.c_[first, 1 - first] for key, first in zip(PLANAR, firsts, strict=True)}
    save(tmp_path, "{algorithm}_run{run}.csv", lambda points: header + lines(points, ","), fronts)
    assert "look like the points of fronts" in refusal(tmp_path, better="lower")
    best = inspect(tmp_path).readings[0]
    assert (list(best.options), best.metrics) == (options, ("HV", "IGD+"))


def test_the_arrays_in_the_file_of_one_run_are_its_snapshots(tmp_path):
    save(tmp_path, "{algorithm}_{problem}_run{run}.npy", lambda path, p: np.save(path, [p + 1, p]))
    found = analyze(tmp_path, **MINIMISED)
    assert_values(found, expected())
    assert set(found.convergence["budget"]) == {1, 2}


def test_the_generation_in_which_a_point_was_found_makes_no_snapshots():
    table = tidy()
    table["generation"] = (
        table.groupby(["algorithm", "problem", "run"]).cumcount() // 3 * 7 + table["run"]
    )
    assert "ignore" in refusal(table, **NAMED)
    assert_values(analyze(table, column="ignore=generation", **NAMED), expected())


def platemo_run(path, points, metric=None):
    """PlatEMO saves objects where this has structs, and both are read as dicts."""

    def population(objectives, constraints):
        solutions = np.empty(
            (1, len(objectives)), [("dec", object), ("obj", object), ("con", object)]
        )
        for n, (point, constraint) in enumerate(zip(objectives, constraints, strict=True)):
            solutions[0, n] = (point * 3, point, np.append(constraint, -1))
        return solutions

    result = np.empty((2, 2), object)
    result[:, 0] = 100.0, 200.0
    result[0, 1] = population(points + 0.25, np.zeros(len(points)))
    result[1, 1] = population(*with_an_infeasible_point(points))
    savemat(path, {"result": result, "metric": metric or {"runtime": len(points)}})


def test_platemo_s_populations_are_read_unless_it_saved_indicators(tmp_path):
    fronts = study(widths={"ZDT1": 2, "ZDT2": 2})
    references = dict.fromkeys(("ZDT1", "ZDT2"), true_fronts()["ZDT1"])
    name = "{algorithm}/{algorithm}_{problem}_M2_D30_{run}.mat"
    plain = save(tmp_path / "plain", name, platemo_run, fronts)
    times = {("runtime", a, problem, str(run)): len(p) for (a, problem, run), p in fronts.items()}
    assert_values(analyze(plain), expected(fronts) | times)
    early = {key: points + 0.25 for key, points in fronts.items()}
    at_100 = analyze(plain, indicator="hv", at=100, reference_front=references)
    assert_values(at_100, expected(early, references, ["HV"]))

    saved = tmp_path / "saved"
    save(saved, name, lambda *run: platemo_run(*run, {"HV": [[0.1], [0.5]]}), fronts)
    assert set(values(analyze(saved)).values()) == {0.5}
    assert_values(analyze(saved, indicator="hv"), expected(fronts, metrics=["HV"]))


def populations():
    """Twenty points near a simplex, of which a few are dominated."""
    rng = np.random.default_rng(0)
    return {
        key: rng.dirichlet(np.ones(points.shape[1]), 20) * (1 + rng.exponential(0.05, (20, 1)))
        for key, points in study(runs=range(1, 6)).items()
    }


def by_sample(fronts):
    samples = {}
    for (algorithm, problem, _), points in fronts.items():
        samples.setdefault(algorithm, {}).setdefault(problem, []).append(points)
    return samples


@pytest.mark.parametrize("form", ["python", "npy", "sets", "whole numbers", "tables"])
def test_fronts_are_never_read_as_plain_results_and_the_first_offer_keeps_them_all(tmp_path, form):
    fronts = populations()
    if form == "whole numbers":
        fronts = {key: np.round(points * 1000) for key, points in fronts.items()}
    for algorithm, problems in by_sample(fronts).items():
        for problem, runs in problems.items():
            path = tmp_path / f"{algorithm}_{problem}"
            if form == "npy":
                np.save(path, runs)
            elif form == "tables":
                own = {k: v for k, v in fronts.items() if k[:2] == (algorithm, problem)}
                tidy(own).dropna(axis=1).to_csv(f"{path}.csv", index=False)
            else:
                path.with_suffix(".txt").write_text("\n".join(map(lines, runs)))
    data = by_sample(fronts) if form == "python" else tmp_path
    assert "look like the points of fronts" in refusal(data, better="lower")
    first = inspect(data).readings[0]
    assert (first.options, first.algorithms, first.problems) == (("--across", "objectives"), 2, 2)


@pytest.mark.parametrize("position", [0, 1])
@pytest.mark.parametrize("holder", [list, lambda runs: dict(enumerate(runs, 1))])
def test_a_single_point_or_a_failure_among_arrays_is_a_run(holder, position):
    def data(run):
        samples = by_sample(FRONTS)
        samples["NSGA2"]["ZDT1"][position] = run
        return {a: {p: holder(runs) for p, runs in own.items()} for a, own in samples.items()}

    point = np.array([2.5, 3.0])
    wanted = expected(FRONTS | {("NSGA2", "ZDT1", position + 1): point[None]})
    assert_values(analyze(data(point), **MINIMISED), wanted)
    for failure in (None, np.nan):
        assert "has no point, so it has failed" in refusal(data(failure), **MINIMISED)
    assert "stands among fronts" in refusal(data("crashed"), **MINIMISED)


def test_arrays_under_tuples_of_algorithm_problem_and_run():
    assert_values(analyze(FRONTS, **MINIMISED), expected())


def test_fronts_with_a_column_for_each_point_are_refused():
    line = np.linspace([0, 1], [1, 0], 20)
    data = {name: [(line + gap).T for gap in (0.1, 0.2)] for name in ("NSGA2", "SPEA2")}
    assert "its columns look like the points" in refusal(data, **MINIMISED)
