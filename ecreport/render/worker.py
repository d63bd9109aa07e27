"""One call of a function in another process, while this one goes on with its own work."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Generic, Self, TypeVar, cast

from ecreport.model.errors import InputError, OutputError

Result = TypeVar("Result")

_HERE = Path(__file__).resolve().parent

# The package is loaded from its file, since the folder around it may be the working folder.
_BOOTSTRAP = """
import sys
from importlib.util import module_from_spec, spec_from_file_location
sys.path[:] = sys.argv[3:]
spec = spec_from_file_location("ecreport", sys.argv[1])
sys.modules["ecreport"] = module_from_spec(spec)
spec.loader.exec_module(sys.modules["ecreport"])
from ecreport.render.worker_process import serve
serve(sys.argv[2])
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


class Worker(Generic[Result]):
    """A process that gets ready at once, and does its job when it is given the arguments.

    `module:function` prepares, and returns the function for the job. That one's last argument is
    one to which it reports its progress. `failure` is the message for anything unforeseen, with
    `{}` for the reason.
    """

    def __init__(self, function: str, failure: str) -> None:
        self._failure = failure
        working_folder = os.path.realpath(os.curdir)
        search_path = [
            entry
            for entry in map(str, sys.path)
            if Path(entry).is_absolute() and os.path.realpath(entry) != working_folder
        ]
        package = str(_HERE.parent / "__init__.py")
        environment = os.environ | _ENVIRONMENT
        if settings_folder := environment.get("MPLCONFIGDIR"):
            environment["MPLCONFIGDIR"] = os.path.realpath(settings_folder)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _BOOTSTRAP, package, function, *search_path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # Matplotlib would read a matplotlibrc in the working folder.
            cwd=_HERE,
            env=environment,
        )
        self._requests = cast(IO[bytes], self._process.stdin)
        self._answers = cast(IO[bytes], self._process.stdout)
        self._replies: SimpleQueue[object] = SimpleQueue()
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

    def give_way(self) -> None:
        """Where the cores are too few, let this process have half as much time as another."""
        if sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self._process.pid, os.nice(0) + 3)

    def submit(self, *arguments: object) -> None:
        self._courier = Thread(target=self._deliver, args=(pickle.dumps(arguments),), daemon=True)
        self._courier.start()

    def finish(self, progress: Callable[[float], None] | None = None) -> Result:
        """Wait for the result, and pass on the progress that the function reports."""
        if self._courier is None:
            raise RuntimeError("finish() needs an earlier submit().")
        while True:
            try:
                # Windows cannot interrupt a wait that has no time limit.
                reply = self._replies.get(timeout=0.1)
            except Empty:
                continue
            if isinstance(reply, InputError | OutputError):
                raise reply
            if isinstance(reply, str):
                raise OutputError(self._failure.format(reply))
            if not isinstance(reply, int | float):
                return cast(Result, reply)
            if progress:
                progress(reply)

    def _deliver(self, order: bytes) -> None:
        # A process that failed early has closed its input, but has left the reason in its output.
        with suppress(OSError, ValueError):
            pickle.dump(order, self._requests)
            self._requests.flush()
        try:
            while isinstance(reply := pickle.load(self._answers), int | float):
                self._replies.put(reply)
        except Exception:
            reply = "the process ended early, perhaps for lack of memory"
        self._replies.put(reply)
