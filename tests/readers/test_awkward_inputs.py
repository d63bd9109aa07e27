"""Each awkward input is read as the study that it was made from, at once or by one choice."""

from pathlib import Path
from typing import NamedTuple

import pytest

from tests.readers.support import inspected, read, samples

INPUTS = Path(__file__).parent / "inputs"


class Design(NamedTuple):
    algorithms: list[str]
    problems: int
    runs: set[int]
    """The sizes of its samples."""
    metrics: int = 1
    has_traces: bool = False


PAIR = ["ant", "bee"]
DESIGNS = {
    "centred-header": Design(PAIR, 3, {5}, 3),
    "curve-with-trailer": Design(PAIR, 2, {1}, has_traces=True),
    "evolopy-2026": Design(["pso", "ssa"], 2, {10}, has_traces=True),
    "family-and-instance": Design(PAIR, 4, {2}),
    "foreign-summary-labels": Design(["runs"], 1, {8}, 4),
    "fused-names": Design(["ant", "beetle"], 2, {8}, 4),
    "json-lists-in-records": Design(PAIR, 2, {2}, has_traces=True),
    "labelled-log-lines": Design(PAIR, 2, {3}),
    "mat-plain-matrix": Design(PAIR, 3, {5}),
    "names-decide/g-columns.csv": Design(["g1", "g2", "g3"], 2, {4}),
    "names-decide/m-columns.csv": Design(["m1", "m2", "m3"], 2, {4}),
    "names-decide/whole-numbers.csv": Design(["agent", "de", "pso"], 8, {1}),
    "nested-console-log": Design(PAIR, 2, {3}, 3),
    "npz": Design(PAIR, 1, {2}, has_traces=True),
    "partly-blank-parameter": Design(["mixed alpha=0.2", "mixed alpha=0.8", "plain"], 2, {1, 2}),
    "repeated-path-parts": Design(PAIR, 2, {2}, 2, has_traces=True),
    "restarted-trace": Design(PAIR, 2, {2}, has_traces=True),
    "restarting-runs": Design(["adaptive", "kicked kick=10", "kicked kick=20", "plain"], 1, {2, 4}),
    "settings-sheet": Design(PAIR, 2, {1}),
    "side-by-side-tables": Design(PAIR, 2, {1}),
    "side-files": Design([*PAIR, "cat"], 1, {3}),
    "stacked-titled-tables": Design(PAIR, 6, {1}),
    "summary-file": Design(PAIR, 1, {5}, 2),
    "trace-in-a-cell": Design(PAIR, 3, {1}, has_traces=True),
    "tracker-export": Design(PAIR, 1, {3}, has_traces=True),
    "two-row-header-and-summary": Design(PAIR, 3, {5}, 3),
    "unknown-column-names": Design(PAIR, 2, {3}),
    "win-count-row": Design([*PAIR, "cat"], 5, {1}),
}


def design_of(study):
    return Design(
        sorted(name.lower() for name in study.algorithms),
        len(study.problems),
        {len(own) for own in samples(study, ("algorithm", "problem", "metric")).values()},
        len(study.metrics),
        study.traces is not None,
    )


@pytest.mark.parametrize("name", DESIGNS)
def test_the_true_study_is_read_or_offered(name):
    path = INPUTS / name
    found = (design_of(read(path, **own.keywords)) for own in inspected(path).readings)
    assert DESIGNS[name] in found
