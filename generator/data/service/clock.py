"""The only source of time for waiting, so that tests can wait without spending any."""

import time


def now() -> float:
    return time.monotonic()


def pause(seconds: float) -> None:
    time.sleep(seconds)
