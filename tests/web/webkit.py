"""WebKitGTK, the engine of Safari, driven over WebDriver on a screen of its own."""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPConnection

from tests.web.phones import PATIENCE

INSTALLED = bool(shutil.which("WebKitWebDriver") and shutil.which("Xvfb"))
_ENVIRONMENT = {
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    "WEBKIT_DISABLE_DMABUF_RENDERER": "1",
    "NO_AT_BRIDGE": "1",
    "no_proxy": "*",
}


class WebKit:
    def __init__(self, port):
        self._port = port
        self._session = ""
        self._session = "/" + until(self._open)["sessionId"]

    def _open(self):
        with suppress(ConnectionRefusedError):
            return self._ask("POST", "", {"capabilities": {}})

    def go(self, link):
        self._ask("POST", "/url", {"url": link})

    def run(self, function, *args):
        script = f"return ({function})(...arguments)"
        return self._ask("POST", "/execute/sync", {"script": script, "args": args})

    def click(self, x, y):
        move = {"type": "pointerMove", "x": round(x), "y": round(y)}
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "actions": [move, *press]}
        self._ask("POST", "/actions", {"actions": [mouse]})

    def close(self):
        self._ask("DELETE", "", {})

    def _ask(self, method, path, body):
        driver = HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE / 1000)
        try:
            driver.request(method, f"/session{self._session}{path}", json.dumps(body).encode())
            answer = driver.getresponse()
            value = json.load(answer)["value"]
        finally:
            driver.close()
        assert answer.status == 200, value
        return value


def until(find):
    deadline = time.monotonic() + PATIENCE / 1000
    while not (found := find()):
        assert time.monotonic() < deadline, "it never came"
        time.sleep(0.05)
    return found


@contextmanager
def webkit():
    with ExitStack() as stack:

        def start(*command, **options):
            process = subprocess.Popen(command, stderr=subprocess.DEVNULL, **options)
            stack.enter_context(process)
            stack.callback(process.terminate)
            return process

        screen = start("Xvfb", "-displayfd", "1", "-nolisten", "tcp", stdout=subprocess.PIPE)
        display = {"DISPLAY": f":{int(screen.stdout.readline())}"}
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        start("WebKitWebDriver", f"--port={port}", env=os.environ | _ENVIRONMENT | display)
        browser = WebKit(port)
        stack.callback(browser.close)
        yield browser
