"""Turning the chosen candidates into a text with citations."""
