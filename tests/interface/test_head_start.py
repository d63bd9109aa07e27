"""The command leaves libraries unloaded only where that changes nothing."""

import subprocess
import sys

import pandas as pd
import pytest
from pydantic import ValidationError

import ecreport
from ecreport.model import parse_settings
from ecreport.model.errors import InputError
from ecreport.model.option import choices_of

RUNS = pd.DataFrame({"algorithm": list("AAABBB"), "error": [1.5, 2.5, 3.5, 4.5, 5.5, 6.5]})
PROGRAM = """
import sys
from ecreport.cli import program
program(sys.argv[1:], standalone_mode=False)
print("loaded:", *sorted({"pyarrow", "pydantic"} & sys.modules.keys()))
"""


def loaded_by_a_build(source):
    command = [sys.executable, "-c", PROGRAM, "build", source, "--format", "csv"]
    output = subprocess.check_output(command, cwd=source.parent, text=True)
    assert (source.parent / "report/data/summary.csv").is_file()
    return output.rpartition("loaded:")[2].split()


def test_a_csv_file_needs_neither_pyarrow_nor_pydantic(tmp_path):
    RUNS.to_csv(tmp_path / "runs.csv", index=False)
    assert loaded_by_a_build(tmp_path / "runs.csv") == []


def test_a_folder_may_hold_parquet_whose_types_need_pandas_with_pyarrow(tmp_path):
    (tmp_path / "in").mkdir()
    RUNS.convert_dtypes(dtype_backend="pyarrow").to_parquet(tmp_path / "in/runs.parquet")
    assert loaded_by_a_build(tmp_path / "in") == ["pyarrow"]


@pytest.mark.parametrize("name", parse_settings.OPTIONS)
def test_an_option_that_is_taken_as_it_is_equals_what_pydantic_makes_of_it(name):
    words = [*choices_of(parse_settings._TYPES[name])[:1], "word", "1", True, 1]
    shapes = [*words, [], *([word] for word in words)]
    for value in (*shapes, *({"key": shape} for shape in shapes)):
        try:
            expected = parse_settings._adapter(name).validate_python(value)
        except ValidationError:
            with pytest.raises(InputError):
                parse_settings._converted(name, value)
        else:
            assert repr(parse_settings._converted(name, value)) == repr(expected)


def test_latex_from_the_second_process_equals_that_from_the_first(tmp_path):
    source = tmp_path / "runs.csv"
    RUNS.replace("A", "算法").to_csv(source, index=False)
    here = ecreport.build(source, output=tmp_path / "here", format="latex", no_figures=True)
    command = [sys.executable, "-m", "ecreport", "build", source, "-o", tmp_path / "there"]
    done = subprocess.run(
        [*command, "--format", "latex", "--no-figures"], capture_output=True, check=True
    )
    assert b"pdfLaTeX cannot set" in done.stdout + done.stderr
    assert "latex/values.tex" in here.files
    for name in here.files:
        assert (tmp_path / "there" / name).read_bytes() == (here.folder / name).read_bytes()
