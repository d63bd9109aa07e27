"""Writes gallery.md and its pictures from sample_data. Needs pdfLaTeX, IEEEtran and pdftoppm.

    python docs/make_gallery.py

Each kind of figure is shown once, from the first command that draws it: those below, and then
every example in the manual that builds a sample.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageOps

DOCS = Path(__file__).resolve().parent
PICTURES = DOCS / "images" / "gallery"
DOTS_PER_INCH = 110

BENCHMARK = "sample_data/benchmark.csv --control DE"
CLASSES = f"{BENCHMARK} --config sample_data/classes.toml"
STYLES = ("median-iqr", "mean-std", "median-ci", "mean-ci", "median", "mean", "platemo", "jmetal")
TABLES = [
    # the heading, the command, and the table's key
    *((f"`{style}`", f"{BENCHMARK} --style {style}", "results-error") for style in STYLES),
    (
        "`cec`",
        f"{BENCHMARK} --style cec --where problem=Rastrigin --where problem=Ackley",
        "results-error",
    ),
    ("Without a control", "sample_data/benchmark.csv --style median", "results-error"),
    (
        "Fixed notation, without ≈",
        f"{BENCHMARK} --style median --notation fixed --hide-inconclusive",
        "results-error",
    ),
    ("Bands of classes", f"{CLASSES} --style mean", "results-error"),
    ("Results by class", CLASSES, "classes-error"),
    (
        "All groups in one table",
        "sample_data/parameters.csv --column algorithm=F --group-by CR --control 0.5",
        "overview-error",
    ),
    ("*p*-values and effects", BENCHMARK, "p-values-error"),
    ("The ranking", BENCHMARK, "ranking-error"),
]
FIGURES = [
    BENCHMARK,
    "sample_data/benchmark.csv",
    "sample_data/convergence.csv --control DE --panels Rastrigin,Rosenbrock",
    "sample_data/benchmark.csv --where problem=Rastrigin",
    "sample_data/parameters.csv --factor F --factor CR",
    "sample_data/convergence.csv --control DE --normalize range",
    f"{BENCHMARK} --bayesian --margin 0.01",
    f"{BENCHMARK} --cutoff 50",
]
PAPER = r"""\documentclass{IEEEtran}\input{latex/preamble}\pagestyle{empty}
\begin{document}\input{latex/tables/%s}\end{document}"""
OPENING = """# Gallery

Each picture comes from `ecreport build`, followed by the words under it and `--venue ieee`. The
[tables](tables.md) are in `latex/tables/`, and the [figures](figures.md) in `figures/`.
`python docs/make_gallery.py` makes this page again.
"""


def build(command: str, folder: Path, *options: str) -> None:
    words = [*shlex.split(command), "--venue", "ieee", *options, "-o", str(folder)]
    subprocess.run(
        [sys.executable, "-m", "ecreport", "build", *words], check=True, stdout=subprocess.DEVNULL
    )


def picture(pdf: Path, name: str) -> str:
    """Save the PDF's first page, cut to its ink, and give the picture's path from docs/."""
    page = pdf.with_name("page")
    options = ["-png", "-singlefile", "-r", str(DOTS_PER_INCH)]
    subprocess.run(["pdftoppm", *options, pdf, page], check=True)
    image = Image.open(page.with_suffix(".png")).convert("RGB")
    image = ImageOps.expand(image.crop(ImageOps.invert(image).getbbox()), 8, "white")
    image.quantize(64, dither=Image.Dither.NONE).save(PICTURES / f"{name}.png", optimize=True)
    return f"images/gallery/{name}.png"


def entry(heading: str, path: str, command: str, key: str) -> str:
    words = re.sub(r"[`*]", "", heading)
    return f"### {heading}\n\n![{words}]({path})\n\n`{command}` writes `{key}`.\n"


def table_entries(scratch: Path) -> Iterator[str]:
    for number, (heading, command, key) in enumerate(TABLES):
        folder = scratch / f"table-{number}"
        build(command, folder, "--format", "latex", "--no-figures")
        (folder / "paper.tex").write_text(PAPER % key, "utf-8")
        latex = ["pdflatex", "-interaction=batchmode", "paper"]
        subprocess.run(latex, cwd=folder, check=True, capture_output=True)
        name = "table-" + "-".join(re.findall(r"[a-z]+", heading.lower()))
        yield entry(heading, picture(folder / "paper.pdf", name), command, key)


def examples_in_the_manual() -> Iterator[str]:
    """Their inputs and options, but for those that say what to write and where."""
    for page in sorted(DOCS.glob("*.md")):
        for line in re.findall(r"(?m)^ecreport build (sample_data/.*)", page.read_text("utf-8")):
            if "--templates" not in line:
                yield re.sub(r" (?:-o|--format|--venue) \S+| --no-figures", "", line)


def kinds_of_figure() -> list[str]:
    """Those in the first column of the manual's table of figures."""
    table = (DOCS / "figures.md").read_text("utf-8").partition("| kind |")[2].partition("\n\n")[0]
    cells = (row.split("|")[1] for row in table.splitlines()[2:])
    return [kind for cell in cells for kind in re.findall(r"`(.*?)`", cell)]


def figure_entries(scratch: Path) -> Iterator[str]:
    kinds, entries = kinds_of_figure(), dict[str, str]()
    for number, command in enumerate(dict.fromkeys([*FIGURES, *examples_in_the_manual()])):
        folder = scratch / f"figures-{number}"
        build(command, folder, "--format", "latex")
        for pdf in sorted(folder.glob("figures/*.pdf")):
            fitting = [kind for kind in kinds if f"{pdf.stem}-".startswith(f"{kind}-")]
            kind = max(fitting, key=len, default=pdf.stem)
            if kind not in entries:
                entries[kind] = entry(f"`{kind}`", picture(pdf, kind), command, pdf.stem)
    if missing := [kind for kind in kinds if kind not in entries]:
        print(f"No command draws {', '.join(missing)}.", file=sys.stderr)
    yield from (entries[kind] for kind in dict.fromkeys([*kinds, *entries]) if kind in entries)


def main() -> None:
    os.chdir(DOCS.parent)
    shutil.rmtree(PICTURES, ignore_errors=True)
    PICTURES.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        tables, figures = list(table_entries(Path(scratch))), list(figure_entries(Path(scratch)))
    parts = [OPENING, "## Tables\n", *tables, "## Figures\n", *figures]
    (DOCS / "gallery.md").write_text("\n".join(parts), "utf-8")


if __name__ == "__main__":
    main()
