"""The components that assets/main.js draws. Dash's own cost too much in thousands."""

from typing import Any

import pandas as pd
from dash.development.base_component import Component


class Scripted(Component):
    """One that the script knows by the name of its class."""

    _namespace = "tprlab"
    _children_props: list[str] = []  # noqa: RUF012
    _base_nodes: list[str] = []  # noqa: RUF012

    def __init__(self, **props: Any) -> None:
        self._type = type(self).__name__
        self._prop_names = list(props)
        self._valid_wildcard_attributes = []
        super().__init__(**props)


class Region(Scripted):
    def __init__(self, tag: str, id: str, *content: Component) -> None:
        """An element whose `content` a callback replaces. No callback can reach into that."""
        super().__init__(tag=tag, id=id, content=list(content))


class Figure(Scripted):
    def __init__(
        self, name: str, figure: dict[str, Any], table: pd.DataFrame, simulated: bool
    ) -> None:
        """`table` is what the figure was drawn from. It is sent only if it is downloaded."""
        self.label, self.file, self.table = name, "simulated-" * simulated + name, table
        if simulated:
            self.table = table.assign(simulated=True)
        super().__init__(name=name, file=self.file, figure=figure)


class Menu(Scripted):
    def __init__(self, label: str, links: list[str], texts: list[str], chosen: int) -> None:
        super().__init__(label=label, links=links, texts=texts, chosen=chosen)


class Form(Scripted):
    def __init__(self, fields: list[dict[str, Any]], button: str, adds: str = "") -> None:
        """Each field sets its part of the address; or, with `adds`, all make one more of that."""
        super().__init__(fields=fields, button=button, adds=adds)


class Player(Scripted):
    """Its properties are the `Script` of assets/player.js."""
