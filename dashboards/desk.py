"""From an address to what it shows. The app's callbacks and routes all ask here."""

import time
from dataclasses import dataclass
from typing import Any

from dash.development.base_component import Component

from ..texts.errors import InputError
from . import pages
from .blocks import link, nothing, waiting
from .datasets import Dataset, choose
from .later import Later, explain
from .selection import Selection
from .snapshots import Snapshot
from .view import THRESHOLDS, View
from .watching import Watch, Watcher

PATIENCE_S = 1.5
"""How long a request waits for the first analysis, before it answers that this is under way."""
MONITOR_EVERY_S = 10
"""How often the last signs of life grow older on a page where nothing else changes."""


@dataclass(frozen=True)
class Desk:
    watcher: Watcher
    later: Later

    def dataset(self, view: View) -> Dataset | None:
        return choose(self.watcher.datasets, view.data)

    def snapshot(self, view: View) -> Snapshot | None:
        dataset, watch = self._watched(view)
        return dataset and watch and watch.snapshot_for(dataset)

    def state(self, view: View) -> list[Any]:
        """Equal for as long as the view has nothing new to show."""
        dataset, watch = self._watched(view)
        snapshot, roster = self.snapshot(view), dataset and dataset.roster
        state = [self.watcher.problem, self.later.finished, dataset and dataset.key]
        state += [watch and watch.problem, snapshot.revision if snapshot else watch and watch.done]
        if roster and view.page == "monitor":
            state.append([f"{each.status} {each.step}" for each in roster.people])
            state.append([time.time() // MONITOR_EVERY_S, hash(tuple(roster.links))])
        return [str(each) for each in state]

    def wait(self, view: View) -> None:
        _, watch = self._watched(view)
        if watch and view.page != "monitor" and not watch.done:
            watch.answered.wait(PATIENCE_S)

    def page(self, view: View) -> Component:
        dataset, watch = self._watched(view)
        if problem := self.watcher.problem or (watch and watch.problem):
            return nothing("The data cannot be read", problem)
        if dataset is None:
            return nothing(
                "Nothing has been recorded yet",
                "Run the study with “tprlab serve”, or try it out with “tprlab rehearse”. "
                "This page will fill in by itself.",
            )
        try:
            settings, snapshot = view.settings(self.watcher.settings), self.snapshot(view)
            selection = snapshot and Selection(dataset, snapshot, settings, view, self.later)
            with self.later.drawing():
                drawn = pages.draw(dataset, view, selection)
        except Exception as error:
            plain = view.link(exclude=(), **dict.fromkeys(THRESHOLDS, ""))
            remedy = link("Take off the rules and thresholds", plain)
            return nothing(
                "This cannot be shown", f"{explain(error)} ", *[remedy] * (plain != view.link())
            )
        return drawn or waiting(f"Analysing the logs… {watch.done if watch else ''}")

    def _watched(self, view: View) -> tuple[Dataset | None, Watch | None]:
        dataset = self.dataset(view)
        try:
            settings = view.changed(exclude=()).settings(self.watcher.settings)
        except InputError:
            return dataset, None
        return dataset, dataset and self.watcher.watch(dataset, settings)
