"""The aligned graph, its parsers, and merging."""
