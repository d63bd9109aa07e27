"""A column whose labels join several fields."""

from itertools import product

import pytest

from tests.readers.support import inspected, read, refusal, samples, write

RUNS = list(product(("ant", "bee_2"), ("maze", "pond", "reef"), (1, 2)))
EXPECTED = {
    f"{a}/{p}": [n + 0.5 for n, run in enumerate(RUNS) if run[:2] == (a, p)] for a, p, _ in RUNS
}
ROLES = {"algorithm": "case.1", "problem": "case.2"}


def table(folder, form):
    rows = (f"{form.format(*run)},{n + 0.5}" for n, run in enumerate(RUNS))
    return write(folder, ("case,cost\n" + "\n".join(rows)))


@pytest.mark.parametrize("form", ["{}_{}_seed{}", "{} {} run {}", "{}/{}/{}", "{}-{}", "{}: {}"])
def test_options_name_the_parts(tmp_path, form):
    assert samples(read(table(tmp_path, form), column=ROLES)) == EXPECTED


def test_inspect_lists_the_parts(tmp_path):
    fields = {own.name: own.examples for own in inspected(table(tmp_path, "{}_{}_seed{}")).fields}
    assert (fields["case.1"], fields["case.run"]) == (("ant", "bee_2"), ("1", "2"))


def test_a_filter_does_not_change_the_parts(tmp_path):
    study = read(table(tmp_path, "{}_{}_seed{}"), column=ROLES, where={"case.2": "pond"})
    assert samples(study) == {name: own for name, own in EXPECTED.items() if "pond" in name}


def test_a_tag_can_make_groups(tmp_path):
    study = read(table(tmp_path, "{}_{}_{}0D"), column=ROLES, group_by="case.dimension")
    assert samples(study, ("algorithm", "problem", "group"))["ant/pond/20"] == [3.5]


def test_a_part_that_does_not_exist(tmp_path):
    assert "no such field" in refusal(table(tmp_path, "{}_{}"), column={"algorithm": "case.3"})
