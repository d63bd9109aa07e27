"""Solutions and matrices that are printed beside the results are no results themselves."""

import json

from tests.readers.support import offered, read, samples, write


def test_a_matrix_in_a_quoted_cell_is_text_beside_the_results(tmp_path):
    rows = [
        f'{name},P1,{run},{base + run},"[[ {run}  0  2|   4]| [ 0  {base}  1|   3]]",{run}.5'
        for name, base in (("DE", 10), ("GA", 20))
        for run in (1, 2, 3)
    ]
    path = write(tmp_path, "|".join(["algorithm,problem,run,cost,matrix,time", *rows]))
    found = samples(read(path), ("metric", "algorithm"))
    assert (found["cost/DE"], found["cost/GA"]) == ([11, 12, 13], [21, 22, 23])
    assert not any(key.startswith("matrix") for key in found)


def test_a_cost_above_a_solution_in_json_is_offered_as_a_log(tmp_path):
    files = {
        f"{name}/F{n}.out": f"Best cost: {base + n}|Tours:|"
        + json.dumps({"day": [list(range(base + n)), [7, 8, 9]]})
        for name, base in (("DE", 10), ("GA", 20))
        for n in (1, 2)
    }
    command, study = next(iter(offered(write(tmp_path, files)).items()))
    assert "--line" in command
    assert samples(study) == {"DE/F1": [11], "DE/F2": [12], "GA/F1": [21], "GA/F2": [22]}


def test_the_routes_of_a_fleet_do_not_become_columns(tmp_path):
    routes = {"F1": [[1, 3], [4, 2]], "F2": [[3, 1], [2]], "F3": [[1, 2, 3, 4], [5]]}
    files = {
        f"{name}/{problem}.json": json.dumps({"cost": base + n, "sol": own})
        for name, base in (("DE", 10), ("GA", 20))
        for n, (problem, own) in enumerate(routes.items())
    }
    found = samples(read(write(tmp_path, files)), ["algorithm"])
    assert found == {"DE": [10, 11, 12], "GA": [20, 21, 22]}


def test_a_route_behind_bars_is_a_cell_of_its_table(tmp_path):
    files = {
        f"{name}.txt": b"instance | cost | route\n"
        + "".join(f"F{n} | {base + n}.5 | [0, {n}, 3, 0]\n" for n in (1, 2)).encode()
        for name, base in (("DE", 10), ("GA", 20))
    }
    found = samples(read(write(tmp_path, files)), ["algorithm"])
    assert found == {"DE": [11.5, 12.5], "GA": [21.5, 22.5]}
