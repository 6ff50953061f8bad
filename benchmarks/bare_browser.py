"""A new Chromium with no debugger at work in its pages.

Playwright has V8 record a stack trace for every error object, for which it parses Plotly several
times over, and it reports each request. No user waits for that.
"""

import json
import shutil
import subprocess
import time
import urllib.request
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import websocket
from playwright.sync_api import sync_playwright

SETTLING_S = 3


class Tab:
    def __init__(self, socket: websocket.WebSocket) -> None:
        self._socket = socket

    def go(self, link: str) -> None:
        self._send("Page.navigate", url=link)

    def call(self, function: str, *arguments: Any) -> Any:
        expression = f"({function})(...{json.dumps(arguments)})"
        answer = self._send(
            "Runtime.evaluate", expression=expression, awaitPromise=True, returnByValue=True
        )
        if "exceptionDetails" in answer:
            raise RuntimeError(answer["result"]["description"])
        return answer["result"].get("value")

    def _send(self, method: str, **parameters: Any) -> dict[str, Any]:
        self._socket.send(json.dumps({"id": 1, "method": method, "params": parameters}))
        return json.loads(self._socket.recv())["result"]


@contextmanager
def bare_tab(width: int, height: int) -> Iterator[Tab]:
    with sync_playwright() as playwright:
        program = shutil.which("chromium") or playwright.chromium.executable_path
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [
            *(program, "--headless", "--no-sandbox", f"--window-size={width},{height}"),
            *("--no-proxy-server", "--disable-background-networking", "--disable-component-update"),
            *("--remote-debugging-port=0", f"--user-data-dir={profile}", "about:blank"),
        ]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
            try:
                time.sleep(SETTLING_S)
                port = Path(profile, "DevToolsActivePort").read_text().split()[0]
                with urllib.request.urlopen(f"http://127.0.0.1:{port}/json") as listed:
                    (page,) = (each for each in json.load(listed) if each["type"] == "page")
                address = page["webSocketDebuggerUrl"]
                with closing(websocket.create_connection(address, suppress_origin=True)) as socket:
                    yield Tab(socket)
            finally:
                process.terminate()
