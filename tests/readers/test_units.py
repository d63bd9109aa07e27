"""Numbers with units."""

import pytest

from tests.readers.support import read, refusal, samples, write


def times(tmp_path, de, ga, name="time"):
    files = {
        "DE.csv": f"run,{name}|1,{de[0]}|2,{de[1]}",
        "GA.csv": f"run,{name}|1,{ga[0]}|2,{ga[1]}",
    }
    return write(tmp_path, files)


@pytest.mark.parametrize(
    ("de", "ga", "expected"),
    [
        (("500ms", "250ms"), ("1200 ms", "75 ms"), [500, 250, 1200, 75]),
        (("500ms", "250ms"), ("1.2s", "3 seconds"), [0.5, 0.25, 1.2, 3]),
        (("512µs", "1.5ms"), ("1m3.5s", "2 min"), [0.000512, 0.0015, 63.5, 120]),
        (("0:00:01.5", "0:02:00"), ("0m2.25s", "1h0m1s"), [1.5, 120, 2.25, 3601]),
    ],
)
def test_times_keep_their_one_unit_or_else_become_seconds(tmp_path, de, ga, expected):
    found = samples(read(times(tmp_path, de, ga)), ["algorithm"])
    assert found["DE"] + found["GA"] == expected


def test_sizes_in_two_units_are_not_pooled(tmp_path):
    source = times(tmp_path, ("900kB", "800kB"), ("1.2MB", "1.5MB"), "memory")
    assert "'900kB' is not a number" in refusal(source)


def test_measured_times_need_no_known_heading_and_limits_stay_names(tmp_path):
    rows = [
        f"{a},{p},{n}.50s" for n, (a, p) in enumerate([(a, p) for a in "AB" for p in ("5s", "9s")])
    ]
    study = read(write(tmp_path, "|".join(["algorithm,problem,Dauer2", *rows])))
    assert samples(study) == {"A/5s": [0.5], "A/9s": [1.5], "B/5s": [2.5], "B/9s": [3.5]}


@pytest.mark.parametrize(
    ("name", "de", "ga"),
    [("time", "500ms", "1.5"), ("time", "1.5 m", "80 s"), ("distance", "1.5 km", "900 m")],
)
def test_units_that_cannot_be_converted_are_not_pooled(tmp_path, name, de, ga):
    assert f"'{de}' is not a number" in refusal(times(tmp_path, [de] * 2, [ga] * 2, name))


def test_times_get_the_unit_of_their_heading(tmp_path):
    source = times(tmp_path, ("500ms", "250ms"), ("1.2s", "3 Seconds"), "time (ms)")
    assert samples(read(source), ["algorithm"]) == {"DE": [500, 250], "GA": [1200, 3000]}


def test_converted_times_keep_a_decimal_comma(tmp_path):
    source = write(tmp_path, "algorithm;run;time|DE;1;1234 ms|DE;2;2,5 s|GA;1;7 ms|GA;2;1,25 s")
    study = read(source, decimal="comma")
    assert samples(study, ["algorithm"]) == {"DE": [1.234, 2.5], "GA": [0.007, 1.25]}


def test_a_unit_is_not_compared_with_bare_numbers_of_the_same_measure(tmp_path):
    source = write(tmp_path, "run,DE_time,GA_time|1,500ms,NaN|2,400ms,1.3|3,450ms,1.1")
    assert "'500ms' is not a number" in refusal(source)
    source = write(
        tmp_path, "algorithm,run,time,cpu_time|DE,1,5ms,1|DE,2,4ms,2|GA,1,6ms,3|GA,2,7ms,4"
    )
    assert samples(read(source, metric="time"), ["algorithm"]) == {"DE": [5, 4], "GA": [6, 7]}


@pytest.mark.parametrize(
    ("cells", "seconds"),
    [
        (("00:00:05.5", "00:00:06", "01:00:00"), [5.5, 6, 3600]),
        (("00:12:00", "00:10:30", "00:11:00"), [720, 630, 660]),
    ],
)
def test_durations_may_have_two_digits_for_the_hours(tmp_path, cells, seconds):
    rows = [f"DE,{run},{run}.5,{cell}" for run, cell in enumerate(cells)]
    study = read(write(tmp_path, "|".join(["algorithm,run,cost,time", *rows])))
    assert samples(study, ["metric"])["time"] == seconds


def test_durations_that_happen_to_rise_are_read_like_those_of_other_files(tmp_path):
    files = {
        "DE.csv": "run,cost,time|1,1.5,00:12:00|2,3.5,00:10:30|3,2.5,00:11:00",
        "GA.csv": "run,cost,time|1,4.5,00:20:00|2,6.5,00:21:30|3,5.5,01:25:00",
    }
    found = samples(read(write(tmp_path, files)), ["algorithm", "metric"])
    assert found["GA/time"] == [1200, 1290, 5100]
