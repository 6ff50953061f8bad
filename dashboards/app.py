"""The Dash app. Its callbacks only connect the address and the watcher to the frame and pages."""

from pathlib import Path
from typing import Any

from dash import Dash, Input, Output, State, ctx, no_update
from dash.exceptions import PreventUpdate

from . import frame, pages
from .datasets import choose
from .view import FILTERS, View
from .watching import Watcher

FOLDER = Path(__file__).parent


def make_app(watcher: Watcher, prefix: str) -> Dash:
    """`prefix` is what the browser puts before every path, and the server has taken off again."""
    app = Dash(
        __name__,
        title="tprlab",
        update_title="",
        index_string=(FOLDER / "index.html").read_text("utf-8").replace("{%prefix%}", prefix),
        assets_folder=str(FOLDER / "assets"),
        requests_pathname_prefix=prefix,
        routes_pathname_prefix="/",
        add_log_handler=False,
        enable_mcp=False,
    )
    app.layout = frame.layout()
    search, state = Input("address", "search"), Input("state", "data")

    @app.callback(Output("state", "data"), Input("clock", "n_intervals"), State("state", "data"))
    def notice_changes(_: int, known: list[str] | None) -> Any:
        current = watcher.state
        return no_update if current == known else current

    @app.callback(
        output={
            "search": Output("address", "search"),
            "values": {name: Output(name, "value") for name in FILTERS},
            "options": {name: Output(name, "options") for name in FILTERS},
        },
        inputs={
            "address": search,
            "_state": state,
            "chosen": {name: Input(name, "value") for name in FILTERS},
        },
    )
    def keep_filters_in_address(address: str, _state: Any, chosen: dict[str, Any]) -> Any:
        view = View.parse(address)
        dataset = choose(watcher.datasets, view.data)
        if dataset and ctx.triggered_id in FILTERS:
            unchanged = dict.fromkeys(FILTERS, no_update)
            link = view.link(data=dataset.key, sheet="", **chosen)
            return {"search": link, "values": unchanged, "options": unchanged}
        values = {name: getattr(view, name) for name in FILTERS}
        options = frame.filter_options(dataset, view)
        return {"search": no_update, "values": values, "options": options}

    @app.callback(Output("masthead", "children"), Output("tabs", "children"), search, state)
    def draw_frame(address: str, _: Any) -> Any:
        view, datasets = View.parse(address), watcher.datasets
        return frame.masthead(datasets, choose(datasets, view.data), view), frame.tabs(view)

    @app.callback(
        Output("page", "children"),
        Output("drawn", "data"),
        search,
        state,
        State("drawn", "data"),
        running=[(Output("activity", "className"), "busy", "")],
    )
    def draw_page(address: str, _: Any, drawn: list[Any] | None) -> Any:
        view, problem = View.parse(address), watcher.problem
        dataset = choose(watcher.datasets, view.data)
        wanted = [address, problem, dataset and dataset.key, dataset and dataset.revision]
        if wanted == drawn:
            raise PreventUpdate
        return pages.draw(dataset, view, problem), wanted

    return app
