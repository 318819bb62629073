"""Our server and the peer's, each as a process of its own on loopback."""

import os
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import psutil

from tests.support.process import free_port

PEER = Path(__file__).parent / "peer" / "server.js"
PATIENCE_SECONDS = 60


class Server:
    """`started_in` is the seconds from launch until it took a connection."""

    def __init__(self, process, port, started_in):
        self.port, self.started_in = port, started_in
        self.url = f"http://127.0.0.1:{port}"
        self.pid = process.pid
        self._process = psutil.Process(process.pid)

    def cpu_seconds(self):
        """Of all its threads, in its own code and in the kernel."""
        times = self._process.cpu_times()
        return times.user + times.system

    def mebibytes(self):
        return self._process.memory_info().rss / 2**20


@contextmanager
def dreamtable(data=None, slow_disk=False):
    """`dreamtable serve` with its defaults, but that one address may make and use every table."""
    module = "benchmarks.slow_disk" if slow_disk else "dreamtable"
    limits = ["--limit.tables-per-hour=100000", "--limit.commands-per-minute=1000000"]
    with TemporaryDirectory() as folder:
        port = free_port()
        serve = ["serve", f"--data={data or folder}", f"--port={port}", "--log-level=warning"]
        with _running([sys.executable, "-m", module, *serve, *limits], port) as server:
            yield server


@contextmanager
def boardgame_io(mode):
    """In production mode, which turns off its checks on each move."""
    with TemporaryDirectory() as folder:
        port = free_port()
        command = ["node", PEER, str(port), mode, folder]
        with _running(command, port, NODE_ENV="production") as server:
            yield server


@contextmanager
def _running(command, port, **environment):
    began = perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=os.environ | environment)
    try:
        while not _listening(port):
            if process.poll() is not None or perf_counter() - began > PATIENCE_SECONDS:
                raise RuntimeError(f"{command} did not start")
            sleep(0.002)
        yield Server(process, port, perf_counter() - began)
    finally:
        process.terminate()
        process.wait()


def _listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
