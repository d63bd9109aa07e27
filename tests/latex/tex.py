"""Runs TeX, and reads from its log what went wrong."""

import os
import re
import shutil
import subprocess

import pytest

ENGINES = ("pdflatex", "xelatex", "lualatex")
_CLASSES = ("IEEEtran.cls", "acmart.cls", "llncs.cls", "elsarticle.cls")
# Debian has the program lualatex in one package, and the font loader that it needs in another.
_PACKAGES = ("luaotfload.sty", "fontspec.sty", "lmodern.sty", "ptmr8t.tfm", "binhex.tex")
_FAULT = re.compile(
    r"^! .*|^Overfull .*|.*Float too large.*|.*[Ff]loat\(s\) lost.*"
    r"|.*(?:Reference|Citation) .* undefined.*"
    r"|.*multiply.defined.*|^Missing character.*|.*destination with the same identifier.*",
    re.MULTILINE,
)


def _has_tex():
    if not all(map(shutil.which, (*ENGINES, "bibtex", "kpsewhich", "pdftotext", "pdffonts"))):
        return False
    return subprocess.run(["kpsewhich", *_CLASSES, *_PACKAGES], capture_output=True).returncode == 0


needs_tex = pytest.mark.skipif(
    not _has_tex(),
    reason="needs TeX Live with its three engines and publishers' classes, and poppler",
)


def run(engine, path, passes=2):
    """Compile a file in its folder, and give the last log."""
    environment = {**os.environ, "max_print_line": "10000"}
    for left in reversed(range(passes)):
        draft = ["-no-pdf" if engine == "xelatex" else "-draftmode"] if left else []
        subprocess.run(
            [engine, "-interaction=batchmode", "-no-shell-escape", *draft, path.name],
            cwd=path.parent,
            env=environment,
            capture_output=True,
            timeout=600,
        )
    return path.with_suffix(".log").read_text(encoding="utf-8", errors="replace")


def faults(log):
    return _FAULT.findall(log)


def text_of(pdf):
    done = subprocess.run(["pdftotext", "-raw", pdf, "-"], capture_output=True, check=True)
    return done.stdout.decode()


def width_of_ink(pdf):
    """From the leftmost word of any page to the rightmost, in TeX points."""
    done = subprocess.run(["pdftotext", "-bbox", pdf, "-"], capture_output=True, check=True)
    edges = [float(x) for x in re.findall(r'xM(?:in|ax)="([-\d.]+)"', done.stdout.decode())]
    return (max(edges) - min(edges)) * 72.27 / 72


def write_paper(
    folder, venue, body, preamble=r"\usepackage{array,booktabs,colortbl,rotating}", options=None
):
    """A paper in the venue's class. It has a title, since acmart has one column without."""
    path = folder / "paper.tex"
    options = venue.class_options if options is None else options
    author = "" if venue.document_class == "acmart" else r"\author{Author}"
    path.write_text(
        f"\\documentclass[{options}]{{{venue.document_class}}}\n{venue.page_setup}\n"
        f"{preamble}\n\\begin{{document}}\n"
        f"\\title{{Paper}}{author}\\maketitle\n"
        # The footer of elsarticle's first page is overfull in any paper.
        f"\\thispagestyle{{plain}}Text.\n\n{body}\n\\end{{document}}\n",
        encoding="utf-8",
    )
    return path


def compile_paper(*paper, engine="pdflatex", passes=1, **details):
    """The PDF of a paper that compiles without a fault."""
    path = write_paper(*paper, **details)
    found = faults(run(engine, path, passes))
    assert found == [], found
    return path.with_suffix(".pdf")
