"""Progress lines that suit a terminal and a cluster's log alike."""

import logging
import time
from datetime import timedelta

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_LINES = 15


class Progress:
    def __init__(self, what: str, total: int) -> None:
        self._what, self._total = what, total
        self._done_then, self._then = 0, 0.0

    def update(self, done: int, note: str = "") -> None:
        now = time.monotonic()
        if not self._done_then:  # the first item bears the start-up, so the pace is taken from there on
            self._done_then, self._then = done, now
        elif now - self._then >= _SECONDS_BETWEEN_LINES and done > self._done_then:
            pace = (now - self._then) / (done - self._done_then)
            left = timedelta(seconds=round(pace * (self._total - done)))
            log.info("%s %d/%d, %s left%s", self._what, done, self._total, left, note and f", {note}")
            self._done_then, self._then = done, now
