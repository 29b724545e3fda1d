"""Checking a sentence that someone else wrote against the sources, and finding its evidence."""
