"""A loopback proxy before a test server: a slow link, or a tunnel that holds a streamed reply back until it ends."""

import socket
import threading
import time
from contextlib import suppress
from queue import SimpleQueue

_END_OF_CHUNKS = b"0\r\n\r\n"


def _start(work, *args):
    threading.Thread(target=work, args=args, daemon=True).start()


def _pieces(connection):
    with suppress(OSError):
        while piece := connection.recv(1 << 16):
            yield piece


class Proxy:
    def __init__(self, server, *, delay=0, holds_streams=False):
        self.port, self.delay, self.holds_streams = server.port, delay, holds_streams
        self.listener, self.connections = socket.create_server(("127.0.0.1", 0)), []
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}"

    def __enter__(self):
        _start(self._accept)
        return self

    def __exit__(self, *error):
        for connection in (self.listener, *self.connections):
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
            connection.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                browser, upstream = self.listener.accept()[0], socket.create_connection(("127.0.0.1", self.port))
                self.connections += [browser, upstream]
                replies = SimpleQueue()
                _start(self._forward, _pieces(browser), upstream)
                _start(self._read_replies, upstream, replies)
                _start(self._forward, self._when_due(replies), browser)

    def _forward(self, pieces, to):
        with suppress(OSError):
            for piece in pieces:
                to.sendall(piece)
            to.shutdown(socket.SHUT_RDWR)

    def _read_replies(self, upstream, replies):
        held = b""
        for piece in _pieces(upstream):
            held += piece
            streamed = b"transfer-encoding: chunked" in held[:2000].lower()
            if not (self.holds_streams and streamed) or held.endswith(_END_OF_CHUNKS):
                replies.put((time.monotonic() + self.delay, held))
                held = b""
        replies.put(None)

    def _when_due(self, replies):
        for due, piece in iter(replies.get, None):
            time.sleep(max(0, due - time.monotonic()))
            yield piece
