"""The errors that this package raises."""


class AmrsumError(ValueError):
    """Bad input or settings. The message names the cause and can be shown to a user as it is."""
