"""Working in a new process, so that no measurement counts another's memory or imports."""

import multiprocessing
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor


def apart[Result](work: Callable[..., Result], *arguments: object) -> Result:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()
