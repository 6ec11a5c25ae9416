"""Errors that a user can cause and mend."""


class RingkasError(Exception):
    """Shown without a traceback, so the message names the cause and the remedy."""
