"""The process in which the hard bot thinks: a Task as a JSON line in, an Advice as a line out.

It ends when its input closes, and so with the host, however that ends.
"""

import os
import sys
from pathlib import Path

import msgspec

from durak_net.bots.advice import Advice, advise
from durak_net.bots.process.child import Child
from durak_net.bots.roster import choose
from durak_net.engine.knowledge import Knowledge

ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_BELOW_NORMAL_PRIORITY = 0x4000


class Task(msgspec.Struct, frozen=True):
    bot: str | None  # None asks for a hint
    knowledge: Knowledge
    seed: int


def worker() -> Child:
    """Not started until it is asked."""
    return Child(*worker_command(__name__))


def worker_command(module: str) -> tuple[list[str], dict[str, str]]:
    """With its environment. It runs the module's `serve` from this very copy of the package."""
    root = str(Path(__file__).parents[3])
    code = f"import sys; sys.path.append({root!r}); from {module} import serve; serve()"
    return [sys.executable, "-P", "-c", code], os.environ | ONE_THREAD


def serve() -> None:
    lower_priority()
    for line in sys.stdin.buffer:
        task = msgspec.json.decode(line, type=Task)
        if task.bot:
            advice = Advice(choose(task.bot, task.knowledge, task.seed), "")
        else:
            advice = advise(task.knowledge, task.seed)
        sys.stdout.buffer.write(msgspec.json.encode(advice) + b"\n")
        sys.stdout.buffer.flush()


def lower_priority() -> None:
    if sys.platform == "win32":
        import ctypes

        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, _BELOW_NORMAL_PRIORITY)
    else:
        os.nice(10)
