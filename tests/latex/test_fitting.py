"""How tables are split and continued. None of this needs TeX."""

import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecreport.model.errors import InputError
from ecreport.model.table import Cell, Row
from ecreport.model.venues import VENUES
from tests.latex.studies import source, spanned, table


def tabulars(latex):
    return re.findall(r"\\begin\{tabular\}.*?\\end\{tabular\}", latex, re.DOTALL)


def is_stacked(latex):
    return bool(re.search(r"^ +& \(", latex, re.MULTILINE))


def test_the_remedies_come_in_order():
    steps = []
    for columns in range(1, 16):
        latex = source(table(columns, 3), venue="ieee")
        assert "sideways" not in latex
        steps.append((len(tabulars(latex)) > 1, is_stacked(latex), "table*" in latex))
    assert steps == sorted(steps)
    assert list(dict.fromkeys(steps)) == [
        (False, False, False),
        (False, False, True),
        (False, True, True),
        (True, True, True),
    ]


@given(st.integers(1, 60), st.integers(1, 130), st.sampled_from(list(VENUES)))
def test_each_cell_stands_once_and_the_control_in_every_block(columns, rows, venue):
    latex = source(table(columns, rows), venue=venue)
    control = f"{columns - 1:03}"
    cells, sizes = [], set()
    for block in tabulars(latex):
        heads = re.findall(r"Alg(\d+)", block)
        assert heads[-1] == control
        sizes.add(len(heads))
        for row, line in re.findall(r"F(\d+) & (.*)", block):
            found = re.findall(r"\d+\.\d{3}", line)
            assert found == [f"{row}.{head}" for head in heads]
            cells += found[:-1]
    assert sorted(cells) == sorted(f"{r}.{c:03}" for r in range(rows) for c in range(columns - 1))
    assert max(sizes) - min(sizes) <= 1
    assert latex.count(r"\label") == 1
    assert not re.search("resizebox|scalebox|tiny|longtable", latex)


def test_a_page_breaks_between_groups_and_the_totals_come_last():
    rows = tuple(
        Row(((f"F{group}",), (line,)), (Cell("1.0"),), continues=line != "a")
        for group in range(40)
        for line in "abcde"
    )
    footer = (Row((("Total",),), (Cell("7"),)),)
    grouped = table(1, 0, stubs=(("Problem",), ()), footer=footer)
    parts = tabulars(source(replace(grouped, rows=rows)))
    assert len(parts) > 1
    for part in parts:
        assert re.search(r"\\midrule\n +F\d+ & a &", part)
        assert part.count("& a &") == part.count("& e &") == len(re.findall(r"F\d+", part))
    assert ["Total" in part for part in parts] == [False] * (len(parts) - 1) + [True]


def test_a_group_taller_than_a_page_repeats_its_label():
    rows = tuple(Row((("F1",), (f"L{i}",)), (Cell("1.0"),), continues=i > 0) for i in range(150))
    grouped = table(1, 0, stubs=(("Problem",), ()))
    parts = tabulars(source(replace(grouped, rows=rows)))
    assert len(parts) > 1
    assert [part.count("F1 &") for part in parts] == [1] * len(parts)


def test_each_page_names_the_band_that_it_starts_in_and_none_ends_with_a_label():
    parts = tabulars(source(spanned(table(2, 150))))
    assert len(parts) > 1
    for part in parts:
        band = None
        for label, row in re.findall(r"Class (\d+)|F(\d+) &", part):
            band = int(label) if label else band
            assert label or band == int(row) // 8
        assert row


def test_a_caption_taller_than_a_page_is_refused():
    with pytest.raises(InputError, match="shorter caption"):
        source(table(2, 2, caption=("word " * 2000,)))
