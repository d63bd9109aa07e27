"""What trackers and libraries of machine learning write. The columns are as they write them."""

import io

import numpy as np
import pandas as pd
import pytest

from tests.readers.support import directions, offered, read, refusal, samples, trace, write


def chart(runs, budget="Step"):
    """A chart of Weights & Biases, from each series' values or (value, least, greatest)."""
    columns = {budget: [0, 100, 200]}
    for name, values in runs.items():
        rows = [own if isinstance(own, tuple) else (own,) * 3 for own in values]
        for n, end in enumerate(("", "__MIN", "__MAX")):
            columns[name + end] = [row[n] for row in rows]
    return pd.DataFrame(columns).to_csv(index=False, quoting=1)


def test_a_chart_of_wandb(tmp_path):
    runs = {
        f"{name}_seed{seed} - {metric}": [1, None if seed == 2 else 2, last + seed]
        for name, last in (("ant", 10), ("bee", 20))
        for seed in (1, 2)
        for metric in ("_step", "eval/reward")
    }
    study = read(write(tmp_path, chart(runs, "global_step")))
    assert samples(study) == {"ant/all": [11, 12], "bee/all": [21, 22]}
    assert (directions(study), study.budget_name) == ({"eval/reward": "higher"}, "global_step")
    assert trace(study, 1) == [(0, 1), (200, 12)]


def test_the_means_of_a_grouped_chart_are_no_runs(tmp_path):
    runs = {f"algo: {name} - loss": [(3, 2, 4), (2, 1, 3), (1, 0, 2)] for name in ("ant", "bee")}
    assert "Turn the chart's grouping off" in refusal(write(tmp_path, chart(runs)))


def wandb_table(rows, settings):
    header = f"Name,State,Notes,User,Tags,Created,Runtime,Sweep,batch_size,{settings}test/accuracy"
    lines = [
        f"{n},{state},-,ann,,2025-01-02T03:04:05.000Z,{len(n)},,64,{r}" for n, state, r in rows
    ]
    return "|".join('"' + line.replace(",", '","') + '"' for line in (header, *lines))


ACCURACIES = {"ant/all": [0.51, 0.52, 0.53], "bee/all": [0.61, 0.62, 0.63]}
RUNS = [(key[:3], seed, own) for key, each in ACCURACIES.items() for seed, own in enumerate(each)]


def test_the_table_of_wandb(tmp_path):
    rows = [(f"calm-sea-{n}", "finished", f"{a},{s},{x}") for n, (a, s, x) in enumerate(RUNS)]
    study = read(write(tmp_path, wandb_table(rows, "model,seed,")))
    assert (samples(study), directions(study)) == (ACCURACIES, {"test/accuracy": "higher"})
    rows[0] = (rows[0][0], "running", rows[0][2])
    assert "--success finished" in refusal(write(tmp_path, wandb_table(rows, "model,seed,")))


def test_the_names_of_wandb_runs_are_fields(tmp_path):
    rows = [(f"{name}_seed{seed}", "finished", value) for name, seed, value in RUNS]
    assert samples(read(write(tmp_path, wandb_table(rows, "")))) == ACCURACIES


def search_runs(**settings):
    columns = {"run_id": [f"{n:032x}" for n in range(6)], "experiment_id": 7, "status": "FINISHED"}
    columns |= {"artifact_uri": "file:///home/ann", "metrics.accuracy": [run[2] for run in RUNS]}
    columns |= {f"params.{name}": own for name, own in settings.items()}
    names = [f"calm-cod-{n}" for n in range(6)]
    return pd.DataFrame(columns | {"tags.mlflow.user": "ann", "tags.mlflow.runName": names})


def test_mlflow(tmp_path):
    frame = search_runs(model=[r[0] for r in RUNS], seed=[r[1] for r in RUNS], depth=3)
    for given in (frame, write(tmp_path, frame.to_csv())):
        study = read(given)
        assert (samples(study), directions(study)) == (ACCURACIES, {"accuracy": "higher"})


def test_a_parameter_of_mlflow_is_no_result_and_is_never_pooled():
    frame = search_runs(model=["ant"] * 4 + ["bee"] * 2, seed=[0, 1] * 3, gamma=[1, 1, 2, 2, 1, 1])
    studies = offered(frame).values()
    assert all([metric.name for metric in own.metrics] == ["accuracy"] for own in studies)
    assert 3 in [len(own.algorithms) for own in studies]


def test_the_folder_of_mlflow(tmp_path):
    files = {"7/meta.yaml": "name: study", "other.yaml": "a: 1"}
    for n, (name, seed, value) in enumerate([*RUNS, ("ant", 9, 0.99)]):
        stage = "deleted" if seed == 9 else "active"
        own = {
            "meta.yaml": f"experiment_id: '7'|lifecycle_stage: {stage}|run_id: {n:032x}|status: 3",
            "metrics/val/accuracy": f"5 0.9 0|6 {value} 2|7 0.1 1",
            "params/model": name,
            "params/seed": str(seed),
            "artifacts/table.csv": "1,2|3,4",
        }
        files |= {f"7/{n:032x}/{path}": text for path, text in own.items()}
    study = read(write(tmp_path, files))
    assert (samples(study), directions(study)) == (ACCURACIES, {"val/accuracy": "higher"})


def trials(values, states=None, **more):
    columns = {"number": range(len(values)), "value": values, "duration": "0 days 00:00:01"}
    states = states or ["COMPLETE"] * len(values)
    return pd.DataFrame(
        columns | {"params_x": np.linspace(0, 1, len(values))} | more | {"state": states}
    )


def test_each_study_of_optuna_is_a_run(tmp_path):
    states = ["COMPLETE", "PRUNED", "COMPLETE", "FAIL"]
    studies = {
        (name, seed): trials([5.0 + seed, 0.1, 7.0, None], states)
        for name in ("tpe", "cmaes")
        for seed in (0, 1)
    }
    folder = write(tmp_path, {f"{n}_seed{s}.csv": own.to_csv() for (n, s), own in studies.items()})
    joined = pd.concat(own.assign(sampler=n, seed=s) for (n, s), own in studies.items())
    for study in (read(folder), read(joined, column={"algorithm": "sampler"})):
        assert (sorted(study.algorithms), len(study.runs)) == (["cmaes", "tpe"], 4)
        assert trace(study, 0) == [(1, 5), (3, 7)]
        assert study.metrics[0].best_so_far
        assert set(study.runs["spent"]) == {4}


def test_trials_that_go_through_seeds_are_runs_with_a_status():
    names, seeds, values = map(list, zip(*RUNS, strict=True))
    frame = trials(values, params_model=names, params_seed=seeds).drop(columns="params_x")
    assert samples(read(frame)) == ACCURACIES
    frame.loc[0, "state"] = "PRUNED"
    assert "--success COMPLETE" in refusal(frame)
    assert samples(read(frame, success="COMPLETE", failed="worst"))["ant/all"][0] is None


CV_RESULTS = {
    "mean_fit_time": np.array([0.1, 0.2, 0.3]),
    "param_C": np.ma.array([1, 10, 1], object),
    "param_gamma": np.ma.array([0, 0, 0.5], object, mask=[1, 1, 0]),
    "params": [{"C": 1}, {"C": 10}, {"C": 1, "gamma": 0.5}],
    **{f"split{n}_test_rmse": -np.array([1.0, 2.0, 3.0]) - n / 4 for n in range(3)},
    "mean_test_rmse": -np.array([1.25, 2.25, 3.25]),
    "rank_test_rmse": np.array([1, 2, 3]),
    **{f"split{n}_train_rmse": -np.ones(3) for n in range(3)},
}


def test_a_search_of_sklearn(tmp_path):
    frame = pd.DataFrame(CV_RESULTS)
    for given in (CV_RESULTS, frame, write(tmp_path, frame.to_csv())):
        study = read(given)
        assert samples(study) == {
            "C=1/all": [-1, -1.25, -1.5],
            "C=10/all": [-2, -2.25, -2.5],
            "C=1 gamma=0.5/all": [-3, -3.25, -3.5],
        }
        assert directions(study) == {"test_rmse": "higher"}
        assert "fold" in study.attributes


def test_a_search_on_each_data_set():
    study = read({"iris": CV_RESULTS, "wine": CV_RESULTS})
    assert (len(study.algorithms), study.problems) == (3, ["iris", "wine"])


def folds(scores, name="test_score"):
    return {
        "fit_time": np.array([0.3, 0.1, 0.2]),
        "score_time": np.full(3, 0.1),
        name: np.array(scores),
    }


def test_cross_validate(tmp_path):
    results = {"svc": folds(ACCURACIES["ant/all"]), "knn": folds(ACCURACIES["bee/all"])}
    frames = {name: pd.DataFrame(own) for name, own in results.items()}
    joined = pd.concat(own.assign(model=name) for name, own in frames.items())
    folder = write(tmp_path, {f"{name}.csv": own.to_csv() for name, own in frames.items()})
    for given in (results, joined, folder):
        study = read(given)
        assert samples(study) == {"svc/all": [0.51, 0.52, 0.53], "knn/all": [0.61, 0.62, 0.63]}
        assert directions(study) == {"test_score": "higher"}
        assert "fold" in study.attributes


@pytest.mark.parametrize("name", ["test_mse", "test_neg_mean_squared_error"])
def test_an_error_that_the_user_made_positive_is_not_maximised(name):
    study = read({"svc": folds([1.0, 3.0, 2.0], name), "knn": folds([2.0, 4.0, 3.0], name)})
    assert directions(study)[name] != "higher"


def monitor(start, episodes):
    return f'#{{"t_start": {start}, "env_id": "Maze-v0"}}|r,l,t|{episodes}'


def test_the_evaluations_of_stable_baselines(tmp_path):
    files = {}
    for name in ("PPO/1", "PPO/2", "SAC/1", "SAC/2"):
        stream, results = io.BytesIO(), np.array([[1, 2], [3, 6]]) * int(name[-1])
        np.savez(stream, timesteps=[500, 1000], results=results, ep_lengths=[[9, 9], [7, 8]])
        files[f"{name}/evaluations.npz"] = stream.getvalue()
        files[f"{name}/0.monitor.csv"] = monitor(1.5, "1,2,3")
        files[f"{name}/events.out.tfevents.17.host.1.0"] = b"\0\1"
    study = read(write(tmp_path, files))
    assert samples(study) == {"PPO/all": [4.5, 9], "SAC/all": [4.5, 9]}
    assert (trace(study, 0), directions(study)) == ([(500, 1.5), (1000, 4.5)], {"reward": "higher"})
    assert samples(read(tmp_path, metric="episode length"))["PPO/all"] == [7.5, 7.5]


def monitors(reward):
    """Thirty episodes of three agents in two games."""
    episodes = "|".join(f"{reward(n)},10,{n}" for n in range(30))
    names = (f"{a}-{game}-v1" for a in ("a2c", "ppo", "sac") for game in ("Acrobot", "CartPole"))
    names = (*names, "ppo_lstm-CartPole-v1")
    return {f"{name}/0.monitor.csv": monitor(1.0, episodes) for name in names}


def test_episodes_that_show_learning_are_a_trace(tmp_path):
    study = read(write(tmp_path, monitors(lambda n: n + n * 7 % 5)))
    assert samples(study)["ppo_lstm/CartPole-v1"] == [29 + 3]


def test_episodes_that_show_no_learning_may_be_a_sample(tmp_path):
    path = write(tmp_path, monitors(lambda n: n * 7 % 5))
    assert "the rewards show no learning" in refusal(path)
    assert samples(read(path, rows="runs"))["a2c/Acrobot-v1"] == [n * 7 % 5 for n in range(30)]
    assert samples(read(path, rows="steps"))["a2c/Acrobot-v1"] == [3]


def test_the_monitors_of_parallel_environments_are_one_run(tmp_path):
    files = {f"{name}/0.monitor.csv": monitor(100.0, "1,10,1|4,10,5") for name in ("PPO", "SAC")}
    files |= {f"{name}/1.monitor.csv": monitor(102.0, "2,20,1|3,5,2") for name in ("PPO", "SAC")}
    study = read(write(tmp_path, files))
    assert samples(study) == {"PPO/Maze-v0": [4], "SAC/Maze-v0": [4]}
    assert trace(study, 0) == [(10, 1), (30, 2), (35, 3), (45, 4)]
