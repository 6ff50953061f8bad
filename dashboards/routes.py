"""What the browser fetches besides pages: Plotly, downloads, and changes to the study."""

import io
from collections.abc import Iterator
from importlib import resources
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd
from flask import Flask, Response, abort, request, send_file

from ..analysis.csv_files import write_csv
from ..analysis.settings_file import USUAL_NAME, settings_text
from ..texts.errors import InputError
from .components import Figure
from .desk import Desk
from .managing import ACTIONS
from .view import View

_COMPILE_AT_ONCE = b"//# allFunctionsCalledOnLoad\n"
"""Has Chromium compile a script on another thread as it arrives, and not while the page waits."""


def add_routes(server: Flask, desk: Desk) -> None:
    def view() -> View:
        return View.parse(request.query_string.decode(errors="replace"))

    @server.errorhandler(InputError)
    def refuse(error: InputError) -> Response:
        return Response(str(error), 400, mimetype="text/plain")

    @server.get("/plotly.js")
    def plotly() -> Response:
        script = resources.files("plotly") / "package_data" / "plotly.min.js"
        return Response(_COMPILE_AT_ONCE + script.read_bytes(), mimetype="text/javascript")

    @server.get("/figure.csv")
    def figure_data() -> Response:
        for figure in _figures(desk.page(view())):
            if figure.label == request.args.get("figure"):
                return _download(_as_csv(figure.table), f"{figure.file}.csv")
        raise InputError("That figure is no longer on the page. Load the page again.")

    @server.get(f"/{USUAL_NAME}")
    def settings() -> Response:
        return _download(settings_text(view().settings(desk.watcher.settings)).encode(), USUAL_NAME)

    @server.post("/manage")
    def manage() -> Response:
        # A page of another site cannot send JSON without leave, even if it has learned the link.
        if (
            not request.is_json
            or request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin"
        ):
            abort(403)
        match request.get_json():
            case {"action": str(action), "data": str(key), "participant": str(name)} if (
                action in ACTIONS
            ):
                paths = [
                    each.store.path
                    for each in desk.watcher.datasets
                    if each.key == key and each.managed
                ]
            case _:
                abort(400)
        if not paths:
            raise InputError("Only a study's own real data can be changed from here.")
        try:
            return Response(ACTIONS[action](paths[0], name), mimetype="text/plain")
        finally:
            desk.watcher.look()


def _as_csv(table: pd.DataFrame) -> bytes:
    with TemporaryDirectory() as folder:
        path = Path(folder, "figure.csv")
        write_csv(table, path)
        return path.read_bytes()


def _download(content: bytes, name: str) -> Response:
    name = "".join(each if each.isprintable() and each not in "/\\" else "-" for each in name)
    return send_file(io.BytesIO(content), as_attachment=True, download_name=name)


def _figures(part: Any) -> Iterator[Figure]:
    if isinstance(part, Figure):
        yield part
    for child in part if isinstance(part, list | tuple) else [getattr(part, "children", None)]:
        if child is not None:
            yield from _figures(child)
