"""Reads LaTeX tables as a publisher's converter does."""

import shutil
import subprocess

import pytest
import tinyhtml5

needs_pandoc = pytest.mark.skipif(not shutil.which("pandoc"), reason="needs pandoc")


def tables_in(latex):
    """Each tabular as rows of cells; a cell is its text and whether it holds bold type."""
    command = ["pandoc", "--from=latex", "--to=html", "--wrap=none"]
    html = subprocess.run(command, input=latex.encode(), capture_output=True, check=True).stdout
    page = tinyhtml5.parse(html.decode(), namespace_html_elements=False)
    tables = [
        [
            [
                (" ".join("".join(cell.itertext()).split()), cell.find(".//strong") is not None)
                for cell in row
            ]
            for row in table.iter("tr")
        ]
        for table in page.iter("table")
    ]
    assert len(tables) == latex.count(r"\begin{tabular}")
    return tables
