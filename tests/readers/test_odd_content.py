"""What programs write by accident gives a study or a message, and loses nothing."""

import sys

import pytest

from tests.readers.support import read, refusal, samples, write


def test_yaml_that_was_appended_to_loses_no_record(tmp_path):
    records = ["DE: [1.5, 2.5]|GA: [3.5, 4.5]", "DE: [5.5, 6.5]|GA: [7.5, 8.5]"]
    message = refusal(write(tmp_path, {"runs.yaml": "|".join(records)}))
    assert "line 3: the key 'DE' is repeated" in message


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("runs.json", '{"DE": [1.5, 2.5], "GA": [3.5, 4.5], "DE": [5.5, 6.5]}'),
        ("runs.txt", '{"DE": [1.5, 2.5], "GA": [3.5, 4.5], "DE": [5.5, 6.5]}'),
        ("runs.txt", "{'DE': [1.5, 2.5], 'GA': [3.5, 4.5], 'DE': [5.5, 6.5]}"),
        ("fronts.json", '{"DE": [[[1, 4], [2, 3]]], "GA": [[[1, 5], [3, 4]]], "DE": [[[1, 2]]]}'),
    ],
)
def test_a_repeated_key_loses_no_runs(tmp_path, name, text):
    assert f"{name}: the key 'DE' is repeated" in refusal(write(tmp_path, {name: text}))


def test_a_key_that_is_repeated_with_its_value_counts_once(tmp_path):
    text = '{"DE": [1.5, 2.5], "GA": [3.5, 4.5], "DE": [1.5, 2.5]}'
    found = samples(read(write(tmp_path, {"runs.json": text})))
    assert list(found.values()) == [[1.5, 2.5], [3.5, 4.5]]


@pytest.mark.filterwarnings("error")
def test_the_largest_float_raises_no_warning(tmp_path):
    most = sys.float_info.max
    text = f"problem,DE,GA,PSO|F1,1.5,{most},2|F2,{most},2.5,3|F3,3.5,4.5,4"
    assert samples(read(write(tmp_path, text)))["GA/F1"] == [most]


def test_long_yaml_is_refused_before_it_is_parsed(tmp_path):
    path = write(tmp_path, {"runs.yaml": b"- 1.5\n" * 2_000_000})
    assert "the limit is 10,000,000. Save it as JSON or CSV." in refusal(path)
