"""The Dash app. Its callbacks only connect the address and the desk to the frame and the page."""

import mimetypes
from pathlib import Path
from typing import Any

from dash import ClientsideFunction, Dash, Input, Output, State, no_update
from dash.exceptions import PreventUpdate

from . import frame
from .desk import Desk
from .routes import add_routes
from .view import FILTERS, View

FOLDER = Path(__file__).parent
_NEEDLESS = ("/deps/polyfill@", "/dash_table/")
"""The polyfill replaces the browser's own text and number functions with far slower ones."""


class _Dash(Dash):
    def interpolate_index(self, *args: Any, **parts: Any) -> str:
        lines = parts.pop("scripts").splitlines()
        needed = [line for line in lines if not any(part in line for part in _NEEDLESS)]
        return super().interpolate_index(*args, scripts="\n".join(needed), **parts)


def _index() -> str:
    """It names all the modules, or the browser would learn of them one import at a time."""
    links = (
        f'<link rel="modulepreload" href="{{%prefix%}}assets/{each.name}" />'
        for each in sorted(FOLDER.glob("assets/*.js"))
    )
    return (FOLDER / "index.html").read_text("utf-8").replace("{%modules%}", "".join(links))


def make_app(desk: Desk, prefix: str) -> Dash:
    """`prefix` is what the browser puts before every path, and the server has taken off again."""
    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, which will not run.
    app = _Dash(
        __name__,
        title="tprlab",
        update_title="",
        index_string=_index().replace("{%prefix%}", prefix),
        assets_folder=str(FOLDER / "assets"),
        assets_ignore=r"\.js$",  # They are modules, which main.js imports before it starts Dash.
        requests_pathname_prefix=prefix,
        routes_pathname_prefix="/",
        add_log_handler=False,
        enable_mcp=False,
    )
    app.renderer = ""
    app.layout = frame.layout()
    add_routes(app.server, desk)
    search, outline = Input("address", "search"), Input("outline", "data")

    app.clientside_callback(
        ClientsideFunction("tprlab", "whenFree"),
        Output("tick", "data"),
        Input("clock", "n_intervals"),
    )

    @app.callback(
        Output("state", "data"),
        Output("outline", "data"),
        Input("tick", "data"),
        State("address", "search"),
        State("drawn", "data"),
        State("outline", "data"),
        prevent_initial_call=True,
        # Dash drops an answer if the question is asked again, so slow ones would never arrive.
        running=[(Output("clock", "disabled"), True, False)],
    )
    def notice_changes(tick: int, address: str, drawn: list[Any] | None, known: Any) -> Any:
        view = View.parse(address)
        stale = drawn and drawn[0] == address and drawn[1] != desk.state(view)
        current = frame.outline(desk, view)
        return tick if stale else no_update, no_update if current == known else current

    # The address is not among its outputs, or the page would have to wait for it.
    app.clientside_callback(
        ClientsideFunction("tprlab", "keepFiltersInAddress"),
        [Output(name, "value") for name in FILTERS],
        [search, *(Input(name, "value") for name in FILTERS)],
        State("dataset", "data"),
    )

    @app.callback(
        Output("dataset", "data"),
        Output("masthead", "content"),
        Output("tabs", "content"),
        Output("choices", "content"),
        *(Output(name, "options") for name in FILTERS),
        search,
        outline,
        *(State(name, "options") for name in FILTERS),
    )
    def draw_frame(address: str, _: Any, *offered: list[str]) -> Any:
        view = View.parse(address)
        dataset = desk.dataset(view)
        regions = frame.masthead(desk, view), frame.tabs(view), frame.choices(desk, view)
        # A menu indexes its options for searching whenever it is given them.
        menus = zip(frame.filter_options(desk, view).values(), offered, strict=True)
        options = (no_update if new == old else new for new, old in menus)
        return dataset.key if dataset else "", *regions, *options

    @app.callback(
        Output("page", "content"),
        Output("drawn", "data"),
        search,
        Input("state", "data"),
        State("drawn", "data"),
        running=[(Output("activity", "className"), "busy", "")],
    )
    def draw_page(address: str, _: Any, drawn: list[Any] | None) -> Any:
        view = View.parse(address)
        desk.wait(view)
        wanted = [address, desk.state(view)]
        if wanted == drawn:
            raise PreventUpdate
        return desk.page(view), wanted

    return app
