"""Choosing what a summary says."""
