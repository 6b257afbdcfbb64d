"""The `durak` command as a real process, with its output read as it comes."""

import os
import re
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

PATIENCE = 90  # only a failing test waits this long
UNSEEDED = (sys.executable, "-m", "durak_net")
SEEDED = (sys.executable, "-P", str(Path(__file__).with_name("seeded.py")))
YES = "1\n" * 2000  # fits a pipe, and is more moves than any test needs


class Durak:
    """`stdin` is all the input, or None to `type` it later."""

    def __init__(self, *args, stdin=None, env=None, command=SEEDED):
        self.process = subprocess.Popen(
            [*command, *map(str, args)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env={**os.environ, "PYTHONUTF8": "1", **{k: str(v) for k, v in (env or {}).items()}},
        )
        self.output = ""
        self._read_up_to = 0
        self._ended = False
        self._grown = threading.Condition()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        if stdin is not None:
            with suppress(OSError), self.process.stdin as pipe:
                pipe.write(stdin)

    def _read(self):
        for line in self.process.stdout:
            with self._grown:
                self.output += line
                self._grown.notify_all()
        with self._grown:
            self._ended = True
            self._grown.notify_all()

    def expect(self, pattern):
        """The next match, after whatever was last expected."""
        search = re.compile(pattern, re.MULTILINE).search
        with self._grown:
            self._grown.wait_for(
                lambda: self._ended or search(self.output, self._read_up_to), PATIENCE
            )
            match = search(self.output, self._read_up_to)
        assert match, f"no {pattern!r} in:\n{self.output[-3000:]}"
        self._read_up_to = match.end()
        return match

    def type(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines))
        self.process.stdin.flush()

    def wait(self):
        """The exit status. No way out may show a traceback."""
        try:
            status = self.process.wait(PATIENCE)
        except subprocess.TimeoutExpired:
            raise AssertionError(f"still running:\n{self.output[-3000:]}") from None
        self._reader.join(PATIENCE)
        assert "Traceback" not in self.output, self.output[-3000:]
        return status

    def kill(self):
        self.process.kill()
        self.process.wait()
        self._reader.join(PATIENCE)
        for pipe in (self.process.stdin, self.process.stdout):
            with suppress(OSError):
                pipe.close()

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.kill()
