"""What can come between a page and its Python: a proxy on loopback, and a bad connection."""

import contextlib
import socket
import socketserver
import threading

PREFIX = "/teacher/~/+"


HOLD = """() => {
    window.held = [];
    const ways = [[WebSocket.prototype, "send"], [Worker.prototype, "postMessage"]];
    const usual = ways.map(([way, name]) => way[name]);
    ways.forEach(([way, name], i) => {
        way[name] = function (message) { held.push(() => usual[i].call(this, message)); };
    });
    window.release = (lost) => {
        ways.forEach(([way, name], i) => (way[name] = usual[i]));
        if (!lost) for (const send of held) send();
    };
}"""


@contextlib.contextmanager
def held_back(page, lost=False):
    """What the page sends arrives when the block ends, or never, as over a half-open socket."""
    page.evaluate(HOLD)
    yield
    page.evaluate("(lost) => window.release?.(lost)", lost)


class StrippingProxy(socketserver.ThreadingTCPServer):
    """Strips a prefix from every path, as hosted Streamlit does. `pages` are its own, by path.

    While `modules_allowed` is clear, the request for the app's module waits.
    """

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.upstream = ("127.0.0.1", port)
        self.url = f"http://127.0.0.1:{self.server_address[1]}{PREFIX}"
        self.outside_prefix = []
        self.pages = {}
        self.modules_allowed = threading.Event()
        self.modules_allowed.set()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.modules_allowed.set()
        self.shutdown()
        self.server_close()


class _Relay(socketserver.StreamRequestHandler):
    def handle(self):
        with contextlib.suppress(OSError):  # A browser hangs up whenever it likes.
            if line := self.rfile.readline().decode():
                self._relay(*line.split())

    def _relay(self, method, path, version):
        headers = []
        while (header := self.rfile.readline()).strip():
            headers.append(header)
        if page := self.server.pages.get(path):
            self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n" + page.encode())
            return
        if not path.startswith(f"{PREFIX}/"):
            self.server.outside_prefix.append(path)
            self.wfile.write(b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n")
            return
        if path.endswith("/app.js"):
            self.server.modules_allowed.wait(60)
        if not any(header.lower().startswith(b"upgrade:") for header in headers):
            # One request a connection, so that what follows the headers can be copied unread.
            headers = [h for h in headers if not h.lower().startswith(b"connection:")]
            headers.append(b"Connection: close\r\n")
        with socket.create_connection(self.server.upstream) as upstream:
            first = f"{method} {path.removeprefix(PREFIX)} {version}\r\n".encode()
            upstream.sendall(b"".join([first, *headers, b"\r\n"]))
            answer = threading.Thread(
                target=_copy, args=[upstream.recv, self.connection], daemon=True
            )
            answer.start()
            _copy(self.rfile.read1, upstream)
            answer.join()


def _copy(read, target):
    with contextlib.suppress(OSError):
        while chunk := read(65536):
            target.sendall(chunk)
    with contextlib.suppress(OSError):
        target.shutdown(socket.SHUT_WR)
