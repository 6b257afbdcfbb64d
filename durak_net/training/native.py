"""Compiles the C half of the trainer and loads it."""

import ctypes
import os
import shlex
import subprocess
import tempfile
from ctypes import c_float, c_int, c_uint64, c_void_p
from pathlib import Path

from durak_net.bots.network import families
from durak_net.bots.network.model import NARROW, WIDE
from durak_net.errors import Problem
from durak_net.i18n import _

_SOURCE = Path(__file__).with_name("selfplay.c")
# Not -ffast-math: loading such a library changes the arithmetic of the whole process.
_FLAGS = (
    *("-O3", "-march=native", "-shared", "-fPIC", "-fno-semantic-interposition"),
    *("-fno-math-errno", "-fassociative-math", "-fno-signed-zeros", "-fno-trapping-math"),
)
_SIGNATURES = {
    "train": (c_int, [*[c_void_p] * 4, c_int, c_int, c_float, c_uint64]),
    "study": (c_float, [*[c_void_p] * 4, c_int, c_float, c_float]),
    "examine": (c_float, [c_void_p, c_int, c_int, c_uint64]),
}


def load() -> ctypes.CDLL:
    compiler = os.environ.get("CC", "cc")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        header, target = Path(folder, "facts.h"), Path(folder, "selfplay.so")
        header.write_text(_header(), encoding="ascii")
        try:
            command = [*shlex.split(compiler), *_FLAGS, "-include", str(header), str(_SOURCE)]
            subprocess.run([*command, "-o", str(target), "-lm"], check=True)
            library = ctypes.CDLL(str(target))
        except (OSError, ValueError, subprocess.CalledProcessError):
            complaint = _("Training needs gcc or clang, and '{compiler}' did not work. Set CC.")
            raise Problem(complaint.format(compiler=compiler)) from None
    for name, (result, arguments) in _SIGNATURES.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments
    return library


def _header() -> str:
    """The network's sizes, and a macro for each family of facts."""
    lines = [
        f"enum {{ FACTS = {families.FACTS}, WIDE = {WIDE}, NARROW = {NARROW} }};",
        "static inline int at_most(int value, int top) { return value < top ? value : top; }",
    ]
    for name, family in vars(families).items():
        if isinstance(family, families.Family):
            values, index = "abcde"[: len(family.sizes)], "0"
            for value, size in zip(values, family.sizes, strict=True):
                index = f"({index} * {size} + at_most({value}, {size - 1}))"
            lines.append(f"#define {name}({', '.join(values)}) ({family.first} + {index})")
    return "\n".join(lines) + "\n"
