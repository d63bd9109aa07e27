"""What names suggest, in several languages."""

import pytest

from ecreport.readers.words import vocabulary as words
from ecreport.readers.words.metric_names import direction_of, is_metric

ROLES = {
    "problem": ["Nome da Instância", "Nom du problème", "Функция", "函数", "数据集名称"],
    "algorithm": ["Thuật toán", "Nazwa algorytmu", "Yöntem", "ML model", "算法名称"],
    "run": ["run_idx", "Número de ejecución", "Percobaan ke", "Номер запуска"],
    "fold": ["outer_fold"],
    None: ["number of runs", "Número de ejecuciones", "best algorithm", "run time ratio"],
}
DIRECTIONS = {
    "lower": ["Tiempo de ejecución (s)", "Błąd", "Coût moyen", "运行时间", "Время работы"],
    "higher": ["Acurácia média", "Doğruluk", "episode_rewards", "平均准确率"],
    None: ["Distancia_Media", "Tiempo de supervivencia", "iteraciones/seg", "Wynik", "DE_time"],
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
