"""Files as people, papers and scripts leave them: with summaries, marks, brackets and pivots."""

import json
import statistics
import zipfile

import numpy as np
import pandas as pd
import pytest

import ecreport
from ecreport.model.errors import InputError
from ecreport.model.parse_settings import parse_settings
from ecreport.readers.extract import new_context
from ecreport.readers.files import InputFile
from ecreport.readers.formats import delimited
from ecreport.readers.guess.tidy.closing_statistics import closing_statistics
from ecreport.readers.guess.tidy.summary_rows import without_default_headers
from tests.readers.support import offered, read, refusal, samples, workbook, write

DE = [46.5521, 85.5913, 13.8302, 85.4298, 28.753]
GA = [39.7893, 16.9576, 4.292, 69.404, 8.4331]
RUNS = {"DE": DE, "GA": GA}
PAIRS = [f"{a},{b}" for a, b in zip(DE, GA, strict=True)]
NUMBERED = [f"{n},{pair}" for n, pair in enumerate(PAIRS, 1)]
WIDE, COUNTED = "|".join(["DE,GA", *PAIRS]), "|".join(["Run,DE,GA", *NUMBERED])
TIDY = [(name, n, value) for name, own in RUNS.items() for n, value in enumerate(own, 1)]
FRAME = pd.DataFrame(TIDY, columns=["algorithm", "run", "error"])


def beside(text, *ends):
    lines = text.split("|")
    return "|".join(line + end for line, end in zip(lines, [*ends, *[""] * 20], strict=False))


def tidy(header, line):
    return "|".join([header, *(line.format(*row) for row in TIDY)])


def files(text):
    return {f"{name}.txt": text(own) for name, own in RUNS.items()}


def listed(values, between="|"):
    return between.join(map(str, values))


def closed(values):
    return [*values, statistics.mean(values), statistics.stdev(values)]


def blocks(title):
    return "||".join(f"{title.format(name)}|F1 {listed(own, ' ')}" for name, own in RUNS.items())


def as_json(content):
    return {"runs.json": json.dumps(content)}


SAME_RUNS = {
    "statistics at the side": beside(COUNTED, ",,Stat,Value", ",,Mean,1.5", ",,Std,0.1"),
    "the same, with no gap": beside(COUNTED, ",,", ",Mean,1.5", ",Std,0.1"),
    "the same, with no run numbers": beside(WIDE, ",,,DE,GA", ",,Mean,1,2", ",,Std,3,4"),
    "a note": beside(tidy("algorithm,run,error,note", "{},{},{},"), "", "", "", "best"),
    "a note, with no run numbers": beside(tidy("algorithm,error,note", "{0},{2},"), "", "", "best"),
    "a note in any language": tidy("algorithm,run,Notiz,error", "{},{},,{}").replace(
        ",3,", ",3,best"
    ),
    "bounds above the table": f"Bounds: [-100, 100]|{COUNTED}",
    "stated lists": listed(f"Algorithm: {name}|{listed(own)}" for name, own in RUNS.items()),
    "no label under a mean": f"{COUNTED}|Mean,52,28|,29,24",
    "a label at the right": beside(WIDE, ",") + "|52,27.8,Mean",
    "rounded": f"{WIDE}||52.03,27.78|29.23,24.17",
    "rounded, under numbered runs": f"{COUNTED}|,52.03,27.78",
    "after min and max": f"{WIDE}|13.8302,4.292|85.5913,69.404|52.03128,27.7752",
    "closing a list": files(lambda own: listed(closed(own))),
    "closing a row": files(lambda own: f"F1,{listed(closed(own), ',')}"),
    "time under a list": files(lambda own: f"{listed(own)}|Time: 12.5"),
    "time": f"{COUNTED}|Time (s),3.2,4.1",
    "whatever follows a mean": f"{COUNTED}|Mean,1,2|p-value,,0.03|CI,1,3",
    "a mean in any language": f"{COUNTED}|平均值,52.03,27.78|σ,29.2,24.2",
    "describe": pd.concat([pd.DataFrame(RUNS), pd.DataFrame(RUNS).describe()]).to_csv(),
    "a Series": files(lambda own: pd.Series(own).to_csv()),
    "Python's lists": files(str),
    "NumPy's, on several lines": files(lambda own: np.array2string(np.array(own), 20)),
    "named lists": {"runs.txt": f"DE: {DE}|GA: {GA}"},
    "lists in cells": f'algorithm,error|DE,"{DE}"|GA,"{GA}"',
    "NumPy's floats": tidy("algorithm,run,error", "{},{},np.float64({})"),
    "arrays of one": tidy("algorithm,run,error", "{},{},[{}]"),
    "Run 1:": files(lambda own: listed(f"Run {n}: {v}" for n, v in enumerate(own, 1))),
    "aligned runs": pd.DataFrame(
        [[name, *own] for name, own in RUNS.items()],
        columns=["Algorithm", *(f"Run {n}" for n in range(1, 6))],
    ).to_string(),
    "an empty last heading": "algorithm,r1,r2,r3,r4,r5,|"
    + listed(f"{name},{listed(own, ',')},52" for name, own in RUNS.items()),
    "stated blocks": blocks("Algorithm: {}"),
    "decorated blocks": blocks("=== {} ==="),
    "names in corners": "||".join(
        f"{name},error|" + listed(f"{n},{v}" for n, v in enumerate(own, 1))
        for name, own in RUNS.items()
    ),
    "JSON config": as_json({"config": {"dims": [10, 30]}, "results": FRAME.to_dict("records")}),
    "JSON meta": as_json({"meta": {"runs": 5}, "results": RUNS}),
    "JSON runs in records": as_json(
        [{"algorithm": name, "runs": [{"error": v} for v in own]} for name, own in RUNS.items()]
    ),
}


@pytest.mark.parametrize("case", SAME_RUNS)
def test_every_run_is_read_and_nothing_else(tmp_path, case):
    assert samples(read(write(tmp_path, SAME_RUNS[case])), ["algorithm"]) == RUNS


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize("values", ["error", ["error"]])
@pytest.mark.parametrize("columns", [["algorithm"], ["run"], ["algorithm", "run"]])
def test_saved_pivots(tmp_path, suffix, values, columns):
    frame = pd.concat([FRAME.assign(problem="F1"), FRAME.assign(problem="F2")])
    index = [name for name in ("problem", "algorithm", "run") if name not in columns]
    pivot, path = frame.pivot(index=index, columns=columns, values=values), tmp_path / f"a.{suffix}"
    pivot.to_csv(path) if suffix == "csv" else pivot.to_excel(path)
    expected = {f"{name}/{problem}": own for name, own in RUNS.items() for problem in ("F1", "F2")}
    assert samples(read(path)) == expected


@pytest.mark.parametrize("rows", [3, 8000])
def test_a_column_of_aligned_text_may_end_early(tmp_path, rows):
    text = "  DE   GA  PSO|" + "1.25 2.25 3.25|" * rows + "4.25      6.25|5.25      7.25"
    found = samples(read(write(tmp_path, text)), ["algorithm"])
    assert (found["GA"], found["PSO"][-3:]) == ([2.25] * rows, [3.25, 6.25, 7.25])


PRINTED = ["{} ± 0.5 (+)", "{}±0.5 •", "{} ± 0.5 (2)", "{} (0.5) [1]", r"${} \pm 0.5$", "{}(0.5)≈"]


@pytest.mark.parametrize(
    "rows",
    [
        *(f"F1,{cell.format(1.25)},{cell.format(2.25)}" for cell in PRINTED),
        "F1,1.25,2.25|,(0.5),(0.5)",
        "F1,1.25,2.25|,±0.5,±0.5",
    ],
)
def test_means_as_papers_print_them(tmp_path, rows):
    published = read(write(tmp_path, f"problem,DE,GA|{rows}"), published_runs=30).published
    assert published.to_numpy()[:, 2:5].tolist() == [["DE", 1.25, 0.5], ["GA", 2.25, 0.5]]


@pytest.mark.parametrize("marks", [(" +", " -"), ("(+)", "(≈)"), ("*", "†"), (" (1)", " (2)")])
def test_marks_and_ranks_are_no_part_of_a_value(tmp_path, marks):
    rows = [f"F{n},1.{n}{marks[0]},2.{n}{marks[1]}" for n in (1, 2, 3)]
    study = read(write(tmp_path, "|".join(["problem,DE,GA", *rows])), published_runs=30)
    assert samples(study, ["algorithm"]) == {"DE": [1.1, 1.2, 1.3], "GA": [2.1, 2.2, 2.3]}


DOUBTS = [
    (f"{COUNTED}|rerun,3.2,4.1", "line 7: the row with 'rerun'", None),
    ("algorithm,run,error|DE,1,1|DE,2,2|DE,mean,1.5|GA,a,3", "line 5: the row with 'a'", None),
    ("algorithm,run,error|DE,1,1|DE,2,2|DE,3,4|DE,extra,2", "line 5: the row with 'extra'", None),
    (beside(COUNTED, ",note", ",Mean"), "line 2: the row with 'Mean'", None),
    (f"{WIDE}|52.03128,27.7752|3.5,4.5", "line 7: from here on", {"rows": "runs"}),
    ("problem,DE,GA|F1,4.5,3.5|,0.8,0.1|F2,5.5,2.5|,0.7,0.2", "line 3 could", {"rows": "runs"}),
    (
        'algorithm,error|DE,"[9, 4, 2, 1]"|GA,"[8, 7, 3, 2]"',
        "--column budget=row",
        {"across": "runs"},
    ),
    ("problem,DE,GA|F1,4.55 (2),3.55 (7)", "a rank or a standard deviation", None),
    ("run,SVM,RF|1,90.5%,80.5|2,91.5%,81.5", "80.5 of RF has no % sign", None),
    ("DE GA PSO|1.5 2.5 3.5|10.5 2.5 3.5|4.5 6.5", "line 4 has 2 of 3 cells", None),
    ("[1.5 2.5 ... 3.5]", "'...' is not a number", None),
    ("Best solution: [1.5, 2.5]|Best fitness: 0.5|Best fitness: 0.4", "is a log", None),
    ("run,DE,GA|1,1,2|2,3600+,4|3,5,6", "'3600+' is not a number", None),
]


@pytest.mark.parametrize(("text", "cause", "options"), DOUBTS)
def test_weak_evidence_stops(tmp_path, text, cause, options):
    path = write(tmp_path, text)
    assert cause in refusal(path)
    if options:
        assert samples(read(path, **options)) in map(samples, offered(path).values())
        assert len(read(path, **options).runs) >= 8


@pytest.mark.parametrize(
    "draw",
    [
        lambda random, size: random.uniform(1, 90, size).round(2),
        lambda random, size: random.binomial(30, 0.8, size) / 30,
        lambda random, size: random.integers(100, 200, size) * 50,
        lambda random, size: 300 + 10 ** random.uniform(-9, -2, size),
        lambda random, size: random.normal(20.9, 1e-4, size),
    ],
)
def test_runs_that_come_near_their_mean_stay_runs(draw):
    for columns in draw(np.random.default_rng(1), (300, 2, 10)).tolist():
        cells = [list(map(str, own)) for own in columns]
        assert closing_statistics(cells) is closing_statistics(cells[:1]) is None


def first_values(folder, texts, **options):
    context, tables = new_context(parse_settings(options)), []
    for n, text in enumerate(texts):
        path = write(folder, {f"{n}.txt": text})
        tables += delimited.read(InputFile(path, path.name), context)
    return [table.columns[0][0] for table in without_default_headers(tables, context)]


@pytest.mark.parametrize(
    ("texts", "firsts"),
    [
        (["0|1.5|2.5", "0|0.0|0.0"], ["1.5", "0.0"]),
        (["0.0|1.5|2.5", "0.0|3.5|2.5"], ["0.0", "0.0"]),
        (["0|1.5|2.5", "3.5|2.5|1.5"], ["0", "3.5"]),
        (["0|1.5|2.5", "0|3.5|2.5", "0|0|1.5"], ["0", "0", "0"]),
    ],
)
def test_zero_is_a_header_only_above_every_list(tmp_path, texts, firsts):
    assert first_values(tmp_path, texts) == firsts


def test_zero_above_some_lists_stops(tmp_path):
    texts = ["0|1.5|2.5", "0|3.5|2.5", "4.5|1.5|2.5"]
    with pytest.raises(InputError, match="line 1: 0 could be a run"):
        first_values(tmp_path, texts)
    assert first_values(tmp_path, texts, rows="runs") == ["0", "0", "4.5"]


def test_a_column_of_unsaved_formulas_stops(tmp_path):
    path = workbook(tmp_path / "a.xlsx", {"S": [["DE", "GA"], [1, "=A2"], [3, "=A3"]]})
    assert "row 2, column 'GA' is a formula with no saved value" in refusal(path)


def ods(path, last):
    def row(*cells):
        return f"<table:table-row>{''.join(cells)}</table:table-row>"

    name = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    number = '<table:table-cell office:value-type="float" office:value="{}"/>'
    rows = row(*map(name.format, RUNS)) + row(*map(number.format, (1.5, 2.5)))
    rows += row(number.format(3.5), f"<table:table-cell {last}</table:table-cell>")
    sheet = f'<table:table table:name="S">{rows}</table:table>'
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f"<office:spreadsheet>{sheet}</office:spreadsheet>")
    return path


def test_open_document_cells_without_a_value_are_no_blanks(tmp_path):
    path, formula = tmp_path / "a.ods", 'table:formula="of:=1/0"'
    assert "row 3, column 'GA' is a formula" in refusal(ods(path, f"{formula}>"))
    error = f'{formula} office:value-type="string" office:string-value=""><text:p>#DIV/0!</text:p>'
    found = samples(read(ods(path, error), failed="drop"), ["algorithm"])
    assert found == {"DE": [1.5, 3.5], "GA": [2.5, None]}


def test_a_failed_run_of_an_algorithm_called_best_is_no_summary(tmp_path):
    lines = [f"{name},{run},{run}.5" for name in ("A", "Best") for run in range(1, 7)]
    lines[8] = "Best,3,"
    (tmp_path / "runs.csv").write_text("\n".join(["algorithm,run,error", *lines]) + "\n")
    summary = ecreport.analyze(tmp_path / "runs.csv", failed="worst").summary
    assert summary[["n", "failed"]].to_numpy().tolist() == [[6, 0], [6, 1]]


def test_the_header_that_pandas_gives_every_list_is_no_run(tmp_path):
    for name in ("DE", "PSO"):
        (tmp_path / f"{name}.csv").write_text("0\n3.5\n1.25\n2.5\n")
    assert ecreport.analyze(tmp_path, better="lower").summary["best"].tolist() == [1.25, 1.25]


@pytest.mark.parametrize(
    ("name", "closing"),
    [("", ",{mean},{other}"), ("{p}", "{p} Average,{mean},{other}|{p} Std,1.1,1.2")],
)
def test_the_mean_under_each_block_is_no_run(tmp_path, name, closing):
    rows = ["Problem,GA,PSO"]
    for start, p in ((10, "Sphere"), (20, "Ackley")):
        labels = [p, *[name.format(p=p)] * 3]
        rows += [f"{own},{start + n}.5,{n}.25" for own, n in zip(labels, (1, 8, 2, 5), strict=True)]
        rows.append(closing.format(p=p, mean=start + 4.5, other=4.25))
    found = samples(read(write(tmp_path, "|".join(rows))))
    assert (len(found), found["GA/Ackley"]) == (4, [21.5, 28.5, 22.5, 25.5])


def test_an_interval_under_the_mean_is_no_run(tmp_path):
    text = "Run,GA,PSO|1,1.5,2.5|2,3.5,4.5|3,2.5,6.5|Mean,2.5,4.5|95% CI,0.2,0.3"
    assert samples(read(write(tmp_path, text)), ["algorithm"])["GA"] == [1.5, 3.5, 2.5]


def test_the_last_row_of_a_block_of_equal_results_is_a_run(tmp_path):
    rows = [f"F{p},{p}.5,{p}.25" for p in range(1, 5) for _ in range(5)]
    found = samples(read(write(tmp_path, "|".join(["Problem,GA,PSO", *rows]))))
    assert found["GA/F4"] == [4.5] * 5
