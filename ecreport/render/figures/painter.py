"""Figures drawn in a second process, while this one reads, analyses and typesets."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Sequence, Set
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Self, cast

from ecreport.model.document import Figure
from ecreport.model.errors import OutputError
from ecreport.model.formats import Drawing
from ecreport.render.figures.order import Order, Painted
from ecreport.render.figures.size import Room

_HERE = Path(__file__).resolve().parent

# The package is loaded from its file, since the folder around it may be the working folder.
_BOOTSTRAP = """
import sys
from importlib.util import module_from_spec, spec_from_file_location
sys.path[:] = sys.argv[2:]
spec = spec_from_file_location("ecreport", sys.argv[1])
sys.modules["ecreport"] = module_from_spec(spec)
spec.loader.exec_module(sys.modules["ecreport"])
from ecreport.render.figures.worker import serve
serve()
"""

_ENVIRONMENT = {
    "MATPLOTLIBRC": os.devnull,
    "MPLBACKEND": "pdf",
    "PYTHONPATH": "",
    "PYTHONWARNINGS": "ignore",
    "PYTHONHASHSEED": "0",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
}


class Painter:
    """Draws one document's figures. Create it early: its process needs a moment to get ready."""

    def __init__(self) -> None:
        working_folder = os.path.realpath(os.curdir)
        search_path = [
            entry
            for entry in map(str, sys.path)
            if Path(entry).is_absolute() and os.path.realpath(entry) != working_folder
        ]
        package = str(_HERE.parents[1] / "__init__.py")
        environment = os.environ | _ENVIRONMENT
        if settings_folder := environment.get("MPLCONFIGDIR"):
            environment["MPLCONFIGDIR"] = os.path.realpath(settings_folder)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _BOOTSTRAP, package, *search_path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # Matplotlib would read a matplotlibrc in the working folder.
            cwd=_HERE,
            env=environment,
        )
        self._requests = cast(IO[bytes], self._process.stdin)
        self._answers = cast(IO[bytes], self._process.stdout)
        self._replies: SimpleQueue[int | str | Painted] = SimpleQueue()
        self._courier: Thread | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        # Where the interpreter is started by a launcher, it is the closed pipe that ends it.
        with suppress(OSError):
            self._requests.close()
        self._process.wait()
        if self._courier:
            self._courier.join()
        self._answers.close()

    def start(self, figures: Sequence[Figure], drawings: Set[Drawing], venue: Room) -> None:
        """Ask for the figures in these forms."""
        order = Order({figure.key: figure.plot for figure in figures}, drawings, venue)
        self._courier = Thread(target=self._deliver, args=(pickle.dumps(order),), daemon=True)
        self._courier.start()

    def finish(self, progress: Callable[[int], None] | None = None) -> Painted:
        """Wait for the figures. `progress` is told how many are done so far."""
        if self._courier is None:
            raise RuntimeError("finish() needs an earlier start().")
        while True:
            try:
                # Windows cannot interrupt a wait that has no time limit.
                reply = self._replies.get(timeout=0.1)
            except Empty:
                continue
            if isinstance(reply, Painted):
                return reply
            if isinstance(reply, str):
                raise OutputError(
                    f"The figures could not be drawn: {reply}. "
                    "Use --no-figures to write the report without them."
                )
            if progress:
                progress(reply)

    def _deliver(self, order: bytes) -> None:
        # A process that failed early has closed its input, but has left the reason in its output.
        with suppress(OSError, ValueError):
            pickle.dump(order, self._requests)
            self._requests.flush()
        try:
            while isinstance(reply := pickle.load(self._answers), int):
                self._replies.put(reply)
        except Exception:
            reply = "their process ended early, perhaps for lack of memory"
        self._replies.put(reply)
