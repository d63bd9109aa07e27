"""Tables as theses print them: with baselines, gaps, averages and times among the results."""

from itertools import product
from random import Random

import pytest

from tests.readers.support import offered, read, refusal, samples, table, write

SUITE = ("ta01", "ta02", "ta11", "ta21", "ta31")
BY_METRIC = ("metric", "algorithm", "problem")


def wide(header, row, *more):
    """`row` is the text of the cells, in which `{n}` is the number of the problem."""
    return "|".join([header, *(f"{p},{row.format(n=n)}" for n, p in enumerate(SUITE, 1)), *more])


def first_offer(path):
    return next(iter(offered(path).values()))


@pytest.mark.parametrize("last", ["Time", "Gap"])
def test_a_group_with_other_headings_keeps_its_columns(tmp_path, last):
    header = f",GA,,,ALNS,,,CPLEX,|Instance,Best,Avg,Time,Best,Avg,Time,Obj,{last}"
    path = write(tmp_path, wide(header, "{n}01,{n}02.5,3.{n},{n}03,{n}04.5,4.{n},{n}00,0.{n}"))
    found = samples(read(path, metric=["Best", "Obj"]), BY_METRIC)
    assert (found["Obj/CPLEX/ta02"], found["Best/ALNS/ta02"]) == ([200], [203])
    assert "'Obj' is given only for CPLEX" in refusal(path)


def test_a_gap_in_brackets_leaves_the_cost_as_it_is(tmp_path):
    path = write(tmp_path, wide("Instance,GA,ALNS", "84{n}.09 (2.23%),83{n}.5 (1.1%)"))
    assert samples(read(path))["GA/ta01"] == [841.09]


@pytest.mark.parametrize("name", ["Avg. gap", "R1 average", "Time (s)", "No. of BKS"])
def test_a_row_under_the_problems_may_be_none(tmp_path, name):
    path = write(tmp_path, wide("Instance,GA,TS", "{n}48,{n}34", f"{name},1,2"))
    assert first_offer(path).problems == [*SUITE]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("GA,TS,Improv.", "{n}48,{n}34,0.9{n}"),
        ("GA,GA %,TS,TS %", "{n}48,1.{n},{n}34,0.{n}"),
        ("GA,CPU,TS,CPU", "{n}48,1.{n},{n}34,0.{n}"),
    ],
)
def test_what_stands_beside_the_algorithms_is_none(tmp_path, header, row):
    study = read(write(tmp_path, wide(f"Instance,{header}", row)))
    assert study.algorithms == ["GA", "TS"]
    assert samples(study, BY_METRIC)["value/TS/ta02"] == [234]


def test_one_objective_under_two_names_is_offered_as_one(tmp_path):
    names = {"GA": "makespan", "TS": "makespan", "ILS": "Cmax"}
    files = {
        f"{a}.csv": wide(f"instance,{own},time", f"{{n}}4{len(a)},{ord(a[0])}.{{n}}")
        for a, own in names.items()
    }
    found = [samples(own, BY_METRIC) for own in offered(write(tmp_path, files)).values()]
    assert ([142], [143]) in [(f.get("value/GA/ta01"), f.get("value/ILS/ta01")) for f in found]


def test_an_instance_with_its_ending_may_be_the_same(tmp_path):
    files = {a + ".csv": wide("instance,makespan", f"{{n}}{ord(a[0])}") for a in ("GA", "TS")}
    files["TS.csv"] = files["TS.csv"].replace("1,", "1.txt,")
    assert first_offer(write(tmp_path, files)).problems == [*SUITE]


def test_the_bounds_that_solvers_found_are_results(tmp_path):
    files = {
        f"{a}.csv": wide("Instance,UB,Time", f"{{n}}{ord(a[0])},1.{{n}}") for a in ("GA", "TS")
    }
    assert samples(read(write(tmp_path, files)), BY_METRIC)["UB/TS/ta02"] == [284]


def costs(count, noise):
    return [f"{700 + 9 * noise.random():.2f}" for _ in range(count)]


def test_a_time_behind_the_runs_of_each_row_is_a_question(tmp_path):
    noise = Random(0)
    files = {
        f"{a}.csv": "|".join(
            ",".join([p, *costs(5, noise), f"{noise.random():.3f}"]) for p in SUITE
        )
        for a in ("GA", "ILS")
    }
    found = map(samples, offered(write(tmp_path, files)).values())
    assert {5, 6} <= {len(own.get("GA/ta01", ())) for own in found}


def test_two_columns_without_names_are_no_trace(tmp_path):
    noise = Random(0)
    files = {
        f"{a}_{p}.csv": "Var1,Var2|"
        + "|".join(f"{own},{noise.random():.3f}" for own in costs(7, noise))
        for a, p in product(("GA", "TS"), SUITE)
    }
    assert [own.name for own in first_offer(write(tmp_path, files)).metrics] == ["Var1", "Var2"]


def test_the_episodes_of_an_evaluation_are_a_question(tmp_path):
    levels = ("PPO", "SAC"), ("Hopper-v4", "Ant-v4"), range(3), range(10)
    path = write(tmp_path, table("algo,env,seed,eval_episode,return", *levels))
    assert "nothing settles the role of 'eval_episode'" in refusal(path)


def test_training_and_evaluation_are_not_one_trace(tmp_path):
    rows = "|".join(f"{n}00,{('train', 'eval')[n % 2]},{n * (1 + n % 2)}.5" for n in range(1, 21))
    files = {f"{a}/seed{n}.csv": f"step,mode,return|{rows}" for a in ("PPO", "SAC") for n in (1, 2)}
    assert "nothing settles the role of 'mode'" in refusal(write(tmp_path, files))


def test_the_number_of_features_that_a_fold_kept_is_no_dimension(tmp_path):
    cells = product(("iris", "wine"), ("BPSO", "GA"), range(1, 6))
    rows = [f"{p},{a},{fold},{n * n % 7 + 2},0.9{n % 3}" for n, (p, a, fold) in enumerate(cells)]
    path = write(tmp_path, "|".join(["dataset,method,fold,Dim,accuracy", *rows]))
    assert read(path).problems == ["iris", "wine"]


def test_unknown_metrics_beside_a_mean_and_its_deviation_are_a_question(tmp_path):
    rows = [
        f"{p},{a},{n}.5,0.{n},1{n}.25,0.{n}5"
        for n, (p, a) in enumerate(product(SUITE[:3], ("RRT", "PRM")), 1)
    ]
    header = "problem,planner,Length_mean,Length_std,Turning,Clearance"
    found = list(offered(write(tmp_path, "|".join([header, *rows]))).values())
    assert samples(found[0], BY_METRIC)["Turning/PRM/ta01"] == [12.25]
    assert ["Length"] in [[metric.name for metric in own.metrics] for own in found]


def test_a_column_n_that_tells_means_apart_is_a_size(tmp_path):
    rows = [f"{n},{a},{n}{len(a)}.5,0.5" for n, a in product((10, 50, 100), ("GA", "ILS"))]
    study = read(write(tmp_path, "|".join(["N,method,avg_cost,std_cost", *rows])))
    assert samples(study)["ILS/N=50"] == [503.5]


def test_large_numbers_under_objective_function_are_results(tmp_path):
    rows = [f"{a},{n},{94000 + 37 * n + len(a)}" for a, n in product(("GA", "ILS"), (1, 2, 3))]
    study = read(write(tmp_path, "|".join(["algorithm,run,ObjectiveFunction", *rows])))
    assert samples(study, ["algorithm"])["GA"] == [94039, 94076, 94113]


def test_the_best_known_values_are_no_algorithm(tmp_path):
    header = "Instance,GA_cost,GA_time,TS_cost,TS_time,Known_Best_cost,Known_Best_time"
    path = write(tmp_path, wide(header, "{n}48,1.{n},{n}34,2.{n},{n}30,9.{n}"))
    assert read(path).algorithms == ["GA", "TS"]


def test_a_baseline_in_the_headings_may_be_what_is_compared(tmp_path):
    levels = ("iris", "wine", "zoo"), ("SVM", "KNN")
    rows = table("dataset,model,baseline_mae", *levels).split("|")
    rows = [f"{own},{n or 'enhanced_mae'}{'.5' * bool(n)}" for n, own in enumerate(rows)]
    found = offered(write(tmp_path, "|".join(rows))).values()
    assert any("KNN / enhanced" in own.algorithms for own in found)


def test_a_file_called_results_names_no_problem(tmp_path):
    files = {f"{name}.csv": table("GA,TS", (1.5, 3.5, 2.5)) for name in ("results", "results-33")}
    files["results.csv"] += "|4.5,0.25"
    assert "nothing settles the role of 'file'" in refusal(write(tmp_path, files))


@pytest.mark.parametrize(
    ("header", "row"),
    [("GA,TS,Imp.", "{n}48,{n}34,0.9{n}"), ("Best UB,GA,TS", "{n}30,{n}48,{n}34")],
)
def test_a_gain_or_a_bound_beside_the_algorithms_may_be_none(tmp_path, header, row):
    path = write(tmp_path, wide(f"Instance,{header}", row))
    assert first_offer(path).algorithms == ["GA", "TS"]


def test_names_may_be_centred_behind_a_group_of_two(tmp_path):
    header = ",CPLEX,,,GA,,,PSO,|Instance,Best,Time,Best,Avg,Time,Best,Avg,Time"
    path = write(tmp_path, wide(header, "{n}00,9.{n},{n}01,{n}02.5,3.{n},{n}03,{n}04.5,4.{n}"))
    found = samples(read(path), BY_METRIC)
    assert [found[f"Best/{a}/ta02"] for a in ("CPLEX", "GA", "PSO")] == [[200], [201], [203]]


def test_a_deviation_in_percent_stays_with_its_mean(tmp_path):
    path = write(tmp_path, wide("dataset,SVM,KNN", "7{n}.8 (1.{n}%),8{n}.5 (0.{n}%)"))
    first = read(path, published_runs=10).published.iloc[0]
    assert (first["mean"], first["std"]) == (71.8, 1.1)


def test_the_gaps_of_small_costs_are_no_deviations(tmp_path):
    path = write(tmp_path, wide("Instance,GA,ALNS", "{n}0.{n} (1%),{n}0.0 (0%)"))
    study = read(path, published_runs=10)
    assert study.published is None
    assert samples(study)["GA/ta02"] == [20.2]


@pytest.mark.parametrize(
    "form", [lambda a, b: a - b, lambda a, b: round(100 * (a - b) / a, 1), lambda a, b: a / b]
)
def test_a_column_that_is_computed_from_two_algorithms_may_be_none(tmp_path, form):
    pairs = [(31.5, 20.25), (47.25, 21.5), (12.5, 9.75), (88.5, 31.25), (64.25, 45.5)]
    rows = (f"F{n},{a},{b},{form(a, b)}" for n, (a, b) in enumerate(pairs, 1))
    path = write(tmp_path, "|".join(["problem,DE,GA,Zork", *rows]))
    assert first_offer(path).algorithms == ["DE", "GA"]


@pytest.mark.parametrize("name", ["BK", "Ref", "Literature"])
def test_a_column_of_reference_values_may_be_no_algorithm(tmp_path, name):
    path = write(tmp_path, wide(f"Instance,{name},GA,TS", "{n}00,{n}48,{n}34"))
    assert first_offer(path).algorithms == ["GA", "TS"]


def test_a_baseline_may_have_one_column_under_a_header_of_two_rows(tmp_path):
    header = "Instance,Greedy,GA,,TS,|,,cost,time,cost,time"
    path = write(tmp_path, wide(header, "{n}50,{n}01,3.{n},{n}03,4.{n}"))
    assert samples(read(path), BY_METRIC)["cost/Greedy/ta02"] == [250]


def test_a_last_row_called_sum_that_is_none_may_be_a_problem(tmp_path):
    path = write(tmp_path, wide("Instance,GA,TS", "{n}48,{n}34", "Sum,201,305"))
    assert samples(offered(path)['--where "problem=*"'])["GA/Sum"] == [201]


def test_means_of_groups_in_a_long_table_may_be_no_problems(tmp_path):
    path = write(tmp_path, table("algorithm,instance,cost", ("GA", "TS"), (*SUITE, "MEDIA_N25")))
    assert first_offer(path).problems == [*SUITE]


def test_beside_a_size_unknown_names_need_not_be_algorithms(tmp_path):
    path = write(
        tmp_path, table("ticker,n_features,accuracy", ("BABA", "QCOM", "NVDA"), (5, 10, 15))
    )
    assert ["BABA", "QCOM", "NVDA"] in [study.problems for study in offered(path).values()]


def test_a_grid_of_temperatures_and_cooling_rates_makes_the_algorithms(tmp_path):
    path = write(tmp_path, table("start_temp,cooling,cost", (100, 500, 900), (0.9, 0.95, 0.99)))
    assert len(read(path).algorithms) == 9
