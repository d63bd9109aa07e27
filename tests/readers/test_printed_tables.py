"""One study, as programs print it and as papers typeset it."""

import bz2
import json
import lzma
import pprint
import shutil

import numpy as np
import pandas as pd
import pytest
import yaml

from tests.readers.support import offered, read, refusal, samples

RUNS = {
    "DE": {"Sphere": [5.125, 9.5], "Ackley": [1.25, 3.5]},
    "Random Search": {"Sphere": [8.25, 14.5], "Ackley": [0.5, 7.75]},
}
STUDY = {f"{a}/{p}": values for a, own in RUNS.items() for p, values in own.items()}
ROWS = [(*key.split("/"), n, v) for key, own in STUDY.items() for n, v in enumerate(own, 1)]
HEAD = ("algorithm", "problem", "run", "best error")
FRAME = pd.DataFrame(ROWS, columns=HEAD)
INDEXED = FRAME.set_index(list(HEAD[:3]))


def _lines(form, rule=None, rows=ROWS):
    return "\n".join([form.format(*HEAD), *[rule] * bool(rule), *(form.format(*r) for r in rows)])


def _save(folder, name, text):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text + "\n", "utf-8")
    return path


TEXTS = {
    "to_string.txt": FRAME.to_string(),
    "no_index.txt": FRAME.to_string(index=False),
    "levels.txt": INDEXED.to_string(),
    "to_latex.tex": FRAME.to_latex(caption="Errors in 2 runs"),
    "longtable.tex": FRAME.to_latex(longtable=True, index=False),
    "multirow.tex": INDEXED.to_latex(),
    "bare_rows.txt": _lines(r"{} & {} & {} & \textbf{{{}}} \\ \hline"),
    "report.md": "# Results\n\nWe made 2 runs on 2 problems.\n\n"
    + _lines("| {} | `{}` | {} | **{}** |", "|---|:-:|--:|--:|")
    + "\n\nIt took 5 hours",
    "box.txt": "┏━━┳━━┓\n" + _lines("│ {} │ {} │ {} │ {} │", "┡━━╇━━┩") + "\n└──┴──┘",
    "rules.txt": _lines("{:<15}{:<8}{:>4}{:>12}", "-" * 39)
    + "\n\nBest of all = 0.5 in 2 runs of 8",
    "pprint.txt": pprint.pformat(RUNS, width=30),
    "numpy.txt": repr({a: {p: np.array(v) for p, v in own.items()} for a, own in RUNS.items()}),
    "records.txt": "\n".join(map(repr, FRAME.to_dict("records"))),
    "json.dat": json.dumps(RUNS, indent=1),
    "results.yaml": yaml.dump(RUNS),
    "tibble.txt": _lines("{:<14}{:<8}{:>6}{:>12}", "<chr>         <chr>    <int>       <dbl>"),
    "two_spaces.txt": _lines("{}  {}  {}  {}"),
    "quoted.csv": _lines('"{},{},{},{}"'),
    "separators.csv": _lines("{};{};{};{}").replace(";", ",", 3),
    "tabs.txt": _lines("{}\t{}\t{}\t{}").replace("DE\t", "DE\t\t"),
    "tuple.csv": _lines("{},{},{},{}", rows=[(*r[:3], f'"({r[3]},)"') for r in ROWS]),
    "dict.csv": _lines("{};{};{};{}", rows=[(*r[:3], {"loss": r[3]}) for r in ROWS]),
    "twice.csv": _lines("{0},{1},{2},{3},{3}"),
    "phrase.csv": _lines("{},{},{},{}", rows=[(*r[:3], f"error: {r[3]} km") for r in ROWS]),
    "stray.csv": _lines("{},{},{},{},,").replace("5.125,,", "5.125,,7.3"),
}


@pytest.mark.parametrize("name", TEXTS)
def test_every_way_to_print_gives_the_same_study(tmp_path, name):
    assert samples(read(_save(tmp_path, name, TEXTS[name]))) == STUDY


def test_a_papers_table(tmp_path):
    text = r"""\begin{table}\caption{Errors in 30 runs} % a & b
\begin{tabular}{l|*{4}{c}}\toprule
\multirow{2}{*}{Function} & \multicolumn{2}{c}{DE~\cite{a}} & \multicolumn{2}{c|}{\bf PSO} \\
\cmidrule(lr){2-3}
 & Mean & Std & Mean & Std\\ \midrule
\begin{tabular}[c]{@{}c@{}}$F1$\end{tabular} &
  $\mathbf{1.2\times10^{-3}}$ & 0.1 & \cellcolor{gray!25}2.5 & \num{3e-2} \\[2pt]
F2 & $-3.5$ &
  0.2 & \underline{4}$^{\dagger}$ & 0.4 \\ \bottomrule
\end{tabular}\end{table}"""
    published = read(_save(tmp_path, "a.tex", text), published_runs=30).published
    assert sorted(published[["algorithm", "problem", "mean", "std"]].to_numpy().tolist()) == [
        ["DE", "F1", 0.0012, 0.1],
        ["DE", "F2", -3.5, 0.2],
        ["PSO", "F1", 2.5, 0.03],
        ["PSO", "F2", 4, 0.4],
    ]
    fraction = _save(tmp_path, "b.tex", text.replace("$-3.5$", r"\frac{1}{2}"))
    assert "line 8" in refusal(fraction)


def test_the_headings_of_a_report_name_its_tables(tmp_path):
    text = "".join(
        f"## {p}\n\n| run | DE | Random Search |\n|--|--|--|\n"
        + "".join(
            f"| {n + 1} | {RUNS['DE'][p][n]} | {RUNS['Random Search'][p][n]} |\n" for n in (0, 1)
        )
        + f"\nAs the 2 runs on {p} show, it works.\n\n"
        for p in ("Sphere", "Ackley")
    )
    assert samples(read(_save(tmp_path, "report.md", text))) == STUDY


def test_what_r_prints(tmp_path):
    _save(tmp_path, "DE.txt", " [1] 1.5 2.5 3.5\n [4] 0.5")
    assert samples(read(tmp_path / "DE.txt")) == {"DE/all": [1.5, 2.5, 3.5, 0.5]}
    matrix = _save(tmp_path, "m.txt", "      DE PSO\n[1,] 1.5 2.5\n[2,] 3.5 0.5\n[3,] 4.5 7.5")
    assert samples(read(matrix)) == {"DE/all": [1.5, 3.5, 4.5], "PSO/all": [2.5, 0.5, 7.5]}


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("disp.txt", "x =\n\n   1.0e+03 *\n\n    1.2345    2.3456\n    1.3345    2.1456", "scaled"),
        ("cut.txt", str(pd.DataFrame({"DE": range(99), "GA": range(99)}) / 8), "not printed"),
        ("cut.dat", json.dumps(RUNS)[:-9], "cut short"),
        ("alias.yaml", "DE: &a [1.5, 2.5]\nGA: *a", "aliases"),
        ("deep.yaml", "[" * 500 + "]" * 500, "too deeply"),
        ("call.json", "{'DE': [1.5, open('x', 'w')]}", "not JSON"),
    ],
)
def test_what_cannot_be_read_as_printed_is_refused(tmp_path, name, text, message):
    assert message in refusal(_save(tmp_path, name, text))


def test_commas_within_brackets_part_no_cells(tmp_path):
    rows = [f"{a},F1,{n},{n}.{len(a)},[3, 1, {n}]" for a in ("DE", "PSO(0.7, 2)") for n in (1, 2)]
    path = _save(tmp_path, "a.csv", "\n".join(["algorithm,problem,run,cost,tour", *rows]))
    assert samples(read(path)) == {"DE/F1": [1.2, 2.2], "PSO(0.7, 2)/F1": [1.11, 2.11]}


@pytest.mark.parametrize(
    "form", ["{}, [3, 1, 2]", "{} [3, 1, 2]", "[3, 1, 2] {}", "({}, [3, 1, 2])"]
)
def test_a_cost_beside_its_tour(tmp_path, form):
    for key, values in STUDY.items():
        _save(tmp_path, f"{key}.txt", "\n".join(map(form.format, values)))
    assert samples(read(tmp_path)) == STUDY


def test_durations_are_seconds(tmp_path):
    text = 'algorithm,run,time\nDE,1,0:01:02.5\nDE,2,1:00:00\nGA,1,"1 day, 0:00:01"\nGA,2,0:00:03'
    assert samples(read(_save(tmp_path, "a.csv", text))) == {
        "DE/all": [62.5, 3600],
        "GA/all": [86401, 3],
    }


def test_a_group_of_columns_without_subgroups(tmp_path):
    text = (
        ",GA,,DE,,,\n,,,rand,,best,\nproblem"
        + ",cost,time" * 3
        + "\nF1,1,2,3,4,5,6\nF2,7,8,9,1,2,3"
    )
    options = {"column": {"algorithm": "header1,header2", "metric": "header3"}, "metric": "cost"}
    study = read(_save(tmp_path, "a.csv", text), **options)
    assert list(samples(study, ["algorithm"]).values()) == [[1, 7], [3, 9], [5, 2]]


def test_cells_beyond_the_header_in_every_row_are_a_question(tmp_path):
    text = _lines("{};{};{};{}", rows=[(*r[:3], f"{r[3]};7.5") for r in ROWS])
    assert STUDY in map(samples, offered(_save(tmp_path, "a.csv", text)).values())


def test_means_without_a_name_under_named_rows(tmp_path):
    text = "problem,DE,GA\nF1,1.5,2.25\nF2,2.75,4.5\nF3,7.75,8.25\n,4.0000,5.0000\n# best,3,0"
    assert read(_save(tmp_path, "a.csv", text)).problems == ["F1", "F2", "F3"]


def test_lists_of_lists_under_an_unknown_name_are_a_question(tmp_path):
    records = [
        {"algorithm": a, "problem": p, "time": 1.5, "foo": [[30.5, 20.5, 19.5, v] for v in values]}
        for a, own in RUNS.items()
        for p, values in own.items()
    ]
    assert STUDY in map(samples, offered(_save(tmp_path, "a.json", json.dumps(records))).values())


def test_a_count_and_statistics_beside_a_list_of_results(tmp_path):
    records = [
        {"algorithm": a, "problem": p, "runs": 2, "results": v, "mean": sum(v) / 2}
        for a, own in RUNS.items()
        for p, v in own.items()
    ]
    assert samples(read(_save(tmp_path, "a.json", json.dumps(records)))) == STUDY


@pytest.mark.parametrize(("ending", "module"), [("xz", lzma), ("bz2", bz2)])
def test_other_compressions(tmp_path, ending, module):
    path = tmp_path / f"runs.csv.{ending}"
    path.write_bytes(module.compress(_lines("{},{},{},{}").encode()))
    assert samples(read(path)) == STUDY
    path.write_bytes(path.read_bytes()[:-20])
    assert "cut short" in refusal(path)


@pytest.mark.parametrize("kind", ["xztar", "bztar", "zip"])
def test_packed_files_within_packed_files(tmp_path, kind):
    _save(tmp_path, "0/runs.csv", _lines("{},{},{},{}"))
    for depth in range(3):
        packed = shutil.make_archive(tmp_path / f"{depth + 1}/all", kind, tmp_path / str(depth))
    assert samples(read(packed)) == STUDY


def test_matrices_of_any_width_make_one_study(tmp_path):
    for name, steps in (("DE", 20), ("GA", 2001)):
        np.save(tmp_path / f"{name}.npy", np.linspace([9, 8, 7], [1.5, 2.5, steps / 1e3], steps).T)
    study = read(tmp_path, column={"algorithm": "file", "run": "axis1", "budget": "axis2"})
    assert samples(study) == {"DE/all": [1.5, 2.5, 0.02], "GA/all": [1.5, 2.5, 2.001]}


@pytest.mark.parametrize(("ending", "dump"), [("json", json.dumps), ("yml", yaml.dump)])
def test_a_run_stays_one_row_beside_its_history(tmp_path, ending, dump):
    for number, (algorithm, problem, run, value) in enumerate(ROWS):
        record = {
            "config": {"algorithm": algorithm, "problem": problem, "seed": run},
            "final_cost": value,
            "history": [{"trial": n, "cost": 99.5 - n, "point": {"a": n}} for n in range(3)],
        }
        _save(tmp_path, f"{number}.{ending}", dump(record))
    assert samples(read(tmp_path)) == STUDY
