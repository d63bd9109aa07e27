"""Ambiguous and faulty input stops with the place, the cause and the fix."""

import gzip

import pytest

from ecreport.readers import context, files
from tests.readers.support import offered, read, refusal, samples, workbook, write

HEAD = "algorithm,problem,run,error"
SCALES = "A,B|1e-8,2e-8|300,200|0.1,0.2|5e4,6e4|3,2|7e-5,6e-5"
CURVE = "|".join(str(100 // n) for n in range(1, 20))

SETTLED = {
    "thousands or decimals": (
        "DE;PSO|1,234;2,345|3,456;1,111",
        "line 2, column 'DE': 1,234",
        {"decimal": "comma"},
    ),
    "letter case": (
        f"{HEAD}|DE,F1,1,1|de,F1,2,2",
        "line 3: the algorithm 'de'",
        {"letter_case": "ignore"},
    ),
    "failed run": (
        f"{HEAD}|DE,F1,1,1|DE,F1,2,timeout",
        "line 3: run 2 of DE on F1",
        {"failed": "worst"},
    ),
    "failed first run": (
        "algorithm,error|DE,|DE,2|DE,3",
        "line 2: run 1 of DE",
        {"failed": "worst"},
    ),
    "failed last run": (
        "algorithm,error|DE,1|DE,2|DE,",
        "line 4: run 3 of DE",
        {"failed": "worst"},
    ),
    "runs or problems": ("id,A,B|1,3,4|2,5,6|3,1,2", "'id'", {"rows": "problems"}),
    "an unknown counter": ("Lp.,A,B|1,3,4|2,5,6|3,1,2|4,2,2", "'Lp.'", {"rows": "runs"}),
    "algorithms or problems": (
        ",run1,run2|x,1,2|y,4,3",
        "'1' (x, y)",
        {"rows": "problems"},
    ),
    "iterations or runs": (
        "algorithm,iteration,error|A,1,3|A,2,5|A,3,1",
        "'iteration'",
        {"column": "run=iteration"},
    ),
    "rows of many scales": (SCALES, "the rows", {"rows": "problems"}),
    "runs or steps": ({"DE.txt": CURVE, "PSO.txt": CURVE}, "the rows", {"rows": "steps"}),
    "bare matrix": ("1.5,2,3|4.5,5,1", "the rows", {"rows": "problems"}),
    "runs or budgets": (
        "algorithm,problem,10,20,50|DE,F1,3,2,1",
        "'header'",
        {"across": "steps"},
    ),
    "hidden column": (
        f"{HEAD},noise|DE,F1,1,1,lo|DE,F1,1,2,hi",
        "'noise'",
        {"group_by": "noise"},
    ),
    "hidden parameter": (
        "algorithm,pop_size,error|DE,10,1|DE,10,2|DE,20,3|DE,20,5",
        "'pop_size'",
        {"factor": "pop_size"},
    ),
    "unnamed problems": (
        "algorithm,maze,error|A,x,1|A,y,2|B,x,3|B,y,5",
        "'maze'",
        {"column": "problem=maze"},
    ),
    "unnumbered runs in two files": (
        {
            "a.csv": "algorithm,problem,error|DE,F1,1|DE,F1,2",
            "b.csv": "algorithm,problem,error|DE,F1,3|DE,F1,4",
        },
        "'file'",
        {"column": "run=file"},
    ),
    "two things in a name": (
        {f"{a}_{b}.txt": "2|1" for a in ("ab", "cd") for b in ("x", "y")},
        "'file.1' (ab, cd)",
        {"pattern": "{algorithm}_{problem}"},
    ),
    "a problem twice": (
        "dataset,A,B|x,1,2|y,3,4|z,5,6|x,7,8",
        "line 5 repeats A on x",
        {"number_repeats": True},
    ),
    "means without n": (
        {"a.csv": f"{HEAD}|GA,F1,1,1", "b.csv": "problem,DE|F1,1 ± 2"},
        "b.csv, line 2",
        {"published_runs": 30},
    ),
    "empty file in a folder": (
        {"DE.txt": "1|2", "GA.txt": "2|3", "PSO.txt": b""},
        "PSO.txt is empty",
        {"exclude": "file=PSO.txt"},
    ),
}


@pytest.mark.parametrize("case", SETTLED)
def test_the_stop_leads_to_the_reading_that_the_options_state(tmp_path, case):
    content, cause, options = SETTLED[case]
    path = write(tmp_path, content)
    assert cause in refusal(path)
    expected = read(path, **options)
    if {"failed", "published_runs"} & options.keys():
        assert f"--{next(iter(options)).replace('_', '-')}" in refusal(path)
    else:
        assert values_by_sample(expected) in map(values_by_sample, offered(path).values())


def values_by_sample(study):
    by = [name for name in ("group", "algorithm", "problem") if name in study.runs]
    return sorted(samples(study, by).values())


FAULTS = [
    (
        f"{HEAD}|DE,F1,1,1|DE,F1,2,1.2.3|DE,F1,3,2",
        "line 3, column 'error': '1.2.3' is not a number",
    ),
    ("algorithm,error|DE,oops|DE,2|DE,3", "line 2, column 'error': 'oops'"),
    ("algorithm,error|DE,1|DE,oops|DE,3", "line 3, column 'error': 'oops'"),
    ("algorithm,error|DE,1|DE,2|DE,oops", "line 4, column 'error': 'oops'"),
    ("1|2|oops|4", "line 3: 'oops'"),
    ("A,B|1_000,2|3,4", "'1_000'"),
    ("A,B|1.5,2s|2.5,3s", "'2s' is not a number"),
    ("Iter1,Iter2|1±2,2±1", "traces need single runs"),
    ("A,B|95%,2|93,4", "93 has no % sign"),
    (f"{HEAD}|DE,F1,1,1|DE,F1,1,2", "line 3 repeats run 1 of DE on F1 from runs.csv, line 2"),
    (f"{HEAD}|DE,F1,1,1|DE,F1,2,2|,F1,3,3", "line 4 has no algorithm"),
    (f"{HEAD}|DE,F1,1,1,5|DE,F1,2,2,5", "line 2 has 5 cells under a header of 4"),
    ("A,B,A|1,2,3|4,5,6", "2 columns are called 'A'"),
    ({"runs.csv": f"{HEAD}\nDE,F1,1,1\nDE,F1,2,1\nDE,F".encode()}, "line 4 has 2 of 4 cells"),
    (f'{HEAD}|DE,F1,1,1|"DE,F1,2,1', "line 3: a quote opens"),
    ({"runs.csv": b""}, "runs.csv is empty"),
    (HEAD, "holds no numbers"),
    ({"runs.csv.gz": gzip.compress(b"1\n2\n" * 99)[:-9]}, "cut short"),
    ({"runs.xlsx": b"PK\x03\x04junk"}, "cut short"),
    ({"runs.json": '[{"a": 1},|{"a"'}, "this is not JSON"),
    ({"a.arff": "@attribute a x|@data|1|@attribute b x|1,2"}, "no ARFF file"),
    ({"runs.pkl": b"\x80\x04."}, "does not open .pkl"),
    ({"a.py": "1", "b.py": "2"}, "no results"),
    ({"x.info": "funcId = 1|../../other.dat, 1:5|1"}, "x.info"),
]


@pytest.mark.parametrize(("content", "expected"), FAULTS)
def test_faults(tmp_path, content, expected):
    assert expected in refusal(write(tmp_path, content))


def test_a_missing_file_suggests_its_neighbour(tmp_path):
    write(tmp_path, "1|2")
    assert "Did you mean 'runs.csv'?" in refusal(tmp_path / "run.csv")


def test_a_formula_without_a_saved_value_is_no_shorter_column(tmp_path):
    path = workbook(tmp_path / "a.xlsx", {"S": [["DE", "PSO"], [1, 2], [3, "=A2*2"]]})
    assert "sheet 'S', row 3, column 'PSO' is a formula with no saved value" in refusal(path)


def test_an_error_cell_is_a_failed_run(tmp_path):
    path = workbook(tmp_path / "a.xlsx", {"S": [["DE", "PSO"], [1, 2], [3, "#DIV/0!"]]})
    assert samples(read(path, failed="drop"))["PSO/all"] == [2, None]


def test_a_sheet_with_one_far_cell_is_refused_before_it_is_filled(tmp_path):
    import openpyxl

    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(tmp_path / "far.xlsx")
    assert "limit is 20,000,000" in refusal(tmp_path / "far.xlsx")


def test_limits_on_names(tmp_path):
    rows = "|".join(f"A{n},1" for n in range(201))
    assert "algorithms: 201, and the limit is 200" in refusal(
        write(tmp_path, f"algorithm,error|{rows}")
    )
    rows = "|".join(f"A,P{n},1" for n in range(20_001))
    assert "limit is 20,000" in refusal(write(tmp_path, f"algorithm,problem,error|{rows}"))


def test_limits_on_size(tmp_path, monkeypatch):
    monkeypatch.setattr(context, "MAX_VALUES", 5)
    assert "Too many values: 6" in refusal(write(tmp_path, "A,B|1,2|3,4|5,6"))
    monkeypatch.setattr(files, "MAX_UNPACKED_BYTES", 1000)
    assert "limit is 1,000" in refusal(write(tmp_path, {"a.gz": gzip.compress(b"1\n" * 9999)}))
