"""Two small bundles, and ways to write and to look at them."""

from ecreport.bundle.write import write_bundle

ALL_FORMATS = ("html", "latex", "pdf", "csv")
COMMON = (
    "report.html",
    "report.pdf",
    "latex/main.tex",
    "latex/tables/error.tex",
    "data/runs.csv",
    "study.ecreport",
)


def bundle(tag, *extra):
    return {path: f"{tag} {path}".encode() for path in (*COMMON, *extra)}


OLD = bundle("old", "figures/gone.pdf") | {"latex/preamble.tex": b"same"}
NEW = bundle("new", "latex/more/come.tex") | {"latex/preamble.tex": b"same"}


def write(folder, files, results_id="id", formats=ALL_FORMATS, inputs=(), force=False):
    return write_bundle(
        folder, files, results_id=results_id, formats=formats, inputs=inputs, force=force
    )


def visible(folder):
    """What a user finds in the folder."""
    paths = {file.relative_to(folder).as_posix(): file for file in folder.rglob("*")}
    return {
        path: file.read_bytes()
        for path, file in paths.items()
        if not path.startswith(".") and file.is_file()
    }


def put(folder, files):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
