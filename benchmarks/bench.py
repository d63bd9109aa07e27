"""What the parts of the benchmark share: their studies, and the programs that they time."""

import subprocess
import sys
import venv
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import inputs
import pikepdf
from timing import Cost, time_process

HERE = Path(__file__).resolve().parent
PEERS = {
    "saes": ("SAES==1.5.0", "autorank"),
    "suites": ("rliable==1.2.0", "baycomp==1.0.3", "pandas<3", "arch<8"),
}


@dataclass
class Bench:
    folder: Path
    seed: int
    repeats: int
    release: str | None
    """The git revision of an earlier ecreport to compare with."""
    _builds: dict[tuple[Path, str], Cost] = field(default_factory=dict)
    _outputs: dict[tuple[object, ...], Path] = field(default_factory=dict)

    def study(self, size: str) -> Path:
        return inputs.study_file(self.folder, size, self.seed)

    def run(self, *arguments: str | Path, repeats: int = 1, earlier: bool = False) -> Cost:
        python = self.release_python if earlier else sys.executable
        return time_process([python, "-m", "ecreport", *arguments], self.folder, repeats)

    def build(self, source: Path, options: str = "", repeats: int | None = None) -> Cost:
        """Each build is timed once for all parts. Repeats replace the bundle, as a user's do."""
        if (source, options) not in self._builds:
            arguments = ("build", source, "-o", self.output(source, options), *options.split())
            self._builds[source, options] = self.run(*arguments, repeats=repeats or self.repeats)
        return self._builds[source, options]

    def earlier_build(self, source: Path, options: str, repeats: int) -> Cost:
        arguments = ("build", source, "-o", self.output(source, options, True), *options.split())
        return self.run(*arguments, repeats=repeats, earlier=True)

    def output(self, source: Path, options: str = "", earlier: bool = False) -> Path:
        unused = self.folder / f"report-{len(self._outputs)}"
        return self._outputs.setdefault((source, options, earlier), unused)

    def pages(self, source: Path, options: str = "", earlier: bool = False) -> str:
        with pikepdf.open(self.output(source, options, earlier) / "report.pdf") as report:
            return f"{len(report.pages):,} pages"

    def peer(self, name: str, script: str, *arguments: str | Path, repeats: int = 1) -> Cost:
        python = _environment(name, *PEERS[name])
        return time_process([python, HERE / script, *arguments], self.folder, repeats)

    @cached_property
    def release_python(self) -> Path:
        git = ("git", "-C", HERE.parent)
        asked = (*git, "rev-parse", "--verify", f"{self.release}^{{commit}}")
        commit = subprocess.check_output(asked, text=True).strip()
        source = self.folder / "release.tar.gz"
        subprocess.run([*git, "archive", "--prefix=release/", "-o", source, commit], check=True)
        return _environment(commit, f"{source}[parquet]")


def _environment(name: str, *packages: str) -> Path:
    """The Python of an environment with these packages, which is made on first use."""
    home = HERE / ".peers" / name
    python = home / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    if not (home / "complete").exists():
        venv.create(home, with_pip=True, clear=True)
        subprocess.run([python, "-m", "pip", "install", "-q", *packages], check=True)
        # Matplotlib lists the fonts on its first import, which is no part of any job.
        subprocess.run([python, "-c", "import matplotlib.font_manager"], check=True)
        (home / "complete").touch()
    return python
