"""Runs a Python program on a real pseudo-terminal, and reads it through pyte. POSIX only."""

import fcntl
import os
import select
import signal
import struct
import subprocess
import sys
import termios
import time

import pyte

PATIENCE = 60
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"


class OnPty:
    def __init__(self, *arguments, size=(80, 24), **environment):
        self.master, self.slave = os.openpty()
        self.modes = termios.tcgetattr(self.slave)
        self.screen = pyte.Screen(*size)
        self.output = b""
        self._stream = pyte.ByteStream(self.screen)
        self._set_size(*size)
        self.process = subprocess.Popen(
            [sys.executable, *arguments],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            start_new_session=True,
            env={**os.environ, "TERM": "xterm-256color", "PYTHONUTF8": "1", **environment},
        )

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.process.kill()
        self.process.wait()
        os.close(self.slave)
        if self.master is not None:
            os.close(self.master)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def send(self, keys):
        os.write(self.master, keys.encode())

    def read(self, timeout):
        """What the program writes next, if it does so in time."""
        ready = select.select([self.master], [], [], timeout)[0]
        data = os.read(self.master, 1 << 16) if ready else b""
        self.output += data
        self._stream.feed(data)
        return data

    def wait_for(self, text):
        deadline = time.monotonic() + PATIENCE
        while text not in self.text:
            assert time.monotonic() < deadline, f"no {text!r} in:\n{self.text}"
            self.read(0.1)

    def finish(self):
        """The exit status."""
        deadline = time.monotonic() + PATIENCE
        while self.read(0.02) or self.process.poll() is None:
            assert time.monotonic() < deadline, f"still running:\n{self.text}"
        self.read(0)
        return self.process.returncode

    def resize(self, width, height):
        self.screen.resize(height, width)
        self._set_size(width, height)
        self.process.send_signal(signal.SIGWINCH)

    def hang_up(self, sighup=True):
        os.close(self.master)
        self.master = None
        if sighup:
            self.process.send_signal(signal.SIGHUP)

    @property
    def restored(self):
        """Styled editing and echo, the main screen, the cursor, and no mouse reports."""
        last = self.output.rfind
        return (
            termios.tcgetattr(self.slave) == self.modes
            and last(b"\x1b[?1049l") > last(b"\x1b[?1049h")
            and last(b"\x1b[?25h") > last(b"\x1b[?25l")
            and last(b"\x1b[?1000l") > last(b"\x1b[?1000h")
        )

    def _set_size(self, width, height):
        fcntl.ioctl(self.slave, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))
