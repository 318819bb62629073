"""A TCP relay to a test's own server, which can lose replies as a bad network does."""

import socket
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread


class Relay(ThreadingTCPServer):
    """The next `losses` POSTs reach the server and are carried out, but get no reply."""

    daemon_threads = True

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.port, self.losses = port, 0
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Connection(BaseRequestHandler):
    def handle(self):
        self.losing = False
        with socket.create_connection(("127.0.0.1", self.server.port)) as far, suppress(OSError):
            Thread(target=self.pass_on_requests, args=(far,), daemon=True).start()
            while (data := far.recv(65536)) and not self.losing:
                self.request.sendall(data)

    def pass_on_requests(self, far):
        with suppress(OSError):
            while data := self.request.recv(65536):
                if data.startswith(b"POST ") and self.server.losses:
                    self.server.losses -= 1
                    self.losing = True
                far.sendall(data)
            far.shutdown(socket.SHUT_RDWR)
