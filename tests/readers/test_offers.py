"""Which readings a doubtful input is offered, and what the stop says beside them."""

from itertools import product

import numpy as np
import pytest

from ecreport.readers import context, extract
from ecreport.readers.fields import Field
from tests.readers.support import inspected, offered, read, refusal, samples, write


def lines(rows, gap=","):
    return "|".join(gap.join(map(str, row)) for row in rows)


def noise(*shape):
    return np.random.default_rng(sum(shape)).random(shape).round(4)


def test_one_study_is_offered_once_however_its_problems_are_spelled(tmp_path):
    cells = [(m, k, d) for m in ("Ant", "Bee") for k in (1, 2, 5) for d in ("elm", "oak", "yew")]
    rows = [(*cell, value) for cell, value in zip(cells, noise(18), strict=True)]
    path = write(tmp_path, "model,features,zone,error|" + lines(rows))
    shares = [
        [
            sorted(map(sorted, samples(study, [role]).values()))
            for role in ("algorithm", "problem", "metric")
        ]
        for study in offered(path).values()
    ]
    assert len(shares) > 1
    assert all(shares.count(own) == 1 for own in shares)


def test_at_most_one_study_that_compares_nothing_is_offered_beside_others(tmp_path):
    files = {
        f"{name}.txt": lines(noise(60 + n, 2) + np.linspace([0, 1], [2, 3], 60 + n))
        for n, name in enumerate(("sphere", "ackley", "rastrigin"))
    }
    counts = [len(study.algorithms) for study in offered(write(tmp_path, files)).values()]
    assert len(counts) > 2
    assert 1 not in counts[:-1]


def test_an_offer_is_one_short_line(tmp_path):
    long = "a-very-long-name-that-all-the-files-share-" * 3
    files = {f"{long}{n}.json": '{"maze\\nrun": [1, 3], "pond": [4, 2]}' for n in ("Ant", "Bee")}
    for offer in inspected(write(tmp_path, files)).readings:
        assert len(offer.description) < 200
        assert "\n" not in offer.description


def test_no_stop_blames_an_option_that_was_not_given(tmp_path):
    log = "|".join("cost: " + " then ".join(map(str, noise(18 + n)[:18])) for n in range(4))
    message = refusal(write(tmp_path, {"a.txt": log.replace(" then ", " to ")}))
    assert "is a log" in message
    assert "names in braces" not in message


def test_filters_may_overlap(tmp_path):
    files = {f"{name}.csv": "problem,error|F1,1|F2,2" for name in ("DE", "GA", "old_DE", "old_GA")}
    study = read(write(tmp_path, files), exclude={"file": ["old_*", "old_DE.csv"]})
    assert study.algorithms == ["DE", "GA"]


def test_the_field_of_rows_has_no_labels_until_a_reading_needs_them():
    assert Field("row", np.array([], np.int32), "row").levels == 0


@pytest.mark.parametrize("header", ["instance:DE:GA", "instance : DE : GA"])
def test_colons_separate_cells(tmp_path, header):
    study = read(write(tmp_path, {"gaps.txt": f"{header}|50_20_01:30.5:12|50_20_02:10:11.25"}))
    assert samples(study) == {
        "DE/50_20_01": [30.5],
        "GA/50_20_01": [12],
        "DE/50_20_02": [10],
        "GA/50_20_02": [11.25],
    }


def test_times_of_day_are_no_table(tmp_path):
    assert refusal(write(tmp_path, {"DE.txt": "00:01:30|00:02:10|00:01:55"}))


def test_numbered_instances_without_a_header_are_offered_as_problems(tmp_path):
    gaps = {"Ant": 5, "Bee": 7, "Cat": 3}
    solved = {name: [n for n in range(1, 60) if n % gap] for name, gap in gaps.items()}
    files = {}
    for name, own in solved.items():
        times = noise(len(own))
        files[f"{name}/runtimes"] = lines(zip(own, ["sat"] * 60, times, strict=False), " ")
        files[f"{name}/sorted"] = lines(zip(sorted(times), range(1, 60), strict=False), " ")
    readings = inspected(write(tmp_path, files)).readings
    found = [samples(read(tmp_path, **own.keywords)) for own in readings if own.problems == 59]
    wanted = {
        f"{name}/{problem}": [time]
        for name, own in solved.items()
        for problem, time in zip(own, noise(len(own)), strict=True)
    }
    assert wanted in found


def test_a_workspace_past_the_limit_is_read_by_variable(tmp_path, monkeypatch):
    for module in (context, extract):
        monkeypatch.setattr(module, "MAX_VALUES", 1000)
    for n, name in enumerate(("DE", "GA", "PSO")):
        np.savez(tmp_path / f"{name}.npz", cost=noise(5) + n, scratch=noise(20, 30))
    assert "--where title=NAME" in refusal(tmp_path)
    study = read(tmp_path, where="title=cost", rows="runs")
    assert samples(study, ["algorithm"])["GA"] == list(noise(5) + 1)


@pytest.mark.parametrize(
    "text",
    [
        "problem,DE,PSO|Sphere,0.0012,0.0410|Sphere,0.0009,0.0377|Ackley,1.3,2.9|Ackley,1.1,",
        "algorithm,problem,run1,run2,run3|DE,Sphere,0.2,0.1,0.3|PSO,Sphere,0.5,0.4,0.6",
        "DE|Sphere 0.2 0.1 0.3|Ackley 1.3 1.1 1.6|PSO|Sphere 0.5 0.4 0.6",
        "algorithm,problem,mean,std,n|SHADE,Sphere,1.2e-3,4e-4,51|SHADE,Ackley,0.91,0.20,51",
    ],
)
def test_the_only_file_may_be_named_like_a_run(tmp_path, text):
    plain, named = (read(write(tmp_path, {name: text})) for name in ("results.csv", "r1.csv"))
    assert named.runs.equals(plain.runs)
    assert (named.published is None) == (plain.published is None)


def test_a_column_names_the_algorithms_in_all_tables_or_in_none(tmp_path):
    cells = [(m, c, s) for m in ("sfs", "sbs") for c in ("knn", "svm") for s in range(4)]
    rows = [
        (name, *cell, n + value)
        for n, name in enumerate(("iris", "wine"))
        for cell, value in zip(cells, noise(16), strict=True)
    ]
    early = [(*row[:4], row[4] / 2, 40 + row[3]) for row in rows if row[2] == "knn"]
    header = "dataset,method,base_variant,split,accuracy"
    files = {"all.csv": f"{header}|{lines(rows)}", "part.csv": f"{header},seed|{lines(early)}"}
    path = write(tmp_path, files)
    assert "names the algorithms in all.csv" in refusal(path)
    assert len(next(iter(offered(path).values())).algorithms) == 4


@pytest.mark.parametrize(
    "files",
    [
        "algorithm,problem,error|A*,F1,1|ACO,F1,2|BFS,F1,3",
        "problem,A*,ACO,BFS|F1,1,2,3|F2,2,3,5",
        {
            "a.csv": "algorithm,problem,run,error|ACO,F1,1,2|BFS,F1,1,3",
            "b.csv": "algorithm,problem,error|A*,F1,1",
        },
    ],
)
def test_a_name_with_a_star_excludes_only_itself(tmp_path, files):
    assert read(write(tmp_path, files), exclude={"algorithm": "A*"}).algorithms == ["ACO", "BFS"]


def test_the_time_of_a_log_line_is_no_result(tmp_path):
    log = "2024-01-01 12:00:{:02} INFO finished run {} with cost: {}|saving the model"
    files = {
        f"{name}.log": "|".join(log.format(7 * n, n, cost) for n, cost in enumerate(costs, 1))
        for name, costs in {"DE": (3.5, 1.5, 2.5), "GA": (4.5, 6.5, 5.5)}.items()
    }
    study = next(iter(offered(write(tmp_path, files)).values()))
    assert samples(study, ["algorithm"]) == {"DE": [3.5, 1.5, 2.5], "GA": [4.5, 6.5, 5.5]}


def test_headings_without_numbers_are_never_offered_as_steps(tmp_path):
    rows = [(f"zork-{n}b", *own) for n, own in enumerate(np.sort(noise(13, 5)))]
    path = write(tmp_path, "model,plain,frozen,prompted,tuned,merged|" + lines(rows))
    assert all(study.traces is None for study in offered(path).values())


def test_iterations_beside_folds_are_offered_as_repetitions(tmp_path):
    cells = [(f"iteration_{n}", f"fold_{k}") for n in range(30) for k in range(10)]
    files = {
        f"{name}_tuning_{switch}.csv": "iteration,fold,accuracy|"
        + lines((*cell, value) for cell, value in zip(cells, noise(300 + n), strict=False))
        for n, (name, switch) in enumerate(product(("KNN", "QDA", "LR"), (True, False)))
    }
    studies = offered(write(tmp_path, files)).values()
    assert (6, 1) in [(len(own.algorithms), len(own.problems)) for own in studies]
