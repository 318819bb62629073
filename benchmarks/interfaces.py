"""The server and the command line, used as a program would use them, and timed by CPU."""

import json
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage
from time import clock_gettime
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import psutil

import dreamtable
from benchmarks import servers
from dreamtable.library.saves import ID

_OPENER = build_opener(ProxyHandler({}))


def command(*arguments):
    """Run `dreamtable` with no input, and give what it prints."""
    words = [Path(sys.executable).with_name("dreamtable"), *map(str, arguments)]
    return subprocess.run(words, check=True, capture_output=True, input=b"").stdout


def child_milliseconds(job):
    """The CPU time of the processes that a job runs, start-up included."""
    before = sum(getrusage(RUSAGE_CHILDREN)[:2])
    job()
    return 1000 * (sum(getrusage(RUSAGE_CHILDREN)[:2]) - before)


class Hosting:
    """A server of our own, with its workers."""

    def __init__(self, server, data):
        self.url, self.data, self._process = server.url, data, psutil.Process(server.pid)

    def processes(self):
        return [self._process, *self._process.children(recursive=True)]

    def milliseconds(self, job):
        """The CPU time that the server and its workers spend on a job."""
        before = self._clocks()
        job()
        return 1000 * sum(now - before.get(pid, 0) for pid, now in self._clocks().items())

    def ask(self, path, body=None, token="", method=None):
        """The reply's body. Bytes are sent as they are, and anything else as JSON."""
        raw = body is None or isinstance(body, bytes)
        headers = {"Content-Type": "application/octet-stream" if raw else "application/json"}
        headers |= {"Authorization": f"Bearer {token}"} if token else {}
        data = body if raw else json.dumps(body).encode()
        request = Request(self.url + path, data, headers, method=method)
        try:
            with _OPENER.open(request, timeout=600) as reply:
                return reply.read()
        except HTTPError as error:
            problem = json.load(error)["error"]
            raise dreamtable.Refusal(problem["code"], problem["message"]) from None

    def ask_as(self, seat, path="", body=None, method=None):
        """The same, at a hosted seat's table."""
        return self.ask(f"/api/tables/{seat.table}{path}", body, seat.token, method)

    def table(self, *names, **how):
        """Seats at a new table of Dreamscapes, the host's first."""
        host = dreamtable.Server(self.url).new_table("dreamscapes", names[0], **how)
        return [host, *(dreamtable.join(host.invite, name) for name in names[1:])]

    def host_link(self):
        """Opens the host's seat, if the server's folder is a library's save."""
        where = (f"--data={self.data}", f"--base-url={self.url}")
        return json.loads(command("tables", "recover", ID, *where, "--json"))["link"]

    def _clocks(self):
        clocks = {}
        for process in self.processes():
            with suppress(OSError):
                # Linux's clock for another process. psutil counts only in hundredths of a second.
                clocks[process.pid] = clock_gettime(~process.pid << 3 | 2)
        return clocks


@contextmanager
def hosting(data=None):
    with servers.dreamtable(data) as server:
        yield Hosting(server, data)
