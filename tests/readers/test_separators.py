"""How lines are cut: separators within cells, rows that are too long, headers of numbers."""

import pytest

from ecreport.readers import entry
from ecreport.readers.guess.tidy import tidying
from tests.readers.support import read, refusal, samples, write

RUNS = [("DE", 1.5), ("DE", 2.5), ("GA", 3.5), ("GA", 4.5)]
STUDY = {"DE": [1.5, 2.5], "GA": [3.5, 4.5]}
MATRIX = "[" + "|".join(["0.1, 0.2, 0.3, 0.4"] * 90) + "]"


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("algorithm\tnotes,\terror", "{a}\tadd,mul,\t{v}"),
        ("algorithm;error;weights", '{a};{v};"w = ' + MATRIX + '"'),
    ],
)
def test_commas_within_cells_separate_nothing(tmp_path, header, row):
    text = "|".join([header, *(row.format(a=a, v=v) for a, v in RUNS)])
    assert samples(read(write(tmp_path, text)), ["algorithm"]) == STUDY


@pytest.mark.parametrize(
    "text",
    [
        "algorithm,error,notes|DE,1.5,|DE,2.5,slow, but fine|GA,3.5,fine",
        "algorithm,error,notes|DE,1.5,fine|DE,2,5,fine|GA,3.5,fine",
        "algorithm,error,notes|DE,1.5,fine|DE,tuned,2.5,fine|GA,3.5,fine",
        "error,algorithm,problem|1.5,DE,F1|2.5,DE,tuned,F1|3.5,GA,F1",
    ],
)
def test_a_long_row_is_refused(tmp_path, text):
    assert "line 3 has 4 cells under a header of 3" in refusal(write(tmp_path, text))


@pytest.mark.parametrize("levels", ["500,1000,1500", "10,30,100", "4,8,12"])
def test_chosen_numbers_over_fractions_are_a_header(tmp_path, levels):
    source = write(tmp_path, f"Kuka,{levels}|mine,1.5,2.5,3.5|yours,4.5,5.5,6.5")
    study = read(source, rows="algorithms", across="problems")
    assert (study.algorithms, study.problems) == (["mine", "yours"], levels.split(","))


@pytest.mark.parametrize(
    ("module", "limit"), [(entry, "_WIDEST"), (tidying, "_MOST_UNNAMED_COLUMNS")]
)
def test_a_very_wide_table_is_asked_about_without_offers(tmp_path, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 50)
    source = write(tmp_path, ",".join(f"{n * 7 % 101}.5" for n in range(51)))
    assert "--across" in (message := refusal(source))
    assert "can be read in" not in message
    assert len(read(source, across="runs").runs) == 51


def test_a_cell_may_list_thousands_of_names(tmp_path):
    genes = ";".join(f"g{n}" for n in range(1200))
    text = "|".join(["algorithm,error,selected", *(f"{a},{v},{genes}" for a, v in RUNS)])
    assert samples(read(write(tmp_path, text)), ["algorithm"]) == STUDY
