"""The shortest command for each public data set, against the reading that came with the data."""

from typing import NamedTuple

import pytest

from tests.readers.support import assert_same, directions, read, refusal, samples

LOWER, HIGHER = {"better": "lower"}, {"better": "higher"}
FACTORS = ["Selection Method", "Cross Method", "Mutation Method"]
ANALYSES = ["sheet=Wilcoxon", "sheet=Friedman", "sheet=Fstatistic"]


class Case(NamedTuple):
    options: dict
    shape: tuple
    """Algorithms, problems and values."""
    spot: str
    """Metric, its direction, algorithm, problem, and `median` or `mean`."""
    value: float


CASES = {
    "saes-swarm": Case({}, (7, 12, 14700), "HV,higher,NSGAII,ZDT1,median", 0.638166),
    "garcia-2010": Case(HIGHER, (4, 24, 96), "value,higher,PDFC,A,median", 0.752),
    "cec-matrices": Case({}, (3, 6, 918), "error,lower,LSHADE_SPACMA,10,median", 4.304369),
    "jmetalpy-summary": Case({}, (3, 16, 8400), "HV,higher,SMPSO,WFG1,median", 0.116778),
    "jmetal-dirs": Case({}, (4, 3, 720), "EPSILON,lower,NSGAIId,DTLZ1,median", 0.086012),
    "ioh-json": Case({}, (2, 2, 60), "raw_y,lower,RandomSearch,Ellipsoid,median", 31.407138),
    "platemo-mat": Case({}, (3, 2, 216), "IGD,lower,NSGAII,ZDT1,median", 0.004766),
    "tsml-uea": Case({}, (5, 26, 3720), "accuracy,higher,HC2,Handwriting,mean", 0.563412),
    "benavoli-uci": Case(
        {"number_repeats": True}, (5, 54, 27000), "accuracies,higher,aode,anneal,mean", 97.88477
    ),
    "evolopy-details": Case({}, (4, 3, 36), "fitness,lower,GWO,F5,median", 468.558333),
    "xlsx-summary-rows": Case(LOWER, (5, 9, 1350), "value,lower,DE,Sphere,median", 2.415279),
    "xlsx-sheet-per-function": Case(
        LOWER, (6, 30, 5400), "value,lower,PSO,Function_5,median", 511.133378
    ),
    "xlsx-sheet-per-algorithm": Case(
        {"exclude": ANALYSES, **LOWER}, (103, 10, 26790), "value,lower,agde,2,median", 3546.666748
    ),
    "xlsx-file-per-algorithm": Case(
        LOWER, (4, 20, 24000), "fitness,lower,qpso,rastrigin,median", 30.843753
    ),
    "coco-bbob": Case({}, (2, 3, 90), "error,lower,gpy_lcb,f8,median", 4.269789),
    "mealpy-multitask": Case(
        LOWER, (5, 20, 1000), "best_fit,lower,BaseGA,F12017,median", 3550683.711807
    ),
    "tidy-blank-values": Case(
        {"metric": ["auc", "logloss"], "failed": "worst"},
        (5, 19, 925),
        "auc,higher,autosklearn,adult,median",
        0.930829,
    ),
    "convergence-one-algorithm": Case(
        LOWER, (1, 6, 60), "best_fitness,lower,EA,tai100_10_0.fsp,median", 341788.5
    ),
    "factorial": Case({"factor": FACTORS, **LOWER}, (36, 1, 720), "", 0),
    "weka-experimenter": Case(
        {}, (3, 2, 600), "Percent_correct,higher,VotedPerceptron,win-for-x,mean", 85.490789
    ),
    "wide-instances": Case(
        HIGHER, (8, 30, 7200), "value,higher,FruitFly,Size=1000 Radius=0.049,median", 226.5
    ),
    "wide-runs": Case(HIGHER, (4, 1, 20), "value,higher,SAC,all,median", 4551.038086),
    "convergence-tidy": Case(LOWER, (3, 2, 60), "best_f,lower,GA,rastrigin,median", 0.785655),
    "semicolon-decimal-comma": Case(
        LOWER, (5, 1, 250), "value,lower,AGEO2real2_AA2,griewangk,median", 111.977819
    ),
    "demsar-2006": Case({}, (4, 14, 56), "auc,higher,C4.5,adult (sample),median", 0.763),
    "garcia-herrera-2008": Case({}, (5, 30, 150), "accuracy,higher,C4.5,Abalone*,median", 0.219),
}


def final_values(study):
    if study.metrics[0].best_so_far:
        return study.traces.groupby("row")["value"].min()
    return study.runs["value"]


@pytest.mark.parametrize("name", CASES)
def test_reading(public_data, name):
    case = CASES[name]
    study = read(public_data / name, **case.options)
    runs = study.runs
    assert (len(study.algorithms), len(study.problems), len(runs)) == case.shape
    assert None not in directions(study).values()
    if case.spot:
        metric, better, algorithm, problem, centre = case.spot.split(",")
        own = (runs["metric"] == metric) & (runs["algorithm"] == algorithm)
        values = final_values(study)[own & (runs["problem"] == problem)]
        assert values.agg(centre) == pytest.approx(case.value, abs=1e-6)
        assert directions(study)[metric] == better
    assert_same(read(base=study, **case.options), study)


@pytest.mark.parametrize(
    ("name", "hint"),
    [
        ("benavoli-uci", "--number-repeats"),
        ("tidy-blank-values", "--metric auc --metric logloss"),
        ("factorial", " ".join(f'--factor "{name}"' for name in FACTORS)),
    ],
)
def test_the_bare_command_leads_to_the_right_one(public_data, name, hint):
    assert hint in refusal(public_data / name)


def test_factors_are_kept_beside_the_runs(public_data):
    study = read(public_data / "factorial", factor=FACTORS, metric="best fitness")
    medians = study.runs["value"].groupby(study.attributes[FACTORS[0]], observed=True).median()
    assert medians["Tournament"] == pytest.approx(0.000504, abs=1e-6)
    assert list(study.attributes) == FACTORS


def test_coco_takes_the_last_evaluation_and_the_budget_of_its_info_file(public_data):
    study = read(public_data / "coco-bbob")
    assert sorted(samples(study)["scp_fmin/f1"])[7] == pytest.approx(1.2e-9, abs=5e-11)
    spent = study.runs.groupby("algorithm", observed=True)["spent"].agg(["min", "max"])
    assert spent.to_numpy().tolist() == [[25, 25], [109, 345]]


def test_cross_validation_is_recognised(public_data):
    assert read(public_data / "weka-experimenter").resampling == ("run", "fold")
    assert read(public_data / "tsml-uea").resampling == ("fold",)
    blanks = read(public_data / "tidy-blank-values", metric="acc", failed="drop")
    assert blanks.resampling == ("fold",)
    assert blanks.runs["value"].isna().sum() == 178


def test_statistics_above_the_runs_in_a_log_are_left_out(public_data):
    study = read(public_data / "semicolon-log")
    assert (len(study.algorithms), len(study.problems), len(study.runs)) == (5, 6, 1500)
