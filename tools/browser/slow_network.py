"""A relay on this machine that delays traffic, as the way to a distant Binder would."""

import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from socketserver import BaseRequestHandler, ThreadingTCPServer


@contextmanager
def delayed(port: int, round_trip: float) -> Iterator[int]:
    """Yields another port that leads to `port`, `round_trip` seconds slower."""

    class Relay(BaseRequestHandler):
        def handle(self) -> None:
            with socket.create_connection(("127.0.0.1", port)) as server:
                arguments = server, self.request, round_trip / 2
                threading.Thread(target=_carry, args=arguments, daemon=True).start()
                _carry(self.request, server, round_trip / 2)

    with ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.daemon_threads = True
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        yield relay.server_address[1]
        relay.shutdown()


def _carry(source: socket.socket, target: socket.socket, delay: float) -> None:
    # Reading goes on while earlier data waits, so that the delay doesn't limit the bandwidth.
    waiting: SimpleQueue[tuple[float, bytes]] = SimpleQueue()
    target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def read() -> None:
        with suppress(OSError):
            while data := source.recv(1 << 20):
                waiting.put((time.monotonic() + delay, data))
        waiting.put((0, b""))

    threading.Thread(target=read, daemon=True).start()
    with suppress(OSError):
        for due, data in iter(waiting.get, (0, b"")):
            time.sleep(max(0, due - time.monotonic()))
            target.sendall(data)
        target.shutdown(socket.SHUT_WR)
