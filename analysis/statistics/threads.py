"""Linear algebra on one thread.

These matrices are small, and on a busy machine threads that wait for each other make a fit tens of
times slower.
"""

from collections.abc import Callable
from functools import cache, wraps

from threadpoolctl import ThreadpoolController

_controller = cache(ThreadpoolController)


def on_one_thread[**Given, Result](function: Callable[Given, Result]) -> Callable[Given, Result]:
    @wraps(function)
    def limited(*args: Given.args, **kwargs: Given.kwargs) -> Result:
        with _controller().limit(limits=1, user_api="blas"):
            return function(*args, **kwargs)

    return limited
