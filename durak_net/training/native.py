"""Compiles the C half of the trainer and loads it."""

import ctypes
import os
import shlex
import subprocess
import tempfile
from ctypes import c_bool, c_float, c_int, c_size_t, c_uint64, c_void_p
from pathlib import Path

from durak_net.bots.network import families
from durak_net.bots.network.model import NARROW, STAGE_STOCKS, STAGES, WIDE
from durak_net.errors import Problem
from durak_net.i18n import _

SHARDS = 16  # of a batch, and so the most cores that can be kept busy
_SOURCE = Path(__file__).with_name("batch.c")
# Not -ffast-math: loading such a library changes the arithmetic of the whole process.
_FLAGS = (
    *("-O3", "-march=native", "-shared", "-fPIC", "-fno-semantic-interposition"),
    *("-fno-math-errno", "-fassociative-math", "-fno-signed-zeros", "-fno-trapping-math"),
)
_SIGNATURES = {
    "batch_size": (c_size_t, []),
    "open_batch": (None, [c_void_p, c_int, *[c_void_p] * 4]),
    "play_shard": (None, [c_void_p, c_int, c_int, c_int, c_uint64]),
    "update_part": (None, [c_void_p, c_int, c_float]),
    "add_facts": (c_float, [c_void_p, c_void_p, c_int, c_float]),
    "examine": (c_float, [c_void_p, c_int, c_int, c_bool, c_int, c_uint64]),
}


def compiler_version() -> str:
    said = subprocess.check_output([*shlex.split(_compiler()), "--version"], text=True)
    return said.partition("\n")[0]


def _compiler() -> str:
    return os.environ.get("CC", "cc")


def load() -> ctypes.CDLL:
    compiler = _compiler()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        header, target = Path(folder, "facts.h"), Path(folder, "batch.so")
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
        f"enum {{ MOST_STAGES = {max(STAGES.values())}, SHARDS = {SHARDS} }};",
        f"static const int STAGE_STOCKS[] = {{{', '.join(map(str, STAGE_STOCKS))}}};",
        "static inline int at_most(int value, int top) { return value < top ? value : top; }",
    ]
    for name, family in vars(families).items():
        if isinstance(family, families.Family):
            values, index = "abcde"[: len(family.sizes)], "0"
            for value, size in zip(values, family.sizes, strict=True):
                index = f"({index} * {size} + at_most({value}, {size - 1}))"
            lines.append(f"#define {name}({', '.join(values)}) ({family.first} + {index})")
    return "\n".join(lines) + "\n"
