"""A cache of bounded size that its owner fills."""

from collections import OrderedDict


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

    def get(self, key: Key) -> Value | None:
        value = self._entries.get(key)
        if value is not None:
            self._entries.move_to_end(key)
        return value

    def __setitem__(self, key: Key, value: Value) -> None:
        self._entries[key] = value
        self._entries.move_to_end(key)
        if len(self._entries) > self._size:
            self._entries.popitem(last=False)
