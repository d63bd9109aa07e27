"""What names suggest, in several languages."""

import pytest

from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.metric_names import direction_of, is_metric
from tests.readers.support import read, write

ROLES = {
    "problem": ["Nome da Instância", "Nom du problème", "Функция", "函数", "数据集名称"],
    "algorithm": ["Thuật toán", "Nazwa algorytmu", "Yöntem", "ML model", "算法名称"],
    "run": ["run_idx", "Número de ejecución", "Percobaan ke", "Номер запуска"],
    "fold": ["outer_fold"],
    None: ["number of runs", "Número de ejecuciones", "best algorithm", "run time ratio"],
}
DIRECTIONS = {
    "lower": ["Tiempo de ejecución (s)", "Błąd", "Coût moyen", "运行时间", "Время работы"],
    "higher": ["Acurácia média", "Doğruluk", "episode_rewards", "平均准确率", "bestHV"],
    None: [
        "Distancia_Media",
        "Tiempo de supervivencia",
        "iteraciones/seg",
        "Wynik",
        "DE_time",
        "gbestHV",
    ],
}


@pytest.mark.parametrize("role", ROLES)
def test_roles(role):
    assert {name: words.role_of(name) for name in ROLES[role]} == dict.fromkeys(ROLES[role], role)


@pytest.mark.parametrize("better", DIRECTIONS)
def test_only_a_metric_beyond_doubt_has_a_direction(better):
    names = DIRECTIONS[better]
    assert {name: direction_of(name) for name in names} == dict.fromkeys(names, better)


def test_other_kinds_of_names():
    assert all(map(is_metric, ["Distancia_Media", "Mejor valor", "最优适应度"]))
    assert all(map(words.is_size, ["nb_villes", "num_agents", "Liczba miast"]))
    assert all(map(words.is_parameter, ["Tamaño de población", "taxa_mutacao", "n_ants"]))
    assert [*map(words.statistic_of, ["Średnia", "Écart-type", "标准差"])] == ["mean", "std", "std"]
    assert words.hinted_role("filtering Algorithm") == "algorithm"
    assert words.is_algorithm("Random")
    assert not any(map(words.is_algorithm, ["random_state", "nb_villes"]))


@pytest.mark.parametrize("name", ["CAS", "SURE", "ORT", "MOY"])
def test_an_algorithm_may_be_spelled_like_a_foreign_word(tmp_path, name):
    text = f"problem,DE,GA,{name}|F1,1.5,2.5,1.75|F2,3.5,4.5,5.25|F3,7.5,6.5,6.25"
    assert read(write(tmp_path, text)).algorithms == ["DE", "GA", name]


@pytest.mark.parametrize("name", ["lp", "proba", "rpi"])
def test_a_short_name_of_several_meanings_is_a_metric_without_direction(tmp_path, name):
    text = f"algorithm,run,error,{name}|DE,1,1.5,0.7|DE,2,2.5,0.3|GA,1,3.5,0.9|GA,2,4.5,0.2"
    found = {own.name: own.better for own in read(write(tmp_path, text)).metrics}
    assert found == {"error": "lower", name: None}


@pytest.mark.parametrize("name", ["Lp.", "STT"])
def test_numbered_rows_are_no_metric(tmp_path, name):
    text = f"{name},algorithm,run,error|1,DE,1,1.5|2,DE,2,2.5|3,GA,1,3.5|4,GA,2,4.5"
    assert [own.name for own in read(write(tmp_path, text)).metrics] == ["error"]


def test_the_foreign_word_for_a_mean_heads_no_algorithm(tmp_path):
    text = "problem,DE,GA,Ort.|F1,1.5,2.5,2|F2,3.5,4.75,4.125|F3,7.5,6.5,7"
    assert read(write(tmp_path, text)).algorithms == ["DE", "GA"]


def test_numbered_variants_are_no_library_instances():
    assert all(map(words.is_problem, ["rl1304", "vm1084", "fl417", "rd100", "le450_5a"]))
    assert not any(map(words.is_problem, ["RL1", "VM2", "FL_10"]))
