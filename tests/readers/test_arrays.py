"""NumPy's and MATLAB's files: their names and axes are fields, and the limits come first."""

import io
import struct
import zipfile
import zlib

import h5py
import numpy as np
import pandas as pd
import pytest
from scipy.io import savemat

from ecreport.model.ignored_warnings import ignored_warnings
from ecreport.readers import extract
from tests.readers.support import offered, read, refusal, samples, trace, write

# Importing mat-io changes an option of pandas, which would reach every other test.
with (
    ignored_warnings(),
    pd.option_context("future.infer_string", pd.get_option("future.infer_string")),
):
    import matio

RANDOM = np.random.default_rng(5)
ALGORITHMS, PROBLEMS = ["DE", "GA"], ["F1", "F2", "F3", "F4"]
CUBE = RANDOM.random((2, 4, 6)).round(3) + np.array([3, 9, 1, 5])[:, None] + [[[0]], [[0.4]]]
"""Algorithms by problems by runs."""


def expected(algorithms=ALGORITHMS, problems=PROBLEMS, cube=CUBE):
    return {
        f"{algorithm}/{problem}": list(cube[a][p])
        for a, algorithm in enumerate(algorithms)
        for p, problem in enumerate(problems)
    }


def cells(items, shape=(1, -1)):
    return np.fromiter(items, object).reshape(shape)


def as_matlab(value):
    if isinstance(value, dict):
        return np.array([[tuple(map(as_matlab, value.values()))]], [(key, object) for key in value])
    if isinstance(value, np.ndarray) and value.dtype == object:
        return cells(map(as_matlab, value.flat), value.shape)
    return np.array([value]) if isinstance(value, str) else np.atleast_2d(value)


@pytest.fixture(params=["v7", "v7.3"])
def save(request, tmp_path):
    def saved(name, **variables):
        content = {key: as_matlab(own) for key, own in variables.items()}
        matio.save_to_mat(str(tmp_path / name), content, version=request.param)
        return tmp_path / name

    return saved


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (1, 0, 2)])
def test_unnamed_axes_are_never_guessed_and_the_likeliest_come_first(tmp_path, order):
    np.save(tmp_path / "scores.npy", CUBE.transpose(order))
    first = next(iter(offered(tmp_path / "scores.npy").values()))
    assert samples(first) == expected("12", "1234")


def test_an_axis_along_which_values_fall_is_the_budget(tmp_path):
    for name, own in zip(ALGORITHMS, CUBE, strict=True):
        np.save(tmp_path / name, own[:, None, :] + np.arange(5, -1, -1)[:, None])
    study = next(iter(offered(tmp_path).values()))
    assert samples(study) == expected(problems="1234")
    assert study.budget_name == "step"
    assert trace(study, 0) == [(step, CUBE[0, 0, 0] + (6 - step)) for step in range(1, 7)]


def test_vectors_beside_an_array_name_its_axes(tmp_path):
    np.savez(tmp_path / "a", methods=ALGORITHMS, funcs=PROBLEMS, seeds=np.arange(6), error=CUBE)
    study = read(tmp_path / "a.npz")
    assert samples(study) == expected()
    assert [metric.name for metric in study.metrics] == ["error"]


def test_names_that_fit_two_axes_are_given_to_neither(tmp_path):
    np.savez(tmp_path / "a", algorithms=ALGORITHMS, error=CUBE[:, :2])
    assert all("DE" not in study.algorithms for study in offered(tmp_path / "a.npz").values())


def test_a_vector_under_each_name(tmp_path):
    np.savez_compressed(tmp_path / "a", **{k.replace("/", "_"): v for k, v in expected().items()})
    assert samples(read(tmp_path / "a.npz")) == expected()


def test_records_are_a_table(tmp_path):
    rows = [(*key.split("/"), own) for key, values in expected().items() for own in values]
    np.save(tmp_path / "a", np.array(rows, [("solver", "S4"), ("task", "U4"), ("cost", ">f8")]))
    assert samples(read(tmp_path / "a.npy")) == expected()


def test_a_number_in_each_file(tmp_path):
    for key, values in expected().items():
        for run, value in enumerate(values[:2]):
            np.save(tmp_path / f"{key.replace('/', '_')}_seed{run}", value)
    assert samples(read(tmp_path)) == expected(cube=CUBE[..., :2])


def test_an_array_beside_a_table_may_be_no_result(tmp_path):
    write(tmp_path, {"res.csv": "DE,GA|1.5,2.5|3.5,0.5"})
    np.save(tmp_path / "weights", RANDOM.random((9, 9)))
    assert next(iter(offered(tmp_path).values())).algorithms == ALGORITHMS


def test_a_last_nan_is_a_run_that_failed(tmp_path):
    for name, own in zip(ALGORITHMS, CUBE.copy(), strict=True):
        own[0, -1] = np.nan
        np.save(tmp_path / name, own.T)
    assert "--failed" in refusal(tmp_path, rows="runs", across="problems")


def test_a_matrix_for_each_algorithm(tmp_path, save):
    for name, own in zip(ALGORITHMS, CUBE, strict=True):
        save(f"{name}.mat", res=own.T)
    assert samples(read(tmp_path, rows="runs", across="problems")) == expected(problems="1234")


def test_nested_structs(save):
    tree = {
        a: dict(zip(PROBLEMS, own, strict=True)) for a, own in zip(ALGORITHMS, CUBE, strict=True)
    }
    assert samples(read(save("a.mat", results=tree))) == expected()


def test_cells_with_uneven_runs_and_names(save):
    uneven = [[*CUBE[0]], [own[:5] for own in CUBE[1]]]
    runs = cells((own for each in uneven for own in each), (2, 4))
    path = save("a.mat", runs=runs, algs=cells(ALGORITHMS), functions=cells(PROBLEMS))
    assert samples(read(path)) == expected(cube=uneven)


def test_an_array_of_structs_is_records(save):
    records = [
        {"alg": key[:2], "func": key[3:], "run": float(run), "best": value, "x": RANDOM.random(3)}
        for key, values in expected().items()
        for run, value in enumerate(values, 1)
    ]
    fields = [(name, object) for name in records[0]]
    array = np.array([[tuple(map(as_matlab, own.values())) for own in records]], fields)
    assert samples(read(save("a.mat", results=array))) == expected()


def test_cells_that_are_a_sheet(save):
    rows = [(*key.split("/"), own) for key, values in expected().items() for own in values]
    sheet = cells(
        (cell for row in [("Algorithm", "Problem", "Error"), *rows] for cell in row), (-1, 3)
    )
    assert samples(read(save("a.mat", sheet=sheet))) == expected()


def test_a_file_for_each_run(tmp_path, save):
    for key, values in expected().items():
        for run, value in enumerate(values[:2], 1):
            save(f"{key.replace('/', '_')}_run{run}.mat", fitness=value, Best_pos=RANDOM.random(4))
    assert samples(read(tmp_path)) == expected(cube=CUBE[..., :2])


@pytest.mark.parametrize("text", ["string", object], ids=["strings", "cell arrays"])
def test_a_table_of_matlab(tmp_path, text):
    rows = [(*key.split("/"), own) for key, values in expected().items() for own in values]
    frame = pd.DataFrame(rows, columns=["Algorithm", "Problem", "Error"])
    frame = frame.astype({"Algorithm": text, "Problem": text})
    matio.save_to_mat(str(tmp_path / "a.mat"), {"T": frame}, version="v7")
    assert samples(read(tmp_path / "a.mat")) == expected()


def test_version_4_and_text(tmp_path):
    savemat(tmp_path / "DE.mat", {"res": CUBE[0].T}, format="4")
    np.savetxt(tmp_path / "GA.mat", CUBE[1].T)
    for name, own in zip(ALGORITHMS, CUBE, strict=True):
        study = read(tmp_path / f"{name}.mat", rows="runs", across="problems")
        assert samples(study) == expected([name], "1234", [own])


class Trap:
    def __reduce__(self):
        return pytest.fail, ("unpickled",)


def test_nothing_is_unpickled(tmp_path):
    np.save(tmp_path / "a", cells([Trap()]))
    np.savez(tmp_path / "b", error=CUBE, settings=cells([Trap()]))
    assert "a.npy holds pickled Python objects" in refusal(tmp_path / "a.npy")
    assert "b.npz: 'settings' holds pickled" in refusal(tmp_path / "b.npz")


def npy(shape, dtype="<f8"):
    stream = io.BytesIO()
    np.lib.format.write_array_header_1_0(
        stream, {"descr": dtype, "fortran_order": False, "shape": shape}
    )
    return stream.getvalue()


@pytest.mark.parametrize(
    ("headers", "words"),
    [
        ([npy((10**6, 10**6))], "Too many values"),
        ([npy((15 * 10**6,))] * 2, "Too many values"),
        ([npy((9,), "<U99999999")], "Too many bytes"),
        ([npy((-3, -3))], "damaged"),
        ([npy((30,))], "damaged"),
    ],
)
def test_what_numpy_files_declare(tmp_path, headers, words):
    with zipfile.ZipFile(tmp_path / "a.npz", "w") as packed:
        for number, header in enumerate(headers):
            packed.writestr(f"{number}.npy", header)
    assert words in refusal(tmp_path / "a.npz")


def test_the_values_of_all_files_count_together(tmp_path, monkeypatch):
    monkeypatch.setattr(extract, "MAX_VALUES", 100)
    for name in "abcd":
        np.save(tmp_path / name, CUBE)
    assert "Too many values: 144" in refusal(tmp_path)


def element(kind, data):
    return struct.pack("<II", kind, len(data)) + data + b"\0" * (-len(data) % 8)


def matrix(kind, shape, content=b""):
    flags, sizes = struct.pack("<II", kind, 0), struct.pack("<2i", *shape)
    return element(14, element(6, flags) + element(5, sizes) + element(1, b"a") + content)


def compressed(data):
    return struct.pack("<II", 15, len(packed := zlib.compress(data))) + packed


def nested_cells(depth):
    return matrix(1, (1, 1), nested_cells(depth - 1)) if depth else element(14, b"")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (matrix(6, (10**5, 10**5), element(9, b"")), "Too many values"),
        (compressed(matrix(1, (1, 1), matrix(1, (10**5, 10**5)))), "Too many values"),
        (compressed(struct.pack("<II", 14, 2**31)), "Too many bytes"),
        (matrix(4, (2**31 - 1, 0), element(4, b"")), "Too many values"),
        (matrix(1, (1000, 1000)), "damaged"),
        (matrix(6, (1, 1), element(99, b"\0" * 8)), "damaged"),
        (matrix(6, (1, 1), struct.pack("<II", 9, 2**31)), "damaged"),
        (nested_cells(100), "damaged"),
    ],
    ids=range(8),
)
def test_what_a_mat_file_declares(tmp_path, monkeypatch, content, words):
    monkeypatch.setattr(matio, "load_from_mat", lambda *_, **__: pytest.fail("loaded"))
    data = b"MATLAB 5.0 MAT-file".ljust(124) + b"\0\1IM" + content
    for name in ("a.mat", "DE_F1_M1_D30_1.mat"):
        assert words in refusal(write(tmp_path, {name: data}))


def huge(file):
    file.create_dataset("b", (10**6, 10**6), "f8", chunks=(10, 10))


def linked(file):
    file["b"] = h5py.ExternalLink("other.mat", "/a")


def stored_elsewhere(file):
    file.create_dataset("b", (4,), "u1", external=[("other.mat", 0, 4)])


def cyclic(file):
    cell = file.create_dataset("b", (1,), h5py.ref_dtype)
    cell[0] = cell.ref


def doubling(file):
    last = file["a"]
    for depth in range(40):
        last = file.create_dataset(f"b{depth}", data=[last.ref] * 2, dtype=h5py.ref_dtype)


@pytest.mark.parametrize("add", [huge, linked, stored_elsewhere, cyclic, doubling])
def test_what_version_7_3_declares(tmp_path, monkeypatch, add):
    for name in ("a.mat", "other.mat"):
        matio.save_to_mat(str(tmp_path / name), {"a": np.ones((2, 2))})
    with h5py.File(tmp_path / "a.mat", "a") as file:
        add(file)
    monkeypatch.setattr(matio, "load_from_mat", lambda *_, **__: pytest.fail("loaded"))
    assert ("Too many" if add in (huge, doubling) else "damaged") in refusal(tmp_path / "a.mat")


def test_files_that_are_cut_short(tmp_path, save):
    np.savez(tmp_path / "a", a=CUBE)
    np.save(tmp_path / "a", CUBE)
    for path in (save("a.mat", a=CUBE), tmp_path / "a.npz", tmp_path / "a.npy"):
        data = path.read_bytes()
        for length in (0, 60, len(data) - 9):
            path.write_bytes(data[:length])
            assert "cut short, damaged" in refusal(path)


def test_platemo_in_version_7_3(save):
    result = cells([100.0, np.zeros(0), 200.0, np.zeros(0)], (2, 2))
    study = read(save("DE_F1_M1_D30_1.mat", result=result, metric={"Min_value": [[5.0], [3.0]]}))
    assert trace(study, 0) == [(100, 5), (200, 3)]
