"""Columns, rows and files that stand among results, and may or may not be results themselves."""

import pytest

from ecreport.model.parse_settings import parse_settings
from ecreport.readers import describe
from tests.readers.support import offered, read, refusal, samples, workbook, write

SINGLE = {"DE/F1": [11.5], "DE/F2": [24.5], "GA/F1": [13.5], "GA/F2": [22.5]}
THREE = "problem,DE,GA,ES|F1,11.5,13.5,9.5|F2,24.5,22.5,28.5"
RUNS = {"DE/F1": [1.5, 2.5, 0.5], "GA/F1": [3.5, 0.5, 4.5]}
LISTS = {f"{a}/{p}.txt": "2.5|1.5|3.5" for a in ("DE", "GA") for p in ("F1", "F2")}


def before(name, first, second):
    return f"problem,{name},DE,GA|F1,{first},11.5,13.5|F2,{second},24.5,22.5"


def behind(name, first, second):
    return f"problem,DE,GA,{name}|F1,11.5,13.5,{first}|F2,24.5,22.5,{second}"


def across(*names):
    return f"algorithm,problem,{','.join(names)}|DE,F1,1.5,2.5,0.5|GA,F1,3.5,0.5,4.5"


NO_ALGORITHMS = [
    *(before(name, 0, -12569.5) for name in ("fmin", "f*", "Opt.", "Best known")),
    *(before(name, 10, 20) for name in ("Size", "N", "Jobs", "#Features")),
    before("Winner", "DE", "GA"),
    behind("Best", "DE", "tie"),
    behind("Best algorithm", "DE", "GA"),
    behind("Best", 11.5, 22.5),
    behind("Mean,SD", "12.5,1.4", "23.5,1.4"),
    behind("Difference", 2, -2),
    behind("Rank", 1, 2),
    "problem,DE,Rank,GA,Rank|F1,11.5,1,13.5,2|F2,24.5,2,22.5,1",
]


@pytest.mark.parametrize("text", NO_ALGORITHMS)
def test_a_column_about_the_others_is_listed_as_skipped(tmp_path, text):
    study = read(write(tmp_path, text))
    assert samples(study) == SINGLE
    assert any("column" in entry.place for entry in study.skipped)


@pytest.mark.parametrize(
    "names",
    [
        "LR,NB,KNN",
        "EP,CRO,SR",
        "SD,CG,BFGS",
        "Rank,Tournament,Roulette",
        "Default,Tuned,Optimal",
        "First Fit,Best Fit,Worst Fit",
        "Min-Min,Max-Min,Sufferage",
    ],
)
def test_algorithms_may_be_called_like_statistics_and_parameters(tmp_path, names):
    text = f"problem,run,{names}|F1,1,1.5,2.5,1.7|F1,2,3.5,2.1,2.4|F1,3,2.2,1.9,2.8"
    assert list(read(write(tmp_path, text)).algorithms) == names.split(",")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Average", behind("Average", 11.9, 24.1)),
        ("Best", behind("Best", 9.5, 20.5)),
        ("SD", behind("SD", 1.4, 1.4)),
        ("Gap", behind("Gap", 1.4, 1.2)),
        ("OPT", behind("OPT", 9.5, 20.5)),
        ("LR", before("LR", 0.1, 0.01)),
        ("Arcs", before("Arcs", 500, 900)),
    ],
)
def test_a_doubtful_column_stops_and_both_options_settle_it(tmp_path, name, text):
    path = write(tmp_path, text)
    assert list(offered(path)) == [f"--exclude algorithm={name}", "--across algorithms"]
    assert samples(read(path, exclude=f"algorithm={name}")) == SINGLE
    assert name in read(path, across="algorithms").algorithms


def test_named_values_are_taken_whatever_they_are_called(tmp_path):
    study = read(write(tmp_path, before("Size", 10, 20)), column="value=Size,DE")
    assert list(study.algorithms) == ["Size", "DE"]


CURVES = "|".join(f"{n}00,{9 - n}.5,{8 - n}.5" for n in range(1, 6))
STOPS = [
    (
        {
            f"{name.replace('/', '_')}.txt": "|".join(f"Iter {n}: {v}" for n, v in enumerate(own))
            for name, own in RUNS.items()
        },
        "--rows runs",
        RUNS,
    ),
    (across("error_1", "error_2", "error_3"), "--across runs", RUNS),
    (
        "Greedy,Min cost,Tabu|1.5,2.5,3.5",
        "--across algorithms",
        {"Greedy/all": [1.5], "Min cost/all": [2.5], "Tabu/all": [3.5]},
    ),
    (
        {"DE_F1.txt": "7,1.5|44,2.5|9,0.5", "GA_F1.txt": "7,3.5|44,0.5|9,4.5"},
        "--column value=2",
        RUNS,
    ),
]


def test_a_leading_column_may_count_steps_or_tell_problems_apart(tmp_path):
    assert samples(read(write(tmp_path, f"round,DE,GA|{CURVES}"))) == {
        "DE/all": [4.5],
        "GA/all": [3.5],
    }
    path = write(tmp_path, "Size,DE,GA|10,1.5,2.5|50,3.5,0.5")
    assert read(path).problems == ["Size=10", "Size=50"]
    assert read(path, column="problem=Size").problems == ["10", "50"]


@pytest.mark.parametrize(("content", "advice", "expected"), STOPS)
def test_the_right_reading_is_offered_and_other_options_state_it_too(
    tmp_path, content, advice, expected
):
    path = write(tmp_path, content)
    assert expected in map(samples, offered(path).values())
    option, value = advice.removeprefix("--").split()
    assert samples(read(path, **{option: value})) == expected


@pytest.mark.parametrize(
    "content",
    [
        across("V1", "V2", "V3"),
        {"F1-DE-3runs.dat": "1.5|2.5|0.5", "F1-GA-3runs.dat": "3.5|0.5|4.5"},
        across("Var1", "Var2", "Var3"),
        across("Run 1 (s)", "Run 2 (s)", "Run 3 (s)"),
        {
            f"{name.replace('/', '_')}_2024010{day}_120000.txt": str(value)
            for name, values in RUNS.items()
            for day, value in enumerate(values, 1)
        },
        {"alg=DE/func=F1/out.csv": "1.5|2.5|0.5", "alg=GA/func=F1/out.csv": "3.5|0.5|4.5"},
        {
            "DE_F1.txt": "Run 1: 1.5|Run 2: 2.5|Run 3: 0.5",
            "GA_F1.txt": "Run 1: 3.5|Run 2: 0.5|Run 3: 4.5",
        },
    ],
)
def test_other_ways_to_name_runs(tmp_path, content):
    assert samples(read(write(tmp_path, content))) == RUNS


@pytest.mark.parametrize(
    "name",
    ["Overall rank", "Avg. Ranking", "Sum of ranks", "Friedman", "No. of best", "Geomean"],
)
def test_a_footer_is_no_problem(tmp_path, name):
    text = f"{THREE}|Mean,18,18,19|{name},2,2.5,1.5"
    assert list(read(write(tmp_path, text)).problems) == ["F1", "F2"]


def test_a_row_is_judged_by_its_numbers_where_its_name_does_not_tell(tmp_path):
    assert "friedman" in read(write(tmp_path, f"{THREE}|friedman,2.7,2.5,1.5")).problems
    path = write(tmp_path, f"{THREE}|ARV,2,2.5,1.5")
    assert list(offered(path)) == ["--exclude problem=ARV", "--rows problems"]
    assert len(read(path, exclude="problem=ARV").problems) == 2
    assert len(read(path, rows="problems").problems) == 3


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (behind("Exact", ">3600", ">3600"), "line 2, column 'Exact': '>3600'"),
        ("run,DE,XY|1,1.5,OOM killed|2,2.5,OOM killed|3,1,7", "line 2, column 'XY': 'OOM killed'"),
        ({"DE.txt": "1.5|2.5|3|Segmentation fault", "GA.txt": "1|2"}, "DE.txt, line 4: 'Segm"),
    ],
)
def test_words_in_place_of_results_are_shown_where_they_stand(tmp_path, content, expected):
    assert expected in refusal(write(tmp_path, content))


def test_a_deviation_behind_each_algorithm(tmp_path):
    text = "problem,DE,std,GA,std|F1,11.5,0.1,13.5,0.2|F2,24.5,0.3,22.5,0.4"
    table = read(write(tmp_path, text), published_runs=30).published
    assert table[["algorithm", "mean", "std"]].to_numpy().tolist() == [
        ["DE", 11.5, 0.1],
        ["DE", 24.5, 0.3],
        ["GA", 13.5, 0.2],
        ["GA", 22.5, 0.4],
    ]


def test_a_problem_merged_over_its_numbers_of_objectives(tmp_path):
    text = "Problem,M,DE,GA|DTLZ1,3,1.5,2.5|,5,3.5,0.5|DTLZ2,3,4.5,5.5"
    assert list(read(write(tmp_path, text)).problems) == ["DTLZ1 M=3", "DTLZ1 M=5", "DTLZ2 M=3"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("DE/seeds.txt", "11|22|33"),
        ("config.json", '{"pop": 50, "iters": 500}'),
        ("mine.json", '{"pop": 50, "iters": 500}'),
        ("slurm-123.out", "Starting job 123|Done"),
        ("job.out", "Starting job 123|Done"),
    ],
)
def test_a_stray_file_is_left_out_only_if_its_name_says_what_it_is(tmp_path, name, content):
    path = write(tmp_path, LISTS | {name: content})
    if name == "job.out":
        assert "--exclude" in refusal(path)
    elif name == "mine.json":
        assert len(offered(path)[f"--exclude file={name}"].runs) == 12
    else:
        study = read(path)
        assert (len(study.runs), [entry.place for entry in study.skipped]) == (12, [name])
    assert len(read(path, exclude=f"file={name}").runs) == 12


def test_a_data_set_may_be_called_seeds(tmp_path):
    files = {f"{a}/{p}.txt": "0.9|0.8" for a in ("SVM", "KNN") for p in ("iris", "seeds")}
    assert list(read(write(tmp_path, files)).problems) == ["iris", "seeds"]


def test_a_sheet_of_parameters(tmp_path):
    runs = [["run", "F1", "F2"], [1, 1.5, 2.5], [2, 3.5, 0.5]]
    path = workbook(tmp_path / "a.xlsx", {"DE": runs, "GA": runs, "Parameters": [["pop", 50]]})
    assert [entry.place for entry in read(path).skipped] == ["a.xlsx, sheet 'Parameters'"]


@pytest.mark.parametrize(
    ("name", "algorithms", "problems"),
    [
        ("{0}-{1}-30runs.dat", "ab cd", "uu vv"),
        ("{0}_{1}_20240101_120000.csv", "ab cd", "uu vv"),
        ("{0}/{1}/out.txt", "ab cd", "uu vv"),
    ],
)
def test_the_parts_of_unknown_names_are_offered(tmp_path, name, algorithms, problems):
    keys = [f"{a}/{p}" for a in algorithms.split() for p in problems.split()]
    expected = {key: [2.5, n + 0.25] for n, key in enumerate(keys)}
    files = {name.format(*key.split("/")): f"2.5|{own[1]}" for key, own in expected.items()}
    path = write(tmp_path, files)
    assert expected in map(samples, list(offered(path).values())[:2])


def test_the_account_fits_what_was_asked_and_read(tmp_path):
    path = write(tmp_path, "algorithm,problem,HV,IGD|DE,F1,0.5,0.1|GA,F1,0.6,0.2")
    lines = describe(read(path, metric="HV"), parse_settings({}), full=False)
    assert lines[0] == "Read 2 algorithms on 1 problem, as single values, from 1 file."
    assert lines[-1] == "Skipped 'IGD': not named by --metric"
