"""Logs in the styles that programs print. The first reading offered must be the study."""

import pytest

from ecreport.model.inspection import SeveralReadingsError
from tests.readers.support import offered, read, refusal, samples, trace, write

ALGORITHMS, PROBLEMS, RUNS = ("GA", "mine"), ("lisbon", "oslo"), (1, 2, 3)


def cost(a, p, r):
    return 100.25 + 40 * ALGORITHMS.index(a) + 700 * PROBLEMS.index(p) + (5, 1, 9)[r - 1]


STUDY = {f"{a}/{p}": [cost(a, p, r) for r in RUNS] for a in ALGORITHMS for p in PROBLEMS}

# The file, and the lines for each sample, at the start of a run, at each step and at its end.
STYLES = {
    "python logging": (
        "out.log",
        "{now} - INFO - Running {a} on {p}",
        "{now} - INFO - Starting run {r}/3",
        "{now} - INFO - Generation {g}: best fitness = {step}",
        "{now} - INFO - best fitness = {v}\n{now} - INFO - Finished in {t} seconds",
    ),
    "root logger": (
        "{a}/{p}/seed{r}.log",
        "",
        "INFO:root:Namespace(lr=0.01, seed={r})",
        "INFO:root:step {g} loss {step}",
        "INFO:root:Test error: {v}",
    ),
    "java": (
        "output.txt",
        "Algorithm: {a}\nInstance: {p}\nPopulation size: 50",
        "----- Run #{r} -----",
        "Iteration {g} -> {step}",
        "Best solution: [{r}, 4, 2, 0]\nTotal cost: {v}\nExecution time: {ms}ms",
    ),
    "c++": (
        "{a}.txt",
        "==== {p} ====",
        "",
        "",
        "[run {r:3}] cost: {v:9}  time: {t} s  tour: 1 {r} 5 7 9 2",
    ),
    "solver": (
        "{a}/{p}_seed{r}.out",
        "",
        "Solver 9.1 (linux64)\nReading {p}.mps\nPresolve removed {ms} rows",
        "  {g}   {step}   12.5%   {g}s",
        "Explored {ms} nodes in {t} seconds\nBest objective {v}, best bound 90.5, gap {t}%",
    ),
    "keras": (
        "{p}/{a}_run{r}.txt",
        "",
        "Train on 600 samples",
        "Epoch {g}/6\n19/19 [==========] - 1s 5ms/step - loss: {step} - accuracy: 0.{g}1",
        "Test loss: {v}\nTest accuracy: 0.9{r}",
    ),
    "only progress": (
        "{a}/{p}/run{r}.log",
        "",
        "Using device cuda",
        "Epoch [{g}/6], Loss: {step}, lr: 0.001",
        "",
    ),
    "spanish": (
        "salida.txt",
        "Algoritmo: {a}\nInstancia: {p}",
        "Semilla: {r}",
        "",
        "Coste de la mejor solución: {comma}\nTiempo (s): {ms},5",
    ),
    "unknown words": (
        "{a}/{p}.txt",
        "",
        "Käynnistetään haku",
        "Sukupolvi {g}: paras {step}",
        "Lopullinen tulos: {v}\nKesto: {t}",
    ),
    "sentences": (
        "{a}.log",
        "Solving instance {p}...",
        "",
        "New best found: {step}",
        "The best tour length is {v}.\nIt took {t} seconds and {ms} iterations.",
    ),
    "labels last": (
        "all.txt",
        "",
        "",
        "",
        "Makespan: {v}\nTime: {t}\nMethod: {a}\nInstance: {p}\n",
    ),
    "with summaries": (
        "{p}.txt",
        "*** {a} ***\nMean: {t}{ms}\nStd: {t}",
        "",
        "",
        "Run {r}: {v}",
    ),
    "times before progress and result alike": (
        "{a}/{p}/run{r}.log",
        "",
        "[{now}] started",
        "[{now}] iteration {g} cost: {step}",
        "[{now}] cost: {v}",
    ),
    "log4j": (
        "all.log",
        "{now} [main] INFO  org.x.Run - Problem: {p}\n{now} [main] INFO  org.x.Run - Solver: {a}",
        "",
        "{now} [pool-1-thread-{r}] INFO  org.x.Search - Step {g} Fitness: {step}",
        "{now} [pool-1-thread-{r}] INFO  org.x.Run - Fitness: {v}",
    ),
    "printed dicts": (
        "{a}/{p}_seed{r}.log",
        "",
        "loading data",
        "{{'epoch': {g}, 'loss': {step}, 'lr': 0.001}}",
        "{{'eval_loss': {v}, 'eval_time': {t}}}",
    ),
    "solution before result": (
        "{a}/{p}_run{r}.txt",
        "",
        "",
        "Epoch: {g}, Global best: {step}",
        "Solution: [" + "0.125 " * 99 + "{r}], Fitness: {v}",
    ),
    "one line": ("all.txt", "", "", "", "{a} on {p} (run {r}): best = {v}, evals = {ms}, {t} s"),
    "bare titles": ("{a}.txt", "{p}", "", "", "Best fitness: {v} found in generation {ms}"),
    "chinese": ("{a}/{p}.txt", "", "", "第{g}代 最优值\uff1a{step}", "最终结果\uff1a{v}"),
    "colours and progress bars": (
        "{a}/{p}_seed{r}.log",
        "",
        " 10%|#  | 1/10 [00:01<00:09, 1.0it/s]\r100%|###| 10/10 [00:01<00:00, 1.{ms}it/s]",
        "\x1b[32mINFO\x1b[0m epoch {g} loss: \x1b[1m{step}\x1b[0m",
        "\x1b[32mFinal error:\x1b[0m \x1b[1m{v}\x1b[0m",
    ),
    "matlab": (
        "{a}/{p}.txt",
        "",
        "",
        "Iteration {g}: Best Cost = {step}",
        "bestCost =\n\n   {v}\n\nElapsed time is {t} seconds.",
    ),
    "printed objects": (
        "{a}/{p}.txt",
        "",
        "seed {r}",
        "epoch {g} loss tensor({step}, grad_fn=<Mean>)",
        "test error: np.float64({v})",
    ),
    "paths as titles": ("{a}.txt", "", "{p}.tsp", "", "Runtime: {t}\nScore: {v}\nChecked: True"),
    "current values": (
        "{a}/{p}_run{r}.txt",
        "",
        "Current score: 3{ms}\nCurrent score: 1{ms}\nCurrent score: 2{ms}\nCurrent score: {ms}",
        "",
        "Score: {v}",
    ),
    "box under settings": (
        "{a}/{p}_run{r}.txt",
        "",
        "Benchmark\nPopulation size: 125\nMutation rate: 10.0%\nElites: 2",
        "",
        "+---+---+\n| Best Fitness | Time |\n+---+---+\n| {v} | {t} seconds |\n+---+---+",
    ),
    "result in a sentence": ("{a}/{p}.txt", "", "", "", "Best fitness of run {r} is {v}"),
    "json at the end": (
        "{a}/{p}_run{r}.log",
        "",
        "starting up",
        "",
        '{{"cost": {v}, "time": {t}}}',
    ),
    "pairs of cells": (
        "{a}/{p}_{r}.csv",
        "",
        "algorithm,{a}\ninstance,{p}\nseed,{r}",
        "",
        "cost,{v}",
    ),
    "name first": (
        "runs.log",
        "Loading dataset {p}",
        "",
        "",
        "[{now}] {a} | seed={r} | rmse={v} | time={t}s",
    ),
}


def written(folder, style):
    name, *parts = STYLES[style]
    files = {}
    for n, (a, p, r) in enumerate((a, p, r) for a in ALGORITHMS for p in PROBLEMS for r in RUNS):
        v = cost(a, p, r)
        own = {"a": a, "p": p, "r": r, "v": v, "t": 1.25 + n * 7 % 13, "ms": 200 + n * 37 % 23}
        own |= {"now": f"2024-03-01 10:{n:02}:07,123", "comma": str(v).replace(".", ",")}
        steps = [parts[2].format(**own, g=g, step=v + 6 - g) for g in range(1, 7)]
        lines = [parts[0].format(**own) * (r == 1), parts[1].format(**own), *steps]
        files.setdefault(name.format(**own), []).extend([*lines, parts[3].format(**own)])
    texts = {name: "\n".join(filter(None, [*own, " "])).encode() for name, own in files.items()}
    return write(folder, texts)


def readings(source):
    try:
        yield read(source)
    except SeveralReadingsError as stop:
        yield from (read(source, failed="drop", **own.keywords) for own in stop.readings)


def by_metric(study):
    found = {}
    for key, values in samples(study, ("metric", "algorithm", "problem")).items():
        metric, algorithm, problem = key.rsplit("/", 2)
        found.setdefault(metric, {})[f"{algorithm}/{problem.removesuffix('.tsp')}"] = values
    return found


@pytest.mark.parametrize("style", STYLES)
def test_the_first_reading_of_a_log_has_its_final_results(tmp_path, style):
    study = next(readings(written(tmp_path, style)))
    assert STUDY in by_metric(study).values()
    assert (study.traces is not None) == (style == "only progress")


@pytest.mark.parametrize(
    "ending",
    [
        "Route #1: 1 2 {r} 5\nRoute #2: 7 8 9 11\nCost {v}",
        "{v}\n1,4,{r},7,9,2,11,12",
        "Start of search\n-- Step 1 --\nTried {ms} moves\nMin {t}\nMax 9{t}\nBest cost: {v}",
    ],
)
def test_a_text_that_passes_for_a_table_is_also_offered_as_a_log(tmp_path, monkeypatch, ending):
    monkeypatch.setitem(STYLES, "solution", ("{a}/{p}_run{r}.txt", "", "", "", ending))
    studies = readings(written(tmp_path, "solution"))
    assert any(STUDY in by_metric(study).values() for study in studies)


@pytest.mark.parametrize(
    "results",
    [
        "Run 1 gave: 4|Run 2 gave: 2|Run 3 gave: 7",
        "DE cost: 7542|GA cost: 7600|PSO cost: 7700",
        "Best cost: 5.5|Worst cost: 7.5|Total time: 2.5",
    ],
)
def test_results_above_a_table_are_no_settings(tmp_path, results):
    assert "is a log" in refusal(write(tmp_path, {"out.txt": results + "|city,distance|oslo,2"}))


@pytest.mark.parametrize("log", ["Killed", "Start at: 1|Memory: 2", "Step 1 cost 5|Step 2 cost 4"])
def test_the_log_of_a_run_that_crashed_is_not_passed_over(tmp_path, log):
    files = {"DE.log": "Start at: 1|Best cost: 5", "GA.log": log}
    message = refusal(write(tmp_path, files), line="Best cost: {value}")
    assert "GA.log has no result that --line matches" in message


def test_settings_above_rows_are_no_header(tmp_path):
    rows = "DE F1 1.5|DE F1 2.5|GA F1 3.5|GA F1 4.5"
    source = write(tmp_path, {"out.txt": f"Options(size=40, rate=0.2, elite=3, tries=7)|{rows}"})
    study = read(source, column={"algorithm": "1", "problem": "2"})
    assert samples(study) == {"DE/F1": [1.5, 2.5], "GA/F1": [3.5, 4.5]}


def test_all_result_lines_are_metrics_and_the_progress_is_offered_next(tmp_path):
    first, *others = readings(written(tmp_path, "java"))
    assert list(by_metric(first)) == ["Total cost", "Execution time"]
    assert trace(others[0], 0) == [(g, 111.25 - g) for g in range(1, 7)]


def test_a_block_that_lacks_a_line_does_not_take_the_next_one(tmp_path):
    text = "Solver: A|Cost: 1|Time: 7|Time: 8|Cost: 3|Time: 9|Solver: B|Cost: 4|Cost: 5|Time: 6"
    lines = ["Solver: {algorithm}", "Cost: {cost}", "Time: {time}"]
    study = read(write(tmp_path, {"out.log": text}), line=lines, failed="drop")
    assert samples(study, ("metric", "algorithm")) == {
        "cost/A": [1, None, 3],
        "cost/B": [4, 5],
        "time/A": [7, None, 9],
        "time/B": [None, 6],
    }


@pytest.mark.parametrize(
    ("line", "expected"),
    [("cost {value}", [2.5, 4, 7.25]), ("^cost {value}", [4, 7.25]), ("cost {cost}.$", [7.25])],
)
def test_a_template_matches_whole_words_and_may_be_tied_to_an_end(tmp_path, line, expected):
    text = "subcost 1|first cost 2.5|cost 4|cost 7.25."
    assert [*samples(read(write(tmp_path, {"out.log": text}), line=line)).values()] == [expected]


@pytest.mark.parametrize("separator", ";, \t")
def test_a_table_with_a_faulty_row_is_not_offered_as_a_log(tmp_path, separator):
    rows = ["solver;seed;cost", *(f"mine;{n};{n}.5" for n in range(9)), "mine;9;1;2;3", "mine;10;4"]
    message = refusal(write(tmp_path, "|".join(rows).replace(";", separator)))
    assert "line 11" in message
    assert "{" not in message


def test_the_state_of_a_generator_above_a_table_is_no_header(tmp_path):
    seed = " ".join(str(n * 7919 % 1009) for n in range(626))
    text = f"seed {seed}|algorithm error|DE 1|DE 2|GA 3|GA 4"
    study = read(write(tmp_path, {"F1.txt": text}))
    assert samples(study, ["algorithm"]) == {"DE": [1, 2], "GA": [3, 4]}
    assert "a long list" in study.skipped[0].reason


def test_files_with_many_unknown_endings_are_refused_with_a_fix_that_works(tmp_path):
    folder = write(tmp_path, {"DE.north": "1.5|2.5", "DE.lake": "3.5|4.5"})
    assert "match them with --pattern" in refusal(folder)
    study = read(folder, pattern="{algorithm}.{problem}")
    assert samples(study) == {"DE/lake": [3.5, 4.5], "DE/north": [1.5, 2.5]}


def test_logs_with_an_unknown_ending_are_read_if_there_is_nothing_else(tmp_path):
    files = {
        f"{a}/{p}.sol": f"Instance: {p}|Best cost: {len(a)}{len(p)}|Found after the last restart"
        for a in ("GA", "PSO")
        for p in ("oslo", "paris")
    }
    study = read(write(tmp_path, files | {"plot.py": "worst = dict(cost=500)"}))
    assert samples(study) == {
        "GA/oslo": [24],
        "GA/paris": [25],
        "PSO/oslo": [34],
        "PSO/paris": [35],
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("gen 1 best cost 3.5 " * 2000, "a.txt, line 1 has over 1,000 words"),
        ("1234|" + " ".join(map(str, range(2000))), "a.txt is a log and no table"),
    ],
    ids=["no line breaks", "a cost over a tour"],
)
def test_one_endless_line_is_no_table(tmp_path, text, cause):
    assert cause in refusal(write(tmp_path, {"a.txt": text}))


def test_the_mean_of_a_population_does_not_hide_the_results_of_runs(tmp_path):
    def log(name, base):
        head = f"output_dir: C:\\res\\{name}|use_semantics: {base > 1}|threshold: 0.{base}"
        runs = (
            f"RUN {run}|Final Mean Fitness: {base + 5}.{run}|Best Fitness: {base}.{run * 3 % 7}"
            for run in (1, 2, 3)
        )
        return "|".join([head, *runs])

    files = {f"{name}/log.txt": log(name, base) for base, name in enumerate(("DE", "GA"), 1)}
    first = next(iter(offered(write(tmp_path, files)).values()))
    assert samples(first, ("algorithm", "metric"))["GA/Best Fitness"] == [2.3, 2.6, 2.2]


def test_a_line_that_states_the_algorithm_outranks_one_that_mentions_some(tmp_path):
    names = ("Greedy", "Tabu", "SA", "Iterated Local Search", "Ant Colony Optimization")

    def log(n):
        blocks = (
            f"Running {name}...|Metaheuristic: {name}|Makespan: {n}{4 - k}0"
            for k, name in enumerate(names)
        )
        return "|".join([f"Running all on ta{n}.txt|Problem size: {n}0 jobs", *blocks])

    path = write(tmp_path, {f"ta{n}.log": log(n) for n in (1, 2, 3)})
    found = samples(next(iter(offered(path).values())), ["algorithm"])
    assert (len(found), found["Ant Colony Optimization"]) == (5, [100, 200, 300])
