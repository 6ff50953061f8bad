"""Serving the dashboard behind a secret link."""

import gc
import os
import secrets
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from dash import Dash
from werkzeug.serving import WSGIRequestHandler, make_server
from werkzeug.wrappers import Response

from ..analysis import Settings
from ..study.network import LOOPBACK, address_of, listen
from .app import make_app
from .desk import Desk
from .later import Later
from .watching import Watcher


@contextmanager
def serving(
    paths: Sequence[Path], *, host: str = LOOPBACK, port: int = 0, settings: Settings | None = None
) -> Iterator[str]:
    """Serve until the block ends, and give the secret link before anything is analysed."""
    watcher, later = Watcher(paths, settings or Settings()), Later()
    secret = secrets.token_urlsafe(24)
    app = make_app(Desk(watcher, later), prefix=f"/{secret}/")
    _add_headers(app)
    with closing(listen(host, port)) as listener, watcher.running(), closing(later):
        server = make_server(
            host,
            port,
            _behind(secret, app.server),
            threaded=True,
            request_handler=_Unlogged,
            fd=listener.fileno(),
        )
        thread = threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True)
        gc.freeze()  # Or a page may wait while all the libraries are searched for garbage.
        thread.start()
        try:
            yield f"{address_of(host, listener)}/{secret}/"
        finally:
            server.shutdown()
            thread.join()
            gc.unfreeze()


def give_way() -> None:
    """Let a study on the same machine come first, for the rest of this process's life."""
    if hasattr(os, "nice"):
        os.nice(15)


class _Unlogged(WSGIRequestHandler):
    def log(self, type: str, message: str, *args: Any) -> None:
        """An access log would hold the secret."""


def _behind(secret: str, app: WSGIApplication) -> WSGIApplication:
    """The app sees only requests whose path starts with the secret, whatever routes Dash adds."""
    refusal = Response("Use the whole link that tprlab printed. It changes at every start.", 404)

    def gate(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        given, _, rest = environ["PATH_INFO"].removeprefix("/").partition("/")
        if not secrets.compare_digest(given.encode(), secret.encode()):
            return refusal(environ, start_response)
        return app(environ | {"SCRIPT_NAME": f"/{secret}", "PATH_INFO": f"/{rest}"}, start_response)

    return gate


def _add_headers(app: Dash) -> None:
    policy = (
        f"default-src 'self'; script-src 'self' {' '.join(app.csp_hashes())}; "
        "style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; frame-ancestors 'none'"
    )

    @app.server.after_request
    def add(response: Response) -> Response:
        response.headers["Content-Security-Policy"] = policy
        response.headers["Referrer-Policy"] = "no-referrer"
        response.headers["X-Content-Type-Options"] = "nosniff"
        if response.mimetype not in ("text/css", "text/javascript", "application/javascript"):
            response.headers["Cache-Control"] = "no-store"
        return response
