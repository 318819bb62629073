"""A tunnel on loopback: stand-in programs, and nginx with TLS in the service's place."""

import json
import socket
import ssl
import sys
import time
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp

from tests.support.api import Api
from tests.support.process import free_port

FORWARDED_FOR = {"tailscale": "$remote_addr", "cloudflared": "$proxy_add_x_forwarded_for"}
NAMES = {"tailscale": "laptop.tail0000.ts.net", "cloudflared": "stand-in-1.trycloudflare.com"}


def eventually(condition):
    for _ in range(3000):
        if found := condition():
            return found
        time.sleep(0.02)
    raise AssertionError("It never happened.")


def running(pid):
    return Path(f"/proc/{pid}").exists()


class Programs:
    """A PATH with nothing else on it, so that no real tunnel can start."""

    def __init__(self, folder, **troubles):
        self.folder = folder / "bin"
        self.folder.mkdir()
        self.env = {"PATH": str(self.folder), "WAKEPY_FAKE_SUCCESS": "1"}
        script = Path(__file__).with_name("stand_in_tunnel.py").read_text()
        for name, trouble in troubles.items():
            (self.folder / name).write_text(f"#!{sys.executable}\n{script}")
            (self.folder / name).chmod(0o755)
            (self.folder / f"{name}.trouble").write_text(trouble)

    def starts(self):
        noted = self.folder / "starts"
        return list(map(json.loads, noted.read_text().splitlines())) if noted.exists() else []

    def start(self, number=1):
        return eventually(lambda: self.starts()[number - 1 :])[0]


class Edge(aiohttp.abc.AbstractResolver):
    """The service's end of the tunnel. Every name resolves to it."""

    def __init__(self, start, certificates):
        self.port, self.certificates = free_port(), certificates
        self.name = NAMES[start["name"]]
        self.configuration = f"""
            server {{
                listen 127.0.0.1:{self.port} ssl;
                ssl_certificate {certificates}/fullchain.pem;
                ssl_certificate_key {certificates}/privkey.pem;
                location / {{
                    proxy_pass {start["arguments"][-1]};
                    proxy_http_version 1.1;
                    proxy_set_header Host $http_host;
                    proxy_set_header Upgrade $http_upgrade;
                    proxy_set_header Connection $http_connection;
                    proxy_set_header X-Forwarded-For {FORWARDED_FOR[start["name"]]};
                    proxy_set_header X-Forwarded-Proto https;
                }}
            }}"""

    async def resolve(self, host, port=0, family=socket.AF_INET):
        found = {"host": "127.0.0.1", "port": self.port, "family": socket.AF_INET}
        return [{"hostname": host, "proto": 0, "flags": 0, **found}]

    async def close(self):
        pass

    @asynccontextmanager
    async def visitor(self, address="127.0.0.1"):
        trust = ssl.create_default_context(cafile=self.certificates / "fullchain.pem")
        trust.check_hostname = False
        connector = aiohttp.TCPConnector(ssl=trust, resolver=self, local_addr=(address, 0))
        async with aiohttp.ClientSession(connector=connector) as session:
            api = Api(session, self.port)
            api.url = f"https://{self.name}"
            yield api
