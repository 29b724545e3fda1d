"""The errors that this package raises."""


class AmrsumError(ValueError):
    """Bad input or settings. The message names the cause and can be shown to a user as it is."""


class WriterError(AmrsumError):
    """The writer's server failed. That is no fault of the topic's, so a job stops, and the topic can be tried again."""
