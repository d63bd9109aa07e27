"""The summary says where metrics agree, and carries every flag."""

from tests.compose.support import around, document_of, flagged, runs_of, said


def study(**centres):
    """Each metric gives, for each problem, where the runs of A and of B lie."""
    frames = {
        metric: runs_of({f"P{n}": {"A": around(a), "B": around(b)} for n, (a, b) in enumerate(own)})
        for metric, own in centres.items()
    }
    first = next(iter(frames.values()))
    values = {metric: frame.iloc[:, -1] for metric, frame in frames.items()}
    return first.iloc[:, :-1].assign(**values)


def test_metrics_that_agree_in_opposite_directions():
    text = said(document_of(study(IGD=[(1, 2), (1, 2), (1, 1)], HV=[(2, 1), (2, 1), (2, 1)])))
    assert "Both metrics agree that A has the best mean rank." in text
    assert "same significant winner in 2 of the 3 comparisons, and never opposite winners" in text


def test_metrics_that_differ():
    a_wins, b_wins_twice = [(1, 2)] * 3, [(2, 1), (2, 1), (1, 2)]
    text = said(document_of(study(error=b_wins_twice, IGD=a_wins, GD=a_wins)))
    assert "differ on who has the best mean rank: A for IGD and GD; B for error." in text
    assert "All 3 metrics find the same significant winner in 1 of the 3 comparisons" in text
    assert "in 2 they find opposite winners" in text


def test_one_metric_has_nothing_to_agree_with():
    assert "metrics" not in said(document_of(study(error=[(1, 2)] * 3)))


def test_every_flag_on_the_results_stands_in_the_summary():
    samples = {
        "P1": {"A": [*around(1, 11), 1e4], "B": around(2, 12)},
        "P2": {"A": [5.0] * 12, "B": [5.0] * 12},
    }
    document = document_of(runs_of(samples))
    caveats = said(document, "caveat")
    assert len(flagged(document)) >= 3
    for text in flagged(document).values():
        assert text.partition(":")[0] in caveats
    assert "Fewer than 30 runs: 4 samples." in caveats
    assert "The test and the means disagree on the winner: 1 case." in caveats
