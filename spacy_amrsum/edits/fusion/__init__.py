"""Details that a sentence can take from another source's sentence about the same event."""
