"""A `Worker`'s process: it reads the arguments, reports its progress and writes the result."""

import os
import pickle
import signal
import sys
from importlib import import_module
from queue import SimpleQueue
from threading import Thread

from ecreport.model.errors import InputError, OutputError
from ecreport.model.tuning import tune_memory


def serve(target: str) -> None:
    """Do one job for the parent process.

    Replies are numbers for the progress, then the result, a refusal or a failure's reason.
    """
    # Ctrl-C reaches the whole process group, and the parent decides what it means.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A library that prints, as WeasyPrint does when it lacks Pango, must not garble the replies.
    sys.stdout = sys.stderr
    tune_memory()
    orders: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=(orders,), daemon=True).start()
    try:
        module, name = target.split(":")
        function = getattr(import_module(module), name)()
        _reply(function(*pickle.loads(orders.get()), _reply))
    except (InputError, OutputError) as refusal:
        _reply(refusal)
    except Exception as error:
        _reply(f"{type(error).__name__}: {error}")
    finally:
        os._exit(0)


def _listen(orders: SimpleQueue[bytes]) -> None:
    """Take the order, then end the process as soon as the parent's end of the pipe closes."""
    try:
        orders.put(pickle.load(sys.stdin.buffer))
        sys.stdin.buffer.read()
    finally:
        os._exit(0)


def _reply(message: object) -> None:
    with open(1, "wb", closefd=False) as replies:
        pickle.dump(message, replies)
