"""The manual's examples run, and it names what exists."""

import re
import shlex
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest

import ecreport
from ecreport.model.option import flag_of
from ecreport.model.parse_settings import OPTIONS

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"^```(sh|python|toml)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def examples(page):
    return EXAMPLE.findall(page.read_text("utf-8"))


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda p: p.name)
def test_the_examples_run(page, run, folder, sample_data):
    shutil.copytree(sample_data, folder / "sample_data")
    for language, code in examples(page):
        if language == "python":
            exec(code, {})
        elif language == "toml":
            Path("example.toml").write_text(code, "utf-8")
            data = () if "inputs" in tomllib.loads(code) else "sample_data/benchmark.csv"
            bundle = ecreport.build(
                data, "from-toml", config="example.toml", format="latex", no_figures=True
            )
            assert not [notice for notice in bundle.notices if "caption" in notice]
        else:
            # The commands that install into a venv are left to the CI script.
            for line in code.replace("\\\n", " ").splitlines():
                words = shlex.split(line, comments=True)
                if words[:1] == ["ecreport"]:
                    result = run(shlex.join(words[1:]))
                    assert result.exit_code == (words[1] == "diff"), f"{line}\n{result.output}"
                elif words and "venv" not in line:
                    subprocess.run(line, shell=True, check=True)


def anchors(page):
    """Those that GitHub makes from the headings."""
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_every_option_is_in_the_reference():
    reference = (ROOT / "docs" / "options.md").read_text("utf-8")
    names = [name if option.form == "file" else flag_of(name) for name, option in OPTIONS.items()]
    assert [name for name in names if not re.search(f"`{name}[ `]", reference)] == []
