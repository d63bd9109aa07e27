"""One small study, saved in every layout and with every kind of untidiness."""

import gzip
import json

import pandas as pd
import pytest

from tests.readers.support import directions, read, samples, workbook, write

STUDY = {"DE/F1": [1.5, 2.5], "PSO/F1": [3.5, 0.5], "DE/F2": [5.5, 4.5], "PSO/F2": [6.5, 7.5]}
ROWS = [[*key.split("/"), n, v] for key, values in STUDY.items() for n, v in enumerate(values, 1)]
HEADER = ["algorithm", "problem", "run", "error"]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
BODY = "|".join(",".join(map(str, row)) for row in ROWS)
TIDY = f"{','.join(HEADER)}|{BODY}"
LINES = TIDY.split("|")


def lists(name):
    return {name.format(*key.split("/")): f"{a}|{b}" for key, (a, b) in STUDY.items()}


def each_line(change):
    return "|".join(change(n, line) for n, line in enumerate(LINES))


LAYOUTS = {
    "tidy": TIDY,
    "other names": f"Optimizer,Test Function,Seed,Final error|{BODY}",
    "metric and value": each_line(lambda n, line: ("HV," if n else "MetricName,") + line).replace(
        "error", "MetricValue"
    ),
    "no run column": "method,dataset,loss|" + "|".join(f"{a},{p},{v}" for a, p, _, v in ROWS),
    "unknown column names": f"variant,case,run,error|{BODY}",
    "no header": BODY,
    "column for each algorithm": "problem,DE,PSO|F1,1.5,3.5|F1,2.5,0.5|F2,5.5,6.5|F2,4.5,7.5",
    "merged problem cells": "problem,run,DE,PSO|F1,1,1.5,3.5|,2,2.5,0.5|F2,1,5.5,6.5|,2,4.5,7.5",
    "column for each problem": "algorithm,F1,F2|DE,1.5,5.5|DE,2.5,4.5|PSO,3.5,6.5|PSO,0.5,7.5",
    "column for each run": (
        "algorithm,problem,Run 1,Run 2,Mean"
        "|DE,F1,1.5,2.5,2|PSO,F1,3.5,0.5,2|DE,F2,5.5,4.5,5|PSO,F2,6.5,7.5,7"
    ),
    "two header rows": ",DE,,PSO,|run,F1,F2,F1,F2|1,1.5,5.5,3.5,6.5|2,2.5,4.5,0.5,7.5",
    "runs under algorithms": "problem,DE,,PSO,|,1,2,1,2|F1,1.5,2.5,3.5,0.5|F2,5.5,4.5,6.5,7.5",
    "joined headings": "problem,DE_error,PSO_error|F1,1.5,3.5|F1,2.5,0.5|F2,5.5,6.5|F2,4.5,7.5",
    "blocks with headers": "F1|run,DE,PSO|1,1.5,3.5|2,2.5,0.5||F2|run,DE,PSO|1,5.5,6.5|2,4.5,7.5",
    "blocks under one header": "run,DE,PSO|F1,,|1,1.5,3.5|2,2.5,0.5|F2,,|1,5.5,6.5|2,4.5,7.5",
    "bare blocks": "DE|F1 1.5 2.5|F2 5.5 4.5|PSO|F1 3.5 0.5|F2 6.5 7.5",
    "file for each problem": {
        "F1.csv": "DE,PSO|1.5,3.5|2.5,0.5",
        "F2.csv": "PSO,DE|6.5,5.5|7.5,4.5",
    },
    "file for each algorithm": {
        "results_DE.csv": "F1,F2|1.5,5.5|2.5,4.5",
        "results_PSO.csv": "F1,F2|3.5,6.5|0.5,7.5",
    },
    "tidy parts": {"part1.csv": "|".join(LINES[:4]), "part2.csv": "|".join(LINES[:1] + LINES[4:])},
    "lists": lists("{}_{}.txt"),
    "lists, problem first": lists("{1}-{0}.txt"),
    "lists in folders": lists("{}/{}.txt"),
    "lists in problems' folders": lists("{1}/{0}.dat"),
    "lists on one line": {
        name: text.replace("|", " ") for name, text in lists("{}_{}.txt").items()
    },
    "file for each run": {f"{a}/{p}/run{n}.txt": str(v) for a, p, n, v in ROWS},
    "numbered file for each run": {f"{a}_{p}_{n}.csv": f"error|{v}" for a, p, n, v in ROWS},
    "JSON records": {"runs.json": json.dumps(RECORDS)},
    "JSON with metadata": {"runs.json": json.dumps({"title": "x", "runs": RECORDS})},
    "JSON Lines": {"runs.jsonl": "|".join(map(json.dumps, RECORDS))},
    "JSON columns": {"runs.json": pd.DataFrame(RECORDS).to_json()},
    "JSON split": {"runs.json": pd.DataFrame(RECORDS).to_json(orient="split")},
    "JSON nested": {
        "runs.json": '{"DE": {"F1": [1.5, 2.5], "F2": [5.5, 4.5]}, '
        '"PSO": {"F1": [3.5, 0.5], "F2": [6.5, 7.5]}}'
    },
    "JSON for each run": {
        f"{n:x}f3a.json": json.dumps({"config": {"algorithm": a, "problem": p}, "error": v})
        for n, (a, p, _, v) in enumerate(ROWS)
    },
    "JSON lists in records": {
        "runs.json": json.dumps(
            [dict(zip(HEADER, key.split("/"), strict=False), errors=v) for key, v in STUDY.items()]
        )
    },
    "code fence": f"```csv|{TIDY}|```",
    "dashes for units": f"{LINES[0]}|,,-,-|{BODY}",
    "total with every label": f"{TIDY}|Total,all,12,32",
    "coordinates": each_line(lambda n, line: line + (f",0.{n * n},1.{n}" if n else ",x1,x2")),
    "gzip": {"runs.csv.gz": gzip.compress(TIDY.replace("|", "\n").encode())},
    "tabs": TIDY.replace(",", "\t"),
    "spaces": TIDY.replace(",", "   "),
    "spaces and decimal commas": TIDY.replace(",", " ").replace(".", ","),
    "semicolons": TIDY.replace(",", ";").replace(".", ","),
    "stated separator": "sep=;|" + TIDY.replace(",", ";"),
    "Markdown": {
        "runs.txt": "\n".join(
            f"| {line.replace(',', ' | ')} |" for line in [LINES[0], "---,---,---,---", *LINES[1:]]
        ).encode()
    },
    "stray spaces": TIDY.replace(",", " , "),
    "title": f"Results of 2024, final|Runs:,2||{TIDY}",
    "comments": f"# made by run.py, 2 runs|{TIDY}|# end",
    "header behind a comment sign": "# " + TIDY.replace(",", " "),
    "units": f"{LINES[0]}|,,,(m)|{BODY}",
    "blank rows and columns": each_line(lambda n, line: f",{line},,|,,,,,,"),
    "index": each_line(lambda n, line: f"{n - 1 if n else ''},{line}"),
    "index read back by pandas": each_line(
        lambda n, line: f"{n - 1 if n else 'Unnamed: 0'},{line}"
    ),
    "row names of R": each_line(lambda n, line: f'"{n}" ' * (n > 0) + line.replace(",", " ")),
    "repeated header": "|".join(LINES[:5] + LINES[:1] + LINES[5:]),
    "summary rows": f"{TIDY}|Mean,,,4|Std,,,2.4",
    "summary among runs": "|".join([*LINES[:3], "DE,F1,mean,2", *LINES[3:]]),
    "footnote": f"{TIDY}||Lower is better.",
    "parameter and seed": each_line(
        lambda n, line: line + (f",50,{n * 7919}" if n else ",pop_size,seed")
    ),
    **{
        name: {"runs.csv": TIDY.replace("|", end).encode(encoding)}
        for name, end, encoding in [
            ("CRLF", "\r\n", "ascii"),
            ("CR", "\r", "ascii"),
            ("BOM", "\n", "utf-8-sig"),
            ("UTF-16", "\r\n", "utf-16"),
        ]
    },
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_study(tmp_path, layout):
    study = read(write(tmp_path, LAYOUTS[layout]))
    assert samples(study) == STUDY
    assert len(study.metrics) == 1


WORKBOOKS = {
    "tidy": {"Sheet1": [["A title"], [], HEADER, *ROWS], "Notes": [["Made on Monday"]]},
    "sheet for each problem": {
        "F1": [[None, "DE", "PSO"], ["Run 1", 1.5, 3.5], ["Run 2", 2.5, 0.5], ["Mean", "=1", "=2"]],
        "F2": [[None, "DE", "PSO"], ["Run 1", 5.5, 6.5], ["Run 2", 4.5, 7.5]],
    },
    "sheet for each algorithm": {
        "DE": [["F1", 1.5, 2.5], ["F2", 5.5, "4.5"]],
        "PSO": [["F1", 3.5, 0.5], ["F2", 6.5, 7.5]],
    },
}


@pytest.mark.parametrize("layout", WORKBOOKS)
def test_workbooks(tmp_path, layout):
    assert samples(read(workbook(tmp_path / "runs.xlsx", WORKBOOKS[layout]))) == STUDY


def test_parquet(tmp_path):
    pytest.importorskip("pyarrow")
    pd.DataFrame(RECORDS).to_parquet(tmp_path / "runs.parquet")
    assert samples(read(tmp_path / "runs.parquet")) == STUDY


@pytest.mark.parametrize(
    "reshape",
    [
        lambda frame: frame,
        lambda frame: frame.set_index(["algorithm", "problem"]),
        lambda frame: frame.astype({"algorithm": "category", "run": "Int64", "error": "Float64"}),
        lambda frame: frame.astype(object),
        lambda frame: frame.pivot(index=["problem", "run"], columns="algorithm", values="error"),
        lambda frame: frame.pivot(index="run", columns=["algorithm", "problem"], values="error"),
    ],
)
def test_dataframes_are_read_and_left_alone(reshape):
    frame = reshape(pd.DataFrame(RECORDS))
    before = frame.copy()
    study = read(frame)
    assert samples(study) == STUDY
    study.runs.loc[0, "value"] = 99
    pd.testing.assert_frame_equal(frame, before)


@pytest.mark.parametrize(
    ("files", "options"),
    [
        (lists("x-{}+{}.log"), {"pattern": "x-{algorithm}+{problem}.log"}),
        (lists("{}/out/{}.txt"), {"pattern": "{algorithm}/*/{problem}"}),
        (f"a,b,c,d|{BODY}", {"column": ["algorithm=A", "problem=b", "run=c", "value=d"]}),
        (BODY, {"column": ["algorithm=1", "problem=2", "run=3"]}),
    ],
)
def test_options_say_what_the_input_does_not(tmp_path, files, options):
    assert samples(read(write(tmp_path, files), **options)) == STUDY


def test_a_pattern_splits_names_as_the_other_files_do(tmp_path):
    files = dict.fromkeys(["DE_sphere", "DE_bent_cigar", "L_SHADE_sphere"], "1|2")
    study = read(write(tmp_path, files), pattern="{algorithm}_{problem}")
    assert set(samples(study)) == {"DE/sphere", "DE/bent_cigar", "L_SHADE/sphere"}


def test_files_sort_naturally_and_dimensions_are_never_pooled(tmp_path):
    files = {f"DE_F{f}_D{d}.txt": "2|1" for f in (10, 2) for d in (100, 30)}
    study = read(write(tmp_path, files))
    assert study.problems == [f"F{f} dimension={d}" for f in (2, 10) for d in (30, 100)]
    assert read(tmp_path, group_by="dim").groups == ["30", "100"]


def test_names_stay_as_typed(tmp_path):
    names = ["NA", "None", "001", "1.10", "1.1", "nan", "Müller"]
    text = "algorithm,problem,error|" + "|".join(f"{name},{name},1" for name in names)
    study = read(write(tmp_path, {"runs.csv": text.replace("|", "\n").encode("cp1252")}))
    assert study.algorithms == study.problems == names
    wide = read(write(tmp_path, f"dataset,{','.join(names)}|iris,1,2,3,4,5,6,7|wine,2,3,4,5,6,7,8"))
    assert wide.algorithms == names


@pytest.mark.parametrize("names", ["A,B,C,D", "GD,Adam,SGD,EP", "RUN,SMA,HHO,ID3", "M,N,F,CR"])
def test_algorithms_may_be_called_like_roles_and_metrics(tmp_path, names):
    study = read(write(tmp_path, f"{names}|1.5,2,3,4|5.5,1,7,8|2.5,3,1,6"))
    assert study.algorithms == names.split(",")


def test_best_may_be_a_name(tmp_path):
    study = read(write(tmp_path, "algorithm,run,error|DE,1,1|DE,2,2|Mean,1,5|Best,1,3|Best,2,4"))
    assert study.algorithms == ["DE", "Mean", "Best"]


def test_an_unlabelled_mean_row_is_no_run(tmp_path):
    study = read(write(tmp_path, "DE,PSO|1,2|3,9|2,4|7,1|4,5|3.4,4.2|2.3,3.1"))
    assert samples(study) == {"DE/all": [1, 3, 2, 7, 4], "PSO/all": [2, 9, 4, 1, 5]}
    assert [entry.place for entry in study.skipped] == ["runs.csv, line 7", "runs.csv, line 8"]


def test_a_column_may_end_early_but_a_gap_is_a_failure(tmp_path):
    study = read(write(tmp_path, "DE,PSO|1,4|7,5|3,|2,"))
    assert samples(study) == {"DE/all": [1, 7, 3, 2], "PSO/all": [4, 5]}
    study = read(write(tmp_path, "DE,PSO|1,4|,5|3,6|2,1"), failed="drop")
    assert samples(study) == {"DE/all": [1, None, 3, 2], "PSO/all": [4, 5, 6, 1]}


def test_a_dash_in_a_table_of_single_values_is_no_run(tmp_path):
    study = read(write(tmp_path, "dataset,A,B|iris,1,-|wine,,4|glass,5,6"))
    assert set(samples(study)) == {"A/iris", "B/wine", "A/glass", "B/glass"}


PUBLISHED = {
    "columns": "algorithm,problem,mean,std,n|DE,F1,1.5,0.25,30|PSO,F1,2.5,0.5,30",
    "cells": "problem,DE,PSO|F1,1.5 ± 0.25,2.5+/-5e-1",
    "PlatEMO cells": "problem,DE,PSO|F1,1.5e+0 (2.5e-1) +,2.5e+0 (5.0e-1)|+/-/=,1/0/0,",
    "tidy cells": "algorithm,problem,error,runs|DE,F1,1.5±0.25,30|PSO,F1,2.5±0.5,30",
    "rows": "problem,,DE,PSO|F1,Mean,1.5,2.5|,Std,0.25,0.5|,Best,1,2",
    "two header rows": "problem,DE,,PSO,|,Mean,Std,Mean,Std|F1,1.5,0.25,2.5,0.5",
    "joined headings": "problem,DE mean,DE std,PSO mean,PSO std|F1,1.5,0.25,2.5,0.5",
    "named metric": "algorithm,problem,error_mean,error_sd|DE,F1,1.5,0.25|PSO,F1,2.5,0.5",
}


@pytest.mark.parametrize("layout", PUBLISHED)
def test_published_means_join_runs(tmp_path, layout):
    files = {"ours.csv": "algorithm,problem,error|GA,F1,1|GA,F1,2", "paper.csv": PUBLISHED[layout]}
    study = read(write(tmp_path, files), published_runs=30)
    assert study.published.to_numpy().tolist() == [
        ["error", "F1", "DE", 1.5, 0.25, 30],
        ["error", "F1", "PSO", 2.5, 0.5, 30],
    ]
    assert samples(study) == {"GA/F1": [1, 2]}
    assert study.algorithms == ["GA", "DE", "PSO"]


def test_a_table_exported_by_platemo(tmp_path):
    rows = ["DTLZ1,100,3,7,2e-2 (1e-3) -,1e-2 (2e-4)", ",100,5,9,3e-2 (1e-3) =,3e-2 (2e-4)"]
    rows += ["DTLZ2,100,3,12,NaN (NaN),2e-2 (2e-4)", ",100,5,14,4e-2 (1e-3) =,4e-2 (2e-4)"]
    path = write(tmp_path, "|".join(["Problem,N,M,D,RVEA,Mine", *rows, "+/-/=,,,,0/1/2,"]))
    study = read(path, published_runs=30)
    assert (study.algorithms, study.problems[1]) == (["RVEA", "Mine"], "DTLZ1 M=5 D=9")
    assert len(study.published) == 7


def test_accents_are_one_spelling(tmp_path):
    study = read(write(tmp_path, "algorithm,error|Lévy,1|Le\u0301vy,2"))
    assert samples(study) == {"Lévy/all": [1, 2]}


def test_published_means_without_n_are_only_ranked(tmp_path):
    study = read(write(tmp_path, PUBLISHED["cells"]))
    assert (samples(study), study.published) == ({"DE/F1": [1.5], "PSO/F1": [2.5]}, None)
    assert "--published-runs" in study.skipped[0].reason


def test_a_metric_is_named_by_its_files(tmp_path):
    files = {f"{name}.csv": "dataset,A,B|iris,1,2|wine,3,4" for name in ("accuracy", "time")}
    assert directions(read(write(tmp_path, files))) == {"accuracy": "higher", "time": "lower"}


def test_a_folder_lists_what_it_skips_but_not_an_earlier_report(tmp_path):
    manifest = {"results_id": "", "files": {"data/runs.csv": ""}, "stale": []}
    files = {"runs.csv": TIDY, "plot.py": "x = 1", ".hidden.csv": "1", "ecreport.toml": "a = 1"}
    files |= {"report/.ecreport-manifest.json": json.dumps(manifest), "report/data/runs.csv": TIDY}
    study = read(write(tmp_path, files))
    assert [source.name for source in study.sources] == ["runs.csv"]
    assert [entry.place for entry in study.skipped] == ["plot.py"]
