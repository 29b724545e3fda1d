"""The changes that a sentence can take and stay true to its source."""
