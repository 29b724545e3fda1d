"""Choosing what a summary says: candidates, the objective, its constraints and the decoders."""
