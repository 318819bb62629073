"""A stand-in for Discord and for a push service, on loopback, written from their documentation."""

import json
import os
import re
from base64 import urlsafe_b64encode
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from threading import Condition, Thread
from time import time
from typing import NamedTuple

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

TOKEN = "s3cret-Hook_token"


class Call(NamedTuple):
    method: str
    path: str
    headers: dict
    body: bytes
    at: float


class Service(ThreadingHTTPServer):
    """`answers[name]` holds a status, headers and a body for each of the next calls to a name.

    `channel` has each message that stands, by id, and `pushes` each push that was taken, by name.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.hook = f"{self.url}/api/webhooks/123456789012345678/{TOKEN}"
        self.calls, self.channel, self.ids = [], {}, count(10**17)
        self.answers, self.pushes = defaultdict(list), defaultdict(list)
        self.changed = Condition()

    def __enter__(self):
        Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    @property
    def said(self):
        return [message["content"] for message in list(self.channel.values())]

    def wait(self, condition):
        with self.changed:
            assert self.changed.wait_for(condition, 30), self.said

    def answer(self, call):
        path = call.path.partition("?")[0]
        name = "discord" if path.startswith("/api/") else path.rpartition("/")[2]
        if self.answers[name]:
            return self.answers[name].pop(0)
        if name == "discord":
            return self._discord(call, path)
        if len(call.body) > 4096 or "TTL" not in call.headers:
            return 413 if "TTL" in call.headers else 400, {}, {}
        self.pushes[name].append(call)
        return 201, {}, {}

    def _discord(self, call, path):
        id = re.fullmatch(rf"/api/v10/webhooks/\d+/{TOKEN}(?:/messages/(\d+))?", path)
        if not id or (id[1] and id[1] not in self.channel):
            return 404, {}, {"code": 10008 if id else 10015}
        if call.method == "DELETE":
            del self.channel[id[1]]
            return 204, {}, None
        message = json.loads(call.body)
        if not 0 < len(message["content"].strip()) <= 2000:
            return 400, {}, {"code": 50035}
        self.channel[made := id[1] or str(next(self.ids))] = message
        return (200, {}, {"id": made}) if id[1] or "wait=true" in call.path else (204, {}, None)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        call = Call(self.command, self.path, dict(self.headers), body, time())
        with self.server.changed:
            self.server.calls.append(call)
            status, headers, said = self.server.answer(call)
            self.server.changed.notify_all()
        reply = b"" if said is None else json.dumps(said).encode()
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(reply)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(reply)

    do_GET = do_PATCH = do_DELETE = do_POST

    def log_message(self, *_):
        pass


class Phone:
    """A browser's end of a push subscription."""

    def __init__(self, service, name):
        self.service, self.name = service, name
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": _base64(point), "auth": _base64(self.auth)}
        endpoint = f"{service.url}/push/{name}"
        self.subscription = {"endpoint": endpoint, "expirationTime": None, "keys": keys}

    @property
    def shown(self):
        return [
            json.loads(http_ece.decrypt(call.body, private_key=self.key, auth_secret=self.auth))
            for call in list(self.service.pushes[self.name])
        ]

    @property
    def turns(self):
        return [each["body"] for each in self.shown if each["body"].startswith("Over to you")]


def _base64(data):
    return urlsafe_b64encode(data).rstrip(b"=").decode()
