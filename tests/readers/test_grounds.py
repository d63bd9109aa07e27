"""A role needs evidence of its own, and the roles that options state always hold."""

import json
import random
from itertools import product

import pytest

from ecreport.model.errors import InputError
from tests.readers.support import offered, read, samples, table, write

PAIR, SUITE = ("DE", "GA"), ("F1", "F2", "F3")
CLASSICS = ("Sphere", "Rastrigin", "Ackley")


def batch(seed):
    noise = random.Random(seed)
    return "PPO,SAC|" + "|".join(f"{noise.random():.3f},{noise.random():.3f}" for _ in range(8))


QUESTIONS = {
    "rewards with a trend": {
        f"{a}.csv": "reward|" + "|".join(f"{n + n * 7 % 30}.5" for n in range(80)) for a in PAIR
    },
    "a size that results follow": table(
        "algorithm,ukuran_x,cost", PAIR, (50, 100, 200, 400, 800, 1600), value=lambda _, n: n
    ),
    "a few limits without runs": table(
        "algorithm,problem,iterations,cost", PAIR, SUITE, (100, 500, 1000), value=lambda *r: -r[2]
    ),
    "trials that make progress": table(
        "algorithm,trial,reward", PAIR, range(1, 60), value=lambda _, n: n / 20
    ),
    "numbered files with like results": {f"zork{n}.csv": batch(n) for n in (1, 2, 3)},
    "files that share an algorithm's name": {
        f"svm_study_{name}.csv": table("model,rmse", ("svm", "mlp", "knn"))
        for name in ("north", "south")
    },
    "files named by the day": {
        f"{folder}/SA_{n}-03-26.csv": table("run,rmse", range(1, 6))
        for folder, days in (("one", (11, 12)), ("two", (13, 14)))
        for n in days
    },
    "two crossed fields and no problem": table(
        "model,optimizer,accuracy", ("cnn", "mlp", "lstm"), ("adam", "sgd")
    ),
    "names that hold what was tuned": "model,dataset,rmse|AR(1),iris,1.5|AR(2),wine,2.5"
    "|Naive,iris,3.5|Naive,wine,4.5",
    "a size before whole costs": "instance,zork,Aa,Bb|u,67,2375,1912|v,45,334,273|w,46,1679,1478",
    "counts among algorithms": "problem,Aa,Bb,Cc,Dd,Ee,Ff,rows_in|"
    + "|".join(f"F{n},0.{n}1,0.{n}2,0.{n}3,0.{n}4,0.{n}5,0.{n}6,{n}017" for n in range(1, 6)),
    "a size that results fall with": "zork,DE,GA|"
    + "|".join(f"{n},{9000 / n:.2f},{9500 / n:.2f}" for n in range(5, 70)),
    "plain words as headings": table("problem,pituus,kesto", SUITE, [1.5]),
    "unknown names and no problem": table("kartta,run,cost", ("Aa", "Bb"), range(1, 6)),
    "as many as a population has": table("algorithm,zork,cost", PAIR, range(1, 51)),
    "unknown numbers before the algorithms": table("zork,quux,DE,GA", (10, 30), (500, 900), [1.5])
    + table("", (10, 30), (700, 800), [2.5]),
    "numbers as headings": table(
        "method,run,10,20,50", PAIR, range(1, 6), [1.5], [70.5], value=lambda *_: 9
    ),
    "an index beside names": {
        f"{name}.csv": f",zork,DE,GA|0,Aa,1.{n}5,2.5|1,Bb,3.5,4.{n}5"
        for n, name in enumerate(SUITE)
    },
    "a count before well-known problems": {
        f"{name}.csv": f",zork,sphere,ackley|0,100,22,1{len(name)}|1,200,16,22|2,400,19,11"
        for name in ("DE", "PSO")
    },
    "unknown numbers before well-known problems": ",quux,zork,what,sphere,ackley,levy|"
    + "|".join(
        f"{n},{a},{k},{what},{(170 + n * 37 % 50) / 30 ** (n % 2):.1f},{18 + n * 5 % 7}.5,{n % 3}.5"
        for n, (a, k, what) in enumerate(product((*PAIR, "PSO"), (1, 2, 3), ("cost", "time")))
    ),
    "an index of rows that all algorithms find easy or hard": {
        f"{name}.csv": ",zork,cost|"
        + "|".join(f"{n},{n + 1},{k + 3.5 ** (n * 5 % 8):.2f}" for n in range(8))
        for k, name in enumerate((*PAIR, "PSO"))
    },
    "unknown names beside unknown headings": {
        f"{name}/results.csv": ",zork,aq,bq,cq|"
        + "|".join(
            f"{n},{('quux', 'blip')[n % 2]},"
            + ",".join(f"{100 ** (n % 2) * (j + 1 + (n * 7 + k) % 5 / 9):.2f}" for j in range(3))
            for n in range(6)
        )
        for k, name in enumerate((*PAIR, "PSO"))
    },
    "rows that differ in a parameter": "algorithm,alpha,cost|DE,0.1,1.5|DE,0.5,2.5|DE,0.1,1.7"
    "|GA,0.1,3.5|GA,0.1,1.2",
    "trials that try a parameter": "algorithm,trial,cost,learning_rate|"
    + "|".join(f"{a},{n},{n * 7 % 5}.5,0.0{n}{ord(a[0])}" for a in PAIR for n in range(1, 7)),
    "numbers that decide the results": table(
        "algorithm,zork,cost", PAIR, range(1, 9), value=lambda _, n: n * 5 % 8 * 10
    ),
    "times that grow with the steps": table(
        "algorithm,steps,time", PAIR, range(100, 1300, 100), value=lambda _, n: n
    ),
    "well-known problems as the only names": table("method,run,cost", SUITE, range(1, 6)),
    "a metric of its own for each algorithm": "algorithm,metric,problem,value|DE,cost,F1,1.5"
    "|DE,cost,F2,2.5|GA,fitness,F1,3.5|GA,fitness,F2,4.5",
    "an algorithm that was renamed midway": {
        f"{a}_{run}.csv": "algorithm,problem,run,cost|"
        + "|".join(
            f"{'Old' if (a, run, p) == ('DE', 1, 'F1') else a},{p},{run},{n}.{run}{ord(a[0])}"
            for n, p in enumerate(SUITE)
        )
        for a, run in product(PAIR, range(1, 6))
    },
    "a time behind each result": "problem,Aa,Bb,Cc,Dd|"
    + "|".join(f"F{n},{n}10.5,0.{n}1,{n}20.5,0.{n}2" for n in range(1, 6)),
    "more trials than anyone repeats": table("algorithm,trial,reward", PAIR, range(1, 1100)),
    "numbers with some effect": table(
        "algorithm,zork,cost", (*PAIR, "PSO", "SA"), range(1, 13), value=lambda _, n: n * 5 % 12 / 9
    ),
    "a letter that counts": table("algorithm,problem,q,cost", PAIR, SUITE, range(1, 9)),
    "a few unknown names and no metric": table("zork,DE,GA", ("Aa", "Bb"), [1.5]),
    "names that cannot be cut": {
        f"{a}{p}.csv": table("run,cost", range(1, 6))
        for a, p in product(("de_", "ga-x", "pso."), ("north1", "south_2"))
    },
    "a whole column that is always lowest": "problem,Aa,Bb,Cc,zork|"
    + "|".join(f"F{n},{n}1.5,{n}2.5,{n}3.5,{n}0" for n in range(1, 6)),
    "problems that follow from the algorithm": "algorithm,dataset,note,run,cost|"
    + "|".join(
        f"{a},{p},{a}{a},{n},{len(a)}.{n}{ord(a[0])}"
        for (a, p), n in product((("DE", "big"), ("GA", "big"), ("SA", "tiny")), (1, 2, 3))
    ),
    "a few numbered headings and no problem": {f"{a}.csv": "1,2,3|1.5,3.5,2.5" for a in PAIR},
    "a few numbered files and no problem": {
        f"{a}_{n}.csv": f"cost|{ord(a[0]) * n % 7}.5" for a in PAIR for n in (1, 2, 3)
    },
    "files that add a word to one algorithm": {
        f"GA_{name}.txt": f"1.{len(name)}|3.5|2.5" for name in ("north", "lake")
    },
    "unknown headings beside a setting": table("problem,alpha,Aa,Bb", SUITE, (0.1, 0.5), [1.5]),
    "unknown files beside a setting": {
        f"{name}.csv": table("dim,popsize,run,cost", (10, 30), (20, 50), range(len(name)))
        for name in ("zork", "blips")
    },
    "an index beside a setting": ",algorithm,problem,alpha,cost|"
    + "|".join(
        f"{n},{a},{p},{on},{n * 7 % 5}.5"
        for n, (a, p, on) in enumerate(product(PAIR, SUITE, ("on", "off")))
    ),
    "a word that goes with every problem": {
        f"{a}/{p}_{word}.txt": f"1.{n}|3.5|2.5"
        for n, (a, p, word) in enumerate(product(PAIR, SUITE, ("zork", "blip")))
    },
    "short curves beside a count": "algorithm,problem,error,calls,moves|"
    + "|".join(
        f"{a},{p},{9 - n % 4}.{n},{n * 7 % 5},{n * 5 % 7}"
        for n, (a, p, _) in enumerate(product(PAIR, SUITE, range(4)))
    ),
    "what each run has found": "algorithm,cost,zork|DE,1.5,abc|DE,2.5,bac|DE,3.5,abc|DE,1.5,cab"
    "|GA,4.5,abc|GA,2.5,bac|GA,5.5,abc|GA,1.5,bac",
    "numbers before a column of labels": "problem,zork,metric,DE,GA|F1,3.5,cost,2.5,4.5"
    "|F1,3.5,time,1.5,2.5|F2,4.5,cost,5.5,6.5|F2,4.5,time,2.5,3.5",
    "names that hold a problem": "experimento,cost|GD Sphere,1.5|GD Ackley,2.5|EA Sphere,3.5",
    "operators beside an unknown column": table(
        "selection,crossover,zork,cost", ("rank", "wheel"), ("ox", "pmx"), ("Aa", "Bb")
    ),
    "operators beside algorithms": table(
        "algorithm,problem,population,mutation_rate,cost", PAIR, SUITE, (20, 50), (0.1, 0.2)
    ),
    "operators with a few steps": table(
        "selection,crossover,generation,cost",
        *(("rank", "wheel"), ("ox", "pmx"), (25, 50, 100)),
        value=lambda *row: -row[2],
    ),
    "sorted rewards": {f"{a}.csv": "reward|" + "|".join(f"{n}.5" for n in range(80)) for a in PAIR},
    "times that tend to grow": {
        f"{a}.csv": "time|" + "|".join(f"{n + n * 7 % 30}.5" for n in range(80)) for a in PAIR
    },
    "a lone column like the results of pairs": "problem,Zork,Aa cost,Aa time,Bb cost,Bb time"
    "|F1,10.5,11.5,0.1,12.5,0.2|F2,20.5,21.5,0.3,22.5,0.4",
    "numbered headings with a trend": f"algorithm,problem,{','.join(map(str, range(1, 13)))}|"
    + "|".join(
        f"{a},{p}," + ",".join(f"{40 - n + n * int(p[1]) % 5}.5" for n in range(12))
        for a, p in product(PAIR, SUITE)
    ),
    "files that end in 0 and 1": {
        f"{p}/{a}_{n}.csv": f"cost|{ord(a[0]) * (n + int(p[1])) % 7}.5"
        for a, p, n in product(PAIR, SUITE, (0, 1))
    },
    "a number behind every algorithm": {
        f"{a}_{n}.csv": table("problem,run,cost,time", SUITE, (1, 2), [n + ord(a[0]) / 100])
        for a, n in product(PAIR, (10, 30))
    },
    "numbered labels of no known kind": table(
        "algorithm,problem,zork,cost", PAIR, SUITE, [f"zork{n}" for n in range(6)]
    ),
    "whole numbers before decimals": "problem,zork,DE,GA|F1,53,37.8,57.3|F2,48,47.5,69.6",
    "a model that each method chose": "|".join(
        f"{title}|dataset,model,k,accuracy,f1|"
        + "".join(
            f"{p},{('svm', 'knn', 'rf')[(n * n + k) % 3]},{n * 7 % 5 + k + 2},0.{n}{k}5,0.{k}{n}7|"
            for n, p in enumerate(("iris", "wine", "glass", "sonar", "yeast", "ecoli"), 1)
        )
        for k, title in enumerate(("LRS", "RFE", "SFS", "Boruta"))
    ),
    "a method that is called like a statistic": "dataset,SMOTE,ADASYN,ROS,gmean|"
    + "|".join(f"F{n},0.{n}1,0.{n}2,0.{n}4,0.{n}9" for n in range(4, 9)),
    "names of algorithms that hold different metrics": {
        f"{name}.csv": table("seed,F1,F2,F3", range(6), [1.5], [len(name) / 7])
        for name in ("de_cost_new", "pso_big_time", "ga_long_time_v2")
    },
    "a classifier beside the method": table(
        "dataset,method,classifier,fold,accuracy",
        *(("iris", "wine"), ("RFE", "Boruta"), ("svm", "knn"), (1, 2, 3)),
    ),
    "a kind of model beside the method": table(
        "dataset,method,model_type,seed,accuracy", ("iris", "wine"), PAIR, ("mlp", "rf"), (1, 2)
    ),
    "a distance that is called a metric": table(
        "dataset,metric,classifier,recall,accuracy",
        *(("iris", "wine"), ("cosine", "euclidean"), ("svm", "knn"), [0.5]),
    ),
    "files that add a variant to their column of algorithms": {
        f"{a}_{word}.csv": table("algorithm,seed,reward", [a], (1, 2, 3), value=lambda *_, n=n: n)
        for n, (a, word) in enumerate(product(("dqn", "ppo"), ("default", "tuned")))
    },
    "amounts as headings": table(
        "filename,iteration,total_bins,total_area_left",
        [f"{n}_code.py" for n in range(9)],
        range(3),
        [20],
    ),
    "algorithms both down and across": {
        f"{name}.csv": table("classifier,SMOTE,ADASYN", ("svm", "knn"), [len(name) / 7])
        for name in ("iris", "glass", "ionosphere")
    },
    "the statistics of one algorithm": table("problem,GA_best,GA_mean", SUITE, [1.5]),
    "a variant that is named like a difference": table(
        "task,seed,QMIX,QMIX-diff,VDN", SUITE, (1, 2), [1.5], [1.25], value=lambda *_: 1
    ),
    "a heading beside its own maximum": table("problem,seed,HNS,Max HNS", SUITE, (1, 2), [1.5]),
    "a letter for the time": table("problem,run,z,t", SUITE, (1, 2), [1.5]),
    "parts of the data as headings": table("problem,run,Train,Test", SUITE, (1, 2), [1.5]),
    "truth values beside numbers": "instance,run,Qa,Qb|"
    + "|".join(f"F{p},{run},{p}.{run},{run == p}" for p, run in product((1, 2, 3), repeat=2)),
    "numbered partitions": table(
        "name,dataset,accuracy", [f"Partition {n}" for n in (1, 2, 3)], ("iris", "wine")
    ),
    "what a single algorithm tries out": table(
        "algorithm,dataset,optimizer,accuracy",
        *(["TPE"], ("iris", "wine"), ("adam", "sgd", "adam", "rmsprop") * 2 + ("adam",)),
    ),
    "an operator's setting among the runs": table(
        "algorithm,problem,elitism_count,cost", PAIR, SUITE, (1, 2, 5)
    ),
    "a variant that is named for its setting": "instance,Base,Long,TabuSize"
    "|u,2375,2312,2351|v,334,373,341|w,1679,1478,1511",
    "deviations as large as the means": {
        "r.json": json.dumps(
            {
                "DE": {"F1": [1.5, 2.1], "F2": [30.5, 22.5], "F3": [0.2, 0.3]},
                "GA": {"F1": [4.5, 3.1], "F2": [41.5, 60.5], "F3": [0.9, 0.6]},
            }
        )
    },
}


@pytest.mark.parametrize("name", QUESTIONS)
def test_a_role_without_evidence_is_a_question(tmp_path, name):
    with pytest.raises(InputError, match=r"nothing settles|may be none|could be a mean"):
        read(write(tmp_path, QUESTIONS[name]))


CLEAR = {
    "steps of the environment": (
        table("algorithm,task,seed,env_step,reward", PAIR, SUITE, (1, 2), (100, 200, 300)),
        (2, 3, True),
    ),
    "a method that only ends like a part of the data": (
        table("problem,run,Base,Self training", SUITE, (1, 2), [1.5]),
        (2, 3, False),
    ),
    "files that add a word to one problem": (
        {f"berlin52_{own}.csv": table("run,cost", range(len(own))) for own in ("fast", "slowly")},
        (2, 1, False),
    ),
    "a grid of operators": (
        table("selekcja,Mutação,generations,cost", ("rank", "wheel"), (0.1, 0.2), (25, 50, 100)),
        (12, 1, False),
    ),
    "results that grow with a size": (
        table("algorithm,tamanho,cost", PAIR, range(50, 450, 50), value=lambda _, n: n),
        (2, 8, False),
    ),
    "SciPy's results": (
        {f"{a}/F1.csv": f"fun,nfev|105.{ord(a[0])},200|17.{ord(a[1])},400|9.125,300" for a in PAIR},
        (2, 1, False),
    ),
    "what describes a problem before pairs": (
        "problem,Zork,Aa cost,Aa time,Bb cost,Bb time"
        "|F1,550.5,11.5,0.1,12.5,0.2|F2,700.5,21.5,0.3,22.5,0.4",
        (2, 2, False),
    ),
    "trials that are written as they finish": (
        "algorithm,trial,time|"
        + "|".join(f"{a},{n * 7 % 30},{n}.{ord(a[0])}" for a in PAIR for n in range(30)),
        (2, 1, False),
    ),
    "many parameters of each algorithm": (
        ",".join(["algorithm,problem,run,cost", *(f"param_{c}" for c in "abcdefghijklmn")])
        + "".join(
            f"|A{a},{p},{run},{a}.{run}{p[1]}," + ",".join(str(k >> a & 1) for k in range(1, 15))
            for a, p, run in product(range(5), SUITE, (1, 2))
        ),
        (5, 3, False),
    ),
}


@pytest.mark.parametrize("name", CLEAR)
def test_what_can_mean_nothing_else_is_read_at_once(tmp_path, name):
    files, expected = CLEAR[name]
    study = read(write(tmp_path, files))
    assert (len(study.algorithms), len(study.problems), study.traces is not None) == expected


def test_a_problem_that_one_algorithm_has_to_itself_keeps_its_name(tmp_path):
    text = table("algorithm,dataset,run,cost", (*PAIR, "PSO"), ["big"], range(1, 5))
    assert read(write(tmp_path, f"{text}|Exact,tiny,1,0.5")).problems == ["big", "tiny"]


def test_what_the_algorithm_or_the_problem_decides_is_no_metric(tmp_path):
    rows = [
        f"{a},{p},{i + 3 * j}.123{j},0.5,0.{i + 3},{j + 1}7,{i + j}.4567"
        for (i, a), (j, p) in product(enumerate(PAIR), enumerate(SUITE))
    ]
    text = "algorithm,problem,error,opts.zeta,qq,zz,uzunluk_x|" + "|".join(rows)
    assert [own.name for own in read(write(tmp_path, text)).metrics] == ["error", "uzunluk_x"]


def test_constants_and_limits_of_a_sample_are_no_metrics(tmp_path):
    cells = enumerate(product(PAIR, SUITE), 1)
    rows = [f"{a},{p},{r},{n}.{r}5,0.12345,{n}234" for n, (a, p) in cells for r in (1, 2)]
    path = write(tmp_path, "|".join(["algorithm,problem,run,error,zork,iterations", *rows]))
    study = read(path)
    assert [own.name for own in study.metrics] == ["error"]
    assert "the same in every row" in [own.reason for own in study.skipped]


def test_rounds_are_steps_even_if_every_one_improves(tmp_path):
    text = table("algorithm,round,loss", PAIR, range(5, 105, 5), value=lambda _, n: 200 - n)
    assert len(read(write(tmp_path, text)).traces) == 40


def test_one_algorithm_may_be_far_behind(tmp_path):
    rows = [f"F{n},0.{n}1,0.{n}2,0.{n}3,{n}7.5" for n in range(1, 6)]
    assert len(read(write(tmp_path, "|".join(["problem,Aa,Bb,Cc,Dd", *rows]))).algorithms) == 4


def test_what_stands_behind_odd_columns_is_in_doubt_with_them(tmp_path):
    rows = [f"F{n},{f'0.{n}1,' * 6}{n}017,{n}33,0.{n}9" for n in range(1, 6)]
    with pytest.raises(InputError, match="'Zz'"):
        read(write(tmp_path, "|".join(["problem,Aa,Bb,Cc,Dd,Ee,Ff,Xx,Yy,Zz", *rows])))


def test_stated_runs_need_not_all_be_numbered(tmp_path):
    path = write(tmp_path, "algorithm,run1,run2,again|DE,1.5,2.5,3.5|GA,4.5,6.5,5.5")
    study = read(path, column=["value=run1,run2,again", "run=header"])
    assert samples(study)["DE/all"] == [1.5, 2.5, 3.5]


def test_no_column_becomes_a_budget_once_the_options_tell_all_rows_apart(tmp_path):
    rows = [f"{a},{n},{100 * n + i},{n}.{i}5" for i, a in enumerate(PAIR) for n in range(1, 13)]
    path = write(tmp_path, "who,what,evaluations,cost|" + "|".join(rows))
    study = read(path, column=["algorithm=who", "problem=what"])
    assert (len(study.problems), study.traces) == (12, None)
    assert [own.name for own in study.metrics] == ["evaluations", "cost"]


def test_one_of_the_fields_that_name_an_algorithm_may_be_blank(tmp_path):
    path = write(tmp_path, "sampler,model,problem,error|,svm,F1,1.5|smote,svm,F1,2.5")
    study = read(path, column="algorithm=sampler,model")
    assert samples(study) == {"svm/F1": [1.5], "smote / svm/F1": [2.5]}


def test_an_algorithm_needs_no_record_of_feasibility_if_all_others_are_feasible(tmp_path):
    files = {
        "a.csv": "algorithm,problem,run,feasible,cost|DE,F1,1,True,1.5|DE,F1,2,True,2.5",
        "b.csv": "algorithm,problem,cost|Greedy,F1,3.5",
    }
    assert samples(read(write(tmp_path, files))) == {"DE/F1": [1.5, 2.5], "Greedy/F1": [3.5]}


def test_a_last_column_that_is_the_mean_of_the_others_is_a_question(tmp_path):
    text = "problem,DE,GA,PSO,Zork|F1,1.5,3.5,7,4|F2,2.5,7.5,5,5"
    assert [len(own.algorithms) for own in offered(write(tmp_path, text)).values()][:2] == [3, 4]


def test_a_column_that_goes_with_only_some_problems_is_part_of_the_problem(tmp_path):
    old = table("year,algorithm,problem,run,error", [2017], PAIR, SUITE, (1, 2))
    new = table("", [2022], PAIR, ["F1"], (1, 2))
    study = read(write(tmp_path, old + new))
    assert study.problems == ["F1 year=2017", "F2 year=2017", "F3 year=2017", "F1 year=2022"]


def test_a_noisy_curve_without_steps_is_not_taken_for_runs(tmp_path):
    noise = random.Random(1)
    curves = {f"{a}.txt": (f"{n / 400 + noise.random():.3f}" for n in range(120)) for a in PAIR}
    with pytest.raises(InputError, match="nothing settles"):
        read(write(tmp_path, {name: "|".join(own) for name, own in curves.items()}))


def test_a_file_of_another_name_and_length_is_a_question(tmp_path):
    files = {f"{a}/{p}.txt": "1.5|3.5|2.5" for a in PAIR for p in SUITE} | {"DE/zork.txt": "7.5"}
    assert next(iter(offered(write(tmp_path, files)).values())).problems == list(SUITE)


@pytest.mark.parametrize(("name", "options"), [("D", ["ignore=D"]), ("M", [])])
def test_a_result_that_is_called_like_a_size_stays_out_of_the_problems_name(
    tmp_path, name, options
):
    rows = [f"{a},{p},{n}.5,0.{n}" for n, (a, p) in enumerate(product(PAIR, SUITE), 1)]
    path = write(tmp_path, f"algorithm,problem,cost,{name}|" + "|".join(rows))
    assert read(path, column=["value=cost", *options]).problems == list(SUITE)


def test_an_index_of_the_rows_makes_no_runs_of_the_steps_of_traces(tmp_path):
    steps = product(PAIR, SUITE, (1, 2), range(1, 7))
    rows = [f"{n},{a},{p},{step},{run + 6 / step}" for n, (a, p, run, step) in enumerate(steps)]
    path = write(tmp_path, ",algorithm,problem,iteration,cost|" + "|".join(rows))
    found = samples(read(path, column=["budget=iteration"]))
    assert found == {f"{a}/{p}": [2, 3] for a, p in product(PAIR, SUITE)}


def test_a_metric_that_is_asked_for_is_no_setting(tmp_path):
    noise = random.Random(2)
    sizes = [noise.choice((10, 20, 30)) for _ in range(48)]
    runs = zip(product(PAIR, SUITE, range(8)), sizes, strict=True)
    rows = [f"{a},{p},{noise.random():.4f},{size}" for (a, p, _), size in runs]
    path = write(tmp_path, "|".join(["algorithm,problem,error,size", *rows]))
    with pytest.raises(InputError):
        read(path)
    assert read(path, metric="size").runs["value"].tolist() == sizes


def test_curves_and_final_values_of_one_algorithm_are_not_two_algorithms(tmp_path):
    noise, files = random.Random(3), {}
    for name in ("sac", "td3"):
        steps = [" ".join(f"{n + noise.random():.3f}" for _ in range(12)) for n in range(60)]
        files[f"{name}_hc_all_perfs.txt"] = "|".join(steps)
        files[f"{name}_hc_final_perfs.txt"] = "|".join(
            f"{58 + noise.random():.3f}" for _ in range(12)
        )
    assert ["sac", "td3"] in [own.algorithms for own in offered(write(tmp_path, files)).values()]


def test_a_lone_f1_among_the_headings_is_a_metric(tmp_path):
    files = {
        f"{name}.csv": f"dataset,f1,size|north,0.{n}1,1{n}|lake,0.{n}5,2{n}|hill,0.{n}9,{n}"
        for n, name in enumerate(("SVM", "KNN"), 5)
    }
    study = read(write(tmp_path, files))
    assert study.problems == ["north", "lake", "hill"]
    assert samples(study, ("algorithm", "problem", "metric"))["SVM/lake/f1"] == [0.55]


def test_the_files_that_every_algorithm_was_run_on_are_the_problems(tmp_path):
    rows = [
        f"{name},{file},{10 * n + k + run / 4}"
        for k, name in enumerate(("zorbo", "klix"))
        for n, file in enumerate(("north", "lake", "hill"))
        for run in ((1, 0, 2) if k else (2, 0, 1))
    ]
    study = read(write(tmp_path, "|".join(["method,file,cost", *rows])))
    assert samples(study)["klix/lake"] == [11.25, 11, 11.5]


def test_seeds_under_the_name_of_an_algorithm_are_a_question(tmp_path):
    rows = [
        f"i{n},{seed},{n + seed % 7 / 8},{n + seed % 5 / 8}"
        for n in range(1, 5)
        for seed in (11, 202, 3003, 7, 95)
    ]
    studies = offered(write(tmp_path, "|".join(["instance,rs,DE,PSO", *rows])))
    assert next(iter(studies.values())).algorithms == ["DE", "PSO"]


def test_a_geometric_mean_of_the_algorithms_is_none_of_them(tmp_path):
    text = "problem,DE,GA,PSO,gmean|F1,1.5,3,6,3|F2,8,2,4,4|F3,2.5,10,5,5"
    assert read(write(tmp_path, text)).algorithms == ["DE", "GA", "PSO"]


def test_an_optimum_that_differs_from_run_to_run_is_a_result(tmp_path):
    rows = [
        f"{a},{p},{40 + n * 7 % 19},{n * 11 % 18}.25"
        for n, (a, p, _) in enumerate(product(PAIR, SUITE, range(3)))
    ]
    study = read(write(tmp_path, "|".join(["algorithm,function,iterations,optimum", *rows])))
    found = samples(study, ("algorithm", "problem", "metric"))
    assert found["DE/F2/optimum"] == [15.25, 8.25, 1.25]


@pytest.mark.parametrize("name", ["UB", "Optimum"])
def test_a_bound_that_each_run_has_found_is_a_metric(tmp_path, name):
    files = {
        f"{a}/{p}.csv": f"run,{name},time|1,{n}5.5,0.{n}4|2,{n}1.5,0.{n}7|3,{n}3.5,0.{n}2"
        for n, (a, p) in enumerate(product(PAIR, SUITE), 1)
    }
    found = samples(read(write(tmp_path, files)), ("algorithm", "problem", "metric"))
    assert found[f"GA/F1/{name}"] == [45.5, 41.5, 43.5]


@pytest.mark.parametrize("place", [0, 1, 3])
@pytest.mark.parametrize("steps", [(0, 0, 0, 0), (3, 1, 0, 2), (2.5, 0.5, 1.5, 0.25)])
def test_the_step_function_is_one_of_the_problems(tmp_path, place, steps):
    columns = {p: [n + k / 8 for k in (3, 1, 4, 2)] for n, p in enumerate(CLASSICS)}
    names = [*CLASSICS[:place], "Step", *CLASSICS[place:]]
    rows = zip(range(1, 5), *((columns | {"Step": steps})[p] for p in names), strict=True)
    text = "|".join(",".join(map(str, row)) for row in [("run", *names), *rows])
    study = read(write(tmp_path, {"DE.csv": text, "GA.csv": text.replace("375", "625")}))
    assert (study.problems, samples(study)["GA/Step"]) == (names, [*steps])


@pytest.mark.parametrize(("name", "seed"), [("track", "seed"), ("zork", "note")])
def test_an_identifier_of_each_run_does_not_pool_variants(tmp_path, name, seed):
    cells = [
        *product(PAIR, SUITE, ["plain"], (1, 2, 3)),
        *product(["DE"], SUITE, ["tuned"], (1, 2)),
    ]
    rows = [f"x{n * 7919 % 997}y,{a},{p},{v},{s},{n}.5" for n, (a, p, v, s) in enumerate(cells)]
    path = write(tmp_path, "|".join([f"run_id,algorithm,problem,{name},{seed},cost", *rows]))
    assert any([18.5, 19.5] in samples(own).values() for own in offered(path).values())


def test_a_metric_may_be_divided_by_the_part_of_the_data(tmp_path):
    text = table(
        "dataset,metric,classifier,recall,accuracy", ["iris"], ("train", "test"), PAIR, [0.5]
    )
    assert len(read(write(tmp_path, text)).metrics) == 4


def test_the_difference_of_two_algorithms_is_left_out_however_large(tmp_path):
    text = "problem,DE,GA,DE diff|F1,1.5,3.5,2|F2,2.5,4.25,1.75|F3,4,7.5,3.5"
    assert read(write(tmp_path, text)).algorithms == ["DE", "GA"]


def test_rows_that_name_models_may_be_the_problems(tmp_path):
    text = table(
        "model,pre-trained,fine-tuning,lora", [f"zork-{n}b" for n in (1, 3, 7, 15)], [0.5], [0.25]
    )
    studies = offered(write(tmp_path, text)).values()
    assert ["pre-trained", "fine-tuning", "lora"] in [own.algorithms for own in studies]


def test_the_days_on_which_runs_were_made_are_no_design(tmp_path):
    rows = [
        f"x{n * 7919 % 997}y,{a},{p},2026-01-0{1 + run // 2},{n}.5"
        for n, (a, p, run) in enumerate(product(PAIR, SUITE, range(5)))
    ]
    path = write(tmp_path, "|".join(["run_id,algorithm,problem,date,cost", *rows]))
    assert samples(read(path))["DE/F1"] == [0.5, 1.5, 2.5, 3.5, 4.5]


def test_distances_under_the_name_metric_may_join_the_algorithms(tmp_path):
    studies = offered(write(tmp_path, QUESTIONS["a distance that is called a metric"])).values()
    assert (4, 2) in [(len(own.algorithms), len(own.problems)) for own in studies]
