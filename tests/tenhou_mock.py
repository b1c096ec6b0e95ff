"""A stand-in for Tenhou's address for logs, on this computer."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@contextmanager
def tenhou(logs):
    """Gives its port and what it was asked. A log is its bytes, or a function that answers."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            log = logs.get(self.path.removeprefix("/0/log/?"))
            if callable(log):
                return log(self)
            self.send_response(404 if log is None else 200)
            self.end_headers()
            return self.wfile.write(log or b"")

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.handle_error = lambda *_: None  # a client that has had enough hangs up
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield str(server.server_port), asked
        finally:
            server.shutdown()
