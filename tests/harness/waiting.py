"""Waiting for a condition, with a limit that only a real fault reaches."""

import time
from typing import Callable, TypeVar

PATIENCE = 90.0
POLL_INTERVAL = 0.02

Result = TypeVar("Result")


def wait_until(condition: Callable[[], Result], what: str, timeout: float = PATIENCE) -> Result:
    """Returns the first true value of condition(), or raises TimeoutError."""
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {timeout:g} s for {what}")
        time.sleep(POLL_INTERVAL)
    return result
