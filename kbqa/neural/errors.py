"""What can go wrong with a model."""

import logging

log = logging.getLogger(__name__)
_warned: set[str] = set()


class ModelUnavailable(Exception):
    """A model is neither on this machine nor downloadable, or is of the wrong kind. The message says what to do."""


def warn_once(consequence: str, error: Exception) -> None:
    """For work that goes on without a model, which would otherwise log a line for every request."""
    if consequence not in _warned:
        _warned.add(consequence)
        log.warning("%s %s", consequence, error)
