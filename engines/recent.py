"""A cache of bounded size that its owner fills."""

from collections import OrderedDict
from collections.abc import Callable


class Recent[Key, Value]:
    """Keeps the entries used last.

    `functools.lru_cache` on a method would tie its owner into a cycle, and a closed segment's
    arrays would then wait for the garbage collector.
    """

    def __init__(self, size: int) -> None:
        self._size = size
        self._entries: OrderedDict[Key, Value] = OrderedDict()

    def __contains__(self, key: Key) -> bool:
        return key in self._entries

    def __len__(self) -> int:
        return len(self._entries)

    def get(self, key: Key) -> Value | None:
        value = self._entries.get(key)
        if value is not None:
            self._entries.move_to_end(key)
        return value

    def fetch(self, key: Key, make: Callable[[], Value]) -> Value:
        value = self.get(key)
        if value is None:
            value = self[key] = make()
        return value

    def clear(self) -> None:
        self._entries.clear()

    def __setitem__(self, key: Key, value: Value) -> None:
        self._entries[key] = value
        self._entries.move_to_end(key)
        if len(self._entries) > self._size:
            self._entries.popitem(last=False)
