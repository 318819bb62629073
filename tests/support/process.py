"""`dreamtable serve` as a real process, which can be stopped, killed and started again."""

import os
import socket
import subprocess
import sys
import time
from urllib.request import ProxyHandler, build_opener


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    def __init__(self, folder, *arguments, port=None, env=None):
        self.data, self.log = folder / "data", folder / "server.log"
        self.arguments, self.port = arguments, port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.process, self.env = None, {**os.environ, **(env or {})}

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        command = [sys.executable, "-m", "dreamtable", "serve", "--data", str(self.data)]
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [*command, "--port", str(self.port), *self.arguments],
                stdout=log,
                stderr=log,
                env=self.env,
            )
        for _ in range(3000):
            assert self.process.poll() is None, self.log.read_text()
            try:
                build_opener(ProxyHandler({})).open(f"{self.url}/healthz", timeout=5).close()
            except OSError:
                time.sleep(0.02)
            else:
                return
        raise AssertionError(f"The server never became ready:\n{self.log.read_text()}")

    def stop(self):
        self.process.terminate()
        return self.process.wait(30)

    def kill(self):
        self.process.kill()
        self.process.wait(30)
