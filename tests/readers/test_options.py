"""Directions, filters, designs and optima, on new files and on the study of an archive."""

import itertools

import pytest

from ecreport.model.parse_settings import parse_settings
from ecreport.readers import describe
from tests.readers.support import assert_same, directions, read, refusal, samples, write

CELLS = itertools.product(("DE", "GA"), ("F1", "F2"), (10, 30), (1, 2))
TEXT = "Method,Function,Dim,seed,fitness,time,fopt|" + "|".join(
    f"{a},{p},{d},{r},{n * 7 % 17},{n * 5 % 17},{p[1]}00" for n, (a, p, d, r) in enumerate(CELLS)
)


@pytest.fixture
def path(tmp_path):
    return write(tmp_path, TEXT)


@pytest.mark.parametrize(
    ("names", "better"),
    [
        ("error,Final Error,test_loss,IGD+,Time (s),RMSE,cpuTime,makespan", "lower"),
        ("accuracy,val_acc,HV,Mean Reward,success rate,F1 score", "higher"),
        ("fitness,value,score,result,best_f,R2,survival time,neg_log_loss,-error,precision", None),
        ("error reduction,accuracy drop,reward std", None),
    ],
)
def test_only_well_known_names_have_a_direction(tmp_path, names, better):
    rows = "|".join(f"A,{name},1" for name in names.split(","))
    assert set(directions(read(write(tmp_path, f"algorithm,metric,value|{rows}"))).values()) == {
        better
    }


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, {"fitness": None, "time": "lower"}),
        ({"better": "higher"}, {"fitness": "higher", "time": "lower"}),
        ({"better": "higher", "metric": "TIME"}, {"time": "higher"}),
        ({"better": ["lower", "Time=higher"]}, {"fitness": "lower", "time": "higher"}),
        ({"better": "fitness=lower", "metric": "time"}, {"time": "lower"}),
    ],
)
def test_better(path, options, expected):
    assert directions(read(path, **options)) == expected


def test_a_bare_direction_that_only_contradicts_is_an_error(tmp_path):
    path = write(tmp_path, "algorithm,HV,IGD|A,1,2|A,3,4")
    assert "--better HV=lower" in refusal(path, better="lower")


@pytest.mark.parametrize(
    ("options", "hint"),
    [
        ({"metric": "fitnes"}, "fitness"),
        ({"better": "fitnes=lower"}, "fitness"),
        ({"group_by": "dimm"}, "Dim"),
        ({"paired_by": "sead"}, "seed"),
        ({"factor": "Metod"}, "Method"),
        ({"column": "problem=Funtion"}, "Function"),
        ({"where": "Funtion=F1"}, "Function"),
        ({"exclude": "algorithm=de"}, "DE"),
        ({"optimum": "fop"}, "fopt"),
        ({"order": {"algorithm": ["GAA"]}}, "GA"),
    ],
)
def test_a_misspelt_name_gets_a_suggestion(path, options, hint):
    assert f"Did you mean '{hint}'?" in refusal(path, **options)


def test_a_dimension_joins_the_name_unless_it_is_grouped_or_fixed(path):
    study = read(path)
    assert study.problems == ["F1 Dim=10", "F1 Dim=30", "F2 Dim=10", "F2 Dim=30"]
    assert study.problem_parts == ("Function", "Dim")
    grouped = read(path, group_by="dim")
    assert (grouped.problems, grouped.groups, grouped.group_name) == (
        ["F1", "F2"],
        ["10", "30"],
        "Dim",
    )
    assert read(path, where="dim=10.0").problems == ["F1", "F2"]


def test_filters_take_columns_roles_and_whole_names(path):
    study = read(path, exclude=["problem=F1 Dim=30", "Function=F2", "run=2"], where="Method=GA")
    assert samples(study) == {"GA/F1": [5, 6]}
    assert "--exclude Function=F2" in [entry.place for entry in study.skipped]


def test_counted_runs_can_be_chosen(tmp_path):
    study = read(write(tmp_path, "A,B|1,2|5,3|4,6"), exclude="run=2")
    assert samples(study) == {"A/all": [1, 4], "B/all": [2, 6]}
    assert study.runs["run"].tolist() == ["1", "3", "1", "3"]


def test_what_is_excluded_need_not_be_readable(tmp_path):
    path = write(tmp_path, "A,B,C|1,2,3|4,5,oops|7,8,9")
    assert read(path, exclude="algorithm=C").algorithms == ["A", "B"]


@pytest.mark.parametrize("problem", ["", "problem,"])
def test_a_paired_column_is_no_part_of_the_problem(tmp_path, problem):
    rows = "|".join(
        f"{'P,' * bool(problem)}{a},{i},{n}"
        for n, (a, i) in enumerate(itertools.product("AB", "xy"))
    )
    study = read(write(tmp_path, f"{problem}algorithm,Instance,error|{rows}"), paired_by="instance")
    assert (len(study.problems), study.pairing) == (1, ("Instance",))
    assert study.attributes["Instance"].tolist() == ["x", "y", "x", "y"]


def test_treatments_are_the_algorithms(sample_data):
    study = read(sample_data / "parameters.csv", factor=["f", "cr"])
    assert (study.algorithms[0], study.factors) == ("F=0.3 CR=0.1", ("F", "CR"))


def test_a_metric_that_is_blank_for_every_algorithm_does_not_apply(tmp_path):
    study = read(write(tmp_path, "algorithm,problem,auc,loss|A,x,1,|B,x,2,|A,y,,3|B,y,,4"))
    assert samples(study, ("metric", "problem")) == {"auc/x": [1, 2], "loss/y": [3, 4]}


@pytest.mark.parametrize("optima", [None, "problem,optimum|F1,100|F2,200", "F1 100|F2 200"])
def test_the_optimum_is_attached_to_the_objective(path, optima):
    given = str(write(path.parent, {"best.txt": optima})) if optima else "fopt"
    study = read(path.parent, optimum=given, where="dim=10")
    optimum = study.runs.groupby(["metric", "problem"], observed=True)["optimum"].max()
    assert optimum["fitness"].tolist() == [100, 200]
    assert optimum["time"].isna().all()
    assert study.runs["value"].max() == 16
    assert_same(read(base=study, where="dim=10"), study)


def test_a_problem_without_an_optimum_stops(path):
    optima = write(path.parent, {"best.txt": "F1 100"})
    assert "no optimum for 'F2 Dim=10', 'F2 Dim=30'" in refusal(path, optimum=str(optima))


CHOICES = [
    {"better": "higher"},
    {"metric": "time"},
    {"group_by": "dim"},
    {"where": "dim=10"},
    {"exclude": ["algorithm=GA", "Function=F2"], "order": {"algorithm": ["GA", "DE"]}},
    {"exclude": "metric=fitness", "better": "fitness=lower"},
    {"paired_by": "seed"},
    {"order": {"problem": ["F2 Dim=30"]}},
    {"factor": ["Method", "Dim"]},
    {"order": {"algorithm": ["GA"], "metric": ["time"]}},
]


@pytest.mark.parametrize("options", CHOICES)
def test_a_stored_study_comes_back_equal(path, options):
    study = read(path, **options)
    assert_same(read(base=study, **options), study)


@pytest.mark.parametrize("options", CHOICES)
def test_a_stored_study_meets_new_settings_as_its_files_would(path, options):
    direct, again = read(path, **options), read(base=read(path), **options)
    by = [name for name in ("group", "metric", "algorithm", "problem") if name in direct.runs]
    assert samples(again, by) == samples(direct, by)
    assert (again.algorithms, again.metrics) == (direct.algorithms, direct.metrics)


def test_a_stored_direction_survives_a_narrower_choice_of_metrics(path):
    stored = read(path, better="higher")
    assert directions(read(base=stored, better="higher", metric="time")) == {"time": "lower"}
    assert directions(read(base=stored, better="lower"))["fitness"] == "lower"


def test_new_files_add_rivals_and_runs(path):
    stored = read(path, metric="fitness", optimum="fopt")
    more = write(path.parent, {"more.csv": "problem,D,run,DE,ES|F1,10,3,50,60"})
    study = read(more, base=stored, metric="fitness")
    assert samples(study)["DE/F1 Dim=10"] == [0, 7, 50]
    assert study.runs.iloc[-1][["algorithm", "optimum"]].tolist() == ["ES", 100]
    assert [source.name for source in study.sources] == ["runs.csv", "more.csv"]
    assert "from the archive" in refusal(path, base=stored, metric="fitness")


def test_the_account(path):
    study, settings = read(path, better="higher"), parse_settings({})
    assert describe(study, settings, full=False)[:4] == [
        "Read 2 algorithms on 4 problems, 2 runs each, from 1 file.",
        "Algorithms: DE, GA",
        "Lower is better: time",
        "Higher is better: fitness",
    ]
    full = "\n".join(describe(study, settings, full=True))
    assert "algorithm = Method" in full
    assert "column 'fopt'" in full
