"""Code that makes a new process like a plain install: with no torch, and no plugin that needs it."""

PLAIN = """import sys, catalogue
from importlib.metadata import EntryPoints, distributions
sys.modules["torch"] = None
points = [point for owner in distributions() for point in owner.entry_points if "transformers" not in point.value]
catalogue.AVAILABLE_ENTRY_POINTS = EntryPoints(points)
"""
