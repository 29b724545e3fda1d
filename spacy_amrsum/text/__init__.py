"""Sources, sentence boundaries and wire debris."""
