"""A real nginx with TLS, running the configuration that the manual prints."""

import re
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import ExitStack, asynccontextmanager, contextmanager
from pathlib import Path

import aiohttp
import pytest

from tests.support.api import Api
from tests.support.browser import NAME
from tests.support.process import Server, free_port

MANUAL = Path(__file__).parents[2] / "docs" / "server.md"
PATH = "/games/table"


def installed(program):
    found = shutil.which(program) or shutil.which(program, path="/usr/sbin")
    if not found:
        pytest.fail(f"This test needs {program}, which is not installed.", pytrace=False)
    return found


@pytest.fixture
def program():
    return installed


@pytest.fixture(scope="session")
def manual():
    return MANUAL.read_text()


@pytest.fixture(scope="session")
def certificates(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tls")
    making = (
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -keyout privkey.pem "
        f"-out fullchain.pem -subj /CN={NAME} -addext subjectAltName=DNS:{NAME},IP:127.0.0.1"
    )
    subprocess.run(
        [installed("openssl"), *making.split()], cwd=folder, check=True, capture_output=True
    )
    return folder


class Site:
    def __init__(self, host, certificates):
        self.port, self.servers, self.certificates = free_port(), [], certificates
        self.origin = f"https://{host}:{self.port}"
        self.url = self.origin + PATH

    @asynccontextmanager
    async def client(self):
        """As a browser would: it checks the certificate, keeps cookies and states its origin."""
        trust = ssl.create_default_context(cafile=self.certificates / "fullchain.pem")
        async with aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(ssl=trust),
            cookie_jar=aiohttp.CookieJar(unsafe=True),
            headers={"Origin": self.origin},
        ) as session:
            api = Api(session, self.port)
            api.url = self.url
            yield api


@pytest.fixture
def host_site(tmp_path, manual, certificates):
    def start(layout, *flags, host="127.0.0.1"):
        site, ports = Site(host, certificates), [free_port(), free_port()]
        front, routing = re.findall(r"```nginx\n(.*?)```", manual, re.DOTALL)
        proxied = {"keeps": "127.0.0.1:8765", "strips": "127.0.0.1:8765/", "several": "$dreamtable"}
        text = routing + front.replace("http://127.0.0.1:8765;", f"http://{proxied[layout]};")
        ours = {"8765": str(ports[0]), "8766": str(ports[1]), "443": f"127.0.0.1:{site.port}"}
        text = re.sub("8765|8766|443", lambda found: ours[found[0]], text)
        flags = ("--base-url", site.url, "--trusted-proxy", "127.0.0.1", *flags)
        shares = re.findall(r"--peer (\S+):(\d+)", manual) if layout == "several" else [None]
        for port, share in zip(ports, shares, strict=False):
            (folder := tmp_path / str(port)).mkdir()
            peer = ("--peer", f"{share[0]}:{ours[share[1]]}") if share else ()
            site.servers.append(stack.enter_context(Server(folder, *flags, *peer, port=port)))
        text = text.replace("/etc/ssl/example.org", str(certificates))
        stack.enter_context(nginx(tmp_path, text, site.port))
        return site

    installed("nginx")
    with ExitStack() as stack:
        yield start


@contextmanager
def nginx(folder, http, port):
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}\n"
        f"http {{ access_log off; {scratch}\n{http} }}"
    )
    log = folder / "nginx.log"
    command = [installed("nginx"), "-p", folder, "-e", log, "-c", "nginx.conf"]
    with subprocess.Popen(command) as process:
        try:
            for _ in range(1500):
                assert process.poll() is None, log.read_text()
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.02)
            yield
        finally:
            process.kill()
